"""Agreement in plain words. Why people differ, and what to do about it, is for the diagnosis to say."""

import numpy as np

from ..estimate import Estimate
from ..stats.pairs import FEW_SHARED
from .answers import Answers
from .report import Agreement, Band, Rarity, Reading

RELIABLE, TENTATIVE, MIDDLING = 0.8, 0.67, 0.33
RARE_SHARE = 0.1
"""When all answers but the commonest make up no more than this, alpha speaks of them and not of the whole task."""
ENOUGH_RARE = 30
"""With fewer such answers, a few slips explain a low alpha as well as anything about the task does."""
SETTLE_LEVEL = "Pass --level ordinal or --level nominal to settle it."

_MEANINGS: dict[Band, str] = {
    "high": "By custom, that is reliable.",
    "tentative": "By custom, that allows tentative conclusions.",
    "middling": "By custom, that is too low to rely on one person's answer.",
    "low": "By custom, that is far too low to rely on one person's answer.",
}


def reading_of(answers: Answers, agreement: Agreement) -> Reading:
    """Where there is an alpha for codes and one for a scale, it says only what holds for both."""
    alpha, as_scale = agreement.krippendorff_alpha, agreement.ordinal_alpha
    if alpha.value is None:
        return Reading(band="undefined", text=f"Alpha is undefined: {alpha.reason}.")
    two_ways = as_scale.value is not None
    figures = _figure(alpha)
    if two_ways:
        figures = f"{_figure(as_scale)} if the numbers are a scale (ordinal) and {figures} if they are codes (nominal)"
    bands = {band_of(each) for each in (alpha, as_scale) if each.value is not None}
    reading = _verdict(bands, alpha, _rarity(answers), answers.design.unit)
    opening = f"{_raw_agreement(answers, agreement)} Alpha is {figures}, where 0 is chance and 1 is perfect."
    reading.text = " ".join([opening, reading.text, *[SETTLE_LEVEL] * two_ways])
    if agreement.mean_cohen_kappa.reason == FEW_SHARED:
        reading.caution = "Kappas from few items come out too low, so their mean is not given. Report alpha."
    return reading


def _verdict(bands: set[Band], alpha: Estimate, rarity: Rarity | None, unit: str) -> Reading:
    """`bands` has that of each way to read the labels."""
    if rarity and ("unclear" in bands or (rarity.count < ENOUGH_RARE and (alpha.low or 0) < TENTATIVE)):
        text = f"But {rarity.name} is too rare ({_count(rarity)}) for alpha to tell much."
        return Reading(band="unclear", text=text, too_rare=rarity)
    band = next(iter(bands)) if len(bands) == 1 else "unclear"
    if bands <= {"middling", "low"} and rarity:
        text = f"Alpha rests on {rarity.name} ({_count(rarity)}), and annotators often differ on when to give it."
        return Reading(band=band, text=text)
    if band != "unclear":
        return Reading(band=band, text=_MEANINGS[band])
    if len(bands) == 1:
        return Reading(band=band, text=f"There are too few {unit}s to tell whether that is reliable.")
    return Reading(band=band, text="How reliable that is depends on which they are.")


def band_of(alpha: Estimate) -> Band:
    if alpha.value is None or alpha.low is None or alpha.high is None:
        return "unclear"
    if alpha.low < TENTATIVE and alpha.high >= RELIABLE:
        return "unclear"
    if alpha.value >= TENTATIVE:
        return "high" if alpha.value >= RELIABLE else "tentative"
    return "middling" if alpha.value >= MIDDLING else "low"


def _rarity(answers: Answers) -> Rarity | None:
    tally = np.bincount(answers.code[answers.design.shared])
    total, count = int(tally.sum()), int(tally.sum() - tally.max())
    if count > RARE_SHARE * total:
        return None
    name = "any answer but the commonest"
    if answers.behaviour.is_label:
        commonest, *others = (answers.classes[code] for code in np.argsort(-tally)[: np.count_nonzero(tally)])
        name = f"the label '{others[0]}'" if len(others) == 1 else f"any label but '{commonest}'"
    return Rarity(name=name, count=count, total=total)


def _count(rarity: Rarity) -> str:
    return f"{rarity.count:,} of {rarity.total:,} answers"


def _figure(alpha: Estimate) -> str:
    return f"{alpha.value:z.2f}" + ("" if alpha.low is None else f" ({alpha.low:z.2f} to {alpha.high:z.2f})")


def _raw_agreement(answers: Answers, agreement: Agreement) -> str:
    """Two soft labels are seldom equal to the point, so their share of equal pairs would belie a high alpha."""
    if (differing := agreement.mean_total_variation.value) is not None:
        return f"Two annotators place {1 - differing:.0%} of their points alike."
    same = answers.behaviour.terms.equal
    return f"Two annotators give {same} answer {agreement.raw_agreement.value:.0%} of the time."
