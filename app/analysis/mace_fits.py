"""The MACE fits of a variable: one, or one for each label of a set."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from .. import kinds
from ..schemes.variables import Variable
from ..stats.competence import SKEWED, ClassPrior, Mace, is_skewed, mace_each
from ..stats.labels import Design, Labels, Mask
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
    return _fit_choices(observations, choices, options)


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
        others = {fit.option: choices[fit.option] for fit in fits if fit.class_prior != prior}
        refits = _fit_choices(observations, others, replace(options, class_prior=prior, detail="brief"))
        return competences([*(fit for fit in fits if fit.class_prior == prior), *refits], names)

    for annotator, uniform, learned in zip(report.annotators, under("uniform"), under("learned"), strict=True):
        annotator.competence_uniform_prior, annotator.competence_learned_prior = uniform, learned
    if options.class_prior == "uniform":
        skew = "A label is ticked, or left, in" if answers.behaviour.has_independent_labels else "One label holds"
        report.notes.append(f"{skew} over {SKEWED:.0%} of the answers, so a learned prior would be the fairer.")


def competences(fits: list[MaceFit], annotators: Any) -> list[float | None]:
    """For a set, the mean over its labels."""
    scores = ([fit.competence[name] for fit in fits if name in fit.competence] for name in annotators)
    return [sum(own) / len(own) if own else None for own in scores]


def _fit_choices(observations: Observations, choices: Mapping[str | None, Labels], options: Options) -> list[MaceFit]:
    """The choices all have one design."""
    if not choices:
        return []
    variable, whole = observations.variable, next(iter(choices.values())).design
    gold = np.fromiter(map(observations.known.__contains__, whole.items), bool)
    regular = (whole.per_item >= max(options.min_annotations_per_item, 1)) & ~gold
    kept = (regular | gold)[whole.item]
    design, rows = (whole, slice(None)) if kept.all() else (whole.select(kept), kept)
    obstacle = _why_no_fit(design, regular, options, has_gold=bool(observations.known))
    fits = []
    for option, labels in choices.items():
        key = variable.name if option is None else f"{variable.name}::{option}"
        reason = obstacle or ("every answer is the same" if np.ptp(labels.label[rows]) == 0 else None)
        fits.append(MaceFit(key=key, option=option, note=kinds.of(variable.kind).terms.mace_note, reason=reason))

    def question(option: str | None) -> tuple[Labels, dict[str, str]]:
        known = {item: _right_choice(variable, answer, option) for item, answer in observations.known.items()}
        anchors = {item: label for item, label in known.items() if label is not None}
        return replace(choices[option], design=design, label=choices[option].label[rows]), anchors

    possible = [fit for fit in fits if not fit.reason]
    results = mace_each((question(fit.option) for fit in possible), class_prior=options.class_prior, **options.fitting)
    for fit, result in zip(possible, results, strict=True):
        _record(fit, result, regular, options)
    return fits


def _why_no_fit(design: Design, regular: Mask, options: Options, *, has_gold: bool) -> str | None:
    if not len(design) and options.min_annotations_per_item <= 1:
        return "there are no labels to fit"
    if regular.sum() < max(options.min_items, 1):
        return f"fewer than {options.min_items} items have {options.min_annotations_per_item} or more answers"
    if not has_gold and not design.shared.any():
        return "no shared items"
    return None


def _right_choice(variable: Variable, gold: Any, option: str | None) -> str | None:
    if option is not None:
        return "yes" if option in gold else "no"
    top: str | None = kinds.of(variable.kind).vote(variable, [gold])
    return top


def _record(fit: MaceFit, result: Mace, regular: Mask, options: Options) -> None:
    labels = result.data
    fit.classes, fit.class_prior, fit.log_likelihood = list(labels.classes), result.class_prior, result.log_likelihood
    if not options.is_brief:
        items, names = list(compress(labels.design.items, regular.tolist())), [*labels.classes, None]
        fit.labels = dict(zip(items, map(names.__getitem__, result.winner[regular].tolist()), strict=True))
        fit.entropies = dict(zip(items, result.entropy[regular].tolist(), strict=True))
    fit.competence = {annotator: score for annotator, score in result.competences().items() if score is not None}
    fit.n_items, fit.n_annotators = int(regular.sum()), len(fit.competence)
