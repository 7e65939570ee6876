"""A zip that is ready to publish: the data under pseudonyms, the guidelines and a dataset card."""

import hashlib
import io
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sqlalchemy import func, select

from ...analysis.training import TooWide
from ...batches import batched
from ...formats.parquet_copy import jsonl_with_copies
from ...formats.pieces import drain, joined
from ...store.tables.core import config_version
from ..context import Progress, Transaction
from . import analysed, card, counted, croissant, privacy, published, scores, splits
from .table import Rows, Table
from .watching import watched

File = tuple[str, Iterable[bytes]]

_PARQUET_IN_MEMORY = 64_000_000
_COMPRESSED_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Extras:
    """What is withheld unless it is asked for."""

    demographics: bool
    free_text: bool
    exclusion_reasons: bool


def pieces(tx: Transaction, extras: Extras, progress: Progress) -> Iterator[bytes]:
    outlet = _Outlet()
    with ZipFile(outlet, "w") as archive, closing(_files(tx, extras, progress)) as files:
        for name, content in files:
            entry = ZipInfo(name, card.today(tx).timetuple()[:6])
            entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
            with archive.open(entry, "w", force_zip64=True) as file:
                yield from _compressed(content, file, outlet)
    yield drain(outlet)


def _compressed(content: Iterable[bytes], file: IO[bytes], outlet: io.BytesIO) -> Iterator[bytes]:
    """zlib lets other threads run, so one piece is compressed while the next is made."""
    with ThreadPoolExecutor(1) as compressor:
        writing = None
        for piece in joined(content, _COMPRESSED_AT_ONCE):
            if writing:
                writing.result()
            yield drain(outlet)
            writing = compressor.submit(file.write, piece)
        if writing:
            writing.result()


def _files(tx: Transaction, extras: Extras, progress: Progress) -> Generator[File, None, None]:
    variables = analysed.variables(tx)  # first, so that the tables can use the memory that it frees
    people = published.contributors(tx)
    without_secrets = privacy.without_secrets(tx)
    reasons = privacy.reasons(tx, people, typed_too=extras.exclusion_reasons)
    humans = [person.name for person in people if not person.is_model]
    demographics = privacy.demographics(tx, humans) if extras.demographics else None

    progress("Reading the answers", None)
    answers = counted.Kept(counted.items(tx, None))
    tables = {
        "labels": published.labels(tx),
        "soft": published.soft_labels(tx, answers),
        "final": published.final(tx),
        "items": published.items(tx),
        "annotators": published.annotators(
            people, reasons, privacy.suppress(demographics.groups if demographics else {})
        ),
    }
    with suppress(TooWide):  # `soft` holds the same shares
        tables["training"] = published.training_rows(tx, answers)
    if tx.config.bws_config:
        tables["scores"] = scores.table(tx, None)
    if extras.free_text:
        tables["answers"] = published.answers(tx)
    sizes: Counter[str] = Counter()
    parts: list[card.Part] = []
    found = splits.read(tx)
    for name, table in tables.items():
        is_split = bool(found.of_item) and name not in ("annotators", "scores")  # a score is not of a tuple
        tables[name] = found.added(table) if is_split else table
        yield from _table_files(name, watched(tx, tables[name], name, progress), is_split, sizes, parts)

    guidelines = _guidelines(tx)
    for path, text in guidelines.items():
        yield path, [without_secrets(text).encode()]
    contents = card.Contents(
        columns={name: table.columns for name, table in tables.items()},
        sizes=sizes,
        parts=parts,
        splits=found,
        guidelines=list(guidelines),
        people=people,
        reasons=reasons,
        groups=privacy.group_sizes(demographics.groups) if demographics else None,
        identifying=demographics.identifying if demographics else [],
    )
    yield "README.md", [card.write(tx, contents, variables, without_secrets).encode()]
    yield "croissant.json", [croissant.write(tx, contents, without_secrets).encode()]


def _table_files(
    name: str, table: Table, is_split: bool, sizes: Counter[str], parts: list[card.Part]
) -> Generator[File, None, None]:
    """It adds to `sizes` and `parts`. A table that `is_split` has the split as its last column.

    `datasets` is given Parquet. It guesses the types of JSON whatever the card says, and so rewrites dates.
    """
    with closing(table.rows), ExitStack() as files:
        copies: dict[str | None, SpooledTemporaryFile[bytes]] = {}

        def new_copy(split: str | None) -> IO[bytes]:
            copies[split] = files.enter_context(SpooledTemporaryFile(_PARQUET_IN_MEMORY))
            return copies[split]

        rows, features = _counted(table, name, sizes), published.features(table.columns)
        by = table.columns[-1].name if is_split else None
        with closing(jsonl_with_copies(table.columns, rows, features, new_copy, by)) as lines:
            yield f"data/{name}.jsonl", lines
        for split, copy in copies.items():
            copy.seek(0)
            parts.append(card.Part(name, split, hashlib.file_digest(copy, "sha256").hexdigest()))
            copy.seek(0)
            yield parts[-1].path, iter(partial(copy.read, 1 << 20), b"")


def _counted(table: Table, name: str, sizes: Counter[str]) -> Rows:
    for batch in batched(table.rows, 500):
        sizes[name] += len(batch)
        yield from batch


def _guidelines(tx: Transaction) -> dict[str, str]:
    """Path -> text, for each version that was served, the newest first, and then the instruction pages."""
    number = config_version.c.guideline_version
    versions = select(number, func.max(config_version.c.guidelines)).group_by(number).order_by(number.desc())
    files = {
        f"guidelines-{version}.md" if age else "guidelines.md": text
        for age, (version, text) in enumerate(tx.execute(versions))
    }
    files["instructions.md"] = "\n\n".join(page.content for page in tx.config.phases if page.type == "instructions")
    return {path: text for path, text in files.items() if text.strip()}


class _Outlet(io.BytesIO):
    """Holds only what has not been sent. It tells no position, so `ZipFile` never goes back to mend a header."""

    def tell(self) -> int:
        raise io.UnsupportedOperation("tell")
