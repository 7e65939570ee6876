"""The MACE fits of a variable: one, or one for each label of a set."""

from typing import Any

import numpy as np

from ..schemes.variables import Kind
from ..stats.competence import mace
from ..stats.consensus import sole_top
from ..stats.labels import Labels
from .answers import LABELLED, read_answers
from .evidence import Observations, Options
from .report import MaceFit


def fit_variable(observations: Observations, options: Options) -> list[MaceFit]:
    answers, name = read_answers(observations, with_gold=True), observations.variable.name
    known: dict[str, Any] = observations.known
    if answers.kind in LABELLED:
        return [_fit(MaceFit(key=name), answers.labels, known, options)]
    if answers.kind is Kind.DISTRIBUTION:
        top = sole_top(answers.vectors)
        fit = MaceFit(key=name, note="Fitted on each answer's top label, leaving out tied answers.")
        tops = {item: [k for k in gold if gold[k] == max(gold.values())] for item, gold in known.items()}
        sole = {item: labels[0] if len(labels) == 1 else None for item, labels in tops.items()}
        return [_fit(fit, Labels(answers.design, answers.classes, top).select(top >= 0), sole, options)]
    if answers.kind is not Kind.SET:
        return [MaceFit(key=name, reason=f"MACE needs labels, not {answers.kind} answers")]
    fits = []
    for column, label in enumerate(answers.classes):
        ticks = Labels(answers.design, ["no", "yes"], answers.vectors[:, column].astype(int))
        truth = {item: "yes" if label in gold else "no" for item, gold in known.items()}
        fits.append(_fit(MaceFit(key=f"{name}::{label}", option=label), ticks, truth, options))
    return fits


def _fit(fit: MaceFit, labels: Labels, known: dict[str, Any], options: Options) -> MaceFit:
    gold = np.array([item in known for item in labels.design.items], dtype=bool)
    regular = (labels.design.per_item >= max(options.min_annotations_per_item, 1)) & ~gold
    labels = labels.select((regular | gold)[labels.design.item])
    design, needed = labels.design, max(options.min_items, 1)
    if regular.sum() < needed:
        fit.reason = f"fewer than {needed} items have {options.min_annotations_per_item} or more answers"
    elif not known and not design.shared.any():
        fit.reason = "no shared items"
    elif len(np.unique(labels.label)) < 2:
        fit.reason = "every answer is the same"
    if fit.reason:
        return fit
    result = mace(
        labels,
        known={item: label for item, label in known.items() if label is not None},
        class_prior=options.class_prior,
        num_restarts=options.num_restarts,
        num_iters=options.num_iters,
        alpha=options.alpha,
        beta=options.beta,
    )
    fit.classes, fit.class_prior, fit.log_likelihood = list(labels.classes), options.class_prior, result.log_likelihood
    for (item, label), entropy, wanted in zip(result.labels().items(), result.entropy.tolist(), regular, strict=True):
        if wanted:
            fit.labels[item], fit.entropies[item] = label, entropy
    scores = zip(result.competences().items(), design.per_annotator, strict=True)
    fit.competence = {annotator: score for (annotator, score), count in scores if count}
    fit.n_items, fit.n_annotators = len(fit.labels), len(fit.competence)
    return fit
