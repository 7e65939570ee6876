"""Agreement between each two annotators. That grows with their square, so there are limits, which a report names."""

from collections.abc import Mapping
from math import comb, isnan
from typing import Any

import numpy as np

from ..estimate import Estimate
from ..stats.labels import Design, Floats, Ints, Labels
from ..stats.pairing import Pairs, most_pairs
from ..stats.pairs import Weights, kappas_of
from .answers import Answers
from .report import Pair, SchemeReport
from .summary import MAPPED_ANNOTATORS, MAPPED_OVERLAP

MOST_LISTED = 50_000
MOST_COMPARED = 1_500
"""Annotators, if a search among all would hold more pairs than these have, and more than `PAIRS_PER_ANSWER`."""
PAIRS_PER_ANSWER = 10
CLOSEST_PEERS = 3
PEER_OVERLAP = 5
"""The fewest shared items that make someone a peer."""
TOO_MANY = "too many pairs of annotators share items for all to be compared"


def add_pairs(report: SchemeReport, answers: Answers) -> dict[str, Estimate]:
    """Returns the means of the pairs' kappas."""
    design, behaviour, means = answers.design, answers.behaviour, {}
    table, is_whole = _compared(design, report.notes)
    report.n_compared = None if is_whole else MOST_COMPARED

    def kappas(labels: Labels, weights: Weights = None) -> tuple[Estimate, Floats]:
        cohen = kappas_of(table, labels, weights)
        return cohen.mean if is_whole else Estimate(reason=TOO_MANY), cohen.kappa

    equal = table.sums(lambda a, b: answers.code[a] == answers.code[b])
    columns: dict[str, Floats] = {"raw_agreement": equal / table.n_items}
    for name, weights in behaviour.kappas.items():
        means[f"mean_{name}"], columns[name] = kappas(answers.labels, weights)
    columns |= behaviour.pair_measures(answers, table)
    if behaviour.has_independent_labels:
        for summary, ticks in zip(report.labels, answers.choices().values(), strict=True):
            summary.mean_cohen_kappa = kappas(ticks)[0] if is_whole else Estimate(reason=TOO_MANY)
    listed = _listed(table, columns, behaviour.terms.closeness.field, report.notes)
    if "cohen_kappa" in columns:
        report.n_unlisted_kappas = int(np.count_nonzero(~np.isnan(np.delete(columns["cohen_kappa"], listed))))
    names = design.annotators
    for a, b, n_items, *values in zip(
        *(column[listed].tolist() for column in (table.a, table.b, table.n_items, *columns.values())), strict=True
    ):
        figures: Any = {name: value for name, value in zip(columns, values, strict=True) if not isnan(value)}
        report.pairs.append(Pair(a=names[a], b=names[b], n_items=n_items, **figures))
    return means


def _compared(design: Design, notes: list[str]) -> tuple[Pairs, bool]:
    """The pairs to measure, and whether those are all that can have a kappa."""
    if most_pairs(design) <= MOST_LISTED:
        return Pairs.of(design), True
    if most_pairs(design, sharing_two=True) <= max(comb(MOST_COMPARED, 2), PAIRS_PER_ANSWER * len(design)):
        notes.append("The annotators are many, so pairs who share only one item, and so have no kappa, are not listed.")
        return Pairs.sharing_two(design), True
    busiest = np.zeros(len(design.annotators), bool)
    busiest[np.argsort(-design.per_annotator, kind="stable")[:MOST_COMPARED]] = True
    notes.append(
        f"Pairs and closest peers are those among the {MOST_COMPARED:,} annotators with the most answers who share two "
        "items or more, and no mean of Cohen's kappa is given. Every other figure rests on all the answers."
    )
    return Pairs.sharing_two(design, busiest), False


def _listed(table: Pairs, columns: Mapping[str, Floats], mapped: str, notes: list[str]) -> Ints:
    if len(table.a) <= MOST_LISTED:
        return np.arange(len(table.a))
    notes.append(
        f"Of {len(table.a):,} pairs of annotators, the report lists the {MOST_LISTED:,} who share the most items, "
        "each annotator's closest peers, and the pairs of those in the heat map."
    )
    largest = np.argsort(-table.n_items, kind="stable")[:MOST_LISTED]
    return np.unique(np.concatenate([largest, _closest(table, columns), _of_mapped(table, columns[mapped])]))


def _of_mapped(table: Pairs, measure: Floats) -> Ints:
    """Every usable pair of those whom the heat map would choose from all. With these, it chooses them from the list."""
    usable = np.flatnonzero((table.n_items >= MAPPED_OVERLAP) & ~np.isnan(measure))
    ends = np.column_stack([table.a[usable], table.b[usable]])
    people, first = np.unique(ends, return_index=True)
    overlap = np.bincount(ends.ravel(), table.n_items[usable].repeat(2))[people]
    chosen = people[np.lexsort((first, -overlap))[:MAPPED_ANNOTATORS]]
    return np.asarray(usable[np.isin(ends, chosen).any(axis=1)])


def closeness(pair: Pair) -> float:
    """Rounded, so that equally close peers keep the order of their names however their sums were added up."""
    likeness = pair.raw_agreement if pair.mean_distance is None else -pair.mean_distance
    return round(likeness if pair.cohen_kappa is None else pair.cohen_kappa, 12)


def _closest(table: Pairs, columns: Mapping[str, Floats]) -> Ints:
    """The pairs that are among the closest of either annotator, by `closeness`."""
    score = -columns["mean_distance"] if "mean_distance" in columns else columns["raw_agreement"]
    if (kappa := columns.get("cohen_kappa")) is not None:
        score = np.where(np.isnan(kappa), score, kappa)
    peers = np.flatnonzero(table.n_items >= PEER_OVERLAP)
    pair, person = np.tile(peers, 2), np.concatenate([table.a[peers], table.b[peers]])
    order = np.lexsort((pair, -score[pair].round(12), person))
    rank = np.arange(len(order)) - np.searchsorted(person[order], person[order])
    return np.asarray(pair[order[rank < CLOSEST_PEERS]])
