"""Loads an uploaded file of items. It is checked whole before any is added, and once begun it is completed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import BinaryIO

from sqlalchemy import select

from ...batches import batched
from ...config.data import DATA_SUFFIXES
from ...formats.items import ItemRecord, read_items
from ...problems import MAX_PROBLEMS, Problem, UserError, Warn, gathering, refuse_any
from ...store.tables.core import job
from ...store.tables.items import upload, upload_piece
from ..context import Record, Study, Transaction
from ..pacing import paced
from ..refusals import NotFound, Refusal
from ..setup import responses
from ..setup.blank_items import visible_fields
from ..tasks import Task
from . import live_items, sent_responses

PIECE_BYTES = 250_000
BATCH = 100
ABANDONED_SECONDS = 3_600
_CHECKING = 0.2
"""The share of the progress bar that the check takes."""


def store(study: Study, file_name: str, content: BinaryIO) -> int:
    """Put the file where any worker can read it, and return the upload's id."""
    live_items.require_own_items(study.config)
    if PurePath(file_name).suffix.lower() not in DATA_SUFFIXES:
        raise Refusal("Choose a file whose name ends in one of: {endings}.", endings=", ".join(DATA_SUFFIXES))
    with study.writing() as tx:
        _discard_unwanted(tx)
        row = {"file_name": PurePath(file_name).name[-200:], "created_at": tx.now}
        upload_id = int(tx.execute(upload.insert().returning(upload.c.id), row).scalar_one())
    for number, piece in paced(study, enumerate(iter(partial(content.read, PIECE_BYTES), b""))):
        with study.writing_rows() as tx:
            tx.execute(upload_piece.insert(), {"upload_id": upload_id, "number": number, "content": piece})
    return upload_id


def get(tx: Transaction, upload_id: int) -> Record:
    found = tx.execute(select(upload).where(upload.c.id == upload_id)).first() if 0 < upload_id < 2**31 else None
    if found is None:
        raise NotFound("There is no upload {id}.", id=upload_id)
    return found


def recent(tx: Transaction, count: int) -> Sequence[int]:
    with_job = select(upload.c.id).join(job, job.c.id == upload.c.job_id)
    return tx.execute(with_job.order_by(upload.c.id.desc()).limit(count)).scalars().all()


def load(study: Study, upload_id: int, task: Task) -> None:
    with study.reading() as tx:
        this = get(tx, upload_id)
    with TemporaryDirectory() as folder:
        path = Path(folder, f"items{PurePath(this.file_name).suffix.lower()}")
        _fetch(study, upload_id, path)
        total, warnings = this.n_items, list[Problem]()
        if not this.adding:
            try:
                total = _check(study, path, warnings.append, task)
            except UserError as error:
                with study.writing() as tx:
                    task.confirm(tx)
                    tx.execute(upload_piece.delete().where(upload_piece.c.upload_id == upload_id))
                faults = UserError(*(replace(problem, file=Path(this.file_name)) for problem in error.problems))
                raise Refusal("Nothing was added.\n{faults}", faults=str(faults)) from None
            with study.writing() as tx:
                task.confirm(tx)
                _update(tx, upload_id, adding=True, n_items=total, warnings=[each.message for each in warnings])
        _add(study, upload_id, path, total, task)
        if study.config.compare:
            _keep_responses(study, upload_id, path, task)
    with study.writing() as tx:
        task.finish(tx)
        _update(tx, upload_id, adding=False)
        tx.execute(upload_piece.delete().where(upload_piece.c.upload_id == upload_id))
        if added := get(tx, upload_id).added:
            live_items.draw_sample(tx)
            tx.audit("upload", "add items", added=added, upload=upload_id)


def _fetch(study: Study, upload_id: int, path: Path) -> None:
    pieces = select(upload_piece.c.content).where(upload_piece.c.upload_id == upload_id)
    with path.open("wb") as file, study.reading() as tx:
        number = 0
        while piece := tx.execute(pieces.where(upload_piece.c.number == number)).scalar():
            file.write(piece)
            number += 1


def _records(study: Study, path: Path, warn: Warn) -> Iterator[ItemRecord]:
    return read_items(path, warn=warn, shared_ids=bool(study.config.compare), **dict(study.config.item_properties))


def _items(study: Study, path: Path, warn: Warn) -> Iterator[ItemRecord]:
    """The file's rows, or with `compare` the pairs that they make."""
    if study.config.compare:
        yield from _pairing(study, path, warn).pairs
    else:
        yield from _records(study, path, warn)


def _pairing(study: Study, path: Path, warn: Warn) -> sent_responses.Pairing:
    with study.reading() as tx:
        return sent_responses.pair_up(tx, _records(study, path, warn), path, warn)


def _keep_responses(study: Study, upload_id: int, path: Path, task: Task) -> None:
    for batch in paced(study, batched(_pairing(study, path, lambda _: None).prompts.items(), BATCH)):
        with study.writing() as tx:
            task.confirm(tx)
            sent_responses.keep_new(tx, dict(batch))
    with study.writing() as tx:
        task.confirm(tx)
        if waiting := responses.count_alone(tx):
            _warn(tx, upload_id, [f"Responses that wait for a second response to their prompt: {waiting:,}."])


def _warn(tx: Transaction, upload_id: int, warnings: Sequence[str]) -> None:
    _update(tx, upload_id, warnings=list(dict.fromkeys([*get(tx, upload_id).warnings, *warnings])))


def _check(study: Study, path: Path, warn: Warn, task: Task) -> int:
    """Returns the number of items, or raises `UserError` with the line of each bad one."""
    live_items.require_own_items(study.config)
    lines: dict[str, int] = {}
    problems: list[Problem] = []
    visible = visible_fields(study.config)

    def sound() -> Iterator[ItemRecord]:
        with gathering(problems):
            for record in _items(study, path, warn):
                fault = live_items.blank_fault(record.key, record.fields, visible)
                if record.key in lines:
                    fault = (
                        f"The id '{record.key}' is already used on line {lines[record.key]}. Give each item its own."
                    )
                lines.setdefault(record.key, record.line)
                if fault:
                    problems.append(Problem(fault, path, record.line))
                else:
                    yield record
                if len(problems) > MAX_PROBLEMS:
                    return

    for batch in batched(sound()):
        items = {record.key: record.fields for record in batch}
        with study.reading() as tx:
            taken = live_items.clashes(tx, items, live_items.find(tx, items))
            problems.extend(Problem(fault, path, lines[key]) for key, fault in taken)
        task.progress(f"Checking items: {len(lines):,}", None)
    refuse_any(sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0))
    if not lines and not (study.config.compare and any(_records(study, path, lambda _: None))):
        raise UserError("This file holds no items.")
    return len(lines)


def _add(study: Study, upload_id: int, path: Path, total: int, task: Task) -> None:
    """Safe to repeat. An id that was taken since the check is left as it is, and named."""
    done = 0
    for batch in paced(study, batched(_items(study, path, lambda _: None), BATCH)):
        items = {record.key: record.fields for record in batch}
        with study.writing() as tx:
            task.confirm(tx)
            stored = live_items.find(tx, items)
            if late := [f"Left out: {fault}" for _, fault in live_items.clashes(tx, items, stored)]:
                _warn(tx, upload_id, late)
            if new := {key: fields for key, fields in items.items() if key not in stored}:
                live_items.insert(tx, new)
                _update(tx, upload_id, added=upload.c.added + len(new))
        done += len(batch)
        task.progress(f"Adding items: {done:,} of {total:,}", _CHECKING + (1 - _CHECKING) * done / total)


def _update(tx: Transaction, upload_id: int, **values: object) -> None:
    tx.execute(upload.update().where(upload.c.id == upload_id).values(values))


def _discard_unwanted(tx: Transaction) -> None:
    """The files of cancelled jobs, and of requests that broke off."""
    pending = select(job.c.id).where(job.c.finished_at.is_(None))
    broken_off = upload.c.job_id.is_(None) & (upload.c.created_at < tx.now - ABANDONED_SECONDS)
    ended = upload.c.job_id.is_not(None) & upload.c.job_id.not_in(pending) & ~upload.c.adding
    tx.execute(upload_piece.delete().where(upload_piece.c.upload_id.in_(select(upload.c.id).where(broken_off | ended))))
