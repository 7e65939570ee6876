"""With `compare`, pairs the responses that are sent or uploaded with each other and with those that the study has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...formats.items import ItemRecord
from ...formats.tables import list_names
from ...problems import Problem, UserError, Warn, gathering, refuse_any
from ...schemes.base import Fields
from ...schemes.pairwise import PROMPT_ID, RESPONSES, SYSTEMS
from ..context import Record, Transaction
from ..setup import pairs, responses
from ..setup.blank_items import is_blank
from ..setup.pairs import Pair, Prompt
from ..setup.responses import Response, StoredPrompt, showing
from ..setup.same_cells import differences, is_same_cell

_ADVICE = "Use a new id for a new prompt, or send the row as a correction."


@dataclass
class Pairing:
    pairs: list[ItemRecord] = field(default_factory=list)
    """The pairs that the sent rows bear on, as those rows would have them. The study may have some already."""
    prompts: dict[str, StoredPrompt] = field(default_factory=dict)
    """The sent prompts whose responses would change."""


def pair_up(
    tx: Transaction, records: Iterable[ItemRecord], file: Path, warn: Warn, *, correcting: bool = False
) -> Pairing:
    """Writes nothing. Raises `UserError` with the line of each bad row."""
    config, compare = tx.config, tx.config.compare
    if compare is None:
        raise UserError("This study no longer compares systems. Send its items again.")
    sent, pairing = _prompts(tx, records, file, warn), Pairing()
    kept = responses.read(tx, sent)
    first_ids = responses.first_ids(tx, (prompt.shown for prompt in sent.values()))
    systems = {key: {*sent[key].responses, *(kept[key].responses if key in kept else ())} for key in sent}
    stored = responses.stored_pairs(tx, systems)
    for key, prompt in sent.items():
        own, earlier = stored[key], kept[key].responses if key in kept else {}
        known = _known(key, prompt, own, earlier, correcting)
        prompt_id = kept[key].prompt_id if key in kept else next((row.fields[PROMPT_ID] for row in own.values()), None)
        prompt_id = prompt_id or pairs.shared_id(first_ids, key, prompt.shown)
        made = {pair: _as_sent(prompt, pair, row.fields) for pair, row in own.items() if _touches(prompt, pair, row)}
        for pair in pairs.drawn_pairs(compare, key, known):
            if pair not in own and prompt.responses.keys() & pair:
                made[pair] = known
        for pair, source in made.items():
            fields = pairs.pair_fields(config, key, prompt_id, source, pair)
            pairing.pairs.append(ItemRecord(pairs.pair_id(key, pair), fields, prompt.line))
        after = StoredPrompt(prompt_id, responses.text_digest(known.shown), _with_sent(earlier, prompt, known))
        if after != kept.get(key):
            pairing.prompts[key] = after
    return pairing


def keep_new(tx: Transaction, prompts: Mapping[str, StoredPrompt]) -> None:
    """For a pairing that was made in an earlier transaction. What the study has got since then stays."""
    now = responses.read(tx, prompts)
    merged = {key: replace(each, responses=prompts[key].responses | each.responses) for key, each in now.items()}
    responses.write(tx, {**prompts, **merged})


def clash(stored: Fields, sent: Fields) -> str:
    """Why a pair is not the stored one, in terms of the rows that were sent."""
    prompt = stored[PROMPT_ID]
    for system, old, new in zip(stored[SYSTEMS], stored[RESPONSES], sent[RESPONSES], strict=True):
        if not is_same_cell(old, new):
            return _another(prompt, system)
    return _changed(prompt, differences(stored, sent))


def _another(prompt: str, system: str) -> str:
    return f"The study has another response of '{system}' to the prompt '{prompt}'. {_ADVICE}"


def _changed(prompt: str, names: list[str]) -> str:
    return f"The study has a prompt '{prompt}' that differs in {list_names(names)}. {_ADVICE}"


def _prompts(tx: Transaction, records: Iterable[ItemRecord], file: Path, warn: Warn) -> dict[str, Prompt]:
    prompts: dict[str, Prompt] = {}
    problems: list[Problem] = []
    assert tx.config.compare
    with gathering(problems):
        pairs.add_rows(prompts, records, file, tx.config, tx.config.compare, problems)
    shown = tx.config.shown_fields() - {RESPONSES}
    for key, prompt in prompts.items():
        if shown and is_blank(prompt.shown, shown):
            message = f"The prompt '{key}' has no {list_names(sorted(shown))}, which annotators see. Fill it in."
            problems.append(Problem(message, file, prompt.line))
    refuse_any(problems)
    pairs.check_blindness(tx.config, prompts, warn)
    return prompts


def _known(
    key: str, sent: Prompt, own: Mapping[Pair, Record], earlier: Mapping[str, Response], correcting: bool
) -> Prompt:
    """All the responses to a prompt that new pairs may hold. A system whose pairs are all retired gets no more."""
    known = replace(sent, responses=dict(sent.responses), rows=dict(sent.rows))
    paired = {system for pair in own for system in pair}
    in_use = {system for pair, row in own.items() if not row.retired for system in pair}
    for system, each in earlier.items():
        if not correcting:
            known.shown = {name: each.row.get(name) for name in sent.shown}
            if system not in paired:  # the others are checked in their pairs
                _require_same(key, system, sent, each)
        # A row may be sent again as it was before a correction, and must not bring the old text into a new pair.
        if not correcting if system in sent.responses else system in in_use or system not in paired:
            known.responses[system], known.rows[system] = each.row[RESPONSES], responses.without_response(each.row)
    known.rows = {system: showing(row, known.shown) for system, row in known.rows.items()}
    return known


def _require_same(key: str, system: str, sent: Prompt, stored: Response) -> None:
    versions = stored.row, stored.given
    edits = [differences({name: row.get(name) for name in sent.shown}, sent.shown) for row in versions]
    if all(edits):
        raise UserError(Problem(_changed(key, edits[0]), sent.file, sent.line))
    if system in sent.responses and not any(is_same_cell(row[RESPONSES], sent.responses[system]) for row in versions):
        raise UserError(Problem(_another(key, system), sent.file, sent.line))


def _with_sent(earlier: Mapping[str, Response], sent: Prompt, known: Prompt) -> dict[str, Response]:
    after = {system: replace(each, row=showing(each.row, known.shown)) for system, each in earlier.items()}
    for system in sent.responses:
        first = earlier.get(system) or Response({}, responses.row_of(sent, system))
        after[system] = replace(first, row=responses.row_of(known, system))
    return after


def _touches(sent: Prompt, pair: Pair, stored: Record) -> bool:
    is_reworded = differences({name: stored.fields.get(name) for name in sent.shown}, sent.shown)
    return bool(is_reworded or sent.responses.keys() & pair)


def _as_sent(sent: Prompt, pair: Pair, stored: Fields) -> Prompt:
    """A stored pair's two responses, with the sent ones in place of its own."""
    texts = dict(zip(pair, stored[RESPONSES], strict=True))
    rows = {system: showing(_row(stored, side, sent), sent.shown) for side, system in enumerate(pair)}
    return replace(sent, responses=texts | sent.responses, rows=rows | sent.rows)


def _row(stored: Fields, side: int, sent: Prompt) -> Fields:
    """The row behind one side of a pair. A list of two is a value for each side, unless a sent row has it too."""
    row = {}
    for name, value in stored.items():
        if name not in (PROMPT_ID, SYSTEMS, RESPONSES):
            same = [other[name] for other in sent.rows.values() if name in other and is_same_cell(other[name], value)]
            row[name] = same[0] if same else value[side] if isinstance(value, list) and len(value) == 2 else value
    return row
