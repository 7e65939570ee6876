"""How right the statistics are on simulated annotators."""

import argparse
import csv
from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from dissensus import stats
from dissensus.analysis.evidence import Observations
from dissensus.analysis.planning import plan, plan_from_pilot
from dissensus.problems import UserError
from dissensus.schemes.variables import Kind, Marks, Span, Variable
from dissensus.stats.labels import split_rows
from dissensus.stats.spans import token_alphas

from .crowds import simulate

FILES = "labels.csv", "truth.csv"
# Items, annotators, labels an item, classes, how fast the classes get rarer, and the annotators' manner.
CROWDS = {
    "Four experts": (150, 4, 4, 4, 0, "expert"),
    "A pilot of 50 items": (50, 6, 3, 3, 0, "mixed"),
    "Equal annotators, 10 labels each": (400, 120, 3, 3, 0, "equal"),
    "Mixed annotators, 10 labels each": (400, 200, 5, 4, 0, "mixed"),
    "20 classes": (600, 50, 4, 20, 0, "mixed"),
    "Two in five click at random": (600, 40, 5, 2, 0, "clickers"),
    "Favourite labels": (800, 12, 3, 5, 0, "biased"),
    "A 7-point scale, used unevenly": (800, 25, 5, 7, 0, "scale"),
    "One class in eight": (800, 30, 3, 2, 2, "mixed"),
    "Two labels an item": (600, 10, 2, 4, 0.5, "mixed"),
}


def crowd(random, n_items, n_annotators, per_item, n_classes, decay, manner):
    prevalence = np.exp(-decay * np.arange(n_classes))
    truth = random.choice(n_classes, n_items, p=prevalence / prevalence.sum())
    skill = {
        "expert": random.uniform(0.7, 0.9, n_annotators),
        "equal": np.full(n_annotators, 0.6),
        "clickers": np.where(random.random(n_annotators) < 0.4, 0, 0.8),
    }.get(manner, random.beta(3, 2, n_annotators))
    habits = random.dirichlet(np.full(n_classes, 0.4 if manner == "biased" else 1e4), n_annotators)
    shift = random.normal(0, 0.5, n_annotators)
    rows = []
    for item, true in enumerate(truth):
        for who in random.choice(n_annotators, per_item, replace=False):
            if manner == "scale":
                label = np.clip(round(true + random.normal(shift[who], 1.2 - skill[who])), 0, n_classes - 1)
            else:
                label = true if random.random() < skill[who] else random.choice(n_classes, p=habits[who])
            rows.append((item, int(who), int(label)))
    return stats.Labels.from_rows(rows, range(n_classes)), truth


def best_label() -> None:
    print("| Crowd | Vote | MACE | Best label |")
    for name, setting in CROWDS.items():
        scores = []
        for seed in range(100, 110):
            labels, truth = crowd(np.random.default_rng(seed), *setting)
            posteriors = labels.votes, stats.mace(labels).posterior, stats.best_label(labels).posterior
            right = np.eye(len(labels.classes))[truth]
            scores.append([stats.majority_hits(p / p.sum(axis=1, keepdims=True), right).mean() for p in posteriors])
        print(f"| {name} |", *(f"{score:.3f} |" for score in np.mean(scores, axis=0)))


def half_apart(seed, labels_each):
    """Of 30 annotators, 21 follow one truth, 5 another that differs on half the items, and 4 click at random."""
    random, rows, camp = np.random.default_rng(seed), [], [0] * 21 + [1] * 5 + [-1] * 4
    for item in range(labels_each * 6):
        usual = random.integers(3)
        views = usual, (usual + random.integers(2)) % 3
        for who in random.choice(30, 5, replace=False):
            knows = camp[who] >= 0 and random.random() < 0.75
            rows.append((item, who, views[camp[who]] if knows else random.integers(3)))
    return rows, camp


def third_apart(seed, labels_each, **settings):
    found = simulate(seed, labels_each=labels_each, **settings)
    return zip(found.item.tolist(), found.annotator.tolist(), found.label.tolist(), strict=True), found.camp


VERDICT_CROWDS = {
    "The minority differs on a third of the items": (third_apart, (10, 25, 50, 100, 200)),
    "It differs on half": (half_apart, (10, 25, 50, 100, 200)),
    "Ten label everything: 2 clickers, a minority of 2": (
        partial(third_apart, annotators=10, per_item=10, clickers=2, minority=2),
        (25, 50, 100),
    ),
    "Two labels": (partial(third_apart, shares=(0.5, 0.5)), (25, 50, 100, 200)),
    "Five labels": (partial(third_apart, shares=(0.2,) * 5), (25, 50)),
    "Three answers an item": (partial(third_apart, per_item=3), (50, 100)),
    "Stricter and laxer people": (partial(third_apart, strictness=0.6), (25, 50, 100)),
    "One label in ten, a stricter minority": (partial(third_apart, shares=(0.9, 0.1), stricter=True), (50, 200)),
}


def verdicts(seeds=range(2000, 2100)) -> None:
    print("| Crowd | Labels each | Under review: clickers | minority | majority | Minority with competence under 0.5 |")
    for name, (draw, sizes) in VERDICT_CROWDS.items():
        for each in sizes:
            reviewed, low = defaultdict(list), []
            for seed in seeds:
                rows, camp = draw(seed, each)
                for who, found in stats.annotator_verdicts(rows).items():
                    reviewed[camp[who]].append(found.verdict == "review")
                    low += [found.competence < 0.5] * int(camp[who] == 1)
            shares = [*(np.mean(reviewed[role]) for role in (-1, 1, 0)), np.mean(low)]
            print(f"| {name} | {each} |", *(f"{share:.1%} |" for share in shares), flush=True)


def verdicts_against_experts(folders) -> None:
    """Each folder has labels.csv (item, annotator, label) and truth.csv (item, label), both with a header."""
    print("| Set | At chance | under review | Good | under review | with competence under 0.5 |")
    for folder in folders:
        rows, truth = (list(csv.reader((folder / name).read_text().splitlines()))[1:] for name in FILES)
        truth, tested, counts = dict(truth), defaultdict(list), np.zeros(5, int)
        for item, who, label in rows:
            if item in truth:
                tested[who].append((label, truth[item]))
        for who, found in stats.annotator_verdicts(rows).items():
            if len(tested[who]) >= 10:
                own, right = np.array(tested[who]).T
                chance = sum((own == label).mean() * (right == label).mean() for label in set(own))
                score = ((own == right).mean() - chance) / (1 - chance) if chance < 1 else np.nan
                poor, good, flagged = score < 0.1, score >= 0.3, found.verdict == "review"
                counts += poor, poor and flagged, good, good and flagged, good and found.competence < 0.5
        print(f"| {folder.name} |", *(f"{count} |" for count in counts))


def answer(random, kind, skewed):
    """One draw from the answers that items deserve."""
    label = random.choice(3, p=[0.9, 0.07, 0.03] if skewed else None)
    ticks = random.random(4) < (0.05 if skewed else 0.35)
    if kind in (Kind.NOMINAL, Kind.ORDINAL):
        return int(label)
    if kind in (Kind.INTERVAL, Kind.RATIO):
        return random.lognormal() if skewed else random.uniform(1, 10)
    if kind is Kind.SET:
        return frozenset(map(str, np.flatnonzero(ticks)))
    if kind is Kind.DISTRIBUTION:
        return dict(zip("abc", random.dirichlet([3, 0.2, 0.2] if skewed else [1, 1, 1]), strict=True))
    return Marks("a b c d", frozenset(Span(2 * word, 2 * word + 1, "x") for word in np.flatnonzero(ticks).tolist()))


def studies(pool, n_items, n_annotators, alpha, runs):
    """Annotators give the item's own answer or else any item's, so every coefficient's true value is `alpha`."""
    random = np.random.default_rng(1)
    for _ in range(runs):
        picks = random.integers(len(pool), size=(n_items, n_annotators + 1))
        picks = np.where(random.random((n_items, n_annotators)) < alpha**0.5, picks[:, :1], picks[:, 1:])
        yield [(item, who, pool[pick]) for (item, who), pick in np.ndenumerate(picks)]


def alpha_of(kind, rows):
    return token_alphas(*split_rows(rows))[0] if kind is Kind.SPANS else stats.krippendorff_alpha(rows, kind.value)


def held(estimates, truth):
    """Among those that have an interval."""
    return np.mean([found.low <= truth <= found.high for found in estimates if found.low is not None])


def true_raw_agreement(pool, alpha):
    return alpha + (1 - alpha) * np.sum((np.bincount(pool) / len(pool)) ** 2)


def true_ac1(pool, alpha):
    chance = (1 - true_raw_agreement(pool, 0)) / (len(set(pool)) - 1)
    return (true_raw_agreement(pool, alpha) - chance) / (1 - chance)


def coverage() -> None:
    """Each cell is the lowest of four: for two and three annotators, and a true alpha of 0.49 and 0.85."""
    measures = {f"Alpha, {kind}": (kind, partial(alpha_of, kind)) for kind in Kind}
    measures["Fleiss' kappa"] = Kind.NOMINAL, stats.fleiss_kappa
    measures["Mean Cohen's kappa"] = Kind.NOMINAL, lambda rows: stats.cohen_kappa(rows).mean
    measures["Gwet's AC1"] = Kind.NOMINAL, stats.gwet_ac1
    measures["Raw agreement"] = Kind.NOMINAL, stats.raw_agreement
    truths = {"Gwet's AC1": true_ac1, "Raw agreement": true_raw_agreement}
    cases = [(n_items, skewed) for skewed in (False, True) for n_items in (15, 50)]
    print("| Measure |", *(f"{n_items} items{', skewed' * skewed} |" for n_items, skewed in cases))
    for name, (kind, measure) in measures.items():
        cells = []
        for n_items, skewed in cases:
            random = np.random.default_rng(0)
            pool = [answer(random, kind, skewed) for _ in range(5000)]
            settings, truth = product((2, 3), (0.49, 0.85)), partial(truths.get(name, lambda _, alpha: alpha), pool)
            cells.append(min(held(map(measure, studies(pool, n_items, n, a, 500)), truth(a)) for n, a in settings))
        print(f"| {name} |", *(f"{cell:.0%} |" for cell in cells), flush=True)


def kappa() -> None:
    """Crowds of several sizes give each of 600 items three labels. The true kappa is 0.49."""
    print("| Rarer label | Annotators | Plain mean | Given | Interval held |")
    for rarer, n_annotators in product((0.5, 0.1), (3, 6, 12, 24, 48)):
        random, plain, means = np.random.default_rng(0), [], []
        for rows in studies((np.arange(1000) < 1000 * rarer).tolist(), 600, 3, 0.49, 300):
            seats = random.random((600, n_annotators)).argsort(axis=1)
            found = stats.cohen_kappa([(item, int(seats[item, who]), label) for item, who, label in rows])
            plain.append(np.nanmean(found.kappa))
            means += [found.mean] * (found.mean.value is not None)
        covered = f"{held(means, 0.49):.0%}" if means else ""
        print(f"| {rarer:.0%} | {n_annotators} | {np.mean(plain):.3f} | {len(means) / 300:.0%} | {covered} |")


def pilot() -> None:
    """Two raters follow the plan's own model, with noise of 0.35. A small pilot has no interval for the bias."""
    print("| Items | Pass rate | Planned | Interval held: noise | accuracy of three | bias of two |")
    for n_items, pass_rate in product((20, 100), (0.5, 0.8)):
        random, hits = np.random.default_rng(0), []
        truth = plan(stats.RaterModel(0.35, pass_rate=pass_rate))
        for _ in range(100):
            seen = random.random((n_items, 1)) + random.uniform(-0.35, 0.35, (n_items, 2))
            observations = Observations(Variable("v", Kind.NOMINAL))
            for (item, who), quality in np.ndenumerate(seen):
                observations.add(str(item), str(who), "pass" if quality > 1 - pass_rate else "fail")
            with suppress(UserError):
                found = plan_from_pilot(observations)
                ranges = found.intervals["noise"], found.designs[2].intervals["accuracy"]
                ranges += (found.designs[1].intervals.get("bias", (np.nan, np.nan)),)
                values = 0.35, truth.designs[2].accuracy, truth.designs[1].bias
                hits.append([low <= value <= high for (low, high), value in zip(ranges, values, strict=True)])
        print(
            f"| {n_items} | {pass_rate} |", *(f"{share:.0%} |" for share in (len(hits) / 100, *np.mean(hits, axis=0)))
        )


if __name__ == "__main__":
    parts = {"best-label": best_label, "verdicts": verdicts, "coverage": coverage, "kappa": kappa, "pilot": pilot}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="default: all of them")
    parser.add_argument("sets", nargs="*", type=Path, help="for verdicts: folders of real labels, in place of crowds")
    asked = parser.parse_args()
    if asked.sets and asked.part != "verdicts":
        parser.error("only verdicts takes folders")
    if asked.sets:
        verdicts_against_experts(asked.sets)
    else:
        for part in [asked.part] if asked.part else parts:
            parts[part]()
