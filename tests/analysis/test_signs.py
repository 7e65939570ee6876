"""Time taken, runs of one answer and repeats, beside the answers themselves."""

import json
import random

import pytest

from support.commands import invoke
from support.reports import observe, report_on, rows_of
from support.studies import RADIO, Project, numbered

TRUTH = random.Random(0).choices("abc", k=90)
CAREFUL = dict.fromkeys(["ann", "bo", "cy"], TRUTH)
TIRED = TRUTH[:55] + ["a"] * 35
"""Reads at first, and then keeps to one answer."""
DOUBTFUL = list("abbbbaaca")
"""Guesses, but too few for the answers alone to settle it."""


def timed(answers, seconds=None, clock=lambda item: 1_700_000_000 + 60 * item):
    return [
        {"item_id": item["id"], "annotator": who, "scheme": "ok", "value": value}
        | {"round": 1, "submitted_at": clock(number), "seconds": (seconds or {}).get(who, 12)}
        for who, own in answers.items()
        for number, (item, value) in enumerate(zip(numbered(90), own, strict=False))
    ]


def judged(source):
    people = json.loads(invoke("analyze", source, "--json").stdout)["schemes"]["ok"]["annotators"]
    return {one["id"]: (one["verdict"], one["signs"]) for one in people}


def as_table(folder, rows):
    (folder / "given.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return folder / "given.jsonl"


def as_study(folder, rows):
    project = Project(folder, 90, annotation_schemes=[RADIO | {"labels": list("abc")}])
    invoke("import", project.path, as_table(folder, rows))
    return project.path


@pytest.mark.parametrize("source", [as_table, as_study])
def test_a_long_run_comes_up_and_speed_alone_does_not(tmp_path, source):
    found = judged(source(tmp_path, timed(CAREFUL | {"quick": TRUTH, "tired": TIRED}, {"quick": 1})))
    assert found["quick"] == ("engaged", ["fast"])
    assert found["tired"] == ("review", ["run"])
    assert found["ann"] == ("engaged", [])


def test_answers_with_one_time_have_no_order(tmp_path):
    rows = timed(CAREFUL | {"tired": TIRED}, clock=lambda _: 1_700_000_000)
    assert judged(as_table(tmp_path, rows))["tired"] == ("engaged", [])


def test_items_that_come_sorted_by_label_make_no_run(tmp_path):
    found = judged(as_table(tmp_path, timed(dict.fromkeys(CAREFUL, sorted(TRUTH)))))
    assert list(found.values()) == [("engaged", [])] * 3


def test_a_column_of_that_name_with_other_contents_is_passed_over(tmp_path):
    rows = timed(CAREFUL | {"quick": TRUTH}, {"quick": 1, "ann": "long"})
    assert judged(as_table(tmp_path, rows))["quick"] == ("engaged", [])


def test_haste_settles_a_doubt(tmp_path):
    answers = CAREFUL | {"new": DOUBTFUL}
    assert judged(as_table(tmp_path, timed(answers)))["new"] == ("undecided", [])
    assert judged(as_table(tmp_path, timed(answers, {"new": 1})))["new"] == ("review", ["unrelated", "fast"])


def test_changed_repeats_settle_a_doubt_and_the_explanation_says_so():
    observations = observe(rows_of(**CAREFUL, new=DOUBTFUL))
    changed = ["a" if label != "a" else "b" for label in DOUBTFUL[:6]]
    observations.repeats = observe(rows_of(ann=TRUTH[:6], bo=TRUTH[:6], new=changed))
    new = report_on(observations).annotators[-1]
    assert (new.verdict, new.signs) == ("review", ["unrelated", "unsteady"])
    assert "repeated item" in new.explanation


def test_a_clicker_comes_up_where_codes_might_be_a_scale():
    dice = random.Random(5)
    truth = dice.choices("123", k=30)
    answers = {who: [label if dice.random() < 0.75 else dice.choice("123") for label in truth] for who in "abcdef"}
    rows = rows_of(**answers, z=dice.choices("123", k=30))
    assert report_on(observe(rows, "ordinal", "123")).annotators[-1].verdict == "undecided"
    unsettled = observe(rows)
    unsettled.may_be_scale = True
    report = report_on(unsettled)
    assert report.annotators[-1].verdict == "review" and report.annotators[-1].only_as_codes
    assert "if they are a scale, 1 of these people would not be flagged" in report.diagnosis.advice
