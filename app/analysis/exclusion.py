"""What the results would be without one annotator."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import compress
from statistics import fmean
from typing import cast

from ..schemes.variables import Kind
from . import analyze
from .evidence import Evidence, Observations, Options
from .report import Estimate


@dataclass(frozen=True)
class State:
    """One variable, with or without them."""

    raw_agreement: Estimate
    alpha: Estimate
    distribution: dict[str, float]
    mean: float | None


@dataclass(frozen=True)
class VariableEffect:
    n_labels: int
    before: State
    after: State
    majorities_changed: int
    """Items whose top labels would differ, by becoming or ceasing to be a tie too."""
    items_left_single: int
    items_left_empty: int


@dataclass(frozen=True)
class GroupEffect:
    group: str
    theirs: bool
    annotators_before: int
    annotators_after: int
    share_before: float
    share_after: float
    """Of the submissions by people who have this attribute."""


@dataclass(frozen=True)
class Effect:
    schemes: dict[str, VariableEffect]
    """The variables that they answered."""
    groups: dict[str, list[GroupEffect]]
    """By the attributes that they have."""


def without(evidence: Evidence, name: str) -> Effect:
    schemes = {
        observations.variable.name: _on_variable(observations, name, evidence.options)
        for observations in evidence.observations
        if name in observations.annotators
    }
    items: dict[str, set[str]] = defaultdict(set)
    for observations in evidence.observations:
        for item, annotator in zip(observations.items, observations.annotators, strict=True):
            if item not in observations.known:
                items[annotator].add(item)
    sizes = {annotator: len(own) for annotator, own in items.items()}
    attributes = sorted(evidence.attributes.get(name, {})) if name in sizes else []
    return Effect(schemes, {attribute: _on_groups(evidence, attribute, sizes, name) for attribute in attributes})


def _on_variable(everyone: Observations, name: str, options: Options) -> VariableEffect:
    rows = zip(everyone.items, everyone.annotators, strict=True)
    others = _only(everyone, [annotator != name for annotator in everyone.annotators])
    touched = {item for item, annotator in rows if annotator == name and item not in everyone.known}
    before, after = _majorities(everyone, touched), _majorities(others, touched)
    left = Counter(others.items)
    return VariableEffect(
        n_labels=len(touched),
        before=_state(everyone, options),
        after=_state(others, options),
        majorities_changed=sum(before[item] != majority for item, majority in after.items()),
        items_left_single=sum(left[item] == 1 for item in touched),
        items_left_empty=sum(left[item] == 0 for item in touched),
    )


def _state(observations: Observations, options: Options) -> State:
    report = analyze(Evidence([observations], options=options), only="agreement").schemes[observations.variable.name]
    assert report.agreement is not None
    pairs = zip(observations.items, observations.values, strict=True)
    values = [value for item, value in pairs if item not in observations.known]
    numeric = observations.variable.kind in (Kind.INTERVAL, Kind.RATIO)
    return State(
        raw_agreement=report.agreement.raw_agreement,
        alpha=report.agreement.krippendorff_alpha,
        distribution={entry.label: entry.share for entry in report.labels},
        mean=fmean(cast(list[float], values)) if values and numeric else None,
    )


def _majorities(observations: Observations, items: set[str]) -> dict[str, set[str]]:
    chosen = _only(observations, [item in items for item in observations.items])
    briefest_fit = Options(num_restarts=1, num_iters=1)  # only the votes are wanted
    report = analyze(Evidence([chosen], options=briefest_fit), only="mace").schemes[observations.variable.name]
    return {item.id: set(item.majority) for item in report.items}


def _only(source: Observations, keep: list[bool]) -> Observations:
    kept = Observations(source.variable, known=source.known)
    for row in compress(range(len(keep)), keep):
        kept.add(source.items[row], source.annotators[row], source.values[row], extra=row in source.extra)
    return kept


def _on_groups(evidence: Evidence, attribute: str, sizes: dict[str, int], name: str) -> list[GroupEffect]:
    members: dict[str, list[int]] = defaultdict(list)
    for annotator, size in sizes.items():
        if (group := evidence.attributes.get(annotator, {}).get(attribute)) is not None:
            members[group].append(size)
    total = sum(map(sum, members.values()))
    effects = []
    for group, own in sorted(members.items()):
        theirs = group == evidence.attributes[name][attribute]
        left = sum(own) - theirs * sizes[name]
        share_after = left / (total - sizes[name]) if left else 0
        effects.append(GroupEffect(group, theirs, len(own), len(own) - theirs, sum(own) / total, share_after))
    return effects
