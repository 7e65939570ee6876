"""When a question is shown. static/form/conditions.js is the browser's copy, and a test holds the two together."""

import operator
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..section import Mistake, Name, Section
from .cells import spelled

Operator = Literal[
    "equals", "not_equals", "contains", "not_contains", "matches", "gt", "gte", "lt", "lte", "in_range",
    "not_in_range", "empty", "not_empty", "length_gt", "length_lt", "length_in_range",
]  # fmt: skip

_COMPARISONS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_PYTHON_ONLY_ESCAPES = {r"\A", r"\Z", r"\N", r"\U", r"\a"}
_PYTHON_ONLY = re.compile(r"\(\?(?![:=!]|<[=!])|[*+?}]\+|\{,|\[\^?\]")


def one_or_more(value: Any) -> Any:
    return [spelled(entry) for entry in value] if isinstance(value, list | tuple) else [spelled(value)]


class Condition(Section):
    scheme: Name
    """The name of the scheme whose answer is tested. It may also be spelled `schema`."""
    operator: Operator = "equals"
    """How the answer is compared with `value`."""
    value: Annotated[tuple[str, ...], BeforeValidator(one_or_more)] = ()
    """What the answer is compared with: one value, a list of which any will do, or a range as `[low, high]`."""
    case_sensitive: bool = False
    """Treat upper and lower case as different."""

    def holds(self, answer: Any) -> bool:
        test = self.operator.removeprefix("not_")
        return self._passes(test, answer) == (test == self.operator)

    def _passes(self, test: str, answer: Any) -> bool:
        if test == "empty":
            return answer is None or answer == []
        if test.startswith("length_"):
            measured = answer.strip() if isinstance(answer, str) else answer
            length = len(measured) if isinstance(measured, str | list | dict) else 0
            return self._compares(test.removeprefix("length_"), length)
        if isinstance(answer, list):
            return any(self._passes("equals" if test == "contains" else test, entry) for entry in answer)
        if not isinstance(answer, str | int | float):
            return False
        if test == "equals" and not isinstance(answer, str):
            return answer in map(_number, self.value)
        text = self._folded(str(answer))
        match test:
            case "equals":
                return text in map(self._folded, self.value)
            case "contains":
                return any(self._folded(part) in text for part in self.value)
            case "matches":
                return any(self._pattern(source).search(re.sub(r"[^\S\n]", " ", text)) for source in self.value)
        number = _number(text)
        return number is not None and self._compares(test, number)

    def _compares(self, test: str, number: float) -> bool:
        bounds = [float(bound) for bound in self.value]
        return bounds[0] <= number <= bounds[1] if test == "in_range" else bool(_COMPARISONS[test](number, bounds[0]))

    def _folded(self, text: str) -> str:
        return text.strip() if self.case_sensitive else text.strip().lower()

    def _pattern(self, source: str) -> re.Pattern[str]:
        """As a browser reads it: `\\w` and `\\d` are ASCII, and yet case is ignored in every script."""
        if self.case_sensitive:
            return re.compile(source, re.ASCII)
        return re.compile("".join(c if c.isascii() else c.lower() for c in source), re.ASCII | re.IGNORECASE)

    def mistakes(self) -> Iterator[Mistake]:
        test = self.operator.removeprefix("not_").removeprefix("length_")
        numbers = [_number(value) for value in self.value]
        if test == "in_range":
            if len(numbers) != 2 or numbers[0] is None or numbers[1] is None or numbers[0] > numbers[1]:
                yield Mistake(f"{self.operator} needs two numbers. Write value: [low, high].", ("value",))
        elif test in _COMPARISONS:
            if len(numbers) != 1 or numbers[0] is None:
                yield Mistake(f"{self.operator} needs one number. Write it as the value.", ("value",))
        elif test != "empty" and not self.value:
            yield Mistake(f"{self.operator} needs something to compare with. Add a value.", ("operator",))
        elif test == "matches":
            yield from filter(None, map(self._pattern_mistake, self.value))

    def _pattern_mistake(self, source: str) -> Mistake | None:
        try:
            self._pattern(source)
        except (re.error, OverflowError, ValueError) as error:
            return Mistake(f"'{source}' is not a regular expression: {error}. Fix it.", ("value",))
        if _PYTHON_ONLY_ESCAPES.intersection(_ESCAPE.findall(source)) or _PYTHON_ONLY.search(_ESCAPE.sub("x", source)):
            fix = "Do without inline flags, named groups, possessive repeats, {,n}, \\A and \\Z."
            return Mistake(f"A browser would read '{source}' differently. {fix}", ("value",))
        return None


class DisplayLogic(Section):
    show_when: tuple[Condition, ...] = Field(min_length=1)
    """The conditions on other answers."""
    logic: Literal["all", "any"] = "all"
    """Whether all of them must hold, or one is enough."""

    def holds(self, answers: Mapping[str, Any]) -> bool:
        results = (condition.holds(answers.get(condition.scheme)) for condition in self.show_when)
        return all(results) if self.logic == "all" else any(results)


def _number(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text.strip()) else None
