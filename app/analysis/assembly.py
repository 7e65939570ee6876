"""Puts each variable's report together."""

from collections.abc import Callable
from dataclasses import asdict, replace

import numpy as np

from ..schemes.variables import Kind
from ..stats.labels import Design
from ..stats.verdicts import verdicts
from .agreement import add_agreement
from .answers import LABELLED, Answers, read_answers
from .evidence import Evidence, Observations, Options
from .groups import add_groups
from .habits import add_habits
from .items import describe_items
from .mace_fits import fit_variable
from .report import Annotator, Counts, LabelSummary, MaceFit, Report, SchemeReport

EXPLANATIONS = {
    "engaged": "Their answers are related to other annotators'.",
    "review": "Their answers are unrelated to anyone's. Labels alone cannot tell carelessness from lone dissent.",
    "undecided": "There is too little evidence either way. It takes about 100 shared items.",
}


def assemble(evidence: Evidence, only: str | None, progress: Callable[[str, float | None], None]) -> Report:
    report = Report()
    for done, observations in enumerate(evidence.observations):
        progress(f"Analysing {observations.variable.name}", done / len(evidence.observations))
        report.schemes[observations.variable.name] = _variable(observations, evidence, only)
    return report


def _variable(observations: Observations, evidence: Evidence, only: str | None) -> SchemeReport:
    options = evidence.options
    variable, answers = observations.variable, read_answers(observations)
    report = SchemeReport(
        scheme=variable.scheme, part=variable.part, level=variable.kind, counts=_count(answers.design)
    )
    shares = answers.vectors.sum(axis=0) / max(len(answers.design), 1)
    report.labels = [LabelSummary(label=label, share=shares[index]) for index, label in enumerate(answers.classes)]
    if only != "mace":
        sample = answers.select(~answers.extra)
        if options.min_overlap > 2:
            sample = sample.select(sample.design.per_item[sample.design.item] >= options.min_overlap)
        report.agreement_counts = _count(sample.design.select(sample.design.shared))
        add_agreement(report, sample)
    if only != "agreement":
        report.mace = fit_variable(observations, options)
        report.notes += [fit.note for fit in report.mace if fit.note]
    if only != "agreement" and len(answers.design):
        report.annotators, report.items = _annotators(answers, report.mace), describe_items(answers)
        if variable.kind is not Kind.SET:
            for item in report.items:
                item.mace_label = report.mace[0].labels.get(item.id)
                item.mace_entropy = report.mace[0].entropies.get(item.id)
        if variable.kind in LABELLED and shares.max() > 0.75:
            _add_both_competences(report, observations, options)
        add_habits(report, answers)
        if only is None:
            add_groups(report, answers, evidence.attributes, options)
    return report


def _count(design: Design) -> Counts:
    items, annotators = np.count_nonzero(design.per_item), np.count_nonzero(design.per_annotator)
    return Counts(items=int(items), annotators=int(annotators), labels=len(design))


def _annotators(answers: Answers, fits: list[MaceFit]) -> list[Annotator]:
    design = answers.design
    scores = [[fit.competence[name] for fit in fits if name in fit.competence] for name in design.annotators]
    competences = [sum(own) / len(own) if own else None for own in scores]
    results = verdicts(design, answers.vectors, np.array(competences, dtype=float))
    rows = zip(design.annotators, design.per_annotator.tolist(), competences, results, strict=True)
    return [
        Annotator(id=name, n_labels=count, competence=score, explanation=EXPLANATIONS[result.verdict], **asdict(result))
        for name, count, score, result in rows
    ]


def _add_both_competences(report: SchemeReport, observations: Observations, options: Options) -> None:
    other = replace(options, class_prior="learned" if options.class_prior == "uniform" else "uniform")
    by_prior = {options.class_prior: report.mace[0], other.class_prior: fit_variable(observations, other)[0]}
    report.notes.append("One label holds over 75% of the answers, so competence with a learned prior is the fairer.")
    for annotator in report.annotators:
        annotator.competence_uniform_prior = by_prior["uniform"].competence.get(annotator.id)
        annotator.competence_learned_prior = by_prior["learned"].competence.get(annotator.id)
