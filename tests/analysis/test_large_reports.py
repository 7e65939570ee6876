"""What makes the report of a large study quick must not change it."""

import numpy as np
import pytest

from dissensus.analysis import Report, analyze, report_json
from dissensus.analysis.evidence import Evidence, Observations
from dissensus.schemes.variables import Kind, Variable
from dissensus.stats import camp_model, competence, cores, guessing, verdicts
from dissensus.stats.pairing import place_finder


def crowd(name: str, items: int) -> Observations:
    """Two camps, and one guesser."""
    random, answers = np.random.default_rng(0), Observations(Variable(name, Kind.NOMINAL))
    for item in range(items):
        for who in range(9):
            view = (item + (who > 4 and item % 2)) % 3
            answers.add(f"i{item}", f"w{who}", "abé"[view if who and random.random() < 0.9 else random.integers(3)])
    return answers


def test_the_report_is_the_same_to_the_last_digit_on_several_cores(monkeypatch):
    monkeypatch.setattr(competence, "BLOCK_CELLS", 1)
    monkeypatch.setattr(guessing, "BLOCK_ROWS", 200)
    evidence = Evidence([crowd("label", 80)])
    alone = analyze(evidence).schemes
    monkeypatch.setattr(cores, "FEWEST_ANSWERS", 0)
    monkeypatch.setattr(cores, "_cores", lambda: 3)
    assert analyze(evidence).schemes == alone
    assert alone["label"].annotators[0].peer_p is not None


def test_the_pieces_of_json_add_up_to_the_whole(monkeypatch):
    monkeypatch.setattr(report_json, "ITEMS_AT_ONCE", 4)
    variables = [crowd('a "quoted" nämé', 9), crowd("items", 4), crowd("unanswered", 0)]
    for report in (analyze(Evidence(variables), only="mace"), Report()):
        assert b"".join(report_json.json_pieces(report)) == report.model_dump_json().encode()


@pytest.mark.parametrize("n_answers", [0, 100])
def test_a_table_and_a_search_find_the_same_places(n_answers):
    assert place_finder(np.array([1, 4, 5]), 9, n_answers)(np.array([5, 0, 8, 1, 2])).tolist() == [2, -1, -1, 0, -1]


@pytest.mark.parametrize("rows", [3, 40])
def test_fewer_axes_keep_every_product_with_the_answers(rows):
    random = np.random.default_rng(0)
    own, others = np.eye(6)[random.integers(5, size=rows)], random.random((7, 6))
    own -= own.mean(axis=0)
    axes = verdicts._axes(own)
    assert axes.shape[1] <= 4
    assert (own @ axes) @ (others @ axes).T == pytest.approx(own @ others.T)


def test_the_weights_of_unlike_labels_are_the_sums_of_the_whole_table():
    first, second, first_prior, second_prior = np.random.default_rng(0).random((4, 3, 5))
    table = (np.exp(first) * first_prior)[:, None] * (np.exp(second) * second_prior) * (1 - np.eye(3))[:, :, None]
    weights = camp_model._unlike(first, second, first_prior, second_prior)
    assert weights == pytest.approx(np.array([table.sum(axis=1), table.sum(axis=0)]))
