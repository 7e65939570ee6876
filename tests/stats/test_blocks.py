"""What makes verdicts and camps quick on many labels must not change them."""

import numpy as np
import pytest

from dissensus.stats import Labels, camp_model, guessing
from dissensus.stats.labels import indicator, sum_by


@pytest.mark.parametrize("seed", range(4))
def test_the_evidence_does_not_depend_on_the_size_of_a_block(seed, monkeypatch):
    random, classes = np.random.default_rng(seed), [2, 3, 5, 20][seed]
    labels = Labels.from_rows(
        (item, who, item % classes if who > 2 and random.random() < 0.7 else int(random.integers(classes)))
        for item in range(40)
        for who in random.choice(30, 30 if item == 5 else random.integers(1, 6), replace=False).tolist()
    )
    labels = labels.select(labels.design.shared)
    whole = guessing.reading_evidence(labels.design, labels.label)
    monkeypatch.setattr(guessing, "BLOCK_ROWS", 20)
    assert guessing.reading_evidence(labels.design, labels.label) == pytest.approx(whole, abs=1e-9)


def test_sparse_rows_add_up_as_dense_ones_do():
    random = np.random.default_rng(0)
    group = random.integers(7, size=50)
    values = indicator(random.integers(4, size=50), 4) + 2 * indicator(random.integers(4, size=50), 4)
    assert (sum_by(group, values, 9) == sum_by(group, values.toarray(), 9)).all()


def test_the_camps_do_not_depend_on_the_size_of_a_block(monkeypatch):
    random = np.random.default_rng(0)
    labels = Labels.from_rows(
        (item, who, (item + (who > 5 and item < 20)) % 3 if random.random() < 0.8 else int(random.integers(3)))
        for item in range(40)
        for who in random.choice(10, 5, replace=False).tolist()
    )
    labels = labels.select(labels.design.annotator != 3)
    whole = camp_model.fit_camps(labels).two
    monkeypatch.setattr(camp_model, "BLOCK_ROWS", 50)
    parted = camp_model.fit_camps(labels).two
    assert parted.log_likelihood == pytest.approx(whole.log_likelihood)
    assert parted.membership == pytest.approx(whole.membership)
