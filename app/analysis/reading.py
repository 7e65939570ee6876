"""Agreement in plain words."""

from statistics import median

from ..schemes.variables import Kind
from .report import Agreement, Band, Pair, Reading

OBJECTIVE, NEARLY_OBJECTIVE, MIDDLING = 0.8, 0.67, 0.33
ENOUGH_ITEMS = 30
"""With fewer, intervals are too narrow on skewed answers or a high alpha."""
ENOUGH_OVERLAP = 20
"""On fewer shared items, a pair's kappa leans toward 0."""

_MEANINGS: dict[Band, str] = {
    "high": "The scheme behaves as an objective task and can be aggregated.",
    "tentative": "The scheme is close to an objective task; aggregate with care.",
    "middling": "The scheme behaves as a subjective task, not an objective one: keep the distribution.",
    "low": "That is far from an objective task: it is highly subjective, its guidelines are unclear, or people guess.",
}


def reading_of(kind: Kind, agreement: Agreement, pairs: list[Pair]) -> Reading:
    alpha = agreement.krippendorff_alpha
    if alpha.value is None:
        return Reading(band="undefined", objective=None, text=f"Alpha is undefined: {alpha.reason}.")
    band, caution = _band(alpha.value), _caution(agreement, pairs)
    text = f"{_raw_agreement(kind, agreement)} Alpha is {alpha.value:z.2f}"
    if alpha.low is None or alpha.high is None or (alpha.low < NEARLY_OBJECTIVE and alpha.high >= OBJECTIVE):
        text += ", on too few items to tell if the task is objective."
        return Reading(band=band, objective=None, text=text, caution=caution)
    text += f" ({alpha.low:z.2f} to {alpha.high:z.2f}), where 0 is chance and 1 is perfect. {_MEANINGS[band]}"
    if alpha.n_items < ENOUGH_ITEMS:
        text += f" With only {alpha.n_items} shared items, the interval may be too narrow."
    return Reading(band=band, objective=band == "high", text=text, caution=caution)


def _band(alpha: float) -> Band:
    if alpha >= NEARLY_OBJECTIVE:
        return "high" if alpha >= OBJECTIVE else "tentative"
    return "middling" if alpha >= MIDDLING else "low"


def _raw_agreement(kind: Kind, agreement: Agreement) -> str:
    """Two soft labels are seldom equal to the point, so their share of equal pairs would belie a high alpha."""
    if (differing := agreement.mean_total_variation.value) is not None:
        return f"Two annotators place {1 - differing:.0%} of their points alike."
    same = "the same" if kind is Kind.NOMINAL else "exactly the same"
    return f"Two annotators give {same} answer {agreement.raw_agreement.value:.0%} of the time."


def _caution(agreement: Agreement, pairs: list[Pair]) -> str | None:
    overlaps = [pair.n_items for pair in pairs if pair.cohen_kappa is not None]
    if agreement.mean_cohen_kappa.value is None or not overlaps or median(overlaps) >= ENOUGH_OVERLAP:
        return None
    return (
        f"A typical pair of annotators shares only {median(overlaps):.0f} items. Kappas of pairs then come out too "
        "low, and their intervals do not allow for that. Report alpha."
    )
