"""How to read a great many answers: in the order of an index, in few columns, and each distinct one once."""

import json
import re
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from itertools import product
from operator import add
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, Text, case, func, literal_column, null, select, type_coerce

from ...config import StudyConfig
from ...schemes.base import Scheme, Value
from ...store.tables.core import answer, assignment, item, submission
from ..context import Transaction
from . import round_records

K = TypeVar("K")
V = TypeVar("V")

VALUE = type_coerce(answer.c.value, Text)
"""An answer as the text that is stored."""

_OWN = answer.alias()
ANSWERS = (
    select(func.aggregate_strings(_OWN.c.scheme + "\x1f" + type_coerce(_OWN.c.value, Text), "\x1e"))
    .where(_OWN.c.submission_id == submission.c.id)
    .correlate(submission)
    .scalar_subquery()
)
"""All of a submission's answers as one text, for `each_answer`. Fetching a row costs more than finding it does."""

_ONE_ANSWER = re.compile("(.*?)\x1f([^\x1e\x1f]*)(?:\x1e|\\Z)", re.DOTALL)  # JSON escapes both separators
_MEMO_BYTES = 16_000_000
_ZERO: ColumnElement[int] = literal_column("0")


def each_answer(cell: str | None) -> list[tuple[str, str]]:
    """From a cell of `ANSWERS`, each scheme's name and stored text, in the order of the names."""
    return sorted(_ONE_ANSWER.findall(cell or ""))


def round_to_read(tx: Transaction, round: int | None) -> int | None:
    """For `current_answers`. Naming the only round spares each answer the search for one that replaces it."""
    return 1 if round is None and round_records.numbers(tx) == [1] else round


def in_item_order(answers: Select[Any], *then: ColumnElement[Any]) -> Select[Any]:
    """The condition always holds. It has SQLite follow the index, where it would sort all rows before the first."""
    return answers.where(assignment.c.item_id >= 0).order_by(assignment.c.item_id, *then)


def packed(flags: Sequence[ColumnElement[bool]]) -> tuple[ColumnElement[int], list[tuple[bool, ...]]]:
    """The flags as one number, since a row costs by its columns, and what each number stands for."""
    bits = [case((flag, literal_column(str(1 << place))), else_=_ZERO) for place, flag in enumerate(reversed(flags))]
    return reduce(add, bits), list(product((False, True), repeat=len(flags)))


class Memo(dict[K, V]):
    """Computes what it lacks. It starts afresh when full, going by what `weigh` says that an entry takes in bytes."""

    def __init__(self, compute: Callable[[K], V], weigh: Callable[[K, V], int]) -> None:
        self._compute, self._weigh, self._bytes = compute, weigh, 0

    def __missing__(self, key: K) -> V:
        if self._bytes > _MEMO_BYTES:
            self.clear()
            self._bytes = 0
        value = self[key] = self._compute(key)
        self._bytes += self._weigh(key, value)
        return value


def weight(*texts: str | None) -> int:
    """Roughly the bytes that these JSON texts take in a `Memo`, with what is made of them."""
    return 200 + 10 * sum(len(text) for text in texts if text)


def decoded() -> Memo[str | None, Value]:
    """By the stored text. Equal answers are then one object, which nobody may change."""
    return Memo(lambda text: None if text is None else json.loads(text), lambda text, _: weight(text))


def fields_for(config: StudyConfig) -> ColumnElement[Any]:
    """The text of the item's fields, beside each answer whose scheme needs them to read it."""
    needing = [name for name, scheme in config.schemes.items() if scheme.item_fields()]
    return case((answer.c.scheme.in_(needing), type_coerce(item.c.fields, Text))) if needing else null()


def asking(config: StudyConfig) -> Callable[[str, str | None], Scheme]:
    """From a scheme's name and a cell of `fields_for`, to the scheme as it is asked about that item."""

    @lru_cache(maxsize=len(config.schemes))
    def asked(name: str, fields: str | None) -> Scheme:
        return config.schemes[name] if fields is None else config.schemes[name].for_item(json.loads(fields))

    return asked
