"""The `final` view: each item's value under its scheme's policy, and where the value came from."""

from datetime import datetime

from ...formats.writers import Column
from ...schemes.base import Value
from ...schemes.pairwise import systems_of
from ..adjudication import aggregation, screen_order
from ..adjudication.aggregation import Final
from ..answers import tallies
from ..context import Transaction
from .table import Rows, Table, moment, with_turns

_RESULT = (
    Column("item_id"),
    Column("scheme"),
    Column("value", object),
    Column("source"),
    Column("why"),
    Column("policy"),
    Column("n_labels", int),
)
_DECISION = (
    Column("outcome"),
    Column("reason"),
    Column("causes", object),
    Column("confidence"),
    Column("adjudicator"),
    Column("decided_at", datetime),
    Column("stale", bool),
)
_UNDECIDED = (None,) * len(_DECISION)
_LEFT_SYSTEM = Column("adjudicator_left_system")


def table(tx: Transaction, round: int | None) -> Table:
    compares = bool(tx.config.compare)

    def rows() -> Rows:
        for final in aggregation.finals(tx, round):
            result = final.item, final.scheme, _value(final), final.source, final.why, final.policy, final.n_answers
            distribution = final.value if final.source == "distribution" else None
            rest = distribution, *([_left_system(tx, final)] if compares else []), final.turn
            if made := final.decision:
                grounds = made.outcome, made.reason, made.causes, made.confidence
                yield *result, *grounds, made.adjudicator, moment(made.created_at), made.stale, *rest
            else:
                yield *result, *_UNDECIDED, *rest

    columns = *_RESULT, *_DECISION, Column("distribution", object), *[_LEFT_SYSTEM] * compares
    return with_turns(columns, rows(), wanted=tx.config.asks_by_turn)


def _left_system(tx: Transaction, final: Final) -> str | None:
    """The system that "A" means in the decision's reason."""
    if not final.decision or final.decision.imported or not (systems := systems_of(final.fields)):
        return None
    return systems[screen_order.of(tx, final.item, final.fields).swapped]


def _value(final: Final) -> Value:
    """In the one shape that the scheme's policy gives, whatever an adjudicator decided."""
    if final.policy == "distribution" and final.source == "adjudicated" and not aggregation.gives_shares(final.asked):
        return tallies.distribution(final.asked, [final.value])
    if final.policy != "distribution" and final.source == "distribution" and not aggregation.gives_shares(final.asked):
        return None
    return final.value
