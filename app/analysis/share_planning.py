"""How many people an item needs before its shares are known closely."""

from dataclasses import dataclass

from ..problems import UserError
from ..stats.shares import FEWEST_ITEMS, MOST_LABELS, has_shares, people_needed, spread_of
from .answers import read_answers
from .evidence import Observations
from .planning import Assumptions

MARGIN = 0.1
EVEN_SPLIT = 0.25
"""The variance of votes that are split evenly, which no share's can exceed."""


@dataclass(frozen=True)
class SharePlan:
    margin: float
    people: int
    people_for_votes: int
    cost: float
    reason: str | None = None
    """Why the figures are those of the hardest case, if they are."""


def plan_shares(pilot: Observations | None, assumptions: Assumptions, margin: float = MARGIN) -> SharePlan:
    def found(people: int, for_votes: int, reason: str | None = None) -> SharePlan:
        return SharePlan(margin, people, for_votes, people * assumptions.items * assumptions.cost_per_label, reason)

    def hardest(since: str) -> SharePlan:
        people = people_needed(EVEN_SPLIT, margin)
        return found(people, people, f"That supposes an even split, the hardest case, since {since}.")

    if pilot is None:
        return hardest("there is no pilot")
    answers = read_answers(pilot).sample()
    if answers.behaviour.is_structured and not answers.behaviour.is_soft:
        raise UserError(f"'{pilot.variable.name}' holds {answers.kind}, which give no shares to plan. Choose a scheme.")
    if not has_shares(answers):
        return hardest(f"the pilot's answers are not from a list of up to {MOST_LABELS} labels")
    if (answers.design.per_item > 1).sum() < FEWEST_ITEMS:
        return hardest(f"the pilot has fewer than {FEWEST_ITEMS} items with two answers")
    spread = spread_of(answers)
    # One evenly split item is added, as a short pilot may have met none.
    variance = (spread.within * spread.n_items + EVEN_SPLIT) / (spread.n_items + 1)
    return found(people_needed(variance, margin, spread.trusted_weight), people_needed(variance, margin))
