"""The report's comparison of groups of annotators."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from ..stats.competence import mace
from ..stats.estimates import coefficient, proportion
from ..stats.groups import holm, permutation_test
from ..stats.labels import Floats, divide
from .agreement import alpha_of
from .answers import LABELLED, NUMERIC, Answers
from .evidence import Options
from .report import Attribute, DividedItem, Estimate, Group, GroupPair, SchemeReport

MOST_GROUPS = 20


def add_groups(
    report: SchemeReport, answers: Answers, attributes: Mapping[str, Mapping[str, str]], options: Options
) -> None:
    people = [attributes.get(name, {}) for name in answers.design.annotators]
    for attribute in sorted(set().union(*people)):
        names = sorted({person[attribute] for person in people if attribute in person})
        if not 2 <= len(names) <= MOST_GROUPS:
            report.groups[attribute] = Attribute(reading=f"A comparison needs 2 to {MOST_GROUPS} groups.")
            continue
        group = np.array([names.index(person[attribute]) if attribute in person else -1 for person in people])
        of_row = group[answers.design.annotator]
        parts = {name: answers.select(of_row == index) for index, name in enumerate(names)}
        grouped = answers.select(of_row >= 0)
        p_value, smallest = permutation_test(grouped.design, grouped.vectors, group)
        report.groups[attribute] = Attribute(
            groups=[_group(name, part) for name, part in parts.items()],
            between=[_between(a, b, parts) for a, b in combinations(names, 2) if answers.kind in LABELLED],
            divided_items=_divided_items(parts),
            p_value=p_value,
            smallest_p=smallest,
            reading="",
        )
        for part in parts.values():
            if answers.kind in LABELLED and part.design.shared.any():
                fit = mace(part.labels, class_prior="learned", num_restarts=options.num_restarts)
                for index in np.flatnonzero(part.design.per_annotator).tolist():
                    report.annotators[index].group_competence[attribute] = float(fit.competence[index])
    tested = {name: found.p_value for name, found in report.groups.items() if found.p_value is not None}
    for name, adjusted in holm(tested).items():
        found = report.groups[name]
        found.p_adjusted = adjusted
        verdict = "The groups differ by more than chance" if adjusted <= 0.05 else "No difference is established"
        found.reading = f"{verdict} (p = {adjusted:.3f}, corrected for the number of attributes)."
        if found.smallest_p and found.smallest_p > 0.05:
            found.reading += f" So few people cannot give a p under {found.smallest_p:.2f}, however much they differ."


def _shares(answers: Answers, mean: Floats) -> dict[str, float]:
    return {} if answers.kind in NUMERIC else dict(zip(answers.classes, mean.tolist(), strict=True))


def _group(name: str, part: Answers) -> Group:
    mean = part.vectors.sum(axis=0) / len(part.design)
    return Group(
        name=name,
        n_annotators=int(np.count_nonzero(part.design.per_annotator)),
        n_labels=len(part.design),
        distribution=_shares(part, mean),
        mean=mean[0] if part.kind in NUMERIC else None,
        alpha=Estimate.model_validate(alpha_of(part.select(~part.extra))),
    )


def _between(a: str, b: str, parts: dict[str, Answers]) -> GroupPair:
    """Nominal agreement across two groups, against chance from their pooled label shares."""
    first, second = (parts[name].select(~parts[name].extra) for name in (a, b))
    both = (first.design.per_item > 0) & (second.design.per_item > 0)
    ours, theirs = (part.labels.votes[both] / part.design.per_item[both, None] for part in (first, second))
    equal, n_items = (ours * theirs).sum(axis=1), int(both.sum())
    pooled = (ours + theirs) / 2
    totals = pooled.sum(axis=0)
    alpha = Estimate(n_items=n_items, reason="too few shared items or labels")
    if n_items > 1 and np.count_nonzero(totals) > 1:
        chance = float(1 - ((totals / n_items) ** 2).sum())
        chance_without = 1 - (((totals - pooled) / (n_items - 1)) ** 2).sum(axis=1)
        left_out = 1 - divide(1 - (equal.sum() - equal) / (n_items - 1), chance_without.round(12), np.nan)
        alpha = Estimate.model_validate(coefficient(1 - (1 - float(equal.mean())) / chance, left_out, chance))
    return GroupPair(a=a, b=b, raw_agreement=Estimate.model_validate(proportion(equal, np.ones(n_items))), alpha=alpha)


def _divided_items(parts: dict[str, Answers]) -> list[DividedItem]:
    any_part = next(iter(parts.values()))
    sizes = {name: part.design.per_item for name, part in parts.items()}
    means = {name: divide(part.design.item_sums(part.vectors), sizes[name][:, None]) for name, part in parts.items()}
    gap, weighted = np.zeros((2, len(any_part.design.items)))
    for a, b in combinations(parts, 2):
        distance = np.abs(means[a] - means[b]).sum(axis=1) / (1 if any_part.kind in NUMERIC else 2)
        # One person against one is a wide gap that says little, so the ranking weighs it by the answers behind it.
        support = np.sqrt(divide(sizes[a] * sizes[b], sizes[a] + sizes[b]))
        gap, weighted = np.maximum(gap, distance * (support > 0)), np.maximum(weighted, distance * support)
    found = []
    for index in np.argsort(-weighted, kind="stable")[: min(20, np.count_nonzero(weighted))].tolist():
        counts = {name: int(size[index]) for name, size in sizes.items() if size[index]}
        item = DividedItem(id=any_part.design.items[index], gap=gap[index], n_labels=counts)
        if any_part.kind in NUMERIC:
            item.means = {name: float(means[name][index, 0]) for name in counts}
        else:
            item.distributions = {name: _shares(any_part, means[name][index]) for name in counts}
        found.append(item)
    return found
