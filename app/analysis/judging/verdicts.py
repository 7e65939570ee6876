"""Each model against the annotators, against their groups, and against the other models."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np

from ... import kinds
from ...formats.cells import number_in
from ...formats.read_as import counted
from ...formats.tables import list_names
from ...problems import UserError
from ...stats import alt_test as testing
from ...stats.estimates import TINY, mean
from ...stats.labels import Floats, Ints, Mask
from ...units import split_turn
from .. import analyze
from ..alignment import Model, Predicted, Shares, align, as_shares
from ..evaluation import compare, paired
from ..evidence import Evidence, Observations
from ..grouping import Grouping
from ..scored_answers import ScoredAnswers
from . import wording
from .combining import combine
from .report import Contest, GroupDistance, Judged, Judgement, Siding, Standing, Trial

AGREED_SHARE = 0.8
AGREED_VARIANCE = 1 / 3
MOST_COMPARED = 8


def check_epsilon(epsilon: float) -> None:
    if not 0 <= epsilon < 1:
        raise UserError("Give an epsilon from 0 to under 1: 0.1 for a crowd, 0.15 for skilled people, 0.2 for experts.")


def why_not(trial: Trial) -> str | None:
    """Why no model can be judged on this variable, if none can."""
    variable = trial.people.variable
    if not kinds.of(variable.kind).is_choice:
        return f"A model cannot be judged on {variable.name!r}, which holds {variable.kind}."
    if any(split_turn(item)[1] for item in trial.people.items):
        return f"{variable.name!r} is asked by turn, and the test needs independent items. Run dissensus evaluate."
    if trial.people.anonymous:
        return "The test leaves out one annotator at a time, but vote counts name nobody. Use `dissensus evaluate`."
    return None


def judge(trial: Trial, epsilon: float) -> Judgement:
    check_epsilon(epsilon)
    if why := why_not(trial):
        raise UserError(why)
    people, notes = _independent(trial)
    labels: dict[str, dict[str, Shares]] = {}
    for item, name, shares in zip(trial.models.items, trial.models.annotators, as_shares(trial.models), strict=True):
        labels.setdefault(name, {})[item] = shares
    answered = set(people.items)
    given: list[tuple[str, Predicted]] = [each for each in sorted(labels.items()) if not answered.isdisjoint(each[1])]
    judged, comparisons, measure = {}, [], "wasserstein" if _is_scale(people) else "manhattan"
    if given:
        everyone, models = align(people, given)
        for model in models:
            found = _judged(everyone, model, trial.groupings, measure, epsilon)
            own = labels[model.name]
            own_notes = [*found.notes, *_gaps(people, own)]
            judged[model.name] = replace(found, combined=combine(trial, people, own), notes=own_notes)
        models.sort(key=lambda model: -(judged[model.name].advantage_probability or 0))
        judged = {model.name: judged[model.name] for model in models}
        pairs = combinations(models[:MOST_COMPARED], 2)
        comparisons = [compare(everyone, *pair) for pair in pairs if (pair[0].covers & pair[1].covers).any()]
        if len(models) > MOST_COMPARED:
            notes.append(f"Only the best {MOST_COMPARED} models are compared in pairs.")
    for name in sorted(labels.keys() - judged.keys()):
        alone = Standing(reason="none of its items has a person's answer that counts")
        judged[name] = Judged(**vars(alone), sentence=wording.opening(name, epsilon, alone, alone), epsilon=epsilon)
    return Judgement(people.variable.kind, epsilon, measure, judged, comparisons, len(trial.suggested), notes)


def find_camps(trial: Trial, evidence: Evidence) -> dict[str, Grouping]:
    """The camps that an analysis of people's answers finds, under the name that it gives them."""
    report = analyze(replace(evidence, observations=[trial.people]))
    camps = next(iter(report.schemes.values())).perspectives
    if camps is None or not camps.found:
        return {}
    camp_of = {person: camp.name for camp in camps.groups for person in camp.members}
    return {camps.attribute: Grouping([camp.name for camp in camps.groups], camp_of, 0)}


def _is_scale(observations: Observations) -> bool:
    behaviour = kinds.of(observations.variable.kind)
    return behaviour.is_ordered or behaviour.is_number


def _independent(trial: Trial) -> tuple[Observations, list[str]]:
    """The answers that neither a model nor other people's answers had a part in."""
    people, extra = trial.people, trial.people.extra - trial.suggested
    left_out = {"given after seeing a suggestion": trial.suggested, "asked for because an item was split": extra}
    notes = [f"Left out, as {why}: {counted(len(rows), 'label')}." for why, rows in left_out.items() if rows]
    dropped = extra | trial.suggested
    rows = (row for row, item in enumerate(people.items) if row not in dropped and item not in people.known)
    return people.select(rows), notes


def _gaps(people: Observations, labels: Mapping[str, Shares]) -> Iterator[str]:
    if missing := set(people.items) - labels.keys():
        yield f"Left out, as it gave no label: {counted(len(missing), 'item')} that people answered."
    if not _is_scale(people):
        used = kinds.of(people.variable.kind).labels_in(people.values).union(people.variable.labels)
        if strays := {label for shares in labels.values() for label in shares} - used:
            yield f"It gave labels that no person gave, which count as misses: {list_names(sorted(strays))}."


def _judged(
    everyone: ScoredAnswers, model: Model, groupings: Mapping[str, Grouping], measure: str, epsilon: float
) -> Judged:
    scored, predicted = everyone.select(model.covers), model.predicted[model.covers]
    overall, agreed, contested = _standings(scored, predicted, measure, epsilon)
    by_answer = scored.distances(predicted, scored.answers)[measure]
    notes = []
    if overall.annotators and overall.n_untested:
        few = counted(overall.n_untested, "annotator")
        notes.append(f"Not tested, with under {testing.MIN_ITEMS} items shared with it and another person: {few}.")
    if 0 < len(overall.annotators) < 3:
        notes.append("Fewer than three annotators were tested, so the verdict says little about annotators at large.")
    distances = scored.distribution_scores(predicted)
    return Judged(
        **vars(overall),
        sentence=wording.opening(model.name, epsilon, overall, contested),
        epsilon=epsilon,
        agreed=agreed,
        contested=contested,
        distribution={name: mean(distances[name], 0) for name in (measure, "jensen_shannon") if name in distances},
        groups={name: _siding(model.name, name, scored, by_answer, each) for name, each in groupings.items()},
        notes=notes,
    )


def _standings(scored: ScoredAnswers, predicted: Floats, measure: str, epsilon: float) -> list[Standing]:
    """On all items, on agreed ones and on contested ones."""
    shared = scored.per_item[scored.item] > 1
    if not shared.any():
        return [Standing(reason="none of its items has answers from two people")] * 3
    scored, predicted = scored.select(shared), predicted[shared]
    leads = testing.model_leads(scored.item, _points(scored, scored.answers), _points(scored, predicted))
    others = scored.others()
    distances = [scored.distances(rows, others)[measure] for rows in (predicted, scored.answers)]
    agree, several = _others_agree(scored, others), scored.per_item[scored.item] > 2
    return [
        _standing(scored, rows, leads, distances, measure, epsilon)
        for rows in (np.ones_like(agree), several & agree, several & ~agree)
    ]


def _points(scored: ScoredAnswers, rows: Floats) -> Floats:
    """Answers on a scale as one number each, which is the label itself where all labels are numbers."""
    if scored.positions is None:
        return rows
    numbers = [number_in(label) for label in scored.columns]
    positions = scored.positions if scored.kind.is_number or None in numbers else np.array(numbers)
    return np.asarray(rows @ positions)[:, None]


def _others_agree(scored: ScoredAnswers, others: Floats) -> Mask:
    """An answer has no say in whether its own item is agreed, or people would win every agreed item by definition."""
    if scored.kind.is_label and scored.positions is None:
        return np.asarray(others.max(axis=1) >= AGREED_SHARE - TINY)
    points = _points(scored, scored.answers)
    points = points - points.mean(axis=0)
    variance = (scored.mean_of_others(points**2) - scored.mean_of_others(points) ** 2).sum(axis=1)
    return np.asarray(variance <= AGREED_VARIANCE * points.var(axis=0).sum() + TINY)


def _by_item(scored: ScoredAnswers, values: Floats, rows: Mask) -> Floats:
    """Each item's mean over these answers, and NaN where it has none."""
    size, item = len(scored.per_item), scored.item[rows]
    counts = np.bincount(item, minlength=size)
    return np.asarray(np.bincount(item, values[rows], size) / np.where(counts, counts, np.nan))


def _pooled_by_item(item: Ints, values: Floats) -> Floats:
    """A value for each item, with the mean of all the answers and the spread of that mean over samples of items.

    Plain means by item would not do: where a lone dissenter is the only agreed answer, it would count as a whole item.
    """
    _, place, counts = np.unique(item, return_inverse=True, return_counts=True)
    return np.asarray(values.mean() + np.bincount(place, values - values.mean()) / counts.mean())


def _standing(
    scored: ScoredAnswers, rows: Mask, leads: Ints, distances: list[Floats], measure: str, epsilon: float
) -> Standing:
    if not rows.any():
        return Standing(reason="there are no such items with answers from three people")
    own, theirs = (_pooled_by_item(scored.item[rows], each[rows]) for each in distances)
    test, strict = (testing.alt_test(scored.annotator[rows], leads[rows], margin) for margin in (epsilon, 0))
    found = Standing(
        n_items=len(own),
        n_untested=len(np.unique(scored.annotator[rows])) - len(test.annotator),
        distance=mean(own, 0),
        human_distance=mean(theirs, 0),
        against_human=paired(measure, own, theirs),
    )
    if not len(test.annotator):
        return replace(found, reason=f"no annotator shares {testing.MIN_ITEMS} items with it and another person")
    columns = (each.tolist() for each in (test.annotator, test.n_items, test.advantage, test.p, test.replaced))
    return replace(
        found,
        winning_rate=float(test.replaced.mean()),
        advantage_probability=float(test.advantage.mean()),
        passes=bool(test.replaced.mean() >= 0.5),
        winning_rate_at_epsilon_0=float(strict.replaced.mean()),
        annotators=[Contest(scored.people[person], *rest) for person, *rest in zip(*columns, strict=True)],
    )


def _siding(model: str, attribute: str, scored: ScoredAnswers, by_answer: Floats, grouping: Grouping) -> Siding:
    """Distances are to single answers, since a small group's distribution lies further from anything."""
    names, notes = grouping.compared(scored.people)
    if len(names) < 2:
        return Siding(f"By {attribute}, there are not two groups of two annotators to compare.", None, [], notes)
    groups, by_item = [], {}
    for name in names:
        members = np.array([grouping.group_of.get(person) == name for person in scored.people])
        by_item[name] = own = _by_item(scored, by_answer, members[scored.annotator])
        groups.append(GroupDistance(name, int(members.sum()), mean(own[~np.isnan(own)], 0)))

    def is_closer(one: str, other: str) -> bool:
        both = ~np.isnan(by_item[one] + by_item[other])
        return bool(both.any()) and paired("distance", by_item[one][both], by_item[other][both]).verdict == "better"

    side = next((one for one in names if all(is_closer(one, other) for other in names if other != one)), None)
    if side is None:
        return Siding(f"By {attribute}, {model} is not clearly closest to any one group.", None, groups, notes)
    return Siding(f"By {attribute}, {model} sides with {side}.", side, groups, notes)
