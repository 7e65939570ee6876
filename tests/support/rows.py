"""Plain rows of item, annotator and answer."""

import numpy as np


def rows_of(**answers):
    return [(item, who, value) for who, values in answers.items() for item, value in enumerate(values)]


def two_camps(random, n_items=120):
    """Four annotators follow one truth, three another, and one clicks at random."""
    usual, other = random.integers(3, size=(2, n_items))
    answers = {"clicker": random.integers(3, size=n_items)}
    for who, truth in zip("abcdxyz", [usual] * 4 + [other] * 3, strict=True):
        answers[who] = np.where(random.random(n_items) < 0.85, truth, random.integers(3, size=n_items))
    return rows_of(**{who: labels.tolist() for who, labels in answers.items()})
