"""Puts each variable's report together."""

from collections.abc import Callable, Iterator

import numpy as np

from ..stats.dawid_skene import why_plain_vote
from ..stats.labels import Design
from .agreement import NO_NAMES, add_agreement
from .annotators import add_annotators
from .answers import Answers, read_answers
from .diagnosis import add_diagnosis
from .evidence import Evidence, Observations
from .groups import add_groups
from .habits import add_habits
from .items import add_best_labels, add_estimates, add_items
from .mace_fits import add_both_competences, fit_variable
from .perspectives import add_perspectives
from .repeats import add_repeats
from .report import Counts, LabelSummary, MaceFit, Report, SchemeReport
from .splits import find_splits

Step = tuple[str, float]
"""What comes next, and roughly the share of a variable's work that is done."""


def assemble(evidence: Evidence, only: str | None, progress: Callable[[str, float | None], None]) -> Report:
    report = Report(simulated=evidence.simulated)
    for done, observations in enumerate(evidence.observations):
        variable = observations.variable
        nothing = Counts(items=0, annotators=0, labels=0)
        part = SchemeReport(scheme=variable.scheme, part=variable.part, level=variable.kind, counts=nothing)
        for step, share in _fill(part, observations, evidence, only):
            progress(f"{variable.name}: {step}", (done + share) / len(evidence.observations))
        report.schemes[variable.name] = part
    return report


def _fill(report: SchemeReport, observations: Observations, evidence: Evidence, only: str | None) -> Iterator[Step]:
    yield "counting", 0.0
    answers = read_answers(observations)
    yield from _measure(report, observations, answers, evidence, only)
    if only is None:
        yield "splits and diagnosis", 0.95
        flagged = {person.id for person in report.annotators if person.awaits_review}
        add_diagnosis(report, answers, find_splits(answers, observations, evidence.texts, flagged), evidence.options)


def _measure(
    report: SchemeReport, observations: Observations, answers: Answers, evidence: Evidence, only: str | None
) -> Iterator[Step]:
    options, anonymous = evidence.options, observations.anonymous
    report.may_be_scale, report.counts = observations.may_be_scale, _count(answers.design, anonymous)
    report.task = observations.task
    report.labels = [LabelSummary(label=label, share=share) for label, share in answers.shares().items()]
    report.notes += answers.behaviour.notes(answers)
    if anonymous:
        report.notes.append(f"As {NO_NAMES}, there are no pairs, Cohen's kappa, MACE, best labels, verdicts or groups.")
    if only != "mace":
        yield "agreement", 0.1
        sample = answers.sample(options.min_overlap)
        report.agreement_counts = _count(sample.design.select(sample.design.shared), anonymous)
        add_agreement(report, sample, anonymous=anonymous)
    if only == "agreement":
        return
    if anonymous:
        report.mace = [MaceFit(key=observations.variable.name, reason=NO_NAMES)]
    else:
        yield from _fit_people(report, observations, answers, evidence)
        for person in report.annotators:
            person.kept = person.id in evidence.kept
    if not len(answers.design):
        return
    yield "items", 0.7
    add_items(report, answers, evidence)
    is_estimated = options.detail == "full"
    if is_estimated:
        add_estimates(report, answers, anonymous=anonymous)
    if anonymous:
        return
    if answers.behaviour.is_label and (note := why_plain_vote(answers.labels)):
        report.notes.append(note)
    if is_estimated:
        add_best_labels(report, answers)
    if only is None:
        yield "camps", 0.75
        add_perspectives(report, answers, evidence)
        add_repeats(report, observations)
        for attribute, share in add_groups(report, answers, evidence.attributes, options):
            yield f"groups by {attribute}", 0.8 + 0.15 * share


def _fit_people(
    report: SchemeReport, observations: Observations, answers: Answers, evidence: Evidence
) -> Iterator[Step]:
    yield "MACE", 0.3
    options = evidence.options
    with_gold = read_answers(observations, with_gold=True) if observations.known else answers
    report.mace = fit_variable(observations, with_gold, options)
    report.notes += [fit.note for fit in report.mace if fit.note]
    if len(answers.design):
        yield "annotators", 0.5
        add_annotators(report, answers, observations, evidence.conduct, brief=options.is_brief)
        if not options.is_brief:
            add_habits(report, answers.sample())
        add_both_competences(report, observations, with_gold, options)


def _count(design: Design, anonymous: bool) -> Counts:
    items, annotators = np.count_nonzero(design.per_item), np.count_nonzero(design.per_annotator)
    counts = Counts(items=int(items), annotators=None if anonymous else int(annotators), labels=len(design))
    if (whole := design.conversations(design.per_item > 0)) is not None:
        counts.conversations = len(np.unique(whole))
    return counts
