"""The one report that pages, the API and the command line all present.

Ids and labels are strings, shares run from 0 to 1 and entropies are in nats. An undefined number is None, never NaN.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field

from .. import kinds
from ..estimate import Estimate
from ..formats.read_as import ReadAs
from ..schemes.variables import Kind
from .diagnosis_report import Diagnosis
from .evidence import Task
from .part import Part
from .perspectives_report import Perspectives
from .repeats_report import Repeats

SIGNIFICANT = 0.05

Band = Literal["high", "tentative", "middling", "low", "unclear", "undefined"]
"""How high alpha is, by custom. `unclear` is for one that could be high or low, `undefined` for none."""
Prior = Literal["uniform", "learned", "mixed"]
"""MACE's class prior. A set has a fit for each label, so it can have some of both."""
PRIOR_IN_WORDS: dict[Prior, str] = {
    "uniform": "the uniform class prior",
    "learned": "a learned class prior",
    "mixed": "a learned class prior for some parts and the uniform one for the others",
}
"""To follow "MACE with"."""


def joint_prior(priors: Iterable[Prior | None]) -> Prior | None:
    used = {prior for prior in priors if prior}
    return "mixed" if len(used) > 1 else next(iter(used), None)


class Counts(Part):
    items: int
    annotators: int | None
    """None for vote counts, which name nobody."""
    labels: int
    conversations: int | None = Field(None, exclude_if=lambda count: count is None)
    """Only where the items are turns."""

    @property
    def unit(self) -> str:
        """What `items` counts."""
        return "item" if self.conversations is None else "turn"


class Agreement(Part):
    """Every measure is present. One that does not fit the kind of answer says so in its reason."""

    raw_agreement: Estimate
    krippendorff_alpha: Estimate
    ordinal_alpha: Estimate = Estimate(reason="does not fit answers whose level is known")
    """For numbers that may be codes or a scale: alpha as a scale. Every other measure takes them as codes."""
    fleiss_kappa: Estimate
    gwet_ac1: Estimate
    mean_cohen_kappa: Estimate
    mean_linear_kappa: Estimate
    mean_quadratic_kappa: Estimate
    mean_total_variation: Estimate
    span_f1_exact: Estimate
    span_f1_overlap: Estimate


class Rarity(Part):
    """Nearly all answers to the shared items are the same one, so alpha rests on the few others."""

    name: str
    """Of the others, as in "the label 'spam'"."""
    count: int
    total: int


class Reading(Part):
    """The agreement in plain words."""

    band: Band
    text: str
    caution: str | None = None
    """Why a measure that readers expect is not given."""
    too_rare: Rarity | None = None
    """Set when that is why the band is unclear."""


@dataclass(slots=True)  # like `Item`, for the memory
class Pair:
    a: str
    b: str
    n_items: int
    raw_agreement: float
    cohen_kappa: float | None = None
    linear_kappa: float | None = None
    quadratic_kappa: float | None = None
    mean_distance: float | None = None
    """Absolute difference for numbers, MASI for sets, total variation for distributions."""
    span_f1_exact: float | None = None
    span_f1_overlap: float | None = None


class LabelSummary(Part):
    label: str
    share: float
    """Of answers; of points for a distribution; of the text for spans."""
    alpha: Estimate | None = None
    """Agreement on this label against all the others."""
    mean_cohen_kappa: Estimate | None = None
    """For a label of a set."""


class Confusion(Part):
    """Two labels that different annotators gave to the same item."""

    a: str
    b: str
    n_items: int
    share: float
    """Of all disagreement."""
    chance_share: float | None = None
    """The share that the pair would have from how common its labels are."""

    @property
    def stands_out(self) -> bool:
        return self.chance_share is not None and self.share - self.chance_share >= 0.1 and self.n_items >= 10


class MaceFit(Part):
    """One run of MACE: for a variable, or for one label of a set, whose classes are then "no" and "yes"."""

    key: str
    """The variable's name, or NAME::LABEL."""
    option: str | None = None
    reason: str | None = None
    """Why there is no fit. The fields below are then empty."""
    note: str | None = None
    classes: list[str] = []
    class_prior: Literal["uniform", "learned"] | None = None
    log_likelihood: float | None = None
    n_items: int = 0
    n_annotators: int = 0
    competence: dict[str, float] = {}
    labels: dict[str, str | None] = {}
    """By item; None for a tie."""
    entropies: dict[str, float] = {}


class Habit(Part):
    """How much someone uses a label, beside how much the others use it on the same items."""

    label: str
    share: float
    others_share: float

    @property
    def excess(self) -> float:
        return self.share - self.others_share


class Peer(Part):
    id: str
    n_items: int
    raw_agreement: float
    cohen_kappa: float | None = None


class Annotator(Part):
    id: str
    n_labels: int
    competence: float | None = None
    """MACE's; for a set, the mean over its labels."""
    class_prior: Prior | None = None
    """The one behind `competence`."""
    competence_uniform_prior: float | None = None
    competence_learned_prior: float | None = None
    """Both are given when one label holds over 75% of the answers."""
    group_competence: dict[str, float] = {}
    """By attribute: competence when each group has its own true labels."""
    camp: str | None = None
    camp_probability: float | None = None
    verdict: Literal["engaged", "review", "undecided"] = "undecided"
    kept: bool = False
    """The lead has reviewed them and kept them, so the diagnosis takes them as it does anyone, whatever the verdict."""
    only_as_codes: bool = False
    """Under review if the numbers are codes, but not if they are a scale, and nobody has said which they are."""
    explanation: str = ""
    n_shared: int = 0
    """Items that someone else also labelled."""
    crowd_z: float | None = None
    expected_z: float | None = None
    """What a typical annotator would score on as many items."""
    peer_p: float | None = None
    """Computed only when the crowd test leaves a doubt."""
    guessing: float | None = None
    """The natural logarithm of how much likelier the answers are from a guesser than from someone who reads."""
    signs: list[Literal["unrelated", "one_answer", "run", "fast", "unsteady"]] = []
    """What speaks against them. Someone who is not under `review` can have signs too."""
    habits: list[Habit] = []
    closest_peers: list[Peer] = []
    offset: Estimate | None = None
    """Own answer minus the others' on the same items: in steps of an ordered scale, in a number's units, in labels
    ticked, in the share of the text marked, or, with two labels, in the share of the second."""
    leaning: Literal["higher", "lower"] | None = None
    """Set when the offset is large enough to matter, and clear even among so many annotators."""
    favours: Habit | None = None
    """Where labels have no order, and so no offset: the one that they use clearly more than the others do."""

    @property
    def awaits_review(self) -> bool:
        return self.verdict == "review" and not self.kept


# There can be a million of these, and a model takes several times the memory.
@dataclass(slots=True)
class Item:
    id: str
    n_labels: int
    distribution: dict[str, float]
    """Shares of votes; of annotators who ticked (sets); of points; of the text (spans). Empty for numbers."""
    credible_intervals: dict[str, tuple[float, float]]
    majority: list[str]
    """Every top label; for a set, every label that more than half ticked."""
    contested: float | None
    """What to rank by: vote entropy for labels, `entropy_between` for distributions, the mean entropy of a set's
    labels, the standard deviation for numbers, and 1 - overlapping F1 for spans. None with a single answer."""
    estimated_distribution: dict[str, float] = field(default_factory=dict)
    """The shares that many annotators like these would give. Empty for numbers, spans and more than 50 labels."""
    estimated_intervals: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The 95% interval of each estimated share."""
    tied: list[str] = field(default_factory=list)
    """The top labels, if there are several; for a set, every label that exactly half ticked."""
    vote_entropy: float | None = None
    entropy_within: float | None = None
    """The part of a distribution's entropy that lies in each person's answer."""
    entropy_between: float | None = None
    """The rest: people differ."""
    mean: float | None = None
    mace_label: str | None = None
    mace_entropy: float | None = None
    best_label: str | None = None
    best_label_probability: float | None = None
    text: str | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    """What else a table says about the item."""


class Group(Part):
    name: str
    n_annotators: int
    n_labels: int
    distribution: dict[str, float]
    mean: float | None = None
    alpha: Estimate
    ordinal_alpha: Estimate | None = None
    """For numbers that may be codes or a scale, as in `Agreement`."""
    offset: Estimate | None = None
    """The mean of its members' offsets. The interval is over people."""
    favours: Habit | None = None
    """The label that it uses most beyond the other groups, on the items that they share."""


class GroupPair(Part):
    """Agreement over the pairs of answers that have one from each group. Alpha uses the variable's own distance."""

    a: str
    b: str
    raw_agreement: Estimate
    alpha: Estimate
    ordinal_alpha: Estimate | None = None


class DividedItem(Part):
    id: str
    gap: float
    """The widest distance between two groups' mean answers."""
    n_labels: dict[str, int]
    distributions: dict[str, dict[str, float]] = {}
    means: dict[str, float] = {}


class Attribute(Part):
    """How the groups of one annotator attribute differ."""

    groups: list[Group] = []
    between: list[GroupPair] = []
    divided_items: list[DividedItem] = []
    p_value: float | None = None
    """None when there is nothing to test; `reading` says why."""
    p_adjusted: float | None = None
    """Holm's correction for the number of attributes tested."""
    ordinal_p_value: float | None = None
    ordinal_p_adjusted: float | None = None
    """For numbers that may be codes or a scale: the test as a scale."""
    smallest_p: float | None = None
    """The least that groups of these sizes could give."""
    notes: list[str] = []
    """How the groups were formed, and who was left out."""
    reading: str

    @property
    def differs(self) -> bool:
        """Under every reading of the labels."""
        return self.p_adjusted is not None and max(self.p_adjusted, self.ordinal_p_adjusted or 0) <= SIGNIFICANT

    @property
    def highest_and_lowest(self) -> tuple[Group, Group] | None:
        """By offset, if the gap between them is wider than its own interval."""
        offsets = [(group.offset, group) for group in self.groups if group.offset]
        if len(offsets) < 2:
            return None
        (low, lowest), *_, (high, highest) = sorted(offsets, key=lambda entry: entry[0].value or 0)
        gap = (high.value or 0) - (low.value or 0)
        return (highest, lowest) if gap > math.hypot(high.margin, low.margin) else None


class SchemeReport(Part):
    """One variable. With `only`, the parts that were not asked for are None or empty."""

    scheme: str
    part: str | None = None
    level: Kind
    task: Task | None = None
    """Whether the question has a right answer, if the lead has said."""
    may_be_scale: bool = False
    """The labels are numbers that nobody has called codes or a scale. A verdict holds for both, or `only_as_codes`."""
    counts: Counts
    diagnosis: Diagnosis | None = None
    labels: list[LabelSummary] = []
    notes: list[str] = []
    agreement: Agreement | None = None
    agreement_counts: Counts | None = None
    """What the agreement rests on: items with enough answers, without those asked for because of a split."""
    reading: Reading | None = None
    pairs: list[Pair] = []
    n_unlisted_kappas: int = 0
    """Among very many annotators, the pairs that have a Cohen's kappa but are left out of `pairs`."""
    n_compared: int | None = None
    """Among very many annotators, `pairs` are those of only so many, who gave the most answers."""
    confusions: list[Confusion] = []
    mace: list[MaceFit] = []
    annotators: list[Annotator] = []
    items: list[Item] = []
    unlisted_contested: int = Field(0, exclude=True)
    """The contested items that a brief report leaves out of `items`."""
    perspectives: Perspectives | None = None
    groups: dict[str, Attribute] = {}
    repeats: Repeats | None = None
    """None unless some items were asked twice."""

    @property
    def behaviour(self) -> kinds.Behaviour:
        return kinds.of(self.level)

    @property
    def class_prior(self) -> Prior | None:
        """None where MACE has no fit."""
        return joint_prior(fit.class_prior for fit in self.mace if not fit.reason)

    @property
    def prior_in_words(self) -> str:
        """To follow "MACE with"."""
        if self.class_prior != "mixed":
            return PRIOR_IN_WORDS[self.class_prior] if self.class_prior else ""
        learned = ", ".join(repr(fit.option) for fit in self.mace if fit.class_prior == "learned")
        return f"a learned class prior for {learned} and the uniform one for the other labels"


class Report(Part):
    schemes: dict[str, SchemeReport] = {}
    """By `Variable.name`."""
    simulated: bool = False
    """Whether a program wrote some of the answers in place of people."""
    read_as: ReadAs | None = None
    """How a table was read."""
