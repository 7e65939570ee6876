"""A label table as observations. A table has no config, so each scheme's kind is read off its values."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from .. import kinds
from ..coded import Coded, distinct
from ..formats.cells import as_text, decode_cell, number_in
from ..formats.labels.answers import LabelTable
from ..formats.labels.request import flags
from ..formats.labels.table import MOST_CLASSES, listed
from ..formats.labels.values import is_free_text
from ..formats.read_as import ReadAs, quoted
from ..problems import Advice, UserError
from ..schemes.variables import Kind, Marks, Variable
from .conduct_columns import table_conduct
from .evidence import Evidence, Observations
from .export_columns import comparing_schemes, counted_answers, flagged, sampled_answers, stated_kinds
from .numbers import numeric_scale


class _Unmeasured(NamedTuple):
    """Why a scheme is left out, and what would bring it in."""

    why: str
    advice: Sequence[Advice] = ()


def observe_table(
    table: LabelTable, level: Kind | None, order: Sequence[str], *, with_items: bool
) -> tuple[Evidence, ReadAs]:
    """Every scheme that can be measured, and `with_items` their texts and fields. Raises `UserError` if none can."""
    simulated, sample, table = bool(flagged(table, "simulated")), sampled_answers(table), counted_answers(table)
    samples = {} if sample is None else sample.by_scheme()
    repeats = counted_answers(table.repeats).by_scheme() if table.repeats else {}
    schemes, stated = table.by_scheme(), stated_kinds(table)
    counts = {name: Coded.of(own.values).counts() for name, own in schemes.items()}
    # Among several schemes, the order is for those that use its labels. If none does, the first stray label is named.
    ordered = [name for name in schemes if order and counts[name].keys() <= set(order)] or list(schemes)
    found, unmeasured, notes, comparing = [], {}, [], comparing_schemes(table)
    for name, own in schemes.items():
        own_order = order if name in ordered else ()
        own_level = Kind.ORDINAL if own_order else None if order else level
        kind = _kind(own, counts[name], stated.get(name), own_level)
        if isinstance(kind, _Unmeasured):
            unmeasured[name] = kind
            continue
        observations = _observations(own, name, kind, own_order)
        observations.compares_systems = name in comparing
        if sample is not None:
            _add_sample(observations, samples.get(name), own_order)
        if name in repeats:
            _add_repeats(observations, repeats[name], own_order)
        if own_level is None and name not in stated:
            observations.may_be_scale = kind is Kind.NOMINAL and len(_numbers(counts[name])) > 2
            notes += [f"the numbers of {quoted([name])} are taken as measurements"] if kind is Kind.INTERVAL else []
        found.append(observations)
    if unmeasured and not found:
        raise _nothing_to_measure(table, unmeasured)
    for name, reason in unmeasured.items():
        table = table.only([scheme != name for scheme in table.schemes], f"answers to {quoted([name])} ({reason.why})")
    fields, text = (table.item_fields(), table.text_field()) if with_items else ({}, None)
    texts = {item: as_text(own.pop(str(text))) for item, own in fields.items() if text in own}
    evidence = Evidence(found, simulated=simulated, texts=texts, item_fields=fields, conduct=table_conduct(table))
    return evidence, replace(table, notes=[*table.notes, *notes]).read_as()


def _nothing_to_measure(table: LabelTable, unmeasured: Mapping[str, _Unmeasured]) -> UserError:
    name, reason = next(iter(unmeasured.items()))
    columns = listed(table.roles.get("label") or table.roles.get("annotator", ()))
    others = [column for column in table.unused if not (column.is_prose or column.is_bookkeeping or column.is_constant)]
    instead = [Advice(f"If the labels are in {listed([one])}", flags("--label-column", [one])) for one in others[:2]]
    what = f"The answers to {name!r}" if table.has_scheme_column else f"The answers in {columns}"
    advice = reason.advice if table.is_exact or table.is_grid else (*instead, *reason.advice)
    return table.source.doubt(f"{what} cannot be measured as they stand: {reason.why}.", *advice)


def _observations(table: LabelTable, name: str, kind: Kind, order: Sequence[str]) -> Observations:
    behaviour, observed = kinds.of(kind), {}
    for cell in distinct(table.values):
        try:
            observed[cell] = behaviour.from_cell(cell, order)
        except ValueError as error:
            raise table.source.error(str(error), table.rows[table.values.index(cell)]) from None
    cells = Coded.of(table.values)
    values = cells.map(observed.__getitem__) if behaviour.is_label else list(map(observed.__getitem__, cells))
    if behaviour.lies_in_text:
        values = _in_texts(table, values)
    scale = (order or numeric_scale(observed)) if behaviour.is_ordered else ()
    variable, extra = Variable(name, kind, tuple(scale)), flagged(table, "extra")
    return Observations(variable, table.items, table.annotators, values, extra, anonymous=table.is_anonymous)


def _add_sample(observations: Observations, sample: LabelTable | None, order: Sequence[str]) -> None:
    variable = observations.variable
    drawn = _observations(sample, variable.name, variable.kind, order) if sample else Observations(variable)
    if variable.labels and not order:  # a scale of numbers, some of which may be in the sample alone
        observations.variable = replace(
            variable, labels=tuple(numeric_scale({*variable.labels, *drawn.variable.labels}))
        )
    observations.sample = replace(drawn, variable=observations.variable, extra=set())


def _add_repeats(observations: Observations, table: LabelTable, order: Sequence[str]) -> None:
    variable = observations.variable
    observations.repeats = again = _observations(table, variable.name, variable.kind, order)
    if variable.labels and not order:  # a scale of numbers, some of which may be in the repeats alone
        again.variable = replace(variable, labels=tuple(numeric_scale({*variable.labels, *again.variable.labels})))


def _in_texts(table: LabelTable, values: list[Any]) -> list[Any]:
    """Spans with their items' texts, if the table has every one and every span lies in its text."""
    texts = {item: as_text(own.get("text")) for item, own in table.item_fields().items()}
    marks = [Marks(texts.get(item, ""), value.spans) for item, value in zip(table.items, values, strict=True)]
    fit = all(text and all(span.end <= len(text) for span in spans) for text, spans in marks)
    return marks if fit else values


def _kind(table: LabelTable, counts: Mapping[str, int], stated: str | None, level: Kind | None) -> Kind | _Unmeasured:
    as_nominal = Advice("If they are labels with no order", ["--level", "nominal"])
    if stated == "none":
        return _Unmeasured("free text, or a scheme that needs its study's config")
    if stated and kinds.of(Kind(stated)).is_structured:
        return Kind(stated)
    if stated is None and (structure := _structure(counts)):
        return structure
    if level:
        return level
    numbers = _numbers(counts)
    if stated is not None:
        if numbers or stated == Kind.NOMINAL:
            return Kind(stated)
        return _Unmeasured("their order is not in the table; give --order, lowest first, or analyse the study's config")
    if len(numbers) > MOST_CLASSES:
        return Kind.NOMINAL if _may_be_codes(table, numbers) else Kind.INTERVAL
    if is_free_text(counts):
        return _Unmeasured("they seldom recur, like free text", [as_nominal])
    return Kind.NOMINAL


def _numbers(counts: Mapping[str, int]) -> set[float]:
    """Empty unless every value is one."""
    numbers = set(map(number_in, counts))
    return set() if None in numbers else {number for number in numbers if number is not None}


def _may_be_codes(table: LabelTable, numbers: set[float]) -> bool:
    """On a long scale people seldom hit the very same number, while with codes they mostly do."""
    if not all(number.is_integer() for number in numbers):
        return False
    pairs, equal = (
        sum(count * (count - 1) for count in Counter(keys).values())
        for keys in (table.items, zip(table.items, table.values, strict=True))
    )
    return pairs > equal > 0.4 * pairs


def _structure(counts: Mapping[str, int]) -> Kind | None:
    """Most cells decide, so that a damaged one is refused by its line and does not turn the others into text."""
    cells: Counter[type] = Counter()
    has_spans = False
    for text, count in counts.items():
        value = decode_cell(text)
        cells[type(value)] += count
        has_spans = has_spans or (isinstance(value, list) and any(isinstance(entry, dict) for entry in value))
    if cells[str] > cells[list] + cells[dict]:
        return None
    return Kind.DISTRIBUTION if cells[dict] > cells[list] else Kind.SPANS if has_spans else Kind.SET
