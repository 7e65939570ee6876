"""Which way round adjudicators see a pair. The stored order is that of the systems' names, so it would tell them apart.

Answers, decisions and the queue are all kept in the stored order. `views` turns what goes out, and `decide` what comes
in, both with a `ScreenOrder`.
"""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ...config import StudyConfig
from ...schemes.base import Fields, Scheme, Value
from ...schemes.cells import entries
from ...schemes.pairwise import RESPONSES, Pairwise
from ...store.tables.columns import to_json
from ...units import split_turn
from ..context import Transaction
from ..work import sides
from .answered_items import AnsweredItem, Question


@dataclass(frozen=True)
class ScreenOrder:
    """For one item. `name` and `value` undo themselves, so they serve both directions."""

    config: StudyConfig
    swapped: bool = False
    secret: str = field(default="", repr=False)
    """The item's own. It is empty in a study that compares nothing."""

    def name(self, name: str) -> str:
        """A question about one side changes places with its twin."""
        if not (self.swapped and self.config.compare):
            return name
        twins = {one: other for pair in self.config.compare.per_side for one, other in (pair, pair[::-1])}
        return twins.get(name, name)

    def names(self, names: Iterable[str]) -> list[str]:
        """In the config's order, since twins in any other would show that they had changed places."""
        if not self.swapped:
            return list(names)
        places = {name: place for place, name in enumerate(self.config.schemes)}
        return sorted(map(self.name, names), key=lambda name: places.get(self._scheme(name), len(places)))

    def _scheme(self, name: str) -> str:
        return name if name in self.config.schemes else split_turn(name)[0]

    def value(self, scheme: Scheme, value: Value) -> Value:
        """It must be parsed already: on a scale, the text "2" would stay on its side. A vote may lack any part."""
        if not (self.swapped and isinstance(scheme, Pairwise)):
            return value
        if isinstance(value, dict):
            return {part: self.value(scheme, each) for part, each in value.items()}
        return scheme.mirrored(value) if isinstance(value, str | int | float) else value

    def fields(self, fields: Fields) -> Fields:
        return sides.blinded(self.config, fields, self.swapped)

    def question(self, answered: AnsweredItem, name: str) -> Question:
        """What the screen shows under this name. It is for display only, as its `basis` is not the stored one."""
        stored, scheme = answered.questions[self.name(name)], answered.questions[name].scheme
        answers = [
            given._replace(value=self.value(scheme, given.value), swapped=self._differs(given.swapped))
            for given in stored.answers
        ]
        made = stored.decision and replace(
            stored.decision, scheme=name, value=self.value(scheme, stored.decision.value)
        )
        return Question(scheme, answers, decision=made)

    def _differs(self, swapped: bool | None) -> bool | None:
        """To take an answer without sides as given in the stored order would show which order that is."""
        if not self.config.compare:
            return False
        return None if swapped is None else swapped != self.swapped

    def sealed(self, name: str, digest: str) -> str:
        """A digest of stored answers can be guessed, and their order with it. This one cannot, and fits one order."""
        return _keyed(self.secret, self.swapped, name, digest)[:24] if self.secret else digest


def of(tx: Transaction, key: str, fields: Fields) -> ScreenOrder:
    """The same for everyone and at all times, since it rests only on the item's id and the study's seed."""
    if not tx.config.compare:
        return ScreenOrder(tx.config)
    secret = _keyed(tx.state.seed, "adjudication", key)
    return ScreenOrder(tx.config, len(entries(fields.get(RESPONSES))) == 2 and _draw(secret), secret)


def _draw(secret: str) -> bool:
    return bool(int(secret, 16) % 2)


def _keyed(secret: str, *parts: object) -> str:
    return hmac.digest(secret.encode(), to_json(parts).encode(), "sha256").hex()
