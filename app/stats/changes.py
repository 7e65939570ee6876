"""How far a coefficient changed between two sets of answers to the same items."""

from collections.abc import Callable

import numpy as np

from ..estimate import Estimate
from .estimates import standard_error, t_quantile
from .labels import Ints, Mask

FEWEST_ITEMS = 15
MOST_GROUPS = 30
UNSEEN_CHANGES = 3
"""An interval is never narrower than so many items could move the coefficient. It was chosen by simulation."""


def paired_change(
    change_on: Callable[[Mask], float | None], n_items: int, conversations: Ints | None = None
) -> Estimate:
    """A difference with its 95% interval, from the delete-a-group jackknife over items.

    `change_on` gives the difference on the items of a mask, or None where it is undefined. An item leaves both sides
    at once, so what they have in common cancels out.
    """
    whole = np.arange(n_items) if conversations is None else np.unique(conversations, return_inverse=True)[1]
    units = "items" if conversations is None else "conversations"
    if (count := int(whole.max(initial=-1)) + 1) < FEWEST_ITEMS:
        return Estimate(n_items=n_items, reason=f"too few {units} to compare, which takes {FEWEST_ITEMS}")
    if (value := change_on(np.ones(n_items, bool))) is None:
        return Estimate(n_items=n_items, reason="one side has no figure")
    n_groups = min(count, MOST_GROUPS)
    group = np.random.default_rng(0).permutation(count)[whole] % n_groups
    left_out = np.array([change_on(group != each) for each in range(n_groups)], dtype=float)
    if np.isnan(left_out).any():
        return Estimate(n_items=n_items, reason=f"too few {units} differ from the rest to compare")
    margin = max(t_quantile(n_groups - 1) * standard_error(left_out), UNSEEN_CHANGES / n_items)
    return Estimate(value, value - margin, value + margin, n_items)
