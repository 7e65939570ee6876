"""The measures of agreement that fit a variable, and their reading in words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..schemes.variables import Kind
from ..stats import alpha, distances, estimates, kappas, pairs, spans
from ..stats.estimates import proportion
from ..stats.labels import Floats, Ints, divide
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
    unfit = Estimate(reason=f"does not fit {kind} answers")
    found: dict[str, Any] = dict.fromkeys(Agreement.model_fields, unfit)
    found["raw_agreement"] = kappas.share_of_equal_pairs(design, answers.code)
    found["krippendorff_alpha"], *label_alphas = _alphas(answers, answers.classes)
    table = pairs.Pairs.of(design)
    columns: dict[str, Any] = {
        "raw_agreement": table.sums(lambda a, b: answers.code[a] == answers.code[b]) / table.n_items
    }
    if kind in LABELLED:
        labels = answers.labels
        found["fleiss_kappa"], found["gwet_ac1"] = kappas.fleiss_kappa(labels), kappas.gwet_ac1(labels)
        weightings: tuple[pairs.Weights, ...] = (None, "linear", "quadratic") if kind is Kind.ORDINAL else (None,)
        for weights in weightings:
            cohen, name = pairs.cohen_kappa(labels, weights), f"{weights or 'cohen'}_kappa"
            found[f"mean_{name}"], columns[name] = cohen.mean, cohen.kappa
        report.confusions = _confusions(answers)
    elif kind is Kind.SPANS:
        for name, count in (("span_f1_exact", spans.exact_matches), ("span_f1_overlap", spans.overlapping_matches)):
            matches = partial(answers.span_matches, count)
            marked = distances.sum_within(design, answers.span_count)
            found[name] = proportion(distances.sum_within(design, matches), marked)
            if design.shared.any() and not marked.any():
                found[name] = Estimate(reason="nobody marked anything")
            columns[name] = divide(table.sums(matches), table.sums(answers.span_count), np.nan)
    else:
        distance = partial(_distance, answers)
        columns["mean_distance"] = table.sums(distance) / table.n_items
        if kind is Kind.DISTRIBUTION:
            by_item = divide(distances.sum_within(design, distance), design.per_item * (design.per_item - 1))
            found["mean_total_variation"] = proportion(by_item, (design.per_item >= 2).astype(float))
    for summary, estimate in zip(report.labels, label_alphas, strict=True):
        summary.alpha = Estimate.model_validate(estimate)
    if kind is Kind.SET:
        for summary, ticks in zip(report.labels, answers.choices().values(), strict=True):
            summary.mean_cohen_kappa = Estimate.model_validate(pairs.cohen_kappa(ticks).mean)
    report.agreement = Agreement(**found)
    report.reading = _reading(report.agreement)
    for index, (a, b, n_items) in enumerate(zip(table.a, table.b, table.n_items.tolist(), strict=True)):
        figures: Any = {name: float(column[index]) for name, column in columns.items() if not np.isnan(column[index])}
        report.pairs.append(Pair(a=design.annotators[a], b=design.annotators[b], n_items=n_items, **figures))


def alpha_of(answers: Answers) -> estimates.Estimate:
    return _alphas(answers, [])[0]


def _alphas(answers: Answers, labels: Sequence[str]) -> list[estimates.Estimate]:
    """Alpha, and then that of each of `labels`, which are all the classes or none."""
    design = answers.design
    if answers.kind is Kind.SPANS:
        if design.shared.any() and answers.lacks_texts:
            return [estimates.Estimate(reason="it needs the items' texts, which a table lacks")] * (1 + len(labels))
        return spans.token_alphas(design, answers.marks, labels)
    found = [alpha.alpha_of(answers)]
    if answers.kind is Kind.DISTRIBUTION:
        columns = (answers.vectors[:, [column]] for column in range(len(labels)))
        return found + [alpha.alpha_of(replace(answers, vectors=shares)) for shares in columns]
    sums = design.item_sums(answers.vectors)
    return found + [alpha.alpha_of_one_label(design.per_item, sums[:, column]) for column in range(len(labels))]


def _distance(answers: Answers, first: Ints, second: Ints) -> Floats:
    a, b = answers.vectors[first], answers.vectors[second]
    if answers.kind in NUMERIC:
        return np.asarray(np.abs(a - b)[:, 0])
    return distances.masi_distance(a, b) if answers.kind is Kind.SET else distances.total_variation(a, b)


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
