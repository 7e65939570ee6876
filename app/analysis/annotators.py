"""Each annotator's competence, and the verdict on them in words."""

from collections.abc import Mapping
from dataclasses import fields

import numpy as np

from ..stats import conduct as signs
from ..stats.verdicts import CLEAR_P, CLEAR_Z, SURE_P, SURE_Z, Guessing, Sign, Verdict, verdicts
from .answers import Answers
from .conduct import Conduct
from .evidence import Observations
from .mace_fits import competences
from .reading import SETTLE_LEVEL
from .report import Annotator, SchemeReport

ENOUGH_FOR_A_VERDICT = 50

_SIGNS: dict[Sign, str] = {
    "unrelated": "guessing explains their answers better than the majority's view or a minority's does",
    "one_answer": "they nearly always give the same answer, on items where the others vary",
    "run": "they gave one answer many times in a row, on items where the others did not",
    "fast": "they take under a third of a typical annotator's time",
    "unsteady": "they change their answer to a repeated item more often than the others do",
}


def add_annotators(
    report: SchemeReport,
    answers: Answers,
    observations: Observations,
    conduct: Mapping[str, Conduct],
    *,
    brief: bool = False,
) -> None:
    design, prior = answers.design, report.class_prior
    scores = np.array(competences(report.mace, design.annotators), dtype=float)
    # On a split item the others' votes cancel out, so whoever is asked to settle splits would seem unrelated to all.
    sample = answers.sample()
    manner = _as_arrays(sample, observations, conduct)
    weigher = Guessing(brief)
    results = verdicts(sample, scores, manner, weigher)
    counts = design.per_annotator.tolist(), sample.design.per_annotator.tolist()
    for name, count, judged, result in zip(design.annotators, *counts, results, strict=True):
        figures = {field.name: getattr(result, field.name) for field in fields(result)}
        annotator = Annotator(id=name, n_labels=count, explanation=_explain(result), **figures)
        if result.verdict == "undecided" and judged < count:
            annotator.explanation += " Answers that were asked for because of earlier ones are left out of this."
        annotator.class_prior = None if result.competence is None else prior
        report.annotators.append(annotator)
    if report.may_be_scale:
        on_scale = verdicts(sample.as_scale(), scores, manner, weigher)
        for annotator, as_scale in zip(report.annotators, on_scale, strict=True):
            if annotator.verdict == as_scale.verdict:
                continue
            if annotator.verdict == "review" and _leans(as_scale):
                annotator.only_as_codes = True
                annotator.explanation += f" If the numbers are a scale, they are not flagged. {SETTLE_LEVEL}"
            else:
                annotator.verdict = "undecided"
                annotator.explanation = f"It depends on whether the numbers are a scale or codes. {SETTLE_LEVEL}"
                annotator.signs = [sign for sign in annotator.signs if sign in as_scale.signs]


def _leans(result: Verdict) -> bool:
    """Towards guessing. Codes that are read as a scale blur everyone's relation, so no more can be asked of that."""
    return (result.guessing or 0) > 0 and result.crowd_z < SURE_Z and (result.peer_p or 1) > SURE_P


def _as_arrays(sample: Answers, observations: Observations, conduct: Mapping[str, Conduct]) -> signs.Conduct | None:
    if not conduct and not observations.repeats:
        return None
    design = sample.design
    seconds, place = np.full(len(design.annotators), np.nan), np.full(len(design), np.nan)
    for who, (name, rows) in enumerate(zip(design.annotators, design.annotator_rows(), strict=True)):
        if own := conduct.get(name):
            places = {item: number for number, item in enumerate(own.order)}
            place[rows] = [places.get(design.items[item], np.nan) for item in design.item[rows].tolist()]
            seconds[who] = own.seconds or np.nan
    repeated, unchanged = np.zeros((2, len(seconds)), int)
    if (again := observations.repeats) and sample.behaviour.is_label:
        keys = zip(observations.items, observations.annotators, strict=True)
        first = dict(zip(keys, observations.values, strict=True))
        numbers = {name: who for who, name in enumerate(design.annotators)}
        for row, (item, name, value) in enumerate(zip(again.items, again.annotators, again.values, strict=True)):
            if row in again.first_askings:
                first[item, name] = again.first_askings[row].value
            if (item, name) in first and name in numbers:
                repeated[numbers[name]] += 1
                unchanged[numbers[name]] += value == first[item, name]
    return signs.Conduct(seconds, place, repeated, unchanged)


def _explain(result: Verdict) -> str:
    shown = "; ".join(_SIGNS[sign] for sign in result.signs)
    if result.verdict != "review":
        return _relation(result) + (f" Not enough for a review: {shown}." if shown else "")
    text = f"{shown[0].upper()}{shown[1:]}."
    if set(result.signs) <= {"unrelated", "one_answer"}:
        text += " This rests on their answers alone, which cannot tell carelessness from lone dissent."
    return text


def _relation(result: Verdict) -> str:
    if result.verdict == "undecided":
        if result.n_shared < ENOUGH_FOR_A_VERDICT:
            return f"Their answers are too few to tell either way. It takes about {ENOUGH_FOR_A_VERDICT}."
        if (result.expected_z or 0) >= 2 * CLEAR_Z:
            return "Their answers are not clearly related to anyone's, but neither are they clearly guesses."
        return "Annotators have too little in common here to tell who is attentive."
    if result.crowd_z <= -CLEAR_Z:
        return "Their answers run against the others' more than chance would. They may read the labels the other way."
    if result.crowd_z < CLEAR_Z and (result.peer_p or 1) <= CLEAR_P:
        return "Their answers are related to those of some annotators, though not to the crowd's."
    return "Their answers are related to other annotators'."
