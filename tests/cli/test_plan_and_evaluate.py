import json

import pytest

from dissensus.problems import UserError
from support.commands import invoke

LABELS = "item,A,B,C,D\n1,yes,yes,yes,no\n2,no,no,no,no\n3,yes,yes,no,no\n4,yes,,,\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "labels.csv").write_text(LABELS)
    return lambda line: invoke(*line.split()).stdout


def test_plan_sets_raters_beside_guidelines(run):
    shown = run("plan --noise 0.35")
    assert "82.5%" in shown and "2.23" in shown and "Clarify the guidelines" in shown


def test_plan_fits_a_pilot(run):
    result = json.loads(run("plan labels.csv --label yes --json"))
    agreement = (3 / 6 + 6 / 6 + 2 / 6) / 3
    assert result["pilot"]["raw_agreement"]["value"] == pytest.approx(agreement)
    assert result["expected_agreement"] == pytest.approx(agreement, abs=1e-3)


@pytest.mark.parametrize(
    "content",
    [
        "item,YES,NO\n1,0.75,0.25\n2,0.5,0.5\n3,1,0\n9,1,0\n",
        'id,prediction\n1,"{""yes"": 75, ""no"": 25}"\n2,"{""yes"": 0.5, ""no"": 0.5}"\n3,yes\n9,yes\n',
    ],
)
def test_evaluate_scores_shared_items_and_names_the_rest(run, tmp_path, content):
    (tmp_path / "model.csv").write_text(content)
    result = json.loads(run("evaluate labels.csv model.csv --json"))
    assert result["model"]["manhattan"]["value"] == pytest.approx((0 + 1 + 1) / 3)
    assert result["model"]["accuracy"]["value"] == pytest.approx((1 + 0.5) / 2)
    # The overall share of yes is 5/12, against 9/12, 0 and 6/12.
    assert result["overall_shares"]["manhattan"]["value"] == pytest.approx(2 * (4 + 5 + 1) / 12 / 3)
    assert (result["n_ties"], result["missing_items"], result["unknown_items"]) == (1, ["4"], ["9"])
    assert "0.667" in run("evaluate labels.csv model.csv")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("item,yes,no\n1,2.3,1.1\n", ":2.*sum to 3.4"),
        ("item,label\n1,yes\n1,no\n", "lines 2 and 3"),
        ("", "is empty"),
        ("item,scheme,label\n1,other,yes\n", "No row is for the scheme"),
        ("item,label\nx,yes\n", "Spell the ids alike"),
    ],
)
def test_evaluate_refuses_doubtful_predictions(run, tmp_path, content, message):
    (tmp_path / "model.csv").write_text(content)
    with pytest.raises(UserError, match=message):
        run("evaluate labels.csv model.csv")


def test_a_prediction_is_matched_to_a_label_by_its_number(run, tmp_path):
    (tmp_path / "labels.csv").write_text("item,A,B\n1,2,2\n2,10,10\n3,-1,-1\n")
    (tmp_path / "model.csv").write_text("item,label\n1,2.0\n2,10.0\n3,2.0\n")
    result = json.loads(run("evaluate labels.csv model.csv --level ordinal --json"))["model"]
    assert (result["accuracy"]["value"], result["wasserstein"]["value"]) == pytest.approx((2 / 3, 1 / 3))
    (tmp_path / "model.csv").write_text("item,label\n1,2.5\n")
    with pytest.raises(UserError, match=r":2.*not on the scale"):
        run("evaluate labels.csv model.csv --level ordinal")
    assert "the model lies 0.500" in run("evaluate labels.csv model.csv --level interval")


def test_an_accent_is_the_same_in_either_encoding(run, tmp_path):
    (tmp_path / "labels.csv").write_text("item,A,B\n1,caf\u00e9,caf\u00e9\n", encoding="utf-8")
    (tmp_path / "model.csv").write_text("item,label\n1,cafe\u0301\n", encoding="utf-8")
    assert json.loads(run("evaluate labels.csv model.csv --json"))["model"]["accuracy"]["value"] == 1
