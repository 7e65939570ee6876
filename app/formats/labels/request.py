"""What the user said about a table. Whatever they left unsaid is read off the table, or asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ...schemes.variables import Kind, Variable


class Duplicates(StrEnum):
    """What to do when an annotator has several rows for one item."""

    FIRST = "first"
    LAST = "last"
    SET = "set"
    REPEATS = "repeats"


@dataclass(frozen=True)
class Request:
    layout: str | None = None
    item_columns: Sequence[str] = ()
    annotator_columns: Sequence[str] = ()
    label_columns: Sequence[str] = ()
    scheme_column: str | None = None
    annotator_from_file: bool = False
    sheets: Sequence[str] = ()
    header: bool | None = None
    encoding: str | None = None
    scheme: str | None = None
    level: Kind | None = None
    order: Sequence[str] = ()
    missing: Sequence[str] = ()
    not_missing: Sequence[str] = ()
    exclude: Sequence[str] = ()
    """The annotators whose answers are left out."""
    duplicates: Duplicates | None = None
    keep_spellings: bool = False
    keep_summaries: bool = False
    study_schemes: Mapping[str, Sequence[Variable]] = field(default_factory=dict)
    """For an import: the schemes that the table may hold, each with what it measures."""


def flags(flag: str, values: Sequence[object]) -> list[str]:
    """A repeatable flag, once for each value."""
    return [word for value in values for word in (flag, str(value))]
