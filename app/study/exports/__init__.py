"""The views that a study can be downloaded as."""

from collections.abc import Iterator
from enum import StrEnum

from ...formats.writers import Format, write_table
from ..context import Study
from . import labels


class View(StrEnum):
    LABELS = "labels"


def export(study: Study, view: View, format: Format, actor: str) -> Iterator[bytes]:
    """The file in pieces, all from one snapshot."""
    pieces = write_table(labels.COLUMNS, labels.rows(study), format)
    with study.writing() as tx:
        tx.audit(actor, "export", view=view, format=format)
    return pieces
