"""What the types that ask for one choice in each of several rows have in common."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from ..section import Mistake
from .base import InvalidAnswer, Scheme, Value, first_few, one_of
from .cells import whole
from .labels import Label
from .variables import Kind, Observation, Variable
from .wording import Wording


@dataclass(frozen=True)
class Row:
    name: str
    text: Wording
    columns: tuple[Label, ...]
    tooltip: Wording | None = None
    opposite: Wording | None = None
    """For a row that runs between two poles, the far one."""


class Grid(Scheme):
    """The answer maps rows to choices. Each row is a variable, and a row that is left blank is unanswered."""

    kind: ClassVar[Kind] = Kind.ORDINAL
    numbered: ClassVar[bool] = False
    """True if the columns are points, which are stored as numbers."""
    rows_key: ClassVar[str]
    """The config key that lists the rows."""
    clearable: ClassVar[bool] = True

    @property
    def script(self) -> str:
        return "grid"

    def list_rows(self) -> Iterator[Row]:
        raise NotImplementedError

    @cached_property
    def grid(self) -> dict[str, Row]:
        return {row.name: row for row in self.list_rows()}

    def parse(self, raw: Any) -> dict[str, str | int] | None:
        if not isinstance(raw, dict) or not raw.keys() <= self.grid.keys():
            raise InvalidAnswer("answer_not_rows", rows=first_few(self.grid))
        answered = {name: self._cell(row, raw[name]) for name, row in self.grid.items() if raw.get(name) is not None}
        return answered or None

    def _cell(self, row: Row, raw: Any) -> str | int:
        name = one_of(raw if whole(raw) is None else str(whole(raw)), [column.name for column in row.columns])
        return int(name) if self.numbered else name

    def demand(self, value: dict[str, str | int]) -> None:
        missing = [row.text.plain for name, row in self.grid.items() if name not in value]
        if self.required and missing:
            raise InvalidAnswer("answer_rows_missing", rows=", ".join(missing))

    def shortcuts(self) -> dict[str, str | None]:
        """The rows share their keys, which act on one row at a time."""
        return {column.name: column.key_value for row in self.grid.values() for column in row.columns}

    @cached_property
    def _variables(self) -> dict[str, Variable]:
        return {
            name: Variable(self.name, self.kind, tuple(column.name for column in row.columns), part=name)
            for name, row in self.grid.items()
        }

    def variables(self) -> tuple[Variable, ...]:
        return tuple(self._variables.values())

    def observe(self, value: Mapping[str, Value]) -> Iterator[tuple[Variable, Observation]]:
        for name, variable in self._variables.items():
            if name in value:
                yield variable, str(value[name])

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        names = [row.name for row in self.list_rows()]
        for index, name in enumerate(names):
            if names.index(name) < index:
                yield Mistake(f"The row '{name}' stands twice. Remove or rename one.", (self.rows_key, index))


def numbered_columns(count: int) -> tuple[Label, ...]:
    return tuple(Label.model_construct(name=str(point)) for point in range(1, count + 1))
