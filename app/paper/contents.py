"""What a paper shows of a report, so that its figures, tables and paragraph agree."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..analysis.evaluation_report import BASELINES, TITLES, Evaluation
from ..analysis.report import Group, Report, SchemeReport
from ..estimate import Estimate
from ..problems import UserError
from . import references
from .references import Reference

SMALLEST_GROUP = 5
"""The figures of a smaller group could give its members away."""
SIMULATED = "Includes simulated annotators."

_MEASURES = {
    "fleiss_kappa": ("Fleiss' kappa", references.FLEISS),
    "gwet_ac1": ("Gwet's AC1", references.GWET),
    "mean_cohen_kappa": ("mean pairwise Cohen's kappa", references.COHEN),
    "mean_linear_kappa": ("mean pairwise linear weighted kappa", references.WEIGHTED_KAPPA),
    "mean_quadratic_kappa": ("mean pairwise quadratic weighted kappa", references.WEIGHTED_KAPPA),
    "mean_total_variation": ("mean total variation distance", None),
    "span_f1_exact": ("exact span F1", None),
    "span_f1_overlap": ("overlapping span F1", None),
}

Evaluations = Evaluation | Mapping[str, Evaluation]
"""One, which may compare two models, or several under their models' names."""


class Measure(NamedTuple):
    name: str
    estimate: Estimate
    sources: tuple[Reference, ...] = ()

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]


def answered(report: Report) -> Iterator[tuple[str, str, SchemeReport]]:
    """Each variable with answers, after its name and an ending for file names that is its own on any disk."""
    taken: set[str] = set()
    for name, variable in report.schemes.items():
        ending = stem = "-" + ("-".join(re.findall("[a-z0-9]+", name.lower()))[:40] or "scheme")
        number = 1
        while ending in taken:
            number += 1
            ending = f"{stem}-{number}"
        taken.add(ending)
        if variable.counts.labels:
            yield name, ending if len(report.schemes) > 1 else "", variable


def measures(variable: SchemeReport) -> list[Measure]:
    """Raw agreement, if it fits, and alpha even where they are undefined, and then the others that have a value."""
    if (agreement := variable.agreement) is None:
        return []
    is_set = variable.behaviour.has_independent_labels
    alpha = "Krippendorff's alpha " + ("with MASI distance" if is_set else f"for {variable.level} data")
    if variable.behaviour.is_soft:
        alpha = "Krippendorff's alpha with squared Euclidean distance"
    sources = (references.ALPHA, references.MASI) if is_set else (references.ALPHA,)
    others = [Measure("Krippendorff's alpha for ordinal data", agreement.ordinal_alpha, sources)]
    for field, (name, source) in _MEASURES.items():
        others.append(Measure(name, getattr(agreement, field), (source,) if source else ()))
    return [
        *([] if variable.behaviour.is_continuous else [Measure("raw agreement", agreement.raw_agreement)]),
        Measure(alpha, agreement.krippendorff_alpha, sources),
        *(each for each in others if each.estimate.value is not None),
    ]


def competences(variable: SchemeReport) -> list[float]:
    """Highest first, so that their order says nothing of who is who."""
    return sorted((each.competence for each in variable.annotators if each.competence is not None), reverse=True)


def groups(variable: SchemeReport) -> list[tuple[str, Group]]:
    """Those that may be shown, by title. An attribute such as who recruited someone can hold annotators' names."""
    names = {person.id.casefold() for person in variable.annotators if not person.id.isdecimal()}
    camps = variable.perspectives.attribute if variable.perspectives else None
    return [
        (f"{attribute}: {group.name}", group)
        for attribute, found in variable.groups.items()
        if attribute == camps or not any(group.name.casefold() in names for group in found.groups)
        for group in found.groups
        if group.n_annotators >= SMALLEST_GROUP
    ]


class Scores(NamedTuple):
    scheme: str
    n_items: int
    simulated: bool
    n_models: int
    results: dict[str, list[tuple[str, Estimate]]]
    """By the score's title: the models first, and then what they are measured by."""


def scores(evaluations: Evaluations) -> Scores:
    if isinstance(evaluations, Evaluation):
        if (versus := evaluations.versus) is None:
            return scores({"Model": evaluations})
        # The best constant is left out, as it may rest on answers that only the first model predicted.
        one, other = versus.names
        results = {
            TITLES[score]: [(one, pair.model), (other, pair.other), (f"Gain of {one}", pair.gain)]
            for score, pair in versus.scores.items()
        }
        return Scores(evaluations.scheme, versus.n_items, evaluations.simulated, 2, results)
    if not evaluations:
        raise UserError("Give at least one evaluation, under its model's name.")
    first, *rest = evaluations.values()
    if any(_basis(each) != _basis(first) for each in rest):
        raise UserError("These models were scored on different items or answers. Evaluate them on the same ones.")
    results = {
        TITLES[score]: [
            *((str(name), each.model[score]) for name, each in evaluations.items()),
            (BASELINES["best_constant"], constant),
        ]
        for score, constant in first.best_constant.items()
    }
    personal = {str(name): each.individual for name, each in evaluations.items() if each.individual}
    if first.individual and len(personal) == len(evaluations):
        for score in first.individual.model:
            baselines = first.individual.baselines.items()
            results[TITLES[score]] = [
                *((name, each.model[score]) for name, each in personal.items()),
                *((BASELINES[name], each[score]) for name, each in baselines if score in each),
            ]
    return Scores(first.scheme, first.n_items, first.simulated, len(evaluations), results)


def _basis(evaluation: Evaluation) -> tuple[object, ...]:
    return evaluation.scheme, evaluation.n_items, evaluation.n_labels, evaluation.missing_items


def number(value: float, digits: int = 2) -> str:
    return f"{value:z.{digits}f}".replace("-", "−")


def with_interval(estimate: Estimate, digits: int = 2) -> str:
    if estimate.value is None:
        return "undefined"
    if estimate.low is None or estimate.high is None:
        return number(estimate.value, digits)
    return f"{number(estimate.value, digits)} ({number(estimate.low, digits)} to {number(estimate.high, digits)})"


def code_points(text: str) -> str:
    """Stands in for characters that cannot be set."""
    return "[" + " ".join(f"U+{ord(character):04X}" for character in text) + "]"
