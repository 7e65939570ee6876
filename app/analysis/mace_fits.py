"""The MACE fits of a variable: one, or one for each label of a set."""

from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from .. import kinds
from ..schemes.variables import Variable
from ..stats.competence import SKEWED, ClassPrior, is_skewed, mace
from ..stats.labels import Labels
from .answers import Answers
from .evidence import Observations, Options
from .report import MaceFit, SchemeReport


def fit_variable(observations: Observations, answers: Answers, options: Options) -> list[MaceFit]:
    """`answers` includes those to gold items."""
    name, choices = observations.variable.name, answers.choices()
    if not choices:
        is_ticked = answers.behaviour.has_independent_labels
        reason = "no label was ticked" if is_ticked else f"MACE needs labels, not {answers.kind} answers"
        return [MaceFit(key=name, reason=reason)]
    return [_fit_option(observations, option, labels, options) for option, labels in choices.items()]


def add_both_competences(report: SchemeReport, observations: Observations, answers: Answers, options: Options) -> None:
    """On skewed answers the priors give very different figures, and papers quote the published one."""
    choices = answers.choices()
    fits = [fit for fit in report.mace if not fit.reason]
    # A fit may leave out items, so its labels can be skewed where the whole is not.
    learned_unasked = options.class_prior == "auto" and any(fit.class_prior == "learned" for fit in fits)
    if not learned_unasked and not any(is_skewed(choices[fit.option]) for fit in fits):
        return
    names = [annotator.id for annotator in report.annotators]

    def under(prior: ClassPrior) -> list[float | None]:
        refit = partial(_fit_option, observations, options=replace(options, class_prior=prior, detail="brief"))
        same = [fit if fit.class_prior == prior else refit(fit.option, choices[fit.option]) for fit in fits]
        return competences(same, names)

    for annotator, uniform, learned in zip(report.annotators, under("uniform"), under("learned"), strict=True):
        annotator.competence_uniform_prior, annotator.competence_learned_prior = uniform, learned
    if options.class_prior == "uniform":
        skew = "A label is ticked, or left, in" if answers.behaviour.has_independent_labels else "One label holds"
        report.notes.append(f"{skew} over {SKEWED:.0%} of the answers, so a learned prior would be the fairer.")


def competences(fits: list[MaceFit], annotators: Any) -> list[float | None]:
    """For a set, the mean over its labels."""
    scores = ([fit.competence[name] for fit in fits if name in fit.competence] for name in annotators)
    return [sum(own) / len(own) if own else None for own in scores]


def _fit_option(observations: Observations, option: str | None, labels: Labels, options: Options) -> MaceFit:
    variable = observations.variable
    key = variable.name if option is None else f"{variable.name}::{option}"
    fit = MaceFit(key=key, option=option, note=kinds.of(variable.kind).terms.mace_note)
    known = {item: _right_choice(variable, gold, option) for item, gold in observations.known.items()}
    return _fit(fit, labels, known, options)


def _right_choice(variable: Variable, gold: Any, option: str | None) -> str | None:
    if option is not None:
        return "yes" if option in gold else "no"
    top: str | None = kinds.of(variable.kind).vote(variable, [gold])
    return top


def _fit(fit: MaceFit, labels: Labels, known: dict[str, str | None], options: Options) -> MaceFit:
    gold = np.fromiter(map(known.__contains__, labels.design.items), bool)
    regular = (labels.design.per_item >= max(options.min_annotations_per_item, 1)) & ~gold
    labels = labels.select((regular | gold)[labels.design.item])
    if not len(labels.design) and options.min_annotations_per_item <= 1:
        fit.reason = "there are no labels to fit"
    elif regular.sum() < max(options.min_items, 1):
        fit.reason = f"fewer than {options.min_items} items have {options.min_annotations_per_item} or more answers"
    elif not known and not labels.design.shared.any():
        fit.reason = "no shared items"
    elif np.ptp(labels.label) == 0:
        fit.reason = "every answer is the same"
    if fit.reason:
        return fit
    anchors = {item: label for item, label in known.items() if label is not None}
    result = mace(labels, known=anchors, class_prior=options.class_prior, **options.fitting)
    fit.classes, fit.class_prior, fit.log_likelihood = list(labels.classes), result.class_prior, result.log_likelihood
    if not options.is_brief:
        items, names = list(compress(labels.design.items, regular.tolist())), [*labels.classes, None]
        fit.labels = dict(zip(items, map(names.__getitem__, result.winner[regular].tolist()), strict=True))
        fit.entropies = dict(zip(items, result.entropy[regular].tolist(), strict=True))
    fit.competence = {annotator: score for annotator, score in result.competences().items() if score is not None}
    fit.n_items, fit.n_annotators = int(regular.sum()), len(fit.competence)
    return fit
