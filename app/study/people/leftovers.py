"""Finds an erased person's name in what is the lead's to change: their files, their items and their guidelines."""

import codecs
import gzip
import json
import mimetypes
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import IO

from sqlalchemy import select

from ...problems import Problem
from ...store.tables.core import config_version, item
from ...store.tables.items import item_correction, item_override, response
from ..context import Study
from .mentions import Aliases

_CHUNK = 2**20
_OVERLAP = 2_000
_SQLITE = "SQLite format 3"

_warning = partial(Problem, severity="warning")


def find(study: Study, aliases: Aliases, is_ours: Callable[[Path], bool]) -> Iterator[Problem]:
    """Our own files repeat what the database holds, so they are passed over."""
    escaped = {json.dumps(word)[1:-1] for word in aliases.words}
    legacy = {word.encode("cp1252", "replace").decode(errors="replace") for word in aliases.words}
    in_files = Aliases(aliases.words | escaped | {word for word in legacy if "?" not in word}, aliases.namesakes)
    closed: list[OSError] = []
    for file in filterfalse(is_ours, _files(study, closed.append)):
        try:
            if problem := _search(file, in_files, study.config.task_dir):
                yield problem
        except FileNotFoundError:
            continue
        except (OSError, EOFError, ValueError, RuntimeError, ImportError, zipfile.BadZipFile, zlib.error) as error:
            yield _warning(f"This file could not be searched for the name ({error}). Look into it yourself.", file)
    for folder in {error.filename for error in closed if not isinstance(error, FileNotFoundError)}:
        yield _warning("This folder could not be searched for the name. Look into it yourself.", Path(folder))
    yield from _stored(study, aliases)


def _stored(study: Study, aliases: Aliases) -> Iterator[Problem]:
    with study.reading() as tx:
        listed_items = select(item.c.key, item.c.fields).where(item.c.original_id.is_(None))
        items = [row.key for row in tx.stream(listed_items) if _holds(list(row), aliases)]
        earlier = [
            key
            for column in (item_correction.c.earlier_fields, item_override.c.listed_fields)
            for key, fields in tx.stream(select(item.c.key, column).join_from(column.table, item))
            if _holds(fields, aliases)
        ]
        prompts = [row.prompt for row in tx.stream(select(response)) if _holds(list(row), aliases)]
        versions = {
            row.guideline_version
            for row in tx.execute(select(config_version))
            if _holds([row.guidelines, row.config], aliases)
        }
    if items:
        yield _warning(f"Items in the database that hold the name: {len(items):,}, such as '{items[0]}'.")
    if corrected := sorted(set(earlier) - set(items)):
        yield _warning(f"Items whose earlier versions hold the name: {len(corrected):,}, such as '{corrected[0]}'.")
    if prompts:
        yield _warning(f"Stored responses that hold the name: {len(prompts):,}, such as one to '{prompts[0]}'.")
    if versions:
        numbers = ", ".join(map(str, sorted(versions)))
        yield _warning(f"The database keeps the name in the config that was applied with guideline version {numbers}.")


def _holds(value: object, aliases: Aliases) -> bool:
    return bool(aliases.erased_from(value) != value)


def _files(study: Study, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """Never the live database: closing a file drops every lock that this process has on it."""
    config, database = study.config, study.database.file
    seen = {_identity(Path(f"{database.resolve()}{end}")) for end in ("", "-wal", "-shm")} if database else set()
    folders = filter(None, (config.task_dir, config.output_annotation_dir, config.export_dir))
    listed = (config.task_dir / source.path for source in config.data_files)
    for file in (*(file for folder in folders for file in _under(folder, on_error)), *listed):
        if (identity := _identity(file)) and identity not in seen:
            seen.add(identity)
            yield file


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _under(folder: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, onerror=on_error):
        is_tool = "pyvenv.cfg" in files or Path(parent).name in (".git", "node_modules")
        folders[:] = [] if is_tool else sorted(folders)
        yield from (Path(parent, name) for name in sorted(files) if not is_tool)


def _search(file: Path, aliases: Aliases, project: Path) -> Problem | None:
    if aliases.find(os.path.relpath(file, project) if file.is_relative_to(project) else file.name):
        return _warning("This file's path holds the name. Rename or delete it.", file)
    if (mimetypes.guess_type(file)[0] or "").startswith(("image/", "audio/", "video/")) and file.suffix != ".svg":
        return None
    fix = "Dissensus does not change your files, so edit or delete it."
    with file.open("rb") as stream:
        is_database = stream.read(len(_SQLITE)) == _SQLITE.encode() or file.name.endswith("-wal")
    needles = [word.casefold() for word in aliases.words]
    for line, text in _texts(file):
        folded = text.casefold()
        if text.isascii() and not any(needle in folded for needle in needles):
            continue
        if is_database and any(needle in folded for needle in needles):  # its cells run into each other
            return _warning("This copy of a database still holds the name. Take a new backup, and delete it.", file)
        if not is_database and (found := aliases.find(text)):
            place = line and line + text.count("\n", 0, found.start())
            return _warning(f"This file still holds '{found[0]}'. {fix}", file, place)
    return None


def _texts(file: Path) -> Iterator[tuple[int | None, str]]:
    """Pieces of its text, each with the line at which it starts, unless the file is compressed."""
    if file.suffix == ".parquet":
        from pyarrow.parquet import ParquetFile

        with ParquetFile(file) as table:
            yield None, " ".join(table.schema.names)
            yield from ((None, str(batch.to_pydict())) for batch in table.iter_batches(2_000))
    elif file.suffix == ".gz":
        with gzip.open(file) as unpacked:
            yield from ((None, text) for _, text in _decoded(unpacked))
    elif zipfile.is_zipfile(file):  # as workbooks are
        with zipfile.ZipFile(file) as archive:
            yield None, " ".join(archive.namelist())
            for member in archive.infolist():
                with archive.open(member) as stream:
                    yield from ((None, text) for _, text in _decoded(stream))
    else:
        with file.open("rb") as stream:
            yield from _decoded(stream)


def _decoded(stream: IO[bytes] | gzip.GzipFile) -> Iterator[tuple[int, str]]:
    """The pieces overlap, so that no name falls between two."""
    chunk, line, kept = stream.read(_CHUNK), 1, ""
    is_wide = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if is_wide else "utf-8")("replace")
    while chunk:
        text = kept + decoder.decode(chunk)
        yield line, text
        line, kept = line + text.count("\n", 0, -_OVERLAP), text[-_OVERLAP:]
        chunk = stream.read(_CHUNK)
