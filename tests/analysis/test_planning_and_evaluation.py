import pytest

from dissensus.analysis.evaluation import evaluate
from dissensus.analysis.evidence import Observations
from dissensus.analysis.planning import plan_from_pilot
from dissensus.problems import UserError
from dissensus.schemes.variables import Kind, Variable


def observe(kind, answers, labels=(), step=1):
    observations = Observations(Variable("s", kind, labels))
    rows = [(str(item), str(who), value) for item, values in enumerate(answers) for who, value in enumerate(values)]
    for row in rows[::step]:
        observations.add(*row)
    return observations


@pytest.mark.parametrize(
    ("kind", "no", "yes", "label"),
    [
        (Kind.NOMINAL, "a", "b", "b"),
        (Kind.ORDINAL, "a", "b", None),
        (Kind.INTERVAL, 1.0, 4.0, "4"),
        (Kind.SET, frozenset(), frozenset("b"), None),
        (Kind.DISTRIBUTION, {"a": 1.0}, {"a": 0.2, "b": 0.8}, "b"),
    ],
)
def test_every_kind_of_pilot_gives_the_same_noise(kind, no, yes, label):
    observations = observe(kind, [(no, no), (yes, yes)] * 2 + [(no, yes)], ("a", "b"))
    observations.add("4", "third", yes, extra=True)
    # Agreement of 4/5 is 1 - 2w/3 at w = 0.3.
    assert plan_from_pilot(observations, label=label).model.noise == pytest.approx(0.3, abs=0.002)


@pytest.mark.parametrize("answers", [[], ["a", "b"], ["aa", "aa"], ["ab", "ba", "aa"]])
def test_a_pilot_that_shows_nothing_is_refused(answers):
    with pytest.raises(UserError):
        plan_from_pilot(observe(Kind.NOMINAL, answers))


def test_numbers_are_scored_on_their_own_scale():
    result = evaluate(observe(Kind.INTERVAL, [(1.0, 10.0)]), {"0": {"2.5": 1.0}})
    assert result.model["wasserstein"].value == pytest.approx((1.5 + 7.5) / 2)
    assert result.split_half["wasserstein"].value == pytest.approx(9)
    assert list(result.model) == ["wasserstein"]


def test_a_set_is_scored_label_by_label_and_unused_labels_change_nothing():
    both, one, none = frozenset("ab"), frozenset("a"), frozenset()
    answers = [(both, one, one), (none, none, one), (one, none)]
    predictions = {"0": {"a": 1.0}, "1": {"a": 0.6}, "2": {}}
    result = evaluate(observe(Kind.SET, answers), predictions)
    assert result.model["manhattan"].value == pytest.approx((1 / 3 + (0.6 - 1 / 3) + 1 / 2) / 3)
    assert (result.model["accuracy"].value, result.n_ties) == (0.5, 1)
    assert evaluate(observe(Kind.SET, answers, ("a", "b", "unused")), predictions) == result


def test_soft_labels_are_averaged_and_gold_items_left_out():
    observations = observe(Kind.DISTRIBUTION, [({"a": 1.0}, {"a": 0.5, "b": 0.5}), ({"b": 1.0},)], ("a", "b"))
    observations.known["1"] = {"b": 1.0}
    result = evaluate(observations, {"0": {"a": 0.75, "b": 0.25}})
    assert (result.model["manhattan"].value, result.missing_items) == (0, [])


def test_scores_do_not_depend_on_row_order():
    answers, predictions = ["aabc", "abb", "c"], {key: {"a": 1.0} for key in "012"}
    forwards, backwards = (evaluate(observe(Kind.NOMINAL, answers, step=step), predictions) for step in (1, -1))
    assert forwards == backwards


def test_single_answers_give_no_halves():
    result = evaluate(observe(Kind.NOMINAL, "ab"), {"0": {"a": 1.0}, "1": {"a": 1.0}})
    assert result.split_half["manhattan"].reason == "no item has two answers"
