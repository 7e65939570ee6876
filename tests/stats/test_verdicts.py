import numpy as np
import pytest

from dissensus import stats
from support.rows import rows_of, two_camps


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


def test_on_a_scale_someone_who_is_always_higher_is_engaged():
    random = np.random.default_rng(0)
    truth = random.integers(1, 8, size=120)
    answers = {who: np.clip(truth + random.integers(-1, 2, size=120), 0, 8).tolist() for who in "abcd"}
    answers["harsh"] = np.minimum(truth + 3, 10).tolist()
    answers["clicker"] = random.integers(9, size=120).tolist()
    found = stats.annotator_verdicts(rows_of(**answers), "ordinal")
    assert (found["harsh"].verdict, found["clicker"].verdict) == ("engaged", "review")
    assert found["harsh"].crowd_z > 4 > stats.annotator_verdicts(rows_of(**answers))["harsh"].crowd_z
    as_text = [(item, who, str(point)) for item, who, point in rows_of(**answers)]
    assert stats.annotator_verdicts(as_text, "ordinal")["a"].verdict == "engaged"
