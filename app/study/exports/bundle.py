"""A zip that is ready to publish: the data under pseudonyms, the guidelines and a dataset card."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sqlalchemy import func, select

from ...formats.pieces import drain
from ...formats.writers import Format, write_table
from ...store.tables.core import config_version
from ..context import Transaction
from ..results import evidence
from . import card, privacy, published, scores
from .table import Rows, Table

File = tuple[str, Iterable[bytes]]


def pieces(tx: Transaction, *, demographics: bool, free_text: bool) -> Iterator[bytes]:
    outlet = _Outlet()
    with ZipFile(outlet, "w") as archive:
        for name, content in _files(tx, demographics, free_text):
            entry = ZipInfo(name, card.today(tx).timetuple()[:6])
            entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
            with archive.open(entry, "w", force_zip64=True) as file:
                for piece in content:
                    file.write(piece)
                    yield drain(outlet)
    yield drain(outlet)


def _files(tx: Transaction, demographics: bool, free_text: bool) -> Iterator[File]:
    people = published.contributors(tx)
    without_secrets, without_names = privacy.without_secrets(tx), privacy.without_names(tx)
    reasons = {
        person.pseudonym: without_names(without_secrets(person.exclusion_reason or ""))
        for person in people
        if person.excluded_at is not None
    }
    known = evidence.attributes(tx) if demographics else {}
    attributes = {person.name: known[person.name] for person in people if person.name in known and not person.is_model}

    tables = {
        "labels": published.labels(tx),
        "soft": published.soft_labels(tx),
        "final": published.final(tx),
        "items": published.items(tx),
        "annotators": published.annotators(people, reasons, privacy.suppress(attributes)),
    }
    if tx.config.bws_config:
        tables["scores"] = scores.table(tx, None)
    if free_text:
        tables["answers"] = published.answers(tx)
    sizes: Counter[str] = Counter()
    for name, table in tables.items():
        with closing(table.rows):
            yield f"data/{name}.jsonl", write_table(table.columns, _counted(table, name, sizes), Format.JSONL)

    guidelines = _guidelines(tx)
    for path, text in guidelines.items():
        yield path, [without_secrets(text).encode()]
    contents = card.Contents(
        columns={name: table.columns for name, table in tables.items()},
        sizes=sizes,
        guidelines=list(guidelines),
        people=people,
        reasons=reasons,
        groups=privacy.group_sizes(attributes) if demographics else None,
    )
    yield "README.md", [card.write(tx, contents, without_secrets).encode()]


def _counted(table: Table, name: str, sizes: Counter[str]) -> Rows:
    for row in table.rows:
        sizes[name] += 1
        yield row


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
