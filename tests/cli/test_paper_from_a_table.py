"""From a table of simulated annotators to a paper: leaving people out, and comparing two sets of predictions."""

import csv
import io
import json
import random
import warnings

import pytest

import dissensus
from dissensus.analysis import pairs
from support.commands import run

ITEMS = [f"i{number}" for number in range(60)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, rows = random.Random(0), ["item,annotator,label"]
    truth = {item: "abc"[number % 3] for number, item in enumerate(ITEMS)}
    for item, label in truth.items():
        rows += [f"{item},{name},{label}" for name in ("ann", "bo", "cy", "di")]
        rows.append(f"{item},guesser,{chance.choice('abc')}")
    (tmp_path / "labels.csv").write_text("\n".join(rows))
    (tmp_path / "right.csv").write_text("item,prediction\n" + "".join(f"{i},{truth[i]}\n" for i in ITEMS[:30]))
    (tmp_path / "same.csv").write_text("item,prediction\n" + "".join(f"{i},a\n" for i in ITEMS[:30]))
    return tmp_path


def test_a_flagged_annotator_stands_under_the_reason_and_can_be_left_out(capfd):
    lines = run(capfd, "analyze", "labels.csv").out.splitlines()
    reason = next(place for place, line in enumerate(lines) if line.startswith("  Review (1): Guessing"))
    assert lines[reason + 1].split()[:2] == ["guesser", "review"]
    assert "--exclude NAME" in lines[-1]
    report = json.loads(run(capfd, "analyze", "labels.csv", "--exclude", "guesser", "--json").out)
    assert report["read_as"]["left_out"] == {"answers of excluded annotators": 60}
    assert report["schemes"]["label"]["agreement"]["krippendorff_alpha"]["value"] == 1


def test_the_paragraph_says_who_was_flagged_and_what_was_left_out():
    paragraph = dissensus.analyze("labels.csv").methods()
    assert "flagged 1 of the 5 annotators. The flagged annotators' answers are included" in paragraph
    assert "Without them, alpha was 1.00" in paragraph
    paragraph = dissensus.analyze("labels.csv", exclude="guesser").methods()
    assert "flagged none of the 4" in paragraph and "We left out 60 answers of excluded annotators." in paragraph


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("analyze labels.csv --exclude gueser", "Did you mean 'guesser'?"),
        ("analyze labels.csv --exclude ann,bo", "Repeat --exclude"),
        ("analyze labels.csv" + "".join(f" --exclude {n}" for n in ("ann", "bo", "cy", "di", "guesser")), "every"),
        ("analyze config.yaml --exclude ann", "In a study, exclude"),
        ("analyze labels.csv right.csv", "put --annotators before it"),
        ("evaluate labels.csv right.csv same.csv", "put --against before the second"),
        ("evaluate labels.csv right.csv --names a,b", "--names is for two models"),
        ("evaluate labels.csv right.csv --against same.csv --names a", "two different names"),
        ("export labels.csv camps", "only as training"),
        ("export config.yaml soft --estimated", "for the training view"),
    ],
)
def test_a_wrong_turn_is_told_the_right_one(capfd, command, message):
    ran = run(capfd, *command.split())
    assert ran.code == 1 and message in ran.err


def test_a_comparison_is_saved_and_replaces_only_its_own_files(capfd, folder):
    command = "evaluate labels.csv right.csv --against same.csv --names new_1,old --exclude guesser --paper paper"
    ran = run(capfd, *command.split())
    assert ran.code == 0 and ran.err.count("no prediction") == 1
    paragraph = (folder / "paper/evaluation.txt").read_text()
    # `old` is wrong on two items in three, each time by a distance of 2.
    assert (
        "the same 120 answers to 30 items" in paragraph
        and "new_1 was better than old, with a gain of 1.333" in paragraph
    )
    assert "We left out 60 answers of excluded annotators." in paragraph
    assert "new_1" not in (folder / "paper/evaluation.tex").read_text()
    (folder / "paper/evaluation.tex").write_text("My own words")
    assert "edited since" in run(capfd, *command.split()).err
    assert (folder / "paper/evaluation.tex").read_text() == "My own words"


def test_one_model_is_described_beside_the_best_constant():
    with warnings.catch_warnings(action="ignore"):
        scores = dissensus.evaluate("labels.csv", "right.csv", exclude="guesser")
    assert "was 0.000 (0.000 to 0.000)" in scores.paragraph()
    assert "better than the best constant prediction, which scored 1.333" in scores.paragraph()


def test_training_can_have_the_estimates_of_the_report(capfd):
    analysis = dissensus.analyze("labels.csv")
    expected = analysis.distributions(estimated=True)["a"].to_dict()
    rows = csv.DictReader(io.StringIO(run(capfd, "export", "labels.csv", "training", "--estimated").out))
    assert {row["item_id"]: float(row["label.estimated_share.a"]) for row in rows} == pytest.approx(expected)
    assert analysis.training(estimated=True)["label.estimated_share.a"].to_dict() == pytest.approx(expected)


def test_the_limit_on_pairs_is_stated_beside_the_heat_map(capfd, folder, monkeypatch):
    for name, limit in {"MOST_LISTED": 1, "MOST_COMPARED": 3, "PAIRS_PER_ANSWER": 0}.items():
        monkeypatch.setattr(pairs, name, limit)
    run(capfd, "analyze", "labels.csv", "--only", "agreement", "--html", "report.html")
    section = (
        (folder / "report.html").read_text("utf-8").partition("Who agrees with whom")[2].partition("</section>")[0]
    )
    assert "Only the 3 annotators with the most answers" in section


def test_the_version_is_printed(capfd):
    assert run(capfd, "--version").out.startswith("dissensus 0.")
