"""The measures of agreement that fit a variable, and their reading in words."""

from typing import Any

import numpy as np

from ..schemes.variables import Kind
from ..stats import alpha, kappas, pairs
from .answers import LABELLED, NUMERIC, Answers
from .report import Agreement, Confusion, Estimate, Pair, Reading, SchemeReport

BANDS: tuple[tuple[float, Any, str], ...] = (
    (0.8, "high", "The scheme behaves as an objective task and can be aggregated."),
    (0.67, "tentative", "The scheme is close to an objective task; aggregate with care."),
    (0.33, "middling", "The scheme does not behave as an objective task: keep the distribution."),
    (-np.inf, "low", "The scheme does not behave as an objective task: check the guidelines and the annotators."),
)


def add_agreement(report: SchemeReport, answers: Answers) -> None:
    design, kind = answers.design, answers.kind
    unfit = Estimate(reason=f"not computed for {kind} answers")
    found: dict[str, Any] = dict.fromkeys(Agreement.model_fields, unfit)
    found["raw_agreement"] = kappas.share_of_equal_pairs(design, answers.code)
    table = pairs.Pairs.of(design)
    columns: dict[str, Any] = {
        "raw_agreement": table.sums(lambda a, b: answers.code[a] == answers.code[b]) / table.n_items
    }
    if kind in LABELLED:
        labels = answers.labels
        found["krippendorff_alpha"] = alpha.label_alpha(labels, ordered=kind is Kind.ORDINAL)
        found["fleiss_kappa"], found["gwet_ac1"] = kappas.fleiss_kappa(labels), kappas.gwet_ac1(labels)
        weightings: tuple[pairs.Weights, ...] = (None, "linear", "quadratic") if kind is Kind.ORDINAL else (None,)
        for weights in weightings:
            cohen, name = pairs.cohen_kappa(labels, weights), f"{weights or 'cohen'}_kappa"
            found[f"mean_{name}"], columns[name] = cohen.mean, cohen.kappa
        report.confusions = _confusions(answers)
    elif kind is not Kind.SPANS:
        values = answers.vectors[:, 0] if kind in NUMERIC else answers.vectors
        found["krippendorff_alpha"] = alpha.vector_alpha(design, values, kind)
    if kind is not Kind.SPANS:
        sums = design.item_sums(answers.vectors)
        for column, summary in enumerate(report.labels):
            if kind is Kind.DISTRIBUTION:
                estimate = alpha.vector_alpha(design, answers.vectors[:, column], "interval")
            else:
                estimate = alpha.alpha_of_one_label(design.per_item, sums[:, column])
            summary.alpha = Estimate.model_validate(estimate)
    report.agreement = Agreement(**found)
    report.reading = _reading(report.agreement)
    for index, (a, b, n_items) in enumerate(zip(table.a, table.b, table.n_items.tolist(), strict=True)):
        figures: Any = {name: float(column[index]) for name, column in columns.items() if not np.isnan(column[index])}
        report.pairs.append(Pair(a=design.annotators[a], b=design.annotators[b], n_items=n_items, **figures))


def _confusions(answers: Answers) -> list[Confusion]:
    coincidences, items = pairs.confusions(answers.labels)
    mixed, names = np.triu(coincidences, 1), answers.classes
    cells = sorted(zip(*np.nonzero(mixed), strict=True), key=lambda cell: -mixed[cell])[:20]
    return [Confusion(a=names[a], b=names[b], n_items=items[a, b], share=mixed[a, b] / mixed.sum()) for a, b in cells]


def _reading(agreement: Agreement) -> Reading:
    estimate = agreement.krippendorff_alpha
    if estimate.value is None:
        return Reading(band="undefined", objective=None, text=f"Alpha is undefined: {estimate.reason}.")
    band, advice = next((band, advice) for floor, band, advice in BANDS if estimate.value >= floor)
    text = f"Annotators agree on {agreement.raw_agreement.value:.0%} of pairs. Alpha is {estimate.value:.2f}"
    if estimate.low is None or estimate.high is None or (estimate.low < 0.67 and estimate.high >= 0.8):
        return Reading(band=band, objective=None, text=f"{text}, on too few items to tell if the task is objective.")
    text += f" ({estimate.low:.2f} to {estimate.high:.2f}), where 0 is chance. {advice}"
    return Reading(band=band, objective=estimate.value >= 0.8, text=text)
