"""An adjudicator's decision on one item and scheme, and whether the answers under it still stand."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import func, select

from ...schemes.base import Value
from ...store.current import guidelines_at
from ...store.tables.core import annotator
from ...store.tables.decisions import decision
from ..context import Record


class Outcome(StrEnum):
    VALUE = "value"
    DISTRIBUTION = "distribution"
    GUIDELINE_GAP = "guideline_gap"


@dataclass(frozen=True, slots=True)
class Decision:
    id: int
    scheme: str
    outcome: Outcome
    value: Value
    reason: str
    causes: list[str]
    confidence: str | None
    adjudicator: str | None
    """None once their account is erased, and for an import that named nobody."""
    pseudonym: str | None
    seconds: float | None
    created_at: float
    guideline_version: int
    """The one that was being served then."""
    imported: bool
    """It was made in another tool, so nothing is known about the screen that its maker saw."""
    stale: bool
    """An answer has been added, changed, excluded or erased since, or the config no longer allows the value. A
    guideline gap is also stale once the guidelines have changed."""
    replaced: bool = False
    """A later decision on the same item and scheme is the one in force."""


DECISIONS = (
    select(decision, annotator.c.name, annotator.c.pseudonym)
    .add_columns(
        func.coalesce(decision.c.made_under, guidelines_at(decision.c.created_at), 1).label("guideline_version")
    )
    .outerjoin_from(decision, annotator)
    .order_by(decision.c.id)
)

_spelling = json.JSONEncoder(sort_keys=True).encode


def digest(annotator_id: int, value: Value) -> str:
    """Stands for one person's answer without holding their name or their words."""
    return hashlib.blake2b(_spelling([annotator_id, value]).encode(), digest_size=8).hexdigest()


def basis(answers: Iterable[tuple[int, Value]]) -> list[str]:
    """What a decision rests on. It goes by values, so a revision that edits another scheme leaves it fresh."""
    return sorted(digest(annotator_id, value) for annotator_id, value in answers)


def from_row(row: Record, *, stale: bool) -> Decision:
    by_admin = row.source == "admin"
    return Decision(
        id=row.id,
        scheme=row.scheme,
        outcome=Outcome(row.outcome),
        value=row.value,
        reason=row.reason,
        causes=row.causes,
        confidence=row.confidence,
        adjudicator="admin" if by_admin else row.name,
        pseudonym="admin" if by_admin else row.pseudonym,
        seconds=row.seconds,
        created_at=row.created_at,
        guideline_version=row.guideline_version,
        imported=row.source == "import",
        stale=stale,
    )
