"""Simulated crowds whose camps and random clickers are known, for the benchmarks of the diagnosis."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Crowd:
    """`item`, `annotator` and `label` have an entry for each answer. The last two fields have one for each person."""

    item: np.ndarray
    annotator: np.ndarray
    label: np.ndarray
    camp: np.ndarray
    """0 for the majority, 1 and up for the minorities, and -1 for a random clicker."""
    competence: np.ndarray

    def columns(self) -> tuple[list[str], list[str], list[str]]:
        """Items, annotators and labels by name: annotator 7 is "a7"."""
        return [f"i{n}" for n in self.item], [f"a{n}" for n in self.annotator], [f"l{n}" for n in self.label]


def simulate(
    seed: int,
    *,
    annotators: int = 30,
    minority: int | tuple[int, ...] = 5,
    clickers: int = 4,
    labels_each: int = 50,
    per_item: int = 5,
    shares: tuple[float, ...] = (1 / 3, 1 / 3, 1 / 3),
    competence: tuple[float, float] = (0.6, 0.9),
    differ: float = 1 / 3,
    stricter: bool = False,
    strictness: float = 0.0,
    hard_items: float = 0.0,
    ambiguous: float = 0.0,
) -> Crowd:
    """A member gives their camp's label with the chance of their competence, and otherwise draws from `shares`.

    Each minority sees the share `differ` of the items differently: as any other label, or if `stricter` as the next
    one up. A clicker draws from shares of their own. With `strictness`, the labels are steps on a scale, and each
    person's thresholds are moved by a uniform amount of up to that many steps. On the share `hard_items` of the
    items, everyone's competence is halved. On the share `ambiguous`, each person takes one of two labels at random,
    with chances that depend only on the item.
    """
    random, n_labels = np.random.default_rng(seed), len(shares)
    sizes = (minority,) if isinstance(minority, int) else minority
    n_items = annotators * labels_each // per_item
    camp = np.repeat([-1, *range(1, len(sizes) + 1), 0], [clickers, *sizes, annotators - clickers - sum(sizes)])
    camp = random.permutation(camp)
    skill = np.where(camp < 0, 0, random.uniform(*competence, annotators))

    views = np.tile(random.choice(n_labels, n_items, p=shares), (len(sizes) + 1, 1))
    for view in views[1:]:
        other = np.minimum(view + 1, n_labels - 1) if stricter else view + random.integers(1, n_labels, n_items)
        view[:] = np.where(random.random(n_items) < differ, other % n_labels, view)

    # People are dealt to items from shuffled decks, so that everyone gets about the same number.
    dealt = annotators // per_item * per_item
    decks = [random.permutation(annotators)[:dealt] for _ in range(-(-n_items * per_item // dealt))]
    item, annotator = np.repeat(np.arange(n_items), per_item), np.concatenate(decks)[: n_items * per_item]

    seen = views[np.maximum(camp, 0)[annotator], item]
    if strictness:
        place = seen + random.random(n_items)[item] + random.uniform(-strictness, strictness, annotators)[annotator]
        seen = np.clip(np.floor(place), 0, n_labels - 1).astype(int)
    habits = np.where((camp < 0)[:, None], random.dirichlet(np.full(n_labels, 5.0), annotators), shares)
    guess = (random.random((len(item), 1)) > habits.cumsum(axis=1)[annotator, :-1]).sum(axis=1)
    ease = np.where(random.random(n_items) < hard_items, 0.5, 1)
    knows = random.random(len(item)) < skill[annotator] * ease[item]
    if ambiguous:
        second, chance = random.integers(1, n_labels, n_items), random.uniform(0.2, 0.8, n_items)
        turns = random.random(len(item)) < (chance * (random.random(n_items) < ambiguous))[item]
        seen = (seen + turns * second[item]) % n_labels
    label = np.where(knows, seen, guess)
    return Crowd(item, annotator, label, camp, skill)
