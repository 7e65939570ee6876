"""Compares an answer with a known right one, for training, attention checks and gold items."""

from collections.abc import Mapping
from typing import Any

from ...formats.cells import as_text
from ...schemes.base import Fields, InvalidAnswer, Scheme, Value
from ...schemes.form import Answers
from ...schemes.variables import Kind
from ...store.tables.core import ItemKind

EXPECTED_FIELD = {
    ItemKind.ATTENTION: "expected_answer",
    ItemKind.GOLD: "gold_label",
    ItemKind.TRAINING: "correct_answers",
}


def expected_value(scheme: Scheme, written: Any) -> Value:
    """The canonical form of a right answer as a lead wrote it. Raises `InvalidAnswer`.

    Labels may differ in case. For shared points, one label stands for "this one gets the most".
    """
    labels = {label.casefold(): label for variable in scheme.variables() for label in variable.labels}
    if isinstance(written, list):
        return scheme.parse([labels.get(as_text(entry).casefold(), entry) for entry in written])
    if isinstance(written, dict):
        return scheme.parse(written)
    label = labels.get(as_text(written).casefold())
    if label and _is_distribution(scheme):
        return label
    value = scheme.parse(scheme.from_cell(label or as_text(written)))
    if value is None:
        raise InvalidAnswer("answer_required")
    return value


def is_right(schemes: Mapping[str, Scheme], kind: ItemKind, fields: Fields, answers: Answers) -> bool | None:
    """Whether every scheme that the item has an answer for is right. None if it has none."""
    expected = fields[EXPECTED_FIELD[kind]]
    marks = [_matches(schemes[name], value, answers.get(name)) for name, value in expected.items() if name in schemes]
    return all(marks) if marks else None


def describe(schemes: Mapping[str, Scheme], kind: ItemKind, fields: Fields) -> str:
    """The right answers, for feedback."""
    expected = fields[EXPECTED_FIELD[kind]]
    return "; ".join(
        f"{schemes[name].description.plain} {schemes[name].in_words(value)}" for name, value in expected.items()
    )


def _matches(scheme: Scheme, expected: Value, given: Value | None) -> bool:
    if given is None:
        return False
    if _is_distribution(scheme):
        return _top_labels(given) == ({expected} if isinstance(expected, str) else _top_labels(expected))
    if not scheme.variables() and isinstance(given, str) and isinstance(expected, str):
        return given.strip().casefold() == expected.strip().casefold()
    return bool(given == expected)


def _is_distribution(scheme: Scheme) -> bool:
    return [variable.kind for variable in scheme.variables()] == [Kind.DISTRIBUTION]


def _top_labels(points: Mapping[str, float]) -> set[str]:
    return {label for label, given in points.items() if given == max(points.values())}
