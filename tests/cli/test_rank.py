"""`dissensus rank` on tables of votes."""

import json
import math
import runpy
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit

from dissensus.analysis.ranking import rank
from dissensus.formats.labels.request import Request
from dissensus.formats.vote_tables import read_votes
from dissensus.problems import UserError
from support.commands import invoke

HEADER = "item,annotator,label,left,right"


@pytest.fixture
def table(tmp_path):
    def write(header, rows, name="votes.csv"):
        (tmp_path / name).write_text("".join(f"{','.join(map(str, row))}\n" for row in [[header], *rows]))
        return tmp_path / name

    return write


def ranked(path, *flags):
    return json.loads(invoke("rank", path, "--json", *flags).stdout)["schemes"]["label"]


def strengths(ranking):
    return {system["name"]: system["strength"]["value"] for system in ranking["systems"]}


def wins(*pairs):
    return [(item, "ann", "left", *pair) for item, pair in enumerate(pairs)]


def test_strengths_and_position_bias_match_the_reference(shared, monkeypatch):
    monkeypatch.setattr("dissensus.analysis.ranking_changes.MOST_EXAMINED", 0)
    reference = json.loads((shared / "judges/reference.json").read_text())["bradley_terry"]
    found, _ = read_votes([shared / "judges/data/llmfao/labels.csv"], Request(), print)
    ranking = rank(found["label"])
    expected = {name: own["choix"] for name, own in reference["systems"].items()}
    assert strengths(ranking.model_dump()) == pytest.approx(expected, abs=1e-6)
    assert ranking.position_bias.value == pytest.approx(
        reference["position"]["crowd"]["left_advantage_logit"], abs=1e-6
    )
    assert 2 < np.median([each.strength.margin for each in ranking.systems]) / reference["median_se"]["two_way"] < 3


def test_intervals_cover_with_few_prompts_and_five_annotators():
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/accuracy/ranking.py"))
    assert 0.92 <= benchmark["coverage"]((8, 5, 400), 100) <= 0.98


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("left,right,label", ["x,y,left", "y,x,Right", "x,y,tie", "y,x,both bad"]),
        ("model_a,model_b,winner", ["x,y,model_a", "y,x,model_b", "x,y,tie", "y,x,tie (bothbad)", "x,x,tie", "x,y,"]),
        ("System 1,System 2,Choice", ["x,y,x", "y,X ,x", "x,y,draw", "y,x,neither"]),
        ("model_a,model_b,winner_model_a,winner_model_b,winner_tie", ["x,y,1,0,0", "y,x,0,1,0", *["x,y,0,0,1"] * 2]),
        ("winner,loser", ["x,y", "x,y", "x,y", "y,x"]),
    ],
)
def test_three_wins_in_four_are_read_however_they_were_saved(table, header, rows):
    ranking = ranked(table(header, [[row] for row in rows]))
    assert strengths(ranking) == pytest.approx({"x": math.log(3) / 2, "y": -math.log(3) / 2})
    assert [(each["name"], each["win_rate"]) for each in ranking["systems"]] == [("x", 0.75), ("y", 0.25)]
    assert ranking["systems"][0]["cannot_be_told_from"] == ["y"]


def test_a_label_names_the_system_where_systems_are_called_a_and_b(table):
    rows = [("A", "B", "A"), ("B", "A", "A"), ("B", "A", "A"), ("A", "B", "B")]
    assert strengths(ranked(table("left,right,label", rows)))["A"] == pytest.approx(math.log(3) / 2)
    with pytest.raises(UserError, match=r"votes.csv:3: .* could be a side or a system's name"):
        ranked(table("model_a,model_b,winner", rows))


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        (HEADER, "1,ann,1,x,y", r":2: .*'1' in column 'label' is not left"),
        (HEADER, "1,ann,left,x,y\n2,ann,left,x,", r":3: .*no right system"),
        (f"{HEADER},winner", "1,ann,left,x,y,y", "--label-column"),
        ("item,label,one,two", "1,left,x,y", "--left-column"),
    ],
)
def test_a_doubtful_table_is_refused(table, header, row, message):
    with pytest.raises(UserError, match=message):
        ranked(table(header, [[row]]))


def test_lengths_may_have_separators_of_thousands(table):
    path = table("left,right,label,length_a,length_b", [("x", "y", "left", '"1,715"', "2.001")])
    votes = read_votes([path], Request(), print)[0]["label"]
    assert (votes.left_lengths, votes.right_lengths) == ([1715], [2001])


def test_columns_can_be_named_and_repeats_dropped(table):
    rows = [(1, "ann", "right", "x", "y"), (1, "ann", "left", "x", "y"), (2, "ann", "right", "x", "y")]
    flags = "--item-column n --annotator-column who --label-column pick --left-column one --right-column two"
    output = invoke("rank", table("n,who,pick,one,two", rows), *flags.split(), "--duplicates", "last").stdout
    assert "pick: 2 votes by 1 annotator on 2 prompts\nx and y share first place" in output


def test_an_unbeaten_system_gets_a_sentence_and_the_rest_are_ranked(table):
    ranking = ranked(table(HEADER, wins("zx", "zy", "xy", "xy", "yx")))
    assert "z never lost or tied" in ranking["sentence"]
    assert strengths(ranking) == pytest.approx({"x": math.log(2) / 2, "y": -math.log(2) / 2, "z": None})
    assert ranking["position_bias"]["value"] is None


def test_sets_that_never_met_get_a_sentence(table):
    path = table(HEADER, wins("wx", "xw", "yz", "zy"))
    assert set(strengths(ranked(path)).values()) == {None}
    assert "2 sets that were not all compared with each other, (w and x) and (y and z)" in invoke("rank", path).stdout


def test_position_and_length_bias_are_recovered(table):
    random, rows = np.random.default_rng(0), []
    for item in range(3_000):
        (left, right), lengths = random.permutation(3)[:2], random.integers(50, 400, 2)
        won = random.random() < expit(left - right + 0.5 + 0.8 * np.log2(lengths[0] / lengths[1]))
        rows.append((item, f"p{item % 20}", "left" if won else "right", left, right, *lengths))
    ranking = ranked(table(f"{HEADER},length_a,length_b", rows))
    assert ranking["length_bias"]["low"] < 0.8 < ranking["length_bias"]["high"] < 1
    assert ranking["position_sentence"].startswith("The left side is favoured")


def test_opposed_groups_and_camps_change_the_ranking_and_a_clicker_is_set_aside(table):
    random, rows = np.random.default_rng(0), []
    for item, (left, right) in enumerate(list(permutations("xyz", 2)) * 12):
        for person in range(10):
            agrees = ((left < right) == (person < 6)) == (random.random() < 0.9)
            rows.append((item, f"p{person}", "left" if agrees else "right", left, right))
        rows.append((item, "clicker", "left", left, right))
    people = [(f"p{person}", "north" if person < 6 else "south", "ab"[person % 2]) for person in range(10)]
    ranking = ranked(table(HEADER, rows), "--annotators", table("annotator,region,shift", people, "people.csv"))
    assert {name: each["changes"] for name, each in ranking["groups"].items()} == {"region": True, "shift": False}
    assert "First is x for “north”; z for “south”." in ranking["groups"]["region"]["sentence"]
    assert ranking["camps"]["changes"]
    assert ranking["without_flagged"]["sentence"] == "Without the 1 flagged annotator (clicker), the order is the same."
