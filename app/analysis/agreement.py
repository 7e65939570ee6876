"""The measures of agreement that fit a variable."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..estimate import Estimate
from ..schemes.variables import Kind
from ..stats import alpha, distances, kappas, pairs, spans
from ..stats.answers import LABELLED, NUMERIC
from ..stats.estimates import proportion
from ..stats.labels import Floats, Ints, divide
from .answers import Answers
from .evidence import Options
from .reading import reading_of
from .report import Agreement, Confusion, Pair, SchemeReport

LISTED_CONFUSIONS = 20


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
        summary.alpha = estimate
    if kind is Kind.SET:
        for summary, ticks in zip(report.labels, answers.choices().values(), strict=True):
            summary.mean_cohen_kappa = pairs.cohen_kappa(ticks).mean
    report.agreement = Agreement(**found)
    for index, (a, b, n_items) in enumerate(zip(table.a, table.b, table.n_items.tolist(), strict=True)):
        figures: Any = {name: float(column[index]) for name, column in columns.items() if not np.isnan(column[index])}
        report.pairs.append(Pair(a=design.annotators[a], b=design.annotators[b], n_items=n_items, **figures))
    report.reading = reading_of(kind, report.agreement, report.pairs)


def raw_and_alpha(answers: Answers, options: Options) -> tuple[Estimate, Estimate]:
    """The two figures that the report would lead with."""
    sample = answers.sample(options.min_overlap)
    return kappas.share_of_equal_pairs(sample.design, sample.code), alpha_of(sample)


def alpha_of(answers: Answers) -> Estimate:
    return _alphas(answers, [])[0]


def _alphas(answers: Answers, labels: Sequence[str]) -> list[Estimate]:
    """Alpha, and then that of each of `labels`, which are all the classes or none."""
    design = answers.design
    if answers.kind is Kind.SPANS:
        if design.shared.any() and answers.lacks_texts:
            return [Estimate(reason="it needs the items' texts, which a table lacks")] * (1 + len(labels))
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
    cells = sorted(zip(*np.nonzero(mixed), strict=True), key=lambda cell: -mixed[cell])[:LISTED_CONFUSIONS]
    totals = coincidences.sum(axis=0)
    by_chance = np.triu(np.outer(totals, totals), 1)
    shares, chance = divide(mixed, mixed.sum()), divide(by_chance, by_chance.sum())
    return [
        Confusion(a=names[a], b=names[b], n_items=items[a, b], share=shares[a, b], chance_share=chance[a, b])
        for a, b in cells
    ]
