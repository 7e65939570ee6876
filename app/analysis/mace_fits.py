"""The MACE fits of a variable: one, or one for each label of a set."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..schemes.variables import Kind
from ..stats.competence import mace
from ..stats.labels import Labels
from .answers import Answers
from .evidence import Observations, Options
from .report import MaceFit


def fit_variable(observations: Observations, answers: Answers, options: Options) -> list[MaceFit]:
    """`answers` includes those to gold items."""
    name, choices = observations.variable.name, answers.choices()
    if not choices:
        reason = "no label was ticked" if answers.kind is Kind.SET else f"MACE needs labels, not {answers.kind} answers"
        return [MaceFit(key=name, reason=reason)]
    note = "MACE is fitted on each answer's top label, leaving out tied answers."
    fits = []
    for option, labels in choices.items():
        key = name if option is None else f"{name}::{option}"
        fit = MaceFit(key=key, option=option, note=note if answers.kind is Kind.DISTRIBUTION else None)
        known = {item: _right_choice(gold, option) for item, gold in observations.known.items()}
        fits.append(_fit(fit, labels, known, options))
    return fits


def competences(fits: list[MaceFit], annotators: Any) -> list[float | None]:
    """For a set, the mean over its labels."""
    scores = ([fit.competence[name] for fit in fits if name in fit.competence] for name in annotators)
    return [sum(own) / len(own) if own else None for own in scores]


def _right_choice(gold: Any, option: str | None) -> str | None:
    if option is not None:
        return "yes" if option in gold else "no"
    if not isinstance(gold, Mapping):
        return str(gold)
    tops = [label for label in gold if gold[label] == max(gold.values())]
    return tops[0] if len(tops) == 1 else None


def _fit(fit: MaceFit, labels: Labels, known: dict[str, str | None], options: Options) -> MaceFit:
    gold = np.array([item in known for item in labels.design.items], dtype=bool)
    regular = (labels.design.per_item >= max(options.min_annotations_per_item, 1)) & ~gold
    labels = labels.select((regular | gold)[labels.design.item])
    if not len(labels.design) and options.min_annotations_per_item <= 1:
        fit.reason = "there are no labels to fit"
    elif regular.sum() < max(options.min_items, 1):
        fit.reason = f"fewer than {options.min_items} items have {options.min_annotations_per_item} or more answers"
    elif not known and not labels.design.shared.any():
        fit.reason = "no shared items"
    elif len(np.unique(labels.label)) < 2:
        fit.reason = "every answer is the same"
    if fit.reason:
        return fit
    anchors = {item: label for item, label in known.items() if label is not None}
    result = mace(labels, known=anchors, class_prior=options.class_prior, **options.fitting)
    fit.classes, fit.class_prior, fit.log_likelihood = list(labels.classes), options.class_prior, result.log_likelihood
    for (item, label), entropy, wanted in zip(result.labels().items(), result.entropy.tolist(), regular, strict=True):
        if wanted:
            fit.labels[item], fit.entropies[item] = label, entropy
    fit.competence = {annotator: score for annotator, score in result.competences().items() if score is not None}
    fit.n_items, fit.n_annotators = len(fit.labels), len(fit.competence)
    return fit
