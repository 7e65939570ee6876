"""Checks a label table against a study, and turns it into answers to import."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import blake2b
from heapq import nsmallest
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import null, select

from ... import kinds
from ...coded import Coded
from ...formats import stamps
from ...formats.labels.answers import LabelTable
from ...formats.labels.spellings import id_key
from ...formats.layouts.export import AFTER_SUGGESTION, AGREEMENT_GUIDELINES, AGREEMENT_ROUND, agreement_values
from ...problems import MAX_PROBLEMS, UserError, did_you_mean
from ...schemes.base import Fields, InvalidAnswer, Scheme, Value
from ...schemes.each_turn import EachTurn
from ...schemes.marked_text import MarkedText
from ...store.current import current_answers
from ...store.tables.core import ItemKind, annotator, item
from ...units import split_turn
from ..context import Study
from ..work import marking
from .records import Imported

_KEPT = 50_000
"""How many distinct cells of a kind are remembered as read."""

# With three digits after it, a comma could as well separate thousands.
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})")

# The columns of a `labels` export that are read back, under their names in `Imported`.
_DETAILS: dict[str, TypeAdapter[Any]] = {
    **dict.fromkeys(("round", AGREEMENT_ROUND, AGREEMENT_GUIDELINES, "guideline_version"), stamps.COUNT),
    "submitted_at": stamps.TIME,
    "seconds": stamps.SECONDS,
    **dict.fromkeys(("extra", "targeted", "over_quota", "excluded", "model", "simulated"), TypeAdapter(bool)),
    **dict.fromkeys(("swapped", AFTER_SUGGESTION), TypeAdapter(bool)),
}


def from_table(
    study: Study,
    table: LabelTable,
    *,
    as_model: bool = False,
    round: int | None = None,
    keep_spellings: bool = False,
    new_items: Mapping[str, Fields] | None = None,
) -> list[Imported]:
    """Raises `UserError`, with the first problems and their count, unless every row can be stored.

    With `new_items`, which the study does not have yet, the answers are only good for checking.
    """
    export_columns, earlier_values = _export_columns(table), agreement_values(table)
    if not study.config.compare:
        export_columns.pop("swapped", None)
    _check_options(study, table, round, bool(export_columns))
    schemes, names, places = study.config.schemes, table.schemes, table.source.places
    cells = _Cells(study, new_items or {})
    spelled = _account_names(study, set(table.annotators), exact=keep_spellings or table.is_exact)
    annotators = map(spelled.__getitem__, table.annotators)

    records: dict[tuple[int, str, int | None], Imported] = {}
    marked: list[tuple[int, Imported]] = []
    faults: list[tuple[int, InvalidAnswer]] = []
    marking_schemes = {name for name, scheme in schemes.items() if isinstance(scheme, MarkedText)}
    stamped = zip(*export_columns.values(), strict=True) if export_columns else repeat((), len(table))
    details_of = _details_reader(list(export_columns), round, as_model)
    rows = zip(table.items, annotators, names, table.values, stamped, strict=True)
    for row, (key, who, name, raw, stamp) in enumerate(rows):
        try:
            item_id, parse = cells.question(key, name)
            value = parse(raw)
            details, earlier_round, earlier_version, is_suggested = details_of(stamp)
            earlier = parse(earlier_values[row]) if earlier_round is not None and earlier_values else None
        except InvalidAnswer as error:
            faults.append((table.line(row), error.with_traceback(None)))
            continue
        if value is None:
            continue
        pair = item_id, who, details["round"]
        if (record := records.get(pair)) is None:
            record = records[pair] = Imported(item_id, who, {}, **details)
        record.add(schemes[name], value)
        if is_suggested:
            record.suggested |= {name}
        if earlier is not None:  # the answer from before a targeted round, which agreement still rests on
            marks = {mark: getattr(record, mark) for mark in ("excluded", "model", "simulated")}
            blank = Imported(
                item_id, who, {}, earlier_round, guideline_version=earlier_version, targeted=False, **marks
            )
            records.setdefault((item_id, who, earlier_round), blank).add(schemes[name], earlier)
        if name in marking_schemes:
            marked.append((table.line(row), record))
    if faults := faults or list(_loose_links(study, marked)):
        summary = places.problem(f"Nothing was imported: {len(faults):,} of {len(table):,} labels cannot be stored.")
        first = nsmallest(MAX_PROBLEMS, faults, key=lambda fault: fault[0])
        raise UserError(*(places.problem(str(error), line) for line, error in first), summary)
    _score_checks(study, records.values())
    return list(records.values())


def fingerprint(table: LabelTable) -> int:
    """Of its labels, in any order."""
    rows = np.zeros(len(table), np.uint64)
    for column in map(Coded.of, (table.items, table.annotators, table.schemes, table.values)):
        hashes = b"".join(blake2b(repr(cell).encode(), digest_size=8).digest() for cell in column.names)
        rows ^= np.frombuffer(hashes, "<u8")[column.codes]
        # Stirred, so that the sum depends on which cells share a row.
        rows *= np.uint64(0x9E3779B97F4A7C15)
        rows ^= rows >> np.uint64(32)
    return int(rows.sum())


def _check_options(study: Study, table: LabelTable, round: int | None, is_export: bool) -> None:
    if not table:
        raise table.source.error("This table holds no labels, so there is nothing to import.")
    if table.is_anonymous:
        raise table.source.error("Vote counts name no annotators, so a study cannot hold them. `analyze` reads them.")
    if round is not None and is_export:
        raise table.source.error("This table gives each row's round. Drop --round.")
    with study.reading() as tx:
        if round is not None and not 1 <= round <= tx.state.round:
            raise UserError(f"There is no round {round}. The study is in round {tx.state.round}.")


def _account_names(study: Study, names: Collection[str], *, exact: bool) -> dict[str, str]:
    """Each name as its account spells it. As at login, accents are composed and case makes no difference."""
    with study.reading() as tx:
        accounts = tx.execute(select(annotator.c.name).order_by(annotator.c.id.desc())).scalars().all()
    known = {} if exact else {name.casefold(): name for name in accounts}
    composed, existing = {name: unicodedata.normalize("NFC", name) for name in names}, set(accounts)
    return {name: own if own in existing else known.get(own.casefold(), own) for name, own in composed.items()}


class _Cells:
    """Reads cells as answers. A table repeats a few labels, so each is parsed once unless it depends on the item."""

    def __init__(self, study: Study, new_items: Mapping[str, Fields]) -> None:
        self._schemes = study.config.schemes
        self._by_item = {name for name, scheme in self._schemes.items() if scheme.item_fields() or study.config.compare}
        known = select(item.c.key, item.c.id, item.c.fields if self._by_item else null())
        with study.reading() as tx:
            rows = tx.stream(known.where(item.c.kind != ItemKind.TRAINING))
            self._items = {key: (id, fields) for key, id, fields in rows}
        self._items |= {key: (-place, fields) for place, (key, fields) in enumerate(new_items.items(), 1)}
        self._parsers = {name: lru_cache(_KEPT)(partial(_value, scheme)) for name, scheme in self._schemes.items()}
        self._hint = lru_cache(maxsize=100)(lambda name: did_you_mean(name, self._schemes))
        self.question = lru_cache(_KEPT)(self._question)

    def _question(self, key: str, name: str) -> tuple[int, Callable[[str], Value | None]]:
        """The item's id, and what reads an answer to it. Both raise `InvalidAnswer`."""
        turn = None
        if isinstance(self._schemes.get(name), EachTurn):
            key, turn = split_turn(key)
        elif key not in self._items and split_turn(key)[0] in self._items and name in self._schemes:
            raise InvalidAnswer("'{name}' is asked about the whole item. Leave this row's turn empty.", name=name)
        if key not in self._items:
            key = id_key(key) if id_key(key) in self._items else key
        if key not in self._items:
            raise InvalidAnswer(
                "The study has no item '{key}'. Fix the id, or add it to a data file and apply that.", key=key
            )
        if name not in self._schemes:
            raise InvalidAnswer("The study has no scheme '{name}'.{hint}", name=name, hint=self._hint(name))
        item_id, fields = self._items[key]
        if name in self._by_item:
            scheme = self._schemes[name].for_item(fields)
            if not isinstance(scheme, EachTurn):
                return item_id, partial(_value, scheme)
            if turn is None:
                raise InvalidAnswer(
                    "'{name}' is asked of each turn. Give the table the columns item_id, scheme and turn.", name=name
                )
            return item_id, lambda raw: scheme.parse({str(turn): _value(scheme.each, raw)})
        return item_id, self._parsers[name]


def _loose_links(study: Study, marked: list[tuple[int, Imported]]) -> Iterator[tuple[int, InvalidAnswer]]:
    """A link must join spans that the same person marked, in this table or before. `marked` has each row's line."""
    links = [scheme for scheme in study.config.schemes.values() if scheme.annotation_type == "span_link"]
    last_rows = {id(record): (line, record) for line, record in marked} if links else {}
    with study.reading() as tx:
        for line, record in last_rows.values():
            current = current_answers(round=record.round, with_excluded=True, with_models=True, with_superseded=True)
            theirs = current.where(item.c.id == record.item_id, annotator.c.name == record.annotator)
            answers = {row.scheme: row.value for row in tx.execute(theirs)} | record.answers
            try:
                for link in links:
                    link.check_among(answers.get(link.name, []), answers)
            except InvalidAnswer as error:
                yield line, error


def _value(scheme: Scheme, raw: str) -> Value | None:
    try:
        return scheme.parse(scheme.from_cell(raw))
    except InvalidAnswer as error:
        if (respelled := _respelled(scheme, raw)) != raw:
            with suppress(InvalidAnswer):
                return scheme.parse(scheme.from_cell(respelled))
        cell, why = repr(raw[:60]), str(error)
        raise InvalidAnswer("{name} cannot be {cell}. {why}", name=repr(scheme.name), cell=cell, why=why) from None


def _respelled(scheme: Scheme, cell: str) -> str:
    """The same number or label, as another keyboard or locale writes it."""
    if any(kinds.of(variable.kind).is_number for variable in scheme.variables()):
        number = cell.replace("\N{MINUS SIGN}", "-")
        return number.replace(",", ".") if _DECIMAL_COMMA.fullmatch(number) else number
    return unicodedata.normalize("NFC", cell)


def _score_checks(study: Study, records: Iterable[Imported]) -> None:
    with study.reading() as tx:
        checks = {row.id: row for row in tx.execute(select(item).where(item.c.kind != ItemKind.REGULAR))}
    for record in records:
        if check := checks.get(record.item_id):
            record.passed = marking.is_right(study.config.schemes, check.kind, check.fields, record.answers)


def _export_columns(table: LabelTable) -> dict[str, list[str]]:
    """Another tool's table may use one of an export's column names for something else."""
    names = {column.name for column in table.unused}
    is_export = names >= {"round", "excluded", "model"} or names >= {"round", "submitted_at"}
    return {name: table.extra(name) for name in _DETAILS if is_export and name in names}


class _Details(NamedTuple):
    fields: dict[str, Any]
    """Of `Imported`."""
    earlier_round: int | None
    """Of the answer that agreement rests on, if that is not this one."""
    earlier_version: int | None
    is_suggested: bool


def _details_reader(columns: Sequence[str], round: int | None, as_model: bool) -> Callable[[tuple[str, ...]], _Details]:
    """It reads a row's cells in these columns of an export."""
    parsers = [lru_cache(_KEPT)(partial(_detail, column)) for column in columns]

    @lru_cache(_KEPT)
    def read(cells: tuple[str, ...]) -> _Details:
        fields = {column: parse(cell) for column, parse, cell in zip(columns, parsers, cells, strict=True) if cell}
        fields.update(round=round or fields.get("round"), model=as_model or fields.get("model", False))
        earlier = fields.pop(AGREEMENT_ROUND, None)
        version, is_suggested = fields.pop(AGREEMENT_GUIDELINES, None), fields.pop(AFTER_SUGGESTION, False)
        return _Details(fields, None if earlier == fields["round"] else earlier, version, is_suggested)

    return read


def _detail(column: str, cell: str) -> Any:
    try:
        return _DETAILS[column].validate_python(cell)
    except ValidationError as error:
        why = stamps.reason(error)
        raise InvalidAnswer(
            "The column {column} holds '{cell}'. {why}.", column=column, cell=cell[:60], why=why
        ) from None
