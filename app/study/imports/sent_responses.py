"""With `compare`, pairs the responses that are sent or uploaded with each other and with those that the study has."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import func, select

from ...batches import batched
from ...formats.items import ItemRecord
from ...formats.tables import list_names
from ...problems import Problem, UserError, Warn, gathering, refuse_any
from ...schemes.base import Fields
from ...schemes.pairwise import PROMPT_ID, RESPONSES, SYSTEMS, systems_of
from ...store.tables.columns import to_json
from ...store.tables.core import ItemKind, item
from ...store.tables.items import unpaired_response
from ..context import Record, Transaction
from ..item_fields import seen_fields
from ..setup import pairs
from ..setup.blank_items import is_blank
from ..setup.pairs import Pair, Prompt
from .same_cells import differences, is_same_cell

_ADVICE = "Use a new id for a new prompt, or send the row as a correction."


@dataclass
class Pairing:
    pairs: list[ItemRecord] = field(default_factory=list)
    """The pairs that the sent rows bear on, as those rows would have them. The study may have some already."""
    unpaired: dict[str, list[Fields]] = field(default_factory=dict)
    """For each sent prompt, its rows of `unpaired_response`."""


def pair_up(
    tx: Transaction, records: Iterable[ItemRecord], file: Path, warn: Warn, *, correcting: bool = False
) -> Pairing:
    """Writes nothing. Raises `UserError` with the line of each bad row."""
    config, compare = tx.config, tx.config.compare
    if compare is None:
        raise UserError("This study no longer compares systems. Send its items again.")
    sent, pairing = _prompts(tx, records, file, warn), Pairing()
    stored, first_ids = _stored_pairs(tx, sent)
    waiting = _waiting(tx, sent)
    for key, prompt in sent.items():
        own = stored[key]
        known = _known(key, prompt, own, waiting[key], correcting)
        prompt_id = next((row.fields[PROMPT_ID] for row in own.values()), None)
        prompt_id = prompt_id or pairs.shared_id(first_ids, key, prompt.shown)
        made = {pair: _as_sent(prompt, pair, row.fields) for pair, row in own.items() if _touches(prompt, pair, row)}
        for pair in pairs.drawn_pairs(compare, key, known):
            if pair not in own and prompt.responses.keys() & pair:
                made[pair] = known
        for pair, source in made.items():
            fields = pairs.pair_fields(config, key, prompt_id, source, pair)
            pairing.pairs.append(ItemRecord(pairs.pair_id(key, pair), fields, prompt.line))
        paired = {system for pair in (*own, *made) for system in pair}
        pairing.unpaired[key] = [
            {"prompt": key, "system": system, "response": response, "fields": known.rows[system], "alone": not paired}
            for system, response in known.responses.items()
            if system not in paired
        ]
    return pairing


def keep_unpaired(tx: Transaction, pairing: Pairing) -> int:
    """Returns how many of the study's responses now wait for a second response to their prompt."""
    for keys in batched(pairing.unpaired):
        tx.execute(unpaired_response.delete().where(unpaired_response.c.prompt.in_(keys)))
    tx.execute_many(unpaired_response.insert(), (row for rows in pairing.unpaired.values() for row in rows))
    return int(tx.execute(select(func.count()).where(unpaired_response.c.alone)).scalar_one())


def clash(stored: Fields, sent: Fields) -> str:
    """Why a pair is not the stored one, in terms of the rows that were sent."""
    prompt = stored[PROMPT_ID]
    for system, old, new in zip(stored[SYSTEMS], stored[RESPONSES], sent[RESPONSES], strict=True):
        if not is_same_cell(old, new):
            return f"The study has another response of '{system}' to the prompt '{prompt}'. {_ADVICE}"
    return _changed(prompt, differences(stored, sent))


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


def _stored_pairs(tx: Transaction, sent: Mapping[str, Prompt]) -> tuple[dict[str, dict[Pair, Record]], dict[str, str]]:
    """The study's pairs for each sent prompt, and the first id of each sent text that the study has."""
    keys_of = defaultdict(list)
    for key, prompt in sent.items():
        keys_of[to_json(prompt.shown)].append(key)
    seen = sorted(seen_fields(tx.config) - {RESPONSES})
    found: dict[str, dict[Pair, Record]] = defaultdict(dict)
    first_ids: dict[str, str] = {}
    query = select(item.c.key, item.c.fields, item.c.retired).where(item.c.kind == ItemKind.REGULAR)
    for row in tx.stream(query.order_by(item.c.id)):
        if not (systems := systems_of(row.fields)) or PROMPT_ID not in row.fields:
            continue
        shown, prompt_id = to_json({name: row.fields.get(name) for name in seen}), row.fields[PROMPT_ID]
        # Prompts with one text share a `prompt_id`, so only a pair's id says which of them it was made from.
        for key in (prompt_id, *keys_of.get(shown, ())):
            if key in sent and pairs.pair_id(key, systems) == row.key:
                found[key][systems[0], systems[1]] = row
                break
        if shown in keys_of:
            first_ids.setdefault(shown, prompt_id)
    return found, first_ids


def _waiting(tx: Transaction, keys: Iterable[str]) -> dict[str, list[Record]]:
    found = defaultdict(list)
    for some in batched(keys):
        for row in tx.execute(select(unpaired_response).where(unpaired_response.c.prompt.in_(some))):
            found[row.prompt].append(row)
    return found


def _known(key: str, sent: Prompt, own: Mapping[Pair, Record], waiting: list[Record], correcting: bool) -> Prompt:
    """All the responses to a prompt that new pairs may hold. A system whose pairs are all retired gets no more."""
    known = replace(sent, responses=dict(sent.responses), rows=dict(sent.rows))
    for row in waiting:
        if row.system not in sent.responses:
            edited = differences({name: row.fields.get(name) for name in sent.shown}, sent.shown)
            if edited and not correcting and not own:
                raise UserError(Problem(_changed(key, edited), sent.file, sent.line))
            known.responses[row.system], known.rows[row.system] = row.response, row.fields
    for pair, row in own.items():
        for side, system in enumerate(pair):
            # A row may be sent again as it was before a correction, and must not bring the old text into a new pair.
            if not row.retired and not (correcting and system in sent.responses):
                known.responses[system], known.rows[system] = row.fields[RESPONSES][side], _row(row.fields, side, sent)
        if not correcting:
            known.shown = {name: row.fields.get(name) for name in sent.shown}
    known.rows = {system: _showing(row, known.shown) for system, row in known.rows.items()}
    return known


def _touches(sent: Prompt, pair: Pair, stored: Record) -> bool:
    is_reworded = differences({name: stored.fields.get(name) for name in sent.shown}, sent.shown)
    return bool(is_reworded or sent.responses.keys() & pair)


def _as_sent(sent: Prompt, pair: Pair, stored: Fields) -> Prompt:
    """A stored pair's two responses, with the sent ones in place of its own."""
    responses = dict(zip(pair, stored[RESPONSES], strict=True))
    rows = {system: _showing(_row(stored, side, sent), sent.shown) for side, system in enumerate(pair)}
    return replace(sent, responses=responses | sent.responses, rows=rows | sent.rows)


def _row(stored: Fields, side: int, sent: Prompt) -> Fields:
    """The row behind one side of a pair. A list of two is a value for each side, unless a sent row has it too."""
    row = {}
    for name, value in stored.items():
        if name not in (PROMPT_ID, SYSTEMS, RESPONSES):
            same = [other[name] for other in sent.rows.values() if name in other and is_same_cell(other[name], value)]
            row[name] = same[0] if same else value[side] if isinstance(value, list) and len(value) == 2 else value
    return row


def _showing(row: Fields, shown: Fields) -> Fields:
    return dict(row) | {name: value for name, value in shown.items() if name in row or value is not None}
