import numpy as np
import pytest

from dissensus import stats
from dissensus.stats import dawid_skene
from support.rows import rows_of, two_camps


def test_competence_is_undefined_without_evidence():
    assert stats.mace(rows_of(a="yy", b="yy")).competences() == {"a": None, "b": None}
    scores = stats.mace([*rows_of(a="yn", b="yn"), (9, "alone", "y")]).competences()
    assert scores["alone"] is None and scores["a"] > 0


@pytest.mark.parametrize("model", [stats.mace, stats.best_label])
def test_models_ignore_unused_labels_and_the_order_of_the_rest(model):
    rows = two_camps(np.random.default_rng(0), 30)
    listed = model(stats.Labels.from_rows(rows[::-1], [2, 7, 0, 1]))
    assert np.array_equal(listed.posterior[:, [2, 3, 0]], model(rows).posterior)


def test_best_label_holds_its_own_where_each_annotator_gives_few_labels():
    random = np.random.default_rng(0)
    truth = random.integers(6, size=1500)
    rows = [
        (item, who, label if random.random() < 0.6 else random.integers(6))
        for item, label in enumerate(truth)
        for who in random.choice(150, 3, replace=False)
    ]
    # These annotators are all alike, so nothing can beat the vote, and a model can only lose by fitting noise.
    majorities = {item: top[0] for item, top in stats.majority_vote(rows).items() if len(top) == 1}
    best = stats.best_label(rows).labels()
    assert np.mean([best[item] == label for item, label in majorities.items()]) > 0.99


def test_best_label_says_when_it_is_only_the_vote(monkeypatch):
    rows = rows_of(a="yny", b="ynn")
    assert stats.best_label(rows).note is None
    monkeypatch.setattr(dawid_skene, "MOST_CELLS", 7)
    found = stats.best_label(rows, known={0: "n"})
    assert found.labels() == {0: "n", 1: "n", 2: None}
    assert "plain majority vote" in found.note


def test_known_answers_overrule_a_wrong_majority():
    rows = [(item, who, item % 2 if who == "right" else 1 - item % 2) for item in range(30) for who in ("right", 1, 2)]
    fit = stats.mace(rows, known={item: item % 2 for item in range(26)})
    assert fit.labels()[29] == 1
    assert stats.mace(rows).labels()[29] == 0
