"""The notebook's functions, on rows as people have them."""

from itertools import product

import numpy as np
import pytest

from dissensus import stats
from dissensus.stats import dawid_skene


def rows_of(**answers):
    return [(item, who, value) for who, values in answers.items() for item, value in enumerate(values)]


def two_camps(random, n_items=120):
    """Four annotators follow one truth, three another, and one clicks at random."""
    usual, other = random.integers(3, size=(2, n_items))
    answers = {"clicker": random.integers(3, size=n_items)}
    for who, truth in zip("abcdxyz", [usual] * 4 + [other] * 3, strict=True):
        answers[who] = np.where(random.random(n_items) < 0.85, truth, random.integers(3, size=n_items))
    return rows_of(**{who: labels.tolist() for who, labels in answers.items()})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stats.krippendorff_alpha(["item", "who", "label"]), "Each row must be"),
        (lambda: stats.krippendorff_alpha([{"item": 1, "annotator": 2, "label": 3}]), "Each row must be"),
        (lambda: stats.krippendorff_alpha([(1, None, "a")]), "no annotator"),
        (lambda: stats.krippendorff_alpha(rows_of(a=["low", "high"]), "ordinal"), "no order"),
        (lambda: stats.krippendorff_alpha(stats.Labels.from_rows(rows_of(a="lh")), "ordinal"), "no order"),
        (lambda: stats.cohen_kappa(rows_of(a=["2", "10"]), "linear"), "no order"),
        (lambda: stats.cohen_kappa(rows_of(a="ab"), "square"), "Unknown weights"),
        (lambda: stats.krippendorff_alpha(rows_of(a=["joy"]), "set"), "not a set"),
        (lambda: stats.krippendorff_alpha(rows_of(a=[{"joy": 0}]), "distribution"), "needs some points"),
        (lambda: stats.krippendorff_alpha(rows_of(a=[np.inf]), "interval"), "not a finite number"),
        (lambda: stats.krippendorff_alpha(rows_of(a=[["joy"]])), "need the level set"),
        (lambda: stats.krippendorff_alpha([(1, "a", "x"), (1, "a", "y")]), "two answers"),
        (lambda: stats.mace(rows_of(a="ab"), class_prior="learnt"), "Unknown class_prior"),
        (lambda: stats.compare_groups(rows_of(a="ab", b="ab"), {"A": 1, "B": 2}), "two groups"),
        (lambda: stats.item_distances([[3, 1]], [[0.5, 0.5]]), "sum to 1"),
    ],
)
def test_input_that_would_give_a_wrong_number_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_empty_cells_are_missing():
    with_gaps = rows_of(a="xyxy", b=["x", "y", "", "x"], c=[None, np.nan, "x", None])
    assert stats.Labels.from_rows(with_gaps).classes == ["x", "y"]


def test_an_order_applies_to_converted_rows_too():
    labels = stats.Labels.from_rows(rows_of(a="LMHHLM", b="MMHMLH"))
    assert stats.krippendorff_alpha(labels, "ordinal", order="LMH").value == pytest.approx(0.589, abs=5e-4)


def test_a_minority_is_engaged_where_competence_would_drop_it():
    found = stats.annotator_verdicts(two_camps(np.random.default_rng(0)))
    assert [who for who, one in found.items() if one.competence < 0.5] == ["clicker", "x", "y", "z"]
    assert {who: one.verdict for who, one in found.items() if one.verdict != "engaged"} == {"clicker": "review"}


def test_the_crowd_test_follows_its_formula():
    random = np.random.default_rng(0)
    rows = [row for row in two_camps(random, 40) if random.random() < 0.5]
    vectors = {}
    for who in {row[1] for row in rows}:
        own = {item: np.eye(3)[label] for item, name, label in rows if name == who}
        vectors[who] = {item: vector - np.mean(list(own.values()), axis=0) for item, vector in own.items()}
    for who, found in stats.annotator_verdicts(rows).items():
        others = {item: [v[item] for name, v in vectors.items() if name != who and item in v] for item in vectors[who]}
        u = np.array([vectors[who][item] for item, rest in others.items() if rest])
        f = np.array([sum(rest) / len(rest) ** 0.5 for rest in others.values() if rest])
        u, f = u - u.mean(axis=0), f - f.mean(axis=0)
        assert found.crowd_z == pytest.approx((u * f).sum() / (((u.T @ u) * (f.T @ f)).sum() / (len(u) - 1)) ** 0.5)


def test_groups_with_truths_of_their_own_are_competent_within_them():
    found = stats.compare_groups(two_camps(np.random.default_rng(0)), {who: who in "xyz" for who in "abcdxyz"})
    assert min(found.competence.values()) > 0.7 and "clicker" not in found.competence
    assert min(alpha.low for alpha in found.within.values()) > 0.55
    assert found.between[False, True].low < 0 < found.between[False, True].high
    # Three of seven can be picked in 35 ways, and the real split is the starkest.
    assert found.p_value == found.smallest_p == 1 / 35


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval", "ratio", "set", "distribution"])
def test_alpha_between_groups_of_one_is_plain_alpha(level):
    shape = {"set": lambda n: set(range(n)), "distribution": lambda n: {"a": n, "b": 1}}.get(level, int)
    a, b = np.random.default_rng(0).integers(4, size=(2, 30))
    rows = rows_of(a=map(shape, a), b=map(shape, b[:25]))
    between, plain = (
        stats.compare_groups(rows, {"a": 1, "b": 2}, level).between[1, 2],
        stats.krippendorff_alpha(rows, level),
    )
    assert (between.value, between.low, between.high) == pytest.approx((plain.value, plain.low, plain.high))


def test_alpha_between_groups_counts_only_pairs_across_them():
    table = np.random.default_rng(0).normal(size=(20, 5))
    observed = np.mean([(table[:, a] - table[:, b]) ** 2 for a, b in product((0, 1), (2, 3, 4))])
    values, weights = table.ravel(), np.tile([5 / 4] * 2 + [5 / 6] * 3, 20)
    expected = weights @ np.subtract.outer(values, values) ** 2 @ weights / (100 * 99)
    rows = [(item, who, value) for (item, who), value in np.ndenumerate(table)]
    found = stats.compare_groups(rows, dict(enumerate("ppqqq")), "interval")
    assert found.between["p", "q"].value == pytest.approx(1 - observed / expected)


def test_a_small_group_that_always_gives_the_commonest_label_agrees_with_nobody():
    labels = [0] * 80 + [1] * 20
    rows = rows_of(**dict.fromkeys("abcdefghij", labels), x=[0] * 100, y=[0] * 100)
    assert stats.compare_groups(rows, {who: who in "xy" for _, who, _ in rows}).between[False, True].value < 0


def test_groups_that_do_not_differ_seldom_seem_to():
    random, p_values = np.random.default_rng(0), []
    for _ in range(60):
        table = random.normal(size=(25, 1)) + random.normal(size=(25, 8)) + random.normal(size=8)
        rows = [(item, who, value) for (item, who), value in np.ndenumerate(table)]
        p_values.append(stats.compare_groups(rows, dict(enumerate("pppqqqqq")), "interval").p_value)
    assert np.mean(np.array(p_values) <= 0.05) <= 0.1
    assert np.mean(p_values) == pytest.approx(0.5, abs=0.1)


def test_entropy_tells_mixed_feelings_from_differing_people():
    mixed = {"joy": 50, "fear": 50}
    found = stats.item_distributions(rows_of(a=[mixed, {"joy": 1}], b=[mixed, {"fear": 9}]), "distribution")
    assert found[0].shares == found[1].shares == {"fear": 0.5, "joy": 0.5}
    assert (found[0].entropy_within, found[0].entropy_between) == pytest.approx((np.log(2), 0))
    assert (found[1].entropy_within, found[1].entropy_between) == pytest.approx((0, np.log(2)))


def test_three_votes_say_little():
    # The 2.5% point of Beta(3.5, 0.5).
    low, high = stats.item_distributions(rows_of(a="yn", b="yn", c="yn"))[0].credible_intervals["y"]
    assert (low, high) == pytest.approx((0.4644, 1), abs=1e-4)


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
