"""What the repeats of simulated crowds are found to show. Options: [CROWDS]"""

import sys
from collections import Counter

import numpy as np

from dissensus.analysis.evidence import Observations
from dissensus.analysis.repeats import add_repeats
from dissensus.analysis.report import Counts, SchemeReport
from dissensus.schemes.variables import Kind, Variable

ITEMS, PEOPLE, SHARE = 150, 10, 0.1
CROWDS = {  # the share of items that two camps read differently, and the range of people's shares of random answers
    "Noise, equal care": (0.0, (0.3, 0.3)),
    "Noise, unequal care": (0.0, (0.05, 0.55)),
    "Views on half of the items": (0.5, (0.05, 0.15)),
    "Views on a fifth of the items": (0.2, (0.05, 0.15)),
}


def finding(seed: int, divided: float, noise: tuple[float, float]) -> str:
    """A crowd has 2 to 5 skewed labels, 5 to 10 answers an item, and a smaller camp of 3 to 5."""
    random = np.random.default_rng(seed)
    labels, per_item, minority = random.integers(2, 6), random.integers(5, 11), random.integers(3, 6)
    truth = random.choice(labels, ITEMS, p=random.dirichlet([3] * labels))
    is_divided, careless = random.random(ITEMS) < divided, random.uniform(*noise, PEOPLE)

    def answer(item: int, person: int) -> str:
        view = (truth[item] + (is_divided[item] and person < minority)) % labels
        return str(random.integers(labels) if random.random() < careless[person] else view)

    observations = Observations(variable := Variable("label", Kind.NOMINAL))
    observations.repeats = Observations(variable)
    for item in range(ITEMS):
        for person in random.permutation(PEOPLE)[:per_item]:
            observations.add(str(item), str(person), answer(item, person))
            if random.random() < SHARE:
                observations.repeats.add(str(item), str(person), answer(item, person))
    report = SchemeReport(scheme="label", level=Kind.NOMINAL, counts=Counts(items=ITEMS, annotators=PEOPLE, labels=0))
    add_repeats(report, observations)
    return report.repeats.finding if report.repeats else "cannot_tell"


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    for name, crowd in CROWDS.items():
        found = Counter(finding(seed, *crowd) for seed in range(count))
        print(f"{name}: " + ", ".join(f"{each} {times / count:.1%}" for each, times in found.most_common()))
