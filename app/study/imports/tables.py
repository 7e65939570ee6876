"""Checks a label table against a study, and turns it into answers to import."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from sqlalchemy import null, select

from ...formats.cells import as_text
from ...formats.label_tables import LabelTable
from ...problems import MAX_PROBLEMS, Problem, UserError, did_you_mean
from ...schemes.base import InvalidAnswer, Scheme, Value
from ...schemes.variables import Kind
from ...store.tables.core import ItemKind, item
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
    **dict.fromkeys(("extra", "over_quota", "excluded", "model"), TypeAdapter(bool)),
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
    schemes = study.config.schemes
    if not table:
        raise UserError(Problem("This table holds no labels, so there is nothing to import.", path))
    is_export = _is_export(table)
    if round is not None and is_export:
        raise UserError(Problem("This table gives each row's round. Drop --round.", path))
    if scheme_name and table.has_scheme_column:
        raise UserError(Problem("This table names each row's scheme. Drop --scheme.", path))
    names = table.schemes if table.has_scheme_column else [_only_scheme(study, scheme_name, path)] * len(table)
    fields = item.c.fields if any(scheme.item_fields() for scheme in schemes.values()) else null()
    known = select(item.c.key, item.c.id, fields).where(item.c.kind != ItemKind.TRAINING)
    with study.reading() as tx:
        items = {key: (id, values or {}) for key, id, values in tx.stream(known)}
        if round is not None and not 1 <= round <= tx.state.round:
            raise UserError(f"There is no round {round}. The study is in round {tx.state.round}.")
    # A login form composes accents the same way, so that a person finds their imported answers.
    spelled = {name: unicodedata.normalize("NFC", name) for name in set(table.annotators)}
    annotators = map(spelled.__getitem__, table.annotators)

    records: dict[tuple[int, str, int | None], Imported] = {}
    faults: list[tuple[int, InvalidAnswer]] = []
    for row, (key, who, name, raw) in enumerate(zip(table.items, annotators, names, table.values, strict=True)):
        try:
            if key not in items:
                mend = _WHOLE_IDS if key.removesuffix(".0") in items else "Add it to a data file, or mend the id."
                raise InvalidAnswer("The study has no item '{key}'. {mend}", key=key, mend=mend)
            if name not in schemes:
                hint = did_you_mean(name, schemes) if len(faults) < MAX_PROBLEMS else ""
                raise InvalidAnswer("The study has no scheme '{name}'.{hint}", name=name, hint=hint)
            item_id, values = items[key]
            value = _value(schemes[name].for_item(values), raw)
            details = _details(table, row) if is_export else {}
        except InvalidAnswer as error:
            faults.append((table.lines[row], error.with_traceback(None)))
            continue
        if value is not None:
            details.update(round=round or details.get("round"), model=as_model or details.get("model", False))
            record = records.setdefault((item_id, who, details["round"]), Imported(item_id, who, {}, **details))
            record.answers[name] = value
    if faults:
        summary = Problem(f"Nothing was imported: {len(faults):,} of {len(table):,} rows cannot be stored.", path)
        raise UserError(*(Problem(str(error), path, line) for line, error in faults[:MAX_PROBLEMS]), summary)
    _score_checks(study, records.values())
    return list(records.values())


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
