"""Reads votes between two systems from a table. It says how it read them, and refuses to guess."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ..coded import Coded, distinct
from ..problems import UserError, Warn, did_you_mean
from . import exported_votes
from .cells import number_in
from .headers import fold
from .labels import names
from .labels.excluding import EXCLUDED, to_exclude
from .labels.files import read_table
from .labels.request import Duplicates, Request
from .labels.spellings import id_key, label_key, merge, note_on
from .labels.table import FILE, GAPS, Column, Table, listed, repeats
from .layouts import export
from .read_as import ReadAs
from .tables import TableSource, list_names
from .unread_cells import refuse_unread
from .votes import Outcome, Votes

_SYSTEMS = ("system", "model")
_ENDS = (("left", "right"), ("a", "b"), ("1", "2"))


def _paired(*stems: str) -> list[tuple[str, str]]:
    after = [(f"{stem}_{left}", f"{stem}_{right}") for stem in stems for left, right in _ENDS]
    return [*after, *((f"left_{stem}", f"right_{stem}") for stem in stems)]


_SIDES = (*_paired(*_SYSTEMS), ("left", "right"), ("a", "b"))
_LENGTHS = _paired("length", "len", "tokens")
_RESPONSES = _paired("response", "answer", "output", "text", "conversation")
_LABELS = ("label", "winner", "choice", "preference", "preferred", "vote", "verdict", "outcome", "result", "value")
_ITEMS = ("item", "item_id", "comparison_id", "battle_id", "question_id", "id", "task", "task_id")
_ANNOTATORS = ("annotator", "judge", "rater", "worker", "voter", "user", "participant")
_PROMPTS = ("prompt_id", "prompt", "question_id", "question", "instruction")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,\s]\d{3})+")
_TICKS: dict[str, Outcome] = {"winner_model_a": "left", "winner_model_b": "right", "winner_tie": "tie"}
_WORDS: dict[Outcome, tuple[str, ...]] = {
    "left": ("left", "a", "model_a", "system_a", "response_a", "leftvote", "A is better"),
    "right": ("right", "b", "model_b", "system_b", "response_b", "rightvote", "B is better"),
    "tie": ("tie", "draw", "equal", "same", "tievote", "both good"),
    "both_bad": ("both bad", "tie (bothbad)", "bothbad_vote", "neither"),
}
_OUTCOMES = {fold(word): outcome for outcome, words in _WORDS.items() for word in words}
_EXPECTED = (*names.EXPECTED, *_LABELS, *_TICKS, *(name for pair in _SIDES for name in pair), "loser", "prompt")


@dataclass(frozen=True)
class PairColumns:
    """The columns that the user named, beyond those that any table of labels has."""

    left: str | None = None
    right: str | None = None
    prompt: str | None = None


def read_votes(
    paths: Sequence[TableSource], request: Request, warn: Warn, named: PairColumns | None = None
) -> tuple[dict[str, Votes], ReadAs]:
    """By scheme. A label is a side, a tie, or the name of the system that won."""
    named = named or PairColumns()
    if request.layout not in (None, "long"):
        raise UserError("Votes are read from a table with a row for each vote. Drop --layout, or give --layout long.")
    if request.duplicates not in (None, Duplicates.FIRST, Duplicates.LAST):
        raise UserError("For votes, --duplicates is first or last.")
    table = read_table(paths, request, warn, (*_EXPECTED, *filter(None, vars(named).values())))
    if not len(table):
        raise table.error("This table holds no votes.")
    exported_votes.refuse_history(table)
    if exported_votes.is_export(table) and export.recognises(table, request) and named == PairColumns():
        return _from_export(table, request)
    sides, has_sides = _sides(table, named)
    labels = table.chosen(request.label_columns) or _labels(table, sides, has_sides)
    roles = _roles(table, request, named, [*sides, *labels])
    for column in (*sides, *(column for role in roles.values() for column in role)):
        refuse_unread(column.counts)
    notes: list[str] = []
    left, right = _systems(sides, request, notes)
    lengths, length_columns = _lengths(table)
    items = _ids(roles["item"]) or _ids(roles["prompt"]) or list(map(str, range(len(table))))
    annotators = _ids(roles["annotator"]) or [""] * len(table)
    if not request.keep_spellings and (merged := merge(Coded.of(annotators).counts())):
        annotators = _each(lambda name: merged.get(name, name), annotators)
        notes += note_on(merged, "annotator")
    prompts = _ids(roles["prompt"]) or items
    if roles["item"] and not request.item_columns and (turn := table.named(["turn"])[:1]):
        roles["item"] = [*roles["item"], *turn]  # as in MT-Bench, where people vote on each turn of a conversation
        items = _ids(roles["item"])
    needed = {"left system": left, "right system": right, "item": items, "prompt": prompts}
    needed |= {"annotator": annotators} if roles["annotator"] else {}
    needed |= {"scheme": roles["scheme"][0].texts} if roles["scheme"] else {}
    found: dict[str, Votes] = {}
    left_out: Counter[str] = Counter()
    for label in labels:
        outcomes = _outcomes(table, label, left, right, sides, request)
        rows_of: dict[str, list[int]] = defaultdict(list)
        schemes = needed.get("scheme") or [label.name if request.label_columns else "label"] * len(table)
        for row, outcome in enumerate(outcomes):
            if outcome is None:
                left_out["rows without a vote"] += 1
            elif left[row] == right[row] != "":
                left_out["votes between a system and itself"] += 1
            else:
                rows_of[schemes[row]].append(row)
        for scheme, rows in rows_of.items():
            _refuse_gaps(table, needed, rows)
            if roles["annotator"] and roles["item"]:
                rows = _without_repeats(rows, (items, annotators, left, right), request, left_out, notes)
            columns: list[Any] = [items, annotators, prompts, left, right, outcomes, *lengths]
            kept: list[Any] = [own and _in_rows(own, rows) for own in columns]
            name = f"{scheme}::{label.name}" if roles["scheme"] and labels[1:] else scheme
            found[name] = replace(Votes(*kept), has_sides=[has_sides] * len(rows))
    if not found:
        raise table.error("This table holds no votes between two different systems.")
    found = _without_excluded(only_scheme(found, request.scheme), request.exclude, left_out)
    roles |= {"label": labels, "left": sides[:1], "right": sides[1:], "length": length_columns}
    used = {column.name for role in roles.values() for column in role} | {FILE, *_TICKS}
    return found, replace(
        votes_read_as(found, "long", "one row a vote"),
        columns={role: list(map(str, columns)) for role, columns in roles.items()},
        unused_columns=[str(column) for column in table if column.name not in used],
        left_out=dict(left_out),
        notes=notes,
    )


def _from_export(table: Table, request: Request) -> tuple[dict[str, Votes], ReadAs]:
    found, counted = exported_votes.read(table)
    if not found:
        raise table.error("This export holds no votes by people.")
    left_out = Counter(counted.left_out)
    found = _without_excluded(only_scheme(found, request.scheme), request.exclude, left_out)
    return found, replace(votes_read_as(found, export.NAME, export.DESCRIPTION), left_out=dict(left_out))


def _without_excluded(found: dict[str, Votes], people: Sequence[str], left_out: Counter[str]) -> dict[str, Votes]:
    if not people:
        return found
    excluded = to_exclude(people, set[str]().union(*(distinct(votes.annotators) for votes in found.values())) - {""})
    kept = {}
    for scheme, votes in found.items():
        rows = [row for row, name in enumerate(votes.annotators) if name not in excluded]
        left_out[EXCLUDED] += len(votes) - len(rows)
        if rows:
            kept[scheme] = Votes(**{name: column and _in_rows(column, rows) for name, column in vars(votes).items()})
    return kept


def only_scheme(found: dict[str, Votes], scheme: str | None) -> dict[str, Votes]:
    if scheme is None:
        return found
    if scheme not in found:
        fix = f"Give --scheme one of {list_names(found)}.{did_you_mean(scheme, found)}"
        raise UserError(f"No scheme that compares systems is called {scheme!r}. {fix}")
    return {scheme: found[scheme]}


def votes_read_as(found: dict[str, Votes], layout: str, description: str) -> ReadAs:
    items = set[str]().union(*(distinct(votes.items) for votes in found.values()))
    people = set[str]().union(*(distinct(votes.annotators) for votes in found.values()))
    return ReadAs(layout, description, sum(map(len, found.values())), len(items), None if "" in people else len(people))


def _pair(table: Table, candidates: Sequence[tuple[str, str]]) -> list[Column]:
    pairs = ([*table.named([left])[:1], *table.named([right])[:1]] for left, right in candidates)
    return next((pair for pair in pairs if len(pair) == 2), [])


def _sides(table: Table, named: PairColumns) -> tuple[list[Column], bool]:
    """The columns of the two systems, and whether they say which was shown where."""
    if named.left or named.right:
        chosen = table.chosen(filter(None, [named.left, named.right]))
        if len(chosen) != 2:
            raise UserError("Give --left-column and --right-column together, and a different column to each.")
        return chosen, True
    if sides := _pair(table, _SIDES):
        return sides, True
    if sides := _pair(table, [("winner", "loser")]):
        return sides, False
    raise table.error(
        f"No two columns among {listed(table)} name the systems that were compared. Call them left and right, "
        "or name them with --left-column and --right-column."
    )


def _labels(table: Table, sides: list[Column], has_sides: bool) -> list[Column]:
    found = table.named(_LABELS, besides=sides)
    if len(found) > 1:
        raise table.error(f"The votes could be in any of {listed(found)}. Name the column with --label-column.")
    if found or not has_sides:
        return found or sides[:1]
    ticks = [column for name in _TICKS for column in table.named([name])]
    if len(ticks) < 2:
        raise table.error(f"No column among {listed(table)} says who won. Name it with --label-column.")
    outcomes = {fold(name): outcome for name, outcome in _TICKS.items()}
    ticked = [
        [outcomes[fold(column.name)] if label_key(text) in ("1", "true") else "" for text in column.texts]
        for column in ticks
    ]
    return [Column("winner_*", [" and ".join(filter(None, row)) for row in zip(*ticked, strict=True)])]


def _roles(table: Table, request: Request, named: PairColumns, taken: list[Column]) -> dict[str, list[Column]]:
    def role(given: Sequence[str | None], usual: Sequence[str]) -> list[Column]:
        return table.chosen(filter(None, given)) or table.named(usual, besides=taken)[:1]

    people = [f"{name}{end}" for name in _ANNOTATORS for end in ("", "_id", "_name")]
    roles = {
        "item": role(request.item_columns, _ITEMS),
        "annotator": role([FILE] if request.annotator_from_file else request.annotator_columns, people),
        "prompt": role([named.prompt], _PROMPTS),
        "scheme": role([request.scheme_column], ("scheme", "criterion", "dimension")),
    }
    if len(roles["annotator"]) > 1:
        raise UserError("Votes are read from a table with a row for each vote, so give one --annotator-column.")
    return roles


def _each(change: Callable[[str], Any], texts: list[str]) -> list[Any]:
    """Computed once for each distinct text."""
    return Coded.of(texts).map(change)


def _in_rows(column: list[Any], rows: list[int]) -> list[Any]:
    """A whole column is kept as it is, with its codes."""
    return column if len(rows) == len(column) else [column[row] for row in rows]


def _ids(columns: list[Column]) -> list[str]:
    parts = [_each(id_key, column.texts) for column in columns]
    return parts[0] if len(parts) == 1 else ["\x1f".join(row) if any(row) else "" for row in zip(*parts, strict=True)]


def _systems(sides: list[Column], request: Request, notes: list[str]) -> list[list[str]]:
    merged = {} if request.keep_spellings else merge(sides[0].counts + sides[1].counts)
    notes += note_on(merged, "system")
    return [_each(lambda text: "" if _is_gap(text, request) else merged.get(text, text), side.texts) for side in sides]


def _is_gap(text: str, request: Request) -> bool:
    return not text or text in request.missing or (label_key(text) in GAPS and text not in request.not_missing)


def _outcomes(
    table: Table, label: Column, left: list[str], right: list[str], sides: list[Column], request: Request
) -> list[Outcome | None]:
    key = cache(str if request.keep_spellings else label_key)
    words = {text: _OUTCOMES.get(fold(text)) for text in label.counts if not _is_gap(text, request)}
    systems = set(map(key, {*distinct(left), *distinct(right)}))
    chosen = [text for text, outcome in words.items() if outcome not in ("tie", "both_bad") or key(text) in systems]
    if all(words[text] and key(text) not in systems for text in chosen):
        return _each(words.get, label.texts)
    # With systems called A and B, the label A is a name under `left`, but may be a side under `model_a`.
    may_be_side = {text for text in chosen if fold(text) in ("a", "b", "1", "2") and fold(sides[0].name)[-1:] in "a1"}
    outcomes: list[Outcome | None] = []
    for row, text in enumerate(label.texts):
        outcome = words.get(text)
        if text in words and key(text) in (key(left[row]), key(right[row])):
            outcome = "left" if key(text) == key(left[row]) else "right"
            if text in may_be_side and (outcome == "left") != (fold(text) in "a1"):
                message = f"The vote {text!r} could be a side or a system's name. Write the votes as left and right."
                raise table.error(message, row)
        elif text in words and (outcome is None or key(text) in systems):
            message = (
                f"The vote {text[:60]!r} in column {str(label)!r} is not left, right, tie, both bad or one of this "
                f"row's systems, {left[row][:60]!r} and {right[row][:60]!r}. Change it to one of those, or if it "
                "means no vote, name it with --missing."
            )
            raise table.error(message, row)
        outcomes.append(outcome)
    return outcomes


def _lengths(table: Table) -> tuple[list[list[float | None]], list[Column]]:
    if columns := _pair(table, _LENGTHS):
        for column in columns:
            for text in column.counts:
                if _count(text) is None and label_key(text) not in GAPS:
                    message = f"The length {text[:60]!r} is no number. Correct it, or leave the cell empty."
                    raise table.error(message, column.texts.index(text))
        return [_each(_count, column.texts) for column in columns], columns
    if columns := _pair(table, _RESPONSES):
        return [list(map(_length, column.cells, column.texts)) for column in columns], columns
    return [[], []], []


def _count(text: str) -> float | None:
    """A length is a count, so 1,715 and 1.715 both have a separator of thousands."""
    return number_in(re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text)


def _length(cell: Any, text: str) -> float | None:
    """Of a conversation, only what the system said."""
    if isinstance(cell, list) and all(isinstance(turn, dict) for turn in cell):
        return sum(len(str(turn.get("content") or "")) for turn in cell if turn.get("role") == "assistant")
    return len(text)


def _refuse_gaps(table: Table, needed: dict[str, list[str]], rows: list[int]) -> None:
    for role, column in needed.items():
        if "" in column and (gap := next((row for row in rows if not column[row]), None)) is not None:
            raise table.error(f"This row has a vote but no {role}. Fill it in on every row.", gap)


def _without_repeats(
    rows: list[int], columns: Sequence[list[str]], request: Request, left_out: Counter[str], notes: list[str]
) -> list[int]:
    keys = [_in_rows(column, rows) for column in columns]
    if not (count := repeats(*keys)):
        return rows
    if request.duplicates is None:
        notes.append(f"repeated votes by one annotator on one pair, all counted (see --duplicates): {count:,}")
        return rows
    left_out["repeated votes"] += count
    keyed = list(zip(zip(*keys, strict=True), rows, strict=True))
    return sorted(dict(keyed if request.duplicates is Duplicates.LAST else keyed[::-1]).values())
