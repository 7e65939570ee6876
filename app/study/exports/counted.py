"""The answers that count, item by item, which `soft` and `training` sum up."""

import json
import pickle
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from tempfile import SpooledTemporaryFile

from ... import kinds
from ...batches import batched
from ...config import StudyConfig
from ...schemes.base import Scheme
from ...schemes.variables import Observation, Variable
from ...store.current import current_answers
from ...store.tables.core import answer, item, submission
from ..answers import stored
from ..context import Transaction

Given = tuple[str, str | None, tuple[str, ...]]
"""An item's answers to one scheme: its name, the item's fields if it needs them, and the answers' stored texts.

Many items have the same, so what follows from them is kept in a `Memo`.
"""
Items = Iterable[tuple[str, list[Given]]]
Observed = dict[tuple[int | None, Variable], list[Observation]]
"""By turn and variable."""

_IN_MEMORY = 16_000_000


def items(tx: Transaction, round: int | None) -> Iterator[tuple[str, list[Given]]]:
    """Each item's id and answers, for the schemes that the study has."""
    columns = item.c.key, answer.c.scheme, stored.fields_for(tx.config), stored.VALUE
    counted = current_answers(round=stored.round_to_read(tx, round))
    query = stored.in_item_order(counted, answer.c.scheme, submission.c.id)
    arrange = {name: sorted if _is_one_vote(scheme) else list for name, scheme in tx.config.schemes.items()}
    question, text = itemgetter(1, 2), itemgetter(3)
    for key, rows in groupby(tx.stream(query.with_only_columns(*columns)), itemgetter(0)):
        asked = groupby(rows, question)
        if given := [
            (name, fields, (*arrange[name](map(text, own)),)) for (name, fields), own in asked if name in arrange
        ]:
            yield key, given


def _is_one_vote(scheme: Scheme) -> bool:
    """The order of such answers changes nothing, and far more items are alike once they are sorted."""
    return [(each.part, kinds.of(each.kind).is_label) for each in scheme.variables()] == [(None, True)]


def observing(config: StudyConfig) -> Callable[[Given], Observed]:
    asked = stored.asking(config)

    def read(key: tuple[str, str | None, str]) -> list[tuple[tuple[int | None, Variable], Observation]]:
        units = asked(*key[:2]).units(json.loads(key[2]))
        return [((turn, variable), seen) for turn, scheme, value in units for variable, seen in scheme.observe(value)]

    answers = stored.Memo(read, lambda key, seen: stored.weight(*key) + 200 * len(seen))

    def observe(given: Given) -> Observed:
        (name, fields, texts), found = given, defaultdict(list)
        for text in texts:
            for about, seen in answers[name, fields, text]:
                found[about].append(seen)
        return found

    return observe


def weight(given: Given, variables: Iterable[Variable]) -> int:
    """For a `Memo` of what these answers come to."""
    return stored.weight(given[1], *given[2]) + sum(600 + 60 * len(variable.labels) for variable in variables)


class Kept:
    """Items that were read once, and can be gone through any number of times. They wait in a file without a name."""

    def __init__(self, items: Items) -> None:
        self._file, self._starts = SpooledTemporaryFile(_IN_MEMORY), []  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        for batch in batched(items, 500):
            self._starts.append(self._file.tell())
            pickle.dump(batch, self._file)

    def __iter__(self) -> Iterator[tuple[str, list[Given]]]:
        for start in self._starts:
            self._file.seek(start)
            yield from pickle.load(self._file)
