"""The part of a variable's report that does not grow with the study, arranged for a page."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from statistics import median_low

from pydantic import Field

from ..estimate import Estimate
from ..kinds.base import Closeness
from .part import Part
from .report import Item, Pair, SchemeReport

RULES = 9
"""Raise this when the same answers would give another report, so that stored ones are computed again."""
SPLIT = 1e-9
"""An item is split when it is more contested than this, which allows only for rounding."""
MAPPED_ANNOTATORS = 24
MAPPED_OVERLAP = 10
"""The fewest shared items that earn a pair its cell in the heat map. On fewer, a kappa is mostly noise."""
BINS = 12
LISTED_POLARISED = 10
EXCERPT = 120


class Cell(Part):
    row: int
    column: int
    n_items: int
    value: float
    strength: float
    """From 0, no closer than chance or the most distant pair, to 1, identical."""


class HeatMap(Part):
    measure: str
    annotators: list[str]
    cells: list[Cell]

    @property
    def typical_overlap(self) -> int:
        return median_low(cell.n_items for cell in self.cells)


class Bin(Part):
    low: float
    high: float
    n_items: int


class RaterOption(Part):
    name: str
    accuracy: float
    accuracy_if_clarified: float
    labels_per_item: float
    intervals: dict[str, tuple[float, float]] = Field(default_factory=dict)


class RaterPlan(Part):
    passing: str = ""
    options: Sequence[RaterOption] = ()
    reason: str | None = None
    """Why there is no plan."""


class RoundAgreement(Part):
    round: int
    targeted: bool = False
    """Earlier answers may have decided its items, so the study's agreement leaves out its repeats."""
    is_left_out: bool = False
    """It has such repeats, and no later round has replaced them all."""
    n_annotators: int
    raw_agreement: Estimate
    alpha: Estimate
    earlier_raw_agreement: Estimate | None = None
    earlier_alpha: Estimate | None = None
    paired_raw_agreement: Estimate | None = None
    paired_alpha: Estimate | None = None
    """Before the round and in it, both on the same items. None if it asked about no item again."""
    alpha_change: Estimate | None = None


class Summary(Part):
    name: str
    report: SchemeReport
    """Without its items, annotators and pairs, and with its MACE fits emptied."""
    n_shared: int
    n_split: int
    histogram: list[Bin]
    verdicts: dict[str, int]
    heat_map: HeatMap
    polarised: Sequence[Item] = ()
    """On an ordered scale, the items whose answers lie furthest apart."""
    plan: RaterPlan | None = None
    rounds: Sequence[RoundAgreement] = ()
    rules: int = 1
    """The `RULES` under which it was computed."""

    @property
    def labels(self) -> list[str]:
        return [entry.label for entry in self.report.labels]


def summarise(name: str, report: SchemeReport) -> Summary:
    fits = [fit.model_copy(update={"competence": {}, "labels": {}, "entropies": {}}) for fit in report.mace]
    camps = report.perspectives and report.perspectives.brief()
    scores = [item.contested for item in report.items if item.contested is not None]
    brief = report.model_copy(update={"items": [], "annotators": [], "pairs": [], "mace": fits, "perspectives": camps})
    if diagnosis := report.diagnosis:
        brief.diagnosis = diagnosis.model_copy(update={"splits": [split.brief() for split in diagnosis.splits]})
    if repeats := report.repeats:
        brief.repeats = repeats.model_copy(update={"annotators": {}})
    return Summary(
        name=name,
        report=brief,
        n_shared=len(scores),
        n_split=sum(score > SPLIT for score in scores),
        histogram=_histogram(scores),
        verdicts=Counter(annotator.verdict for annotator in report.annotators),
        heat_map=_heat_map(report.pairs, report.behaviour.terms.closeness),
        polarised=_polarised(report),
        rules=RULES,
    )


def most_contested(report: SchemeReport, count: int) -> list[Item]:
    split = [item for item in report.items if (item.contested or 0) > SPLIT]
    return sorted(split, key=lambda item: -(item.contested or 0))[:count]


def excerpt(text: str, length: int = EXCERPT) -> str:
    """On one line, and cut short."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def _histogram(scores: list[float]) -> list[Bin]:
    width = max(scores, default=0) / BINS
    if width <= SPLIT:
        return []
    counts = Counter(min(max(int(score / width), 0), BINS - 1) for score in scores)
    return [Bin(low=place * width, high=(place + 1) * width, n_items=counts[place]) for place in range(BINS)]


def _polarised(report: SchemeReport) -> list[Item]:
    """Entropy is blind to order: it ranks an even spread over a scale above a split between its two ends."""
    if not report.behaviour.is_ordered or len(report.labels) < 3:
        return []
    return nlargest(LISTED_POLARISED, (item for item in report.items if (item.contested or 0) > SPLIT), key=_variance)


def _variance(item: Item) -> float:
    """In steps of the scale."""
    mean = sum(step * share for step, share in enumerate(item.distribution.values()))
    return round(sum(share * (step - mean) ** 2 for step, share in enumerate(item.distribution.values())), 9)


def _heat_map(pairs: list[Pair], closeness: Closeness) -> HeatMap:
    usable = [pair for pair in pairs if pair.n_items >= MAPPED_OVERLAP and getattr(pair, closeness.field) is not None]
    overlap: Counter[str] = Counter()
    for pair in usable:
        overlap.update({pair.a: pair.n_items, pair.b: pair.n_items})
    chosen = [name for name, _ in overlap.most_common(MAPPED_ANNOTATORS)]
    shown = {(pair.a, pair.b): pair for pair in usable if pair.a in chosen and pair.b in chosen}
    shown |= {(b, a): pair for (a, b), pair in shown.items()}
    values = {names: float(getattr(pair, closeness.field)) for names, pair in shown.items()}
    farthest = max(values.values(), default=0) or 1
    strengths = {
        names: max(value, 0) if closeness.higher_is_closer else 1 - value / farthest for names, value in values.items()
    }
    order = _alike_together(chosen, strengths)
    cells = [
        Cell(
            row=order.index(a),
            column=order.index(b),
            n_items=pair.n_items,
            value=values[a, b],
            strength=strengths[a, b],
        )
        for (a, b), pair in shown.items()
    ]
    return HeatMap(measure=closeness.name, annotators=order, cells=cells)


def _alike_together(names: list[str], strengths: dict[tuple[str, str], float]) -> list[str]:
    """Each is followed by whoever is closest to them, so that camps show as blocks and loners come last."""
    left = sorted(names, key=lambda name: -sum(strengths.get((name, other), 0) for other in names))
    order: list[str] = []
    while left:
        nearest = max(left, key=lambda name: sum(strengths.get((name, placed), 0) for placed in order[-2:]))
        left.remove(nearest)
        order.append(nearest)
    return order
