"""Loads the item files into the database: new items are added, edited ones updated, missing ones retired."""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress
from operator import not_
from pathlib import Path
from typing import Any, NamedTuple

import pydantic_core
from sqlalchemy import column, exists, select, table

from ...batches import batched
from ...config import StudyConfig
from ...config.data import BwsConfig
from ...formats.items import read_data_file
from ...formats.tables import list_names
from ...problems import MAX_PROBLEMS, Problem, UserError, Warn, gathering, refuse_any
from ...schemes.base import Fields
from ...store import bulk
from ...store.tables.columns import to_json
from ...store.tables.core import ItemKind, ItemSource, assignment, item
from ..child_process import ChildLost, in_child
from ..context import Progress, Record, Transaction
from ..item_fields import MEMBER_IDS, seen_fields
from ..work import repeats
from . import corrections, listed_responses, overrides
from .blank_items import is_blank, visible_fields
from .corrections import Choice, Effect
from .pairs import Prompt, make_pairs, read_prompts
from .tuples import draw_tuples

LARGE_BYTES = 30_000_000
"""Of all data files together. Reading less is quicker than starting a process."""
_AS_TEXT = table(item.name, *(column(name) for name in ("key", "fields", "digest", "round")))
"""The table without its types, for fields that are JSON already."""


class Entry(NamedTuple):
    key: str
    fields: Fields
    file: Path
    line: int


_Plain = tuple[str, Fields, Path, int]
"""An `Entry` without its names. Naming the fields of each item would take a tenth of the time to load it."""


class Batch(NamedTuple):
    """Items as they are stored, by column."""

    keys: Sequence[str]
    texts: Sequence[str]
    """The fields, as JSON."""
    digests: Sequence[str]
    files: Sequence[Path]
    lines: Sequence[int]
    prompts: Sequence[tuple[str, Prompt]] = ()
    """With `compare`, what the pairs were made from."""


class Listing(NamedTuple):
    """What a config's files hold."""

    digest: str
    """Changes whenever loading would give other items, so that an unchanged restart reads none."""
    batches: Iterator[Batch]


def listing(config: StudyConfig, warn: Warn) -> Listing:
    is_large = sum(source.path.stat().st_size for source in config.data_files) > LARGE_BYTES
    return Listing(_data_digest(config), (_batches_from_child if is_large else _batches)(config, warn))


def _batches_from_child(config: StudyConfig, warn: Warn) -> Iterator[Batch]:
    """So that one core parses a large file while another stores it."""
    try:
        yield from in_child(partial(_batches, config), warn)
    except ChildLost as lost:
        message = f"The process that reads the items {lost.fate}. Nothing was changed. Run the command again."
        raise UserError(message) from None


def _batches(config: StudyConfig, warn: Warn) -> Iterator[Batch]:
    prompts = read_prompts(config, config.compare, warn) if config.compare else {}
    listed = make_pairs(config, config.compare, prompts) if config.compare else _from_rows(config, warn)
    for some in batched(prompts.items(), 1_000):
        yield Batch((), (), (), (), (), some)
    for batch in batched(listed, 1_000):
        keys, fields, files, lines = zip(*batch, strict=True)
        encoded = list(map(pydantic_core.to_json, fields))  # several times as quick as the standard library's
        digests = [hashlib.blake2b(each, digest_size=8).hexdigest() for each in encoded]
        yield Batch(keys, [each.decode() for each in encoded], digests, files, lines)


def _data_digest(config: StudyConfig) -> str:
    digest = hashlib.sha256(config.item_properties.model_dump_json(exclude_defaults=True).encode())
    for source in config.data_files:
        with source.path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest() + str(source.encoding).encode())
        digest.update((source.sheet or "").encode())
    if config.bws_config:
        digest.update(config.bws_config.model_dump_json(exclude={"scoring"}).encode())
        digest.update(to_json(sorted(_carried_fields(config))).encode())
    if config.compare:
        digest.update(to_json([config.compare.model_dump_json(), sorted(seen_fields(config))]).encode())
    return digest.hexdigest()


def entries(config: StudyConfig, warn: Warn) -> Iterator[Entry]:
    """The study's items: those of the data files, or with `bws_config` tuples of them, or with `compare` pairs."""
    if config.compare:
        return map(Entry._make, make_pairs(config, config.compare, read_prompts(config, config.compare, warn)))
    return map(Entry._make, _from_rows(config, warn))


def _from_rows(config: StudyConfig, warn: Warn) -> Iterator[_Plain]:
    listed = _listed(config, warn)
    return _in_tuples(config, config.bws_config, listed, warn) if config.bws_config else listed


def _in_tuples(config: StudyConfig, settings: BwsConfig, listed: Iterator[_Plain], warn: Warn) -> Iterator[Entry]:
    sources = {entry.key: entry for entry in map(Entry._make, listed)}
    count, size, file = len(sources), settings.tuple_size, config.data_files[0].path
    if count < size:
        raise UserError(
            Problem(f"Tuples of {size} cannot be made of {count} items. Add some, or lower tuple_size.", file)
        )
    appearances, wanted = settings.count_for(count) * size // count, settings.min_item_appearances or 1
    if appearances < wanted:
        message = f"With num_tuples at {settings.num_tuples:,}, some items stand in {appearances} tuples."
        warn(Problem(f"{message} Raise it to {math.ceil(count * wanted / size):,}, or remove it.", severity="warning"))
    fields = {key: entry.fields for key, entry in sources.items()}
    for key, drawn in draw_tuples(fields, settings, _carried_fields(config)):
        first = sources[drawn[MEMBER_IDS][0]]
        yield Entry(key, drawn | {config.item_properties.id_key: key}, first.file, first.line)


def _carried_fields(config: StudyConfig) -> frozenset[str]:
    return seen_fields(config) | {config.item_properties.text_key}


def _listed(config: StudyConfig, warn: Warn) -> Iterator[_Plain]:
    """The sound items of all files in order. Raises `UserError` at the end if there were others, or none."""
    names, shown = config.item_properties, visible_fields(config)
    seen: set[str] = set()
    problems: list[Problem] = []
    taken: list[Problem] = []
    first_blank, blanks = None, 0
    for source in config.data_files:
        path = source.path
        records = read_data_file(source, names, warn)
        with gathering(problems):
            for key, fields, line in records:
                if key in seen:
                    taken.append(Problem(f"The id '{key}' is already used. Give each item its own.", path, line))
                    continue
                seen.add(key)
                if is_blank(fields, shown):
                    first_blank, blanks = first_blank or Entry(key, fields, path, line), blanks + 1
                yield key, fields, path, line
    if first_blank:
        warn(_nothing_to_show(config, first_blank, f"{blanks:,} of {len(seen):,}"))
    with gathering(problems):
        refuse_any(taken)
    if problems:
        raise UserError(*problems)
    if config.data_files and not seen:
        raise UserError(Problem("There are no items. Add some.", config.data_files[0].path))


def _nothing_to_show(config: StudyConfig, first: Entry, share: str) -> Problem:
    shown = list_names(sorted(config.shown_fields())) or "field to show"
    message = f"Annotators would see nothing of {share} items, which have no {shown}. The first is here."
    return Problem(f"{message} Fill them in, or take them out.", first.file, first.line, "warning")


def load(tx: Transaction, batches: Iterator[Batch], progress: Progress, correct: Choice | None = None) -> list[str]:
    """Says what changed. With `correct`, an edit of an answered item is a correction, and otherwise it is refused."""
    regular = item.c.kind == ItemKind.REGULAR
    listed = select(item.c.key, item.c.digest, ~item.c.retired & (item.c.source == ItemSource.FILE)).where(regular)
    # A retired or imported item has no digest here: listing it is an edit, and not listing it is not.
    unseen = {key: digest if in_files else None for key, digest, in_files in tx.stream(listed)}
    checks = set(tx.execute(select(item.c.key).where(item.c.alias > "")).scalars())
    refused: list[Problem] = []
    count = added = edited = 0
    effect, prompts = Effect(), dict[str, Prompt]()
    for batch in batches:
        prompts.update(batch.prompts)
        rows = zip(batch.keys, batch.texts, batch.digests, batch.files, batch.lines, strict=True)
        is_new = [key not in unseen and key not in checks for key in batch.keys]
        for key, text, digest, file, line in compress(rows, map(not_, is_new)):
            if key in checks:
                message = f"The id '{key}' belongs to an attention check or a gold item. Give this item its own."
                raise UserError(Problem(message, file, line))
            if unseen.pop(key) != digest:
                with gathering(refused):
                    edited += _update(tx, Entry(key, json.loads(text), file, line), digest, correct, effect)
        keys, texts, digests = (list(compress(cells, is_new)) for cells in (batch.keys, batch.texts, batch.digests))
        bulk.insert(tx.connection, _AS_TEXT, key=keys, fields=texts, digest=digests, round=[tx.state.round] * len(keys))
        count, added = count + len(batch.keys), added + len(keys)
        progress(f"Loading items: {count:,}", None)
    _refuse_edits(refused)
    gone = [key for key, digest in unseen.items() if digest is not None]
    for keys in batched(gone):
        tx.execute(item.update().where(item.c.key.in_(keys)).values(retired=True))
    overrides.release_unlisted(tx, unseen)
    for change in listed_responses.merge(tx, prompts, correcting=correct is not None) if tx.config.compare else ():
        if change.stored is None:
            row = {"key": change.key, "fields": change.fields, "digest": "", "source": ItemSource.IMPORT}
            tx.execute(item.insert(), row | {"round": tx.state.round})
            added += 1
        elif change.retired and not change.stored.retired:
            tx.execute(item.update().where(item.c.id == change.stored.id).values(retired=True))
            gone.append(change.key)
        else:
            with gathering(refused):
                _update_pair(tx, change, correct, effect)
                edited += change.key in unseen  # the others are counted already
    _refuse_edits(refused)
    if edited or gone:
        repeats.follow_originals(tx)
    counts = {"added": added, "edited or brought back": edited, "retired, whose answers stay": len(gone)}
    return [f"Items {what}: {number:,}." for what, number in counts.items() if number] + effect.sentences()


def _refuse_edits(refused: Sequence[Problem]) -> None:
    if refused:
        summary = Problem(f"Nothing was loaded: {len(refused):,} answered items would change.")
        raise UserError(*refused[:MAX_PROBLEMS], summary)


def _with_marks(tx: Transaction, key: str) -> Record:
    taken = exists().where(assignment.c.item_id == item.c.id)
    marks = taken.label("taken"), taken.where(assignment.c.revision > 0).label("answered")
    return tx.execute(select(item, *marks).where(item.c.key == key)).one()


def _update(tx: Transaction, entry: Entry, digest: str, correct: Choice | None, effect: Effect) -> bool:
    """Store an edit, and say whether the item changed."""
    stored = _with_marks(tx, entry.key)
    fields, retired = overrides.merge(tx, stored, entry.fields)
    _edit(tx, stored, entry._replace(fields=fields), correct, effect)
    values = {"digest": digest, "retired": retired, "source": ItemSource.FILE}
    tx.execute(item.update().where(item.c.id == stored.id).values(values))
    return bool(fields != stored.fields or retired != stored.retired)


def _update_pair(tx: Transaction, change: listed_responses.Change, correct: Choice | None, effect: Effect) -> None:
    stored = _with_marks(tx, change.key)
    if stored.source == ItemSource.FILE:
        overrides.record(tx, stored)
    _edit(tx, stored, Entry(change.key, change.fields, change.file, change.line), correct, effect)
    tx.execute(item.update().where(item.c.id == stored.id).values(retired=change.retired))


def _edit(tx: Transaction, stored: Record, entry: Entry, correct: Choice | None, effect: Effect) -> None:
    """Only a correction may change what someone answered about."""
    fields = entry.fields
    edited = [name for name in sorted(seen_fields(tx.config)) if _differs(stored.fields, fields, name)]
    if stored.answered and _differs(stored.fields, fields, MEMBER_IDS):
        message = (
            f"The tuple '{entry.key}' has answers, and would now hold other items. Restore the list of items and "
            "bws_config (num_tuples may grow), or start a new study by changing output_annotation_dir."
        )
        raise UserError(Problem(message, entry.file))
    if stored.answered and edited and correct is None:
        message = (
            f"'{edited[0]}' of the item '{entry.key}' has changed, and the item has answers. "
            "Restore it, or give the new text a new id. If this is a correction, run `dissensus apply` with "
            "`--correct keep_answers` or `--correct ask_again`."
        )
        raise UserError(Problem(message, entry.file, entry.line))
    tx.execute(item.update().where(item.c.id == stored.id).values(fields=fields))
    if edited and stored.taken:
        corrections.correct(tx, stored, fields, correct or Choice.KEEP_ANSWERS, effect)


def mark_outdated(tx: Transaction, item_id: int) -> None:
    """Whoever has the old text on their screen must be shown the new one before they can answer."""
    shown = assignment.update().where(assignment.c.item_id == item_id, assignment.c.shown_at.is_not(None))
    tx.execute(shown.values(outdated=True))


def _differs(old: dict[str, Any], new: Fields, name: str) -> bool:
    return name in old and old[name] != new.get(name)
