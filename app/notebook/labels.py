"""`dissensus.read_labels`: labels from a path, rows or a frame, read as the commands read them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from .. import kinds
from ..analysis.evidence import Evidence
from ..cli import sources
from ..formats.cells import as_text
from ..formats.labels.request import Request
from ..formats.memory import INDEX, column_names, columns_of, is_pandas, text_of
from ..formats.read_as import ReadAs
from ..formats.tables import Columns, TableSource, path_of
from ..problems import Doubt, Problem, UserError, Warn
from ..schemes.variables import Kind
from .keywords import Reading, request_of
from .messages import in_python
from .showing import Block, as_frame, as_html

if TYPE_CHECKING:
    from pandas import DataFrame

_COLUMNS = ("item", "annotator", "scheme", "label")
_SHOWN = 5
_EXACT = 2.0**53
"""From here on, a float cannot hold every whole number."""


@dataclass(frozen=True, repr=False, eq=False)
class Labels:
    """People's answers, and how they were read. Iterating gives a dict for each answer."""

    read_as: ReadAs
    _evidence: Evidence
    _request: Request
    _path: Path

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for each in self._evidence.observations:
            as_json = kinds.of(each.variable.kind).as_json
            for item, annotator, value in zip(each.items, each.annotators, each.values, strict=True):
                if item not in each.known:
                    row = item, None if each.anonymous else annotator, each.variable.name, as_json(value)
                    yield dict(zip(_COLUMNS, row, strict=True))

    def __len__(self) -> int:
        return sum(item not in each.known for each in self._evidence.observations for item in each.items)

    def to_frame(self) -> "DataFrame":
        """A row for each answer, with its item, annotator, scheme and label. Labels of one scale keep its order."""
        frame = as_frame(self, columns=_COLUMNS)
        variables = [each.variable for each in self._evidence.observations]
        orders = {each.labels if each.kind is Kind.ORDINAL else () for each in variables}
        if len(orders) == 1 and (order := orders.pop()) and frame["label"].isin(order).all():
            frame["label"] = frame["label"].astype("category").cat.set_categories(order, ordered=True)
        return frame

    def _with_attributes(
        self, given: Any, annotator_column: str | None, columns: Sequence[str], warn: Warn
    ) -> "Labels":
        table = (
            None
            if given is None
            else table_from(
                given,
                "annotators",
                warn,
                header=True,
                roles=("annotator", "group"),
                with_index=annotator_column == INDEX,
            )
        )
        evidence = sources.with_attribute_table(self._evidence, table, self._request, annotator_column, columns, warn)
        return replace(self, _evidence=evidence)

    def __repr__(self) -> str:
        return str(self.read_as)

    def _repr_html_(self) -> str:
        rows = [[as_text(cell)[:200] for cell in row.values()] for row in islice(self, _SHOWN)]
        more = [f"These are the first {_SHOWN} of {len(self):,} answers."] if len(self) > _SHOWN else []
        return as_html([Block(sentences=[str(self.read_as)], header=_COLUMNS, rows=rows), Block(sentences=more)])


def read_labels(path: Any, **reading: Unpack[Reading]) -> Labels:
    """Read labels from a table's or a study's path, a list of paths, rows, or a pandas frame.

    The keyword arguments are the flags of `dissensus analyze` for reading a table: layout, item_column,
    annotator_column, label_column, scheme_column, annotator_from_file, sheet, header, scheme, level, order, missing,
    not_missing, exclude, duplicates, keep_spellings, keep_summaries and encoding. For a repeatable flag, give a list.

    Raises `Doubt` if the table can be read in more than one way, and `UserError` if it cannot be read.
    """
    with in_python(reading) as warn:
        return labels_from(path, reading, warn)


def labels_from(given: Any, reading: Reading, warn: Warn) -> Labels:
    request = request_of(reading)
    if isinstance(given, Labels):
        if request != Request(scheme=request.scheme, encoding=request.encoding):
            raise UserError("These labels have been read. Give the arguments for reading them to read_labels.")
        evidence = sources.for_scheme(given._evidence, request.scheme, given._path)
        encoding = request.encoding or given._request.encoding
        return replace(given, _evidence=evidence, _request=replace(given._request, encoding=encoding))
    if isinstance(given, Iterator):
        given = list(given)
    are_paths = isinstance(given, list | tuple) and given and all(isinstance(one, str | os.PathLike) for one in given)
    with_index = INDEX in (*request.item_columns, *request.annotator_columns)
    tables = [
        table_from(one, "labels", warn, header=request.header, with_index=with_index)
        for one in (given if are_paths else [given])
    ]
    try:
        evidence, read_as = sources.load_evidence(tables, request, with_items=True, warn=warn)
    except Doubt as doubt:
        if not (triple := _triple(tables[0], doubt)):
            raise
        request = replace(request, item_columns=triple[:1], annotator_columns=triple[1:2], label_columns=triple[2:])
        evidence, read_as = sources.load_evidence(tables, request, with_items=True, warn=warn)
    if isinstance(tables[0], Columns):
        _refuse_rounded_ids(tables[0], read_as)
    if not (request.order or request.level) and (order := _stated_order(given, read_as)):
        evidence, read_as = sources.load_evidence(tables, replace(request, order=order), with_items=True, warn=warn)
        read_as = replace(read_as, notes=[*read_as.notes, "the labels have the order of their categories"])
    return Labels(read_as, evidence, request, path_of(tables[0]))


def table_from(given: Any, name: str, warn: Warn, **options: Any) -> TableSource:
    if isinstance(given, str | os.PathLike):
        return Path(given).expanduser()
    return columns_of(given, name, warn, **options)


def _triple(table: TableSource, doubt: Doubt) -> list[str]:
    """The columns of bare triples, if they look like item, annotator and label. NLTK's begin with the annotator."""
    if not isinstance(table, Columns) or table.has_header or len(table.cells) != 3 or not doubt.advice:
        return []
    roles = zip(("--item-column", "--annotator-column", "--label-column"), table.cells, strict=True)
    return list(table.cells) if list(doubt.advice[0].flags) == [word for role in roles for word in role] else []


def _refuse_rounded_ids(table: Columns, read_as: ReadAs) -> None:
    """One gap makes pandas hold a column of long ids as floats, in which neighbours become one."""
    for name in (*read_as.columns.get("item", ()), *read_as.columns.get("annotator", ())):
        if any(isinstance(cell, float) and abs(cell) >= _EXACT for cell in table.cells.get(name, ())):
            message = f"The ids in {name!r} are floats that have lost their last digits. Load them with dtype=str."
            raise UserError(Problem(message, table.path))


def _stated_order(given: Any, read_as: ReadAs) -> tuple[str, ...]:
    """The categories of a frame's labels, if they are ordered and the same in every column of labels."""
    if not is_pandas(given, "DataFrame", "Series"):
        return ()
    is_series = is_pandas(given, "Series")
    types = {} if is_series else dict(zip(column_names(given), given.dtypes, strict=True))
    holding = read_as.columns.get("label") or read_as.columns.get("annotator", [])
    orders = {
        tuple(map(text_of, dtype.categories)) if dtype is not None and getattr(dtype, "ordered", False) else ()
        for dtype in ([given.dtype] if is_series else map(types.get, holding))
    } - {()}
    if len(orders) > 1:
        raise UserError(
            "The columns of labels do not have the same ordered categories. "
            "Give --order or --level, or name one column with --label-column."
        )
    return orders.pop() if orders else ()
