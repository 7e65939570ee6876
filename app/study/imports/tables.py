"""Checks a label table against a study, and turns it into answers to import."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from sqlalchemy import null, select

from ...formats.cells import as_text
from ...formats.label_tables import LabelTable
from ...problems import MAX_PROBLEMS, Problem, UserError, did_you_mean
from ...schemes.base import InvalidAnswer, Scheme, Value
from ...schemes.marked_text import MarkedText
from ...schemes.variables import Kind
from ...store.current import current_answers
from ...store.tables.core import ItemKind, annotator, item
from ..context import Study
from ..work import marking
from .importing import Imported

_WHOLE_IDS = "It has one without the '.0', which a program may have added. Save the ids as text."
# With three digits after it, a comma could as well separate thousands.
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})")

_Count = Annotated[int, Field(ge=1, lt=2**31)]
_Time = Annotated[datetime, AfterValidator(lambda time: time.replace(tzinfo=time.tzinfo or UTC).timestamp())]
# The columns of a `labels` export that are read back, under their names in `Imported`.
_DETAILS: dict[str, TypeAdapter[Any]] = {
    "round": TypeAdapter(_Count),
    "guideline_version": TypeAdapter(_Count),
    "submitted_at": TypeAdapter(_Time),
    "seconds": TypeAdapter(Annotated[float, Field(ge=0, allow_inf_nan=False)]),
    **dict.fromkeys(("extra", "over_quota", "excluded", "model", "simulated"), TypeAdapter(bool)),
}


def from_table(
    study: Study,
    table: LabelTable,
    path: Path,
    *,
    scheme_name: str | None = None,
    as_model: bool = False,
    round: int | None = None,
) -> list[Imported]:
    """Raises `UserError`, with the first problems and their count, unless every row can be stored."""
    is_export = _is_export(table)
    _check_options(study, table, path, scheme_name, round)
    schemes = study.config.schemes
    names = table.schemes if table.has_scheme_column else [_only_scheme(study, scheme_name, path)] * len(table)
    cells = _Cells(study)
    # A login form composes accents the same way, so that a person finds their imported answers.
    spelled = {name: unicodedata.normalize("NFC", name) for name in set(table.annotators)}
    annotators = map(spelled.__getitem__, table.annotators)

    records: dict[tuple[int, str, int | None], Imported] = {}
    marked: list[tuple[int, Imported]] = []
    faults: list[tuple[int, InvalidAnswer]] = []
    marking_schemes = {name for name, scheme in schemes.items() if isinstance(scheme, MarkedText)}
    for row, (key, who, name, raw) in enumerate(zip(table.items, annotators, names, table.values, strict=True)):
        try:
            item_id, value = cells.read(key, name, raw)
            details = _details(table, row) if is_export else {}
        except InvalidAnswer as error:
            faults.append((table.lines[row], error.with_traceback(None)))
            continue
        if value is None:
            continue
        pair = item_id, who, round or details.get("round")
        if pair not in records:
            details.update(round=pair[2], model=as_model or details.get("model", False))
            records[pair] = Imported(item_id, who, {}, **details)
        records[pair].answers[name] = value
        if name in marking_schemes:
            marked.append((table.lines[row], records[pair]))
    if faults := faults or list(_loose_links(study, marked)):
        summary = Problem(f"Nothing was imported: {len(faults):,} of {len(table):,} rows cannot be stored.", path)
        raise UserError(*(Problem(str(error), path, line) for line, error in faults[:MAX_PROBLEMS]), summary)
    _score_checks(study, records.values())
    return list(records.values())


def _check_options(study: Study, table: LabelTable, path: Path, scheme_name: str | None, round: int | None) -> None:
    if not table:
        raise UserError(Problem("This table holds no labels, so there is nothing to import.", path))
    if round is not None and _is_export(table):
        raise UserError(Problem("This table gives each row's round. Drop --round.", path))
    if scheme_name and table.has_scheme_column:
        raise UserError(Problem("This table names each row's scheme. Drop --scheme.", path))
    with study.reading() as tx:
        if round is not None and not 1 <= round <= tx.state.round:
            raise UserError(f"There is no round {round}. The study is in round {tx.state.round}.")


class _Cells:
    """Reads cells as answers. A table repeats a few labels, so each is parsed once unless it depends on the item."""

    def __init__(self, study: Study) -> None:
        self._schemes = study.config.schemes
        self._by_item = {name for name, scheme in self._schemes.items() if scheme.item_fields()}
        known = select(item.c.key, item.c.id, item.c.fields if self._by_item else null())
        with study.reading() as tx:
            rows = tx.stream(known.where(item.c.kind != ItemKind.TRAINING))
            self._items = {key: (id, fields) for key, id, fields in rows}
        self._parsed = lru_cache(maxsize=10_000)(lambda name, cell: _value(self._schemes[name], cell))
        self._hint = lru_cache(maxsize=100)(lambda name: did_you_mean(name, self._schemes))

    def read(self, key: str, name: str, raw: Any) -> tuple[int, Value | None]:
        """The item's id and the answer. Raises `InvalidAnswer`."""
        if key not in self._items:
            mend = _WHOLE_IDS if key.removesuffix(".0") in self._items else "Add it to a data file, or mend the id."
            raise InvalidAnswer("The study has no item '{key}'. {mend}", key=key, mend=mend)
        if name not in self._schemes:
            raise InvalidAnswer("The study has no scheme '{name}'.{hint}", name=name, hint=self._hint(name))
        item_id, fields = self._items[key]
        if name in self._by_item:
            return item_id, _value(self._schemes[name].for_item(fields), raw)
        return item_id, self._parsed(name, raw) if isinstance(raw, str) else _value(self._schemes[name], raw)


def _loose_links(study: Study, marked: list[tuple[int, Imported]]) -> Iterator[tuple[int, InvalidAnswer]]:
    """A link must join spans that the same person marked, in this table or before. `marked` has each row's line."""
    links = [scheme for scheme in study.config.schemes.values() if scheme.annotation_type == "span_link"]
    last_rows = {id(record): (line, record) for line, record in marked} if links else {}
    with study.reading() as tx:
        for line, record in last_rows.values():
            current = current_answers(round=record.round, with_excluded=True, with_models=True)
            theirs = current.where(item.c.id == record.item_id, annotator.c.name == record.annotator)
            answers = {row.scheme: row.value for row in tx.execute(theirs)} | record.answers
            try:
                for link in links:
                    link.check_among(answers.get(link.name, []), answers)
            except InvalidAnswer as error:
                yield line, error


def _value(scheme: Scheme, raw: Any) -> Value | None:
    try:
        return scheme.parse(raw if isinstance(raw, list | dict) else scheme.from_cell(as_text(raw)))
    except InvalidAnswer as error:
        if isinstance(raw, str) and (respelled := _respelled(scheme, raw)) != raw:
            with suppress(InvalidAnswer):
                return scheme.parse(scheme.from_cell(respelled))
        cell, why = repr(as_text(raw)[:60]), str(error)
        raise InvalidAnswer("{name} cannot be {cell}. {why}", name=repr(scheme.name), cell=cell, why=why) from None


def _respelled(scheme: Scheme, cell: str) -> str:
    """The same number or label, as another keyboard or locale writes it."""
    if any(variable.kind in (Kind.INTERVAL, Kind.RATIO) for variable in scheme.variables()):
        number = cell.replace("\N{MINUS SIGN}", "-")
        return number.replace(",", ".") if _DECIMAL_COMMA.fullmatch(number) else number
    return unicodedata.normalize("NFC", cell)


def _score_checks(study: Study, records: Iterable[Imported]) -> None:
    with study.reading() as tx:
        checks = {row.id: row for row in tx.execute(select(item).where(item.c.kind != ItemKind.REGULAR))}
    for record in records:
        if check := checks.get(record.item_id):
            record.passed = marking.is_right(study.config.schemes, check.kind, check.fields, record.answers)


def _only_scheme(study: Study, chosen: str | None, path: Path) -> str:
    schemes = study.config.schemes
    measured = [name for name, scheme in schemes.items() if scheme.variables()] or list(schemes)
    name = chosen or ("label" if "label" in schemes else measured[0] if len(measured) == 1 else None)
    if name not in schemes:
        message = f"The table has no scheme column. Say which it holds with --scheme: {', '.join(schemes)}."
        raise UserError(Problem(message, path))
    return str(name)


def _is_export(table: LabelTable) -> bool:
    """Another tool's table may use one of an export's column names for something else."""
    return table.extras.keys() >= {"round", "excluded", "model"} or table.extras.keys() >= {"round", "submitted_at"}


def _details(table: LabelTable, row: int) -> dict[str, Any]:
    details = {}
    for column, adapter in _DETAILS.items():
        cell = table.extras[column][row] if column in table.extras else None
        try:
            if cell not in (None, ""):
                details[column] = adapter.validate_python(cell)
        except ValidationError as error:
            why = error.errors()[0]["msg"]
            raise InvalidAnswer(
                "The column {column} holds '{cell}'. {why}.", column=column, cell=cell, why=why
            ) from None
    return details
