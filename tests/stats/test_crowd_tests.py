"""The crowd test counts labels in place of adding up a vector for each answer, and may run on several cores."""

from dataclasses import replace

import numpy as np
import pytest

from dissensus.stats import cores, verdicts
from dissensus.stats.answers import as_answers
from dissensus.stats.labels import dense


@pytest.mark.parametrize("level", ["nominal", "ordinal"])
def test_labels_on_several_cores_follow_the_crowd_as_their_vectors_do_on_one(monkeypatch, level):
    random = np.random.default_rng(0)
    rows = [
        (item, who, truth if random.random() < 0.7 else int(random.integers(4)))
        for item, truth in enumerate(random.integers(4, size=60).tolist())
        for who in random.choice(6, random.integers(1, 5), replace=False).tolist()
    ]
    labels, no_competence = as_answers(rows, level), np.full(6, np.nan)
    vectors = replace(labels, kind="set", vectors=dense(labels.positions()))
    expected = [verdict.crowd_z for verdict in verdicts.verdicts(vectors, no_competence)]
    monkeypatch.setattr(verdicts, "LONG_RECORD", 1)
    monkeypatch.setattr(cores, "FEWEST_ANSWERS", 1)
    assert [verdict.crowd_z for verdict in verdicts.verdicts(labels, no_competence)] == pytest.approx(expected)
