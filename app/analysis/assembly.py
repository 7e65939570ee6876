"""Puts each variable's report together."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace

import numpy as np

from ..schemes.variables import Kind
from ..stats.labels import Design
from ..stats.verdicts import CLEAR_Z, EXPECTED_Z, Verdict, verdicts
from .agreement import add_agreement
from .answers import Answers, read_answers
from .evidence import Evidence, Observations, Options
from .groups import add_groups
from .habits import add_habits
from .items import add_items
from .mace_fits import competences, fit_variable
from .report import Annotator, Counts, LabelSummary, Report, SchemeReport

SKEWED = 0.75
ENOUGH_FOR_A_VERDICT = 100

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
    options, answers = evidence.options, read_answers(observations)
    report.counts = _count(answers.design)
    report.labels = [LabelSummary(label=label, share=share) for label, share in answers.shares().items()]
    if len(answers.design) and answers.lacks_texts:
        report.notes.append("With no texts at hand, a label's share is that of the answers that use it.")
    if only != "mace":
        yield "agreement", 0.1
        sample = answers.sample(options.min_overlap)
        report.agreement_counts = _count(sample.design.select(sample.design.shared))
        add_agreement(report, sample)
    if only == "agreement":
        return
    yield "MACE", 0.3
    with_gold = read_answers(observations, with_gold=True) if observations.known else answers
    report.mace = fit_variable(observations, with_gold, options)
    report.notes += [fit.note for fit in report.mace if fit.note]
    if not len(answers.design):
        return
    yield "annotators", 0.5
    _add_annotators(report, answers)
    add_habits(report, answers.sample())
    if _is_skewed(answers, report):
        yield "MACE with the other prior", 0.6
        _add_both_competences(report, observations, with_gold, options)
    yield "items", 0.7
    add_items(report, answers)
    if only is None:
        for attribute, share in add_groups(report, answers, evidence.attributes, options):
            yield f"groups by {attribute}", 0.8 + 0.2 * share


def _count(design: Design) -> Counts:
    items, annotators = np.count_nonzero(design.per_item), np.count_nonzero(design.per_annotator)
    return Counts(items=int(items), annotators=int(annotators), labels=len(design))


def _add_annotators(report: SchemeReport, answers: Answers) -> None:
    design = answers.design
    scores = np.array(competences(report.mace, design.annotators), dtype=float)
    # On a split item the others' votes cancel out, so whoever is asked to settle splits would seem unrelated to all.
    results = verdicts(answers.sample(), scores)
    for name, count, result in zip(design.annotators, design.per_annotator.tolist(), results, strict=True):
        report.annotators.append(Annotator(id=name, n_labels=count, explanation=_explain(result), **asdict(result)))


def _explain(result: Verdict) -> str:
    if result.verdict == "review":
        text = "Their answers show no relation to anyone's. Labels alone cannot tell carelessness from lone dissent."
        if result.n_shared < ENOUGH_FOR_A_VERDICT:
            text += f" With fewer than {ENOUGH_FOR_A_VERDICT} answers, a careful minority gets this verdict at times."
        return text
    if result.verdict == "undecided":
        if (result.expected_z or 0) >= EXPECTED_Z:
            return "Their answers are not clearly related to anyone's, but their competence is not low."
        if result.n_shared >= ENOUGH_FOR_A_VERDICT:
            return "Annotators have too little in common here to tell who is attentive."
        return f"Their answers are too few to tell either way. It takes about {ENOUGH_FOR_A_VERDICT}."
    if result.crowd_z <= -CLEAR_Z:
        return "Their answers run against the others' more than chance would. They may read the labels the other way."
    if result.peer_p is not None:
        return "Their answers are related to those of some annotators, though not to the crowd's."
    return "Their answers are related to other annotators'."


def _is_skewed(answers: Answers, report: SchemeReport) -> bool:
    fitted = {fit.option for fit in report.mace if not fit.reason}
    tallies = (np.bincount(labels.label) for option, labels in answers.choices().items() if option in fitted)
    return any(tally.max(initial=0) > SKEWED * tally.sum() for tally in tallies)


def _add_both_competences(report: SchemeReport, observations: Observations, answers: Answers, options: Options) -> None:
    other = replace(options, class_prior="learned" if options.class_prior == "uniform" else "uniform")
    fits = {options.class_prior: report.mace, other.class_prior: fit_variable(observations, answers, other)}
    names = [annotator.id for annotator in report.annotators]
    scores = zip(competences(fits["uniform"], names), competences(fits["learned"], names), strict=True)
    for annotator, both in zip(report.annotators, scores, strict=True):
        annotator.competence_uniform_prior, annotator.competence_learned_prior = both
    skew = "A label is ticked, or left, in" if answers.kind is Kind.SET else "One label holds"
    report.notes.append(f"{skew} over {SKEWED:.0%} of the answers, so competence with a learned prior is the fairer.")
