"""An annotator with two answers to one item: rows given twice, or items that their id does not tell apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...problems import Advice, Doubt
from ..cells import spaced_json
from . import names, shapes
from .answers import LabelTable
from .request import Duplicates, Request, flags
from .table import FILE, Column, listed, repeats

_ASKING = frozenset(
    {"repeat", "repetition", "retest", "asking", "attempt", "pass", "round", "session", "wave", "trial"}
)
"""Words for a column that tells the askings of one item apart."""


def settle_duplicates(table: LabelTable, request: Request) -> LabelTable:
    """An annotator has one answer to each item and scheme; in a `labels` export, one in each round."""
    parts = [table.items, table.annotators, table.schemes]
    if table.is_exact and (rounds := table.extra("round")):
        parts.append(rounds)
    if not repeats(*parts):
        return table
    answers = defaultdict(list)
    for answer, key in enumerate(zip(*parts, strict=True)):
        answers[key].append(answer)
    if request.duplicates is None:
        raise _doubt(table, request, [own for own in answers.values() if len(own) > 1], parts)
    if request.duplicates is Duplicates.REPEATS:
        return _with_repeats(table, list(answers.values()))
    kept = {own[-1 if request.duplicates is Duplicates.LAST else 0] for own in answers.values()}
    if request.duplicates is not Duplicates.SET:
        return table.only([answer in kept for answer in range(len(table))], "duplicate answers")
    values = list(table.values)
    for own in answers.values():
        labels = (label for answer in own for label in shapes.labels_in(shapes.structure_of(table.values[answer])))
        values[own[0]] = spaced_json(list(dict.fromkeys(labels)))
    joined = replace(table, values=values, notes=[*table.notes, "an annotator's rows for an item are one set"])
    return joined.only([answer in kept for answer in range(len(table))])


def _with_repeats(table: LabelTable, askings: Sequence[list[int]]) -> LabelTable:
    if table.is_anonymous:
        raise table.source.error("Vote counts name nobody, so they hold no repeats. Use --duplicates first or last.")
    turn = {answer: turn for own in askings for turn, answer in enumerate(sorted(own, key=table.rows.__getitem__))}
    turns = [turn[answer] for answer in range(len(table))]
    twice = table.only([turn < 2 for turn in turns], "answers after a second one")
    firsts = twice.only([turn == 0 for turn in turns if turn < 2], "second answers, which count only as repeats")
    return replace(firsts, repeats=table.only([turn == 1 for turn in turns]))


def _doubt(table: LabelTable, request: Request, repeated: Sequence[list[int]], parts: list[list[str]]) -> Doubt:
    first, second = min(repeated, key=lambda own: table.line(own[1]))[:2]
    scheme = f" under {table.schemes[first]!r}" if table.has_scheme_column else ""
    who = "The table counts" if table.is_anonymous else f"Annotator {table.annotators[first]!r} labels"
    both = table.source.places.both(table.line(first), table.line(second))
    message = f"{who} item {table.items[first]!r}{scheme} twice, on {both}."
    if len(repeated) > 1:
        message += f" There are {len(repeated) - 1:,} more such cases."
    twice = [] if table.is_anonymous else [Advice("If items were asked twice on purpose", ["--duplicates", "repeats"])]
    if advice := list(_as_distinct(table, request, repeated, parts)):
        message += " These rows may be different items."
        if any(names.has_word(column.name, _ASKING) for column in table.unused):
            advice += twice
        return table.source.doubt(message, *advice, row=table.rows[second])
    advice = [Advice(f"To keep the {which} row", ["--duplicates", which]) for which in ("last", "first")]
    if all(len({table.values[answer] for answer in own}) == len(own) for own in repeated) and not table.is_grid:
        ticks = Advice("If each row is one tick of a multiple choice", ["--duplicates", "set"])
        advice = [ticks, *advice] if len(repeated) > max(3, 0.1 * len(table)) else [*advice, ticks]
    if table.layout == "wide" and len(table.source.places.paths) == 1 and 3 * repeats(*parts) > len(table):
        people = [] if request.annotator_columns else flags("--annotator-column", table.roles["annotator"])
        advice.insert(0, Advice("If every row is an item of its own", ["--layout", "no-id", *people]))
    if any(note.endswith("one annotator") or "one annotator," in note for note in table.notes):
        advice.append(Advice("If names that are spelled alike are different people", ["--keep-spellings"]))
    return table.source.doubt(message, *advice, *twice, row=table.rows[second])


def _as_distinct(
    table: LabelTable, request: Request, repeated: Sequence[list[int]], parts: list[list[str]]
) -> Iterator[Advice]:
    """The other columns that tell such rows apart, as part of the item or as the scheme."""
    if not table.has_item_rows or table.is_exact:
        return
    item = table.roles.get("item", ())
    telling: list[Column] = []
    left = repeats(*parts)
    for column in sorted(table.unused, key=lambda column: not column.is_named((*names.ITEM_PART, *names.ITEM))):
        if not left or not _may_name_items(table, column):
            continue
        if (fewer := repeats(*parts, *map(table.beside, [*telling, column]))) < left:
            telling.append(column)
            left = fewer
    if not telling:
        return
    if telling[0].name == FILE and _share_texts(table, repeated):
        return
    whole = [*(() if request.item_columns else item), *telling]
    as_item = Advice(f"If the item is {listed([*item, *telling])} together", flags("--item-column", whole))
    as_scheme = Advice(f"If {listed(telling)} names the question", flags("--scheme-column", telling))
    if len(telling) > 1 or table.has_scheme_column or len(telling[0].counts) > 50 or telling[0].is_wordy:
        yield as_item
    else:
        yield from (as_scheme, as_item) if telling[0].is_named(names.LIKELY_SCHEME) else (as_item, as_scheme)


def _may_name_items(table: LabelTable, column: Column) -> bool:
    if column.name == FILE or column.is_named(names.TEXT):
        return True
    is_per_answer = column.is_unique and not table.is_grid
    return bool(column.name) and not is_per_answer and not names.has_word(column.name, names.OF_THE_ANSWER)


def _share_texts(table: LabelTable, repeated: Sequence[list[int]]) -> bool:
    """Two files that show the same text under an id are about the same item."""
    name = table.text_field()
    column = table.source.get(name) if name else None
    return column is not None and all(len({column.texts[table.rows[each]] for each in own}) == 1 for own in repeated)
