"""What the results would be without one annotator."""

from collections import Counter, defaultdict
from itertools import compress
from operator import ne

import numpy as np

from ..stats.labels import Ints, Mask
from .agreement import raw_and_alpha
from .answers import Answers, read_answers
from .evidence import Evidence, Observations, Options
from .exclusion_report import Effect, GroupEffect, State, VariableEffect
from .grouping import Grouping, form_groups


def without(evidence: Evidence, name: str, remaining: Evidence | None = None) -> Effect:
    """`remaining` is what would count without them, where that takes more than leaving out their rows."""
    left = {each.variable.name: each for each in remaining.observations} if remaining else {}
    schemes = {}
    for observations in evidence.observations:
        variable, everyone = observations.variable, read_answers(observations)
        if remaining:
            others = read_answers(left.get(variable.name, Observations(variable)))
        else:
            others = everyone.select(~_given_by(name, everyone))
        if name in everyone.design.annotators or len(others.design) > len(everyone.design):
            schemes[variable.name] = _on_variable(everyone, others, name, evidence.options)
    return Effect(schemes, _on_attributes(evidence, name, remaining))


def _given_by(name: str, answers: Answers) -> Mask:
    return np.array([each == name for each in answers.design.annotators], bool)[answers.design.annotator]


def _on_variable(everyone: Answers, others: Answers, name: str, options: Options) -> VariableEffect:
    theirs, places = everyone.design.item[_given_by(name, everyone)], _places(everyone, others)
    had, has = everyone.design.per_item, np.append(others.design.per_item, 0)[places]
    touched = np.union1d(theirs, np.flatnonzero(has > had))
    kept = touched[has[touched] > 0]
    return VariableEffect(
        level=everyone.kind,
        n_labels=len(theirs),
        before=_state(everyone, options),
        after=_state(others, options),
        majorities_changed=sum(map(ne, _top_labels(everyone, kept), _top_labels(others, places[kept]))),
        items_left_single=int(np.sum(has[kept] == 1)),
        items_left_empty=len(touched) - len(kept),
        restored_labels=len(others.design) - len(everyone.design) + len(theirs),
    )


def _places(everyone: Answers, others: Answers) -> Ints:
    """Each item's number among the others' items, or -1 if they lack it."""
    if others.design.items == everyone.design.items:
        return np.arange(len(everyone.design.items))
    numbers = {item: place for place, item in enumerate(others.design.items)}
    return np.array([numbers.get(item, -1) for item in everyone.design.items], np.intp)


def _top_labels(answers: Answers, items: Ints) -> list[list[set[str]]]:
    """For each of these items, the labels that lead and those that are tied."""
    masks = answers.behaviour.majorities(answers)
    return [[set(compress(answers.classes, mask[place])) for mask in masks] for place in items]


def _state(answers: Answers, options: Options) -> State:
    return State(*raw_and_alpha(answers, options), distribution=answers.shares(), mean=answers.mean())


def _on_attributes(evidence: Evidence, name: str, remaining: Evidence | None) -> dict[str, list[GroupEffect]]:
    theirs = {attribute: each for attribute, each in form_groups(evidence.attributes).items() if name in each.group_of}
    if not theirs or name not in (before := _items_answered(evidence)):
        return {}
    after = _items_answered(remaining) if remaining else {each: before[each] for each in before if each != name}
    return {attribute: _on_groups(grouping, before, after, name) for attribute, grouping in theirs.items()}


def _items_answered(evidence: Evidence) -> dict[str, int]:
    items: dict[str, set[str]] = defaultdict(set)
    for observations in evidence.observations:
        for item, annotator in zip(observations.items, observations.annotators, strict=True):
            if item not in observations.known:
                items[annotator].add(item)
    return {annotator: len(own) for annotator, own in items.items()}


def _on_groups(grouping: Grouping, before: dict[str, int], after: dict[str, int], name: str) -> list[GroupEffect]:
    (had, did), (has, does) = _by_group(grouping, before), _by_group(grouping, after)
    return [
        GroupEffect(
            group,
            group == grouping.group_of[name],
            had[group],
            has[group],
            did[group] / did.total(),
            does[group] / (does.total() or 1),
        )
        for group in grouping.names
        if had[group] or has[group]
    ]


def _by_group(grouping: Grouping, sizes: dict[str, int]) -> tuple[Counter[str], Counter[str]]:
    """Each group's people, and their submissions."""
    people: Counter[str] = Counter()
    work: Counter[str] = Counter()
    for annotator in sizes.keys() & grouping.group_of.keys():
        people[grouping.group_of[annotator]] += 1
        work[grouping.group_of[annotator]] += sizes[annotator]
    return people, work
