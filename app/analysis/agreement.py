"""The measures of agreement that fit a variable."""

import numpy as np

from ..estimate import Estimate
from ..stats import kappas, pairs
from ..stats.labels import Labels, divide
from .answers import Answers
from .evidence import Options
from .pairs import add_pairs
from .reading import reading_of
from .report import Agreement, Confusion, SchemeReport

LISTED_CONFUSIONS = 20
NO_NAMES = "vote counts do not say who gave each answer"


def add_agreement(report: SchemeReport, answers: Answers, *, anonymous: bool) -> None:
    behaviour = answers.behaviour
    unfit = Estimate(reason=f"does not fit {answers.kind} answers")
    found = {name: unfit for name, field in Agreement.model_fields.items() if field.is_required()}
    found["krippendorff_alpha"], *label_alphas = behaviour.alphas(answers, answers.classes)
    for summary, estimate in zip(report.labels, label_alphas, strict=True):
        summary.alpha = estimate
    if report.may_be_scale:
        found["ordinal_alpha"] = alpha_of(answers.as_scale())
    if behaviour.is_label or behaviour.is_soft:
        report.confusions = _confusions(answers.choices()[None])
    found["raw_agreement"] = kappas.share_of_equal_pairs(answers.design, answers.code)
    found |= behaviour.pooled_measures(answers)
    if anonymous:
        found |= {f"mean_{name}": Estimate(reason=NO_NAMES) for name in behaviour.kappas}
    else:
        found |= add_pairs(report, answers)
    report.agreement = Agreement(**found)
    report.reading = reading_of(answers, report.agreement)


def raw_and_alpha(answers: Answers, options: Options) -> tuple[Estimate, Estimate]:
    """The two figures that the report would lead with."""
    sample = answers.sample(options.min_overlap)
    return kappas.share_of_equal_pairs(sample.design, sample.code), alpha_of(sample)


def alpha_of(answers: Answers) -> Estimate:
    return answers.behaviour.alphas(answers, [])[0]


def _confusions(labels: Labels) -> list[Confusion]:
    coincidences, items = pairs.confusions(labels)
    mixed, names = np.triu(coincidences, 1), labels.classes
    cells = sorted(zip(*np.nonzero(mixed), strict=True), key=lambda cell: -mixed[cell])[:LISTED_CONFUSIONS]
    totals = coincidences.sum(axis=0)
    by_chance = np.triu(np.outer(totals, totals), 1)
    shares, chance = divide(mixed, mixed.sum()), divide(by_chance, by_chance.sum())
    return [
        Confusion(a=names[a], b=names[b], n_items=items[a, b], share=shares[a, b], chance_share=chance[a, b])
        for a, b in cells
    ]
