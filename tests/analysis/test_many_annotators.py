"""The table of pairs is limited, the report says so, and no other figure suffers."""

import tracemalloc
from dataclasses import asdict
from random import Random

import pytest

from dissensus.analysis import analyze, pairs, summary
from dissensus.analysis.evidence import Evidence
from tests.support.reports import TWO_ANSWERS, noisy_rows, observe, report_of, rows_of


def crowd(size, common_items):
    """Each three annotators have three items of their own."""
    dice = Random(0)
    own = [(f"i{who // 3}-{item}", f"w{who}") for who in range(size) for item in range(3)]
    common = [(f"common-{item}", f"w{who}") for who in range(size) for item in range(common_items)]
    rows = [(item, who, dice.choice(TWO_ANSWERS["nominal"])) for item, who in own + common]
    return Evidence([observe(rows)])


def test_an_item_that_everyone_answered_does_not_make_a_pair_of_every_two():
    evidence = crowd(900, common_items=1)
    tracemalloc.start()
    report = analyze(evidence, only="agreement").schemes["v"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [pair.n_items for pair in report.pairs] == [4] * 900
    assert "share only one item" in report.notes[0]
    assert peak < 60e6  # the 404,550 pairs would take about 500 MB


@pytest.mark.parametrize("kind", ["nominal", "interval", "spans"])
def test_a_shortened_list_keeps_the_means_and_the_closest_peers(kind, monkeypatch):
    whole = report_of(noisy_rows(kind), kind)
    monkeypatch.setattr(pairs, "MOST_LISTED", 1)
    monkeypatch.setattr(pairs, "MAPPED_ANNOTATORS", 1)
    short = report_of(noisy_rows(kind), kind)
    assert len(short.pairs) < len(whole.pairs) == 15
    assert any(note.startswith("Of 15 pairs of annotators") for note in short.notes)
    assert asdict(short.agreement.mean_cohen_kappa) == pytest.approx(asdict(whole.agreement.mean_cohen_kappa))
    assert [each.closest_peers for each in short.annotators] == [each.closest_peers for each in whole.annotators]


@pytest.mark.parametrize("kind", TWO_ANSWERS)
@pytest.mark.parametrize("share", [0.8, 1])
def test_a_shortened_list_gives_the_same_heat_map(kind, share, monkeypatch):
    dice = Random(0)
    cells = [(f"i{item}", f"w{who}") for item in range(18) for who in range(30) if dice.random() < share]
    evidence = Evidence([observe([(*cell, dice.choice(TWO_ANSWERS[kind])) for cell in cells], kind)])
    whole = analyze(evidence, only="agreement").schemes["v"]
    monkeypatch.setattr(pairs, "MOST_LISTED", 20)
    for module in (pairs, summary):
        monkeypatch.setattr(module, "MAPPED_ANNOTATORS", 6)
    short = analyze(evidence, only="agreement").schemes["v"]
    assert len(short.pairs) < len(whole.pairs)
    maps = [summary.summarise("v", report).heat_map for report in (short, whole)]
    found, expected = ({(m.annotators[c.row], m.annotators[c.column]): c.value for c in m.cells} for m in maps)
    assert expected
    assert found == pytest.approx(expected)


def test_equally_close_peers_are_in_the_order_of_their_names():
    # In floating point, 0.1 + 0.2 + 0.3 is more than 0.3 + 0.2 + 0.1.
    rows = rows_of(a=[0.0] * 5, b=[0.1, 0.2, 0.3, 0.0, 0.0], c=[0.3, 0.2, 0.1, 0.0, 0.0])
    assert [peer.id for peer in report_of(rows, "interval").annotators[0].closest_peers] == ["b", "c"]


def test_no_mean_is_given_from_a_part_of_the_pairs(monkeypatch):
    monkeypatch.setattr(pairs, "MOST_LISTED", 100)
    monkeypatch.setattr(pairs, "MOST_COMPARED", 10)
    report = analyze(crowd(150, common_items=2), only="agreement").schemes["v"]
    assert len(report.pairs) == 45 and report.n_compared == 10
    assert report.agreement.mean_cohen_kappa.reason == pairs.TOO_MANY
    assert "among the 10 annotators with the most answers" in report.notes[0]
    assert report.agreement_counts.annotators == 150
