"""With `compare`, carries the edits of the data files over to the pairs that hold a sent or corrected response."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ...batches import batched
from ...formats.tables import list_names
from ...problems import Problem, refuse_any
from ...schemes.base import Fields
from ...schemes.pairwise import RESPONSES
from ..context import Record, Transaction
from . import overrides, pairs, responses
from .pairs import Pair, Prompt
from .responses import Response, StoredPrompt
from .same_cells import differences, is_same_cell


class Change(NamedTuple):
    key: str
    stored: Record | None
    """None for a new pair."""
    fields: Fields
    retired: bool
    file: Path
    line: int


def merge(tx: Transaction, listed: Mapping[str, Prompt], *, correcting: bool) -> Iterator[Change]:
    """Stores the files' responses, and yields what that does to pairs. Call once the files' own pairs are loaded."""
    before, first_ids = responses.read(tx), dict[str, str]()
    if not correcting:
        refuse_any(list(_other_prompts(before, listed)))
    after = {
        key: _merged(before.get(key), prompt, pairs.shared_id(first_ids, key, prompt.shown))
        for key, prompt in listed.items()
    }
    for key, old in before.items():
        if key not in listed:
            sent = {system: each for system, each in old.responses.items() if not each.listed}
            after[key] = StoredPrompt(old.prompt_id, old.text_digest, sent)
    responses.write(tx, {key: prompt for key, prompt in after.items() if prompt != before.get(key)})
    for keys in batched(key for key in before if _is_beyond_files(before[key]) or _is_beyond_files(after[key])):
        stored = responses.stored_pairs(tx, {key: {*before[key].responses, *after[key].responses} for key in keys})
        for key in keys:
            place = (listed[key].file, listed[key].line) if key in listed else (tx.config.file, 1)
            yield from _changes(tx, key, before[key], after[key], stored[key], place)


def _other_prompts(stored: Mapping[str, StoredPrompt], listed: Mapping[str, Prompt]) -> Iterator[Problem]:
    """A file that gives a sent prompt's id to another text would show the sent responses under that text."""
    for key, prompt in listed.items():
        own = list(stored[key].responses.values()) if key in stored else []
        if own and not any(each.listed for each in own):
            versions = ({name: row.get(name) for name in prompt.shown} for row in (own[0].row, own[0].given))
            if all(edits := [differences(shown, prompt.shown) for shown in versions]):
                message = (
                    f"The study was sent a prompt '{key}' that differs in {list_names(edits[0])}. Give this one a new "
                    "id. If this is a correction, run `dissensus apply` with `--correct keep_answers` or "
                    "`--correct ask_again`."
                )
                yield Problem(message, prompt.file, prompt.line)


def _is_beyond_files(prompt: StoredPrompt) -> bool:
    return any(not each.listed or each.row != each.given for each in prompt.responses.values())


def _merged(old: StoredPrompt | None, listed: Prompt, prompt_id: str) -> StoredPrompt:
    """Only what was edited in the files follows them, so a correction that was sent stays."""
    earlier = old.responses if old and _is_beyond_files(old) else {}
    shown = dict(listed.shown)
    for name, value in listed.shown.items():
        unedited = (each.row.get(name) for each in earlier.values() if is_same_cell(each.given.get(name), value))
        shown[name] = next(unedited, value)
    merged = {system: each for system, each in earlier.items() if not each.listed}
    for system in listed.responses:
        row = given = responses.row_of(listed, system)
        if each := earlier.get(system):
            corrected = set(differences(each.given, each.row)) - set(differences(each.given, given))
            row = {**given, **{name: each.row.get(name) for name in corrected}}
        merged[system] = Response(row, given, listed=True)
    for system, each in merged.items():
        row, given = responses.showing(each.row, shown), responses.showing(each.given, listed.shown)
        merged[system] = Response(row, given, each.listed)
    return StoredPrompt(prompt_id, responses.text_digest(shown), merged)


def _changes(
    tx: Transaction, key: str, old: StoredPrompt, new: StoredPrompt, own: Mapping[Pair, Record], place: tuple[Path, int]
) -> Iterator[Change]:
    assert tx.config.compare
    rows = {system: each.row for system, each in new.responses.items()}
    shown = {name: row.get(name) for row in list(rows.values())[:1] for name in tx.config.seen_fields - {RESPONSES}}
    texts = {system: row[RESPONSES] for system, row in rows.items()}
    prompt = Prompt(*place, shown, texts, {system: responses.without_response(row) for system, row in rows.items()})
    # A system whose pairs are all retired gets no more, unless its partners have merely left their file.
    dropped = {system for pair in own if rows.keys() >= set(pair) for system in pair}
    for pair, stored in own.items():
        retired = stored.retired
        if not rows.keys() >= set(pair):
            if not retired:
                yield Change(stored.key, stored, stored.fields, True, *place)
            continue
        is_listed = all(new.responses[system].listed for system in pair)
        if retired and not is_listed and not old.responses.keys() >= set(pair):  # a response is back in its file
            retired = overrides.is_retired(tx, stored.id)
        fields = stored.fields if new == old else pairs.pair_fields(tx.config, key, new.prompt_id, prompt, pair)
        if retired != stored.retired or differences(stored.fields, fields):
            yield Change(stored.key, stored, fields, retired, *place)
        if not retired:
            dropped -= set(pair)
    prompt.responses = {system: text for system, text in texts.items() if system not in dropped}
    for pair in pairs.drawn_pairs(tx.config.compare, key, prompt):
        if pair not in own and not all(new.responses[system].listed for system in pair):
            fields = pairs.pair_fields(tx.config, key, new.prompt_id, prompt, pair)
            yield Change(pairs.pair_id(key, pair), None, fields, False, *place)
