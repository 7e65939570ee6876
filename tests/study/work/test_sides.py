"""Blind comparison: what a screen shows, and what is stored of the answer to it."""

import io
import json
import zipfile
from itertools import cycle

import pytest

from dissensus.config import load_config
from dissensus.problems import UserError
from dissensus.study.results.comparisons import comparisons
from dissensus.study.setup.items import entries
from dissensus.study.work import sides
from support.commands import invoke
from support.studies import Project

WORDS = {"aardvark": "Good.", "bittern": "Middling.", "caracal": "Poor, and long."}
"""From the best to the worst."""
ROWS = [
    {"id": f"p{number}", "text": f"Prompt {number}", "model": system, "reply": reply}
    for number in (1, 2)
    for system, reply in WORDS.items()
]
COMPARE = {"system_key": "model", "response_key": "reply"}
ASKED = {"annotation_type": "pairwise", "description": "Which is better?"}
BETTER = {**ASKED, "name": "better", "items_key": "responses", "allow_tie": True, "allow_both_bad": True}
MARGIN = {**ASKED, "name": "margin", "mode": "scale"}
RESPECTS = {**ASKED, "name": "respects", "mode": "multi_dimension", "dimensions": ["tone"], "allow_both_bad": True}
RATE_A, RATE_B = (
    {"annotation_type": "likert", "name": f"rate_{side}", "description": f"Rate response {side}.", "size": 5}
    for side in "AB"
)


@pytest.fixture
def blind(site, monkeypatch):
    """The first pair that anyone is shown is swapped, and then every second one."""
    flips = cycle([1, 0])
    monkeypatch.setattr(sides, "randbits", lambda _: next(flips))
    return lambda rows=ROWS, **keys: site(rows, **{"compare": COMPARE, "annotation_schemes": [BETTER], **keys})


def on_screen(step):
    """The systems from left to right, told from the page itself."""
    return sorted((name for name in WORDS if WORDS[name] in step["html"]), key=lambda n: step["html"].index(WORDS[n]))


def test_every_question_is_stored_against_the_system_and_comes_back_on_its_side(blind):
    schemes = [BETTER, MARGIN, RESPECTS, RATE_A, RATE_B]
    study = blind(annotation_schemes=schemes, compare=COMPARE | {"per_side": [["rate_A", "rate_B"]]})
    seen = {}
    for name in ("ann", "bo"):
        person = study.annotator(name)
        step = person.next()
        while step["status"] == "item":
            assert not any(system in json.dumps(step) for system in WORDS)
            left, right = seen[step["item_id"], name] = on_screen(step)
            side, margin, a, b = ("A", -2, 5, 1) if left < right else ("B", 2, 1, 5)
            answers = {"better": side, "margin": margin, "respects": {"tone": side}, "rate_A": a, "rate_B": b}
            for _ in range(2):  # the second is a retry
                reply = person.submit(step["item_id"], answers, request_id=step["item_id"]).raise_for_status().json()
            again = person.http.get("/api/item", params={"item_id": step["item_id"]}).raise_for_status().json()
            assert (again["answers"], on_screen(again), again["revision"]) == (answers, [left, right], 1)
            step = reply["next"]
    assert len(seen) == 12
    assert sum(left > right for left, right in seen.values()) == 6

    stored = {"better": "A", "margin": -2, "respects": {"tone": "A"}, "rate_A": 5, "rate_B": 1}
    for row in study.export() + study.export("history"):
        pair = seen[row["item_id"], row["annotator"]]
        best, side = min(pair), "left" if pair[0] < pair[1] else "right"
        assert (row["value"], row["system_a"], row["left_system"]) == (stored[row["scheme"]], best, pair[0])
        named = {"better": (best, side), "margin": (best, side), "respects": ({"tone": best}, {"tone": side})}
        assert (row["chosen"], row["side"]) == named.get(row["scheme"], (None, None))
    with study.study.reading() as tx:
        votes = list(comparisons(tx))
    assert len(votes) == 36
    for vote in votes:
        assert [vote.left, vote.right] == seen[vote.item, vote.annotator]
        assert getattr(vote, vote.label) == min(vote.left, vote.right)
        assert (vote.left_length, vote.is_shuffled) == (len(WORDS[vote.left]), True)
    assert {vote.prompt for vote in votes} == {"p1", "p2"}


def test_people_who_choose_one_system_on_different_sides_agree(blind):
    study = blind(ROWS[:2], annotation_schemes=[BETTER | {"aggregation": "majority"}])
    study.annotator("ann").answer(better="A")
    study.annotator("bo").answer(better="B")
    assert [(row["chosen"], row["side"]) for row in study.export()] == [("bittern", "left"), ("bittern", "right")]
    assert [(row["value"], row["chosen"]) for row in study.export("final")] == [("B", "bittern")]
    [soft] = study.export("soft", format="csv")
    assert (json.loads(soft["distribution"])["B"], soft["system_b"]) == (1, "bittern")
    bundle = zipfile.ZipFile(io.BytesIO(study.admin.get("/admin/api/export/bundle.zip").raise_for_status().content))
    files = {name.rpartition("/")[2]: bundle.read(name) for name in bundle.namelist()}
    assert b"bittern" in files["items.jsonl"]
    assert {json.loads(line)["swapped"] for line in files["labels.jsonl"].splitlines()} == {True, False}


def test_sides_and_a_draft_stay_through_a_restart(blind):
    study = blind()
    person = study.annotator("ann")
    step = person.next()
    person.http.post("/api/draft", json={"item_id": step["item_id"], "answers": {"better": "A"}}).raise_for_status()
    study.restart()
    again = person.next()
    assert (again["html"], again["draft"]) == (step["html"], {"better": "A"})
    with pytest.raises(UserError, match="compare is gone"):
        study.restart(compare=None, items=[{"id": "x", "text": "Other"}])


def test_an_export_is_imported_with_its_sides_and_a_table_may_name_the_system(blind, tmp_path):
    study = blind(ROWS[:2])
    pair = study.annotator("ann").answer(better="A")
    copy = Project(tmp_path / "copy", ROWS[:2], compare=COMPARE, annotation_schemes=[BETTER])
    exported = copy.write("labels.csv", study.admin.get("/admin/api/export/labels.csv").text)
    for table in (exported, copy.write("more.csv", f"item,annotator,label\n{pair},bo,bittern\n")):
        assert invoke("import", copy.path, table).exit_code == 0
    rows = map(json.loads, invoke("export", copy.path, "--format", "jsonl").stdout.splitlines())
    assert [(row["value"], row["chosen"], row["side"]) for row in rows] == [
        ("B", "bittern", "left"),
        ("B", "bittern", None),
    ]
    assert "B is <b><bdi>bittern" in study.admin.get("/admin/item", params={"id": pair}).text


def test_a_check_is_shuffled_and_marked_by_the_response(blind):
    study = blind()
    check = {"id": "c1", "text": "Check", "responses": ["Good.", "Middling."], "expected_answer": {"better": "A"}}
    study.project.write("checks.json", [check])
    study.restart(attention_checks={"enabled": True, "items_file": "checks.json", "frequency": 1})
    places = []
    for name in ("ann", "bo"):
        person = study.annotator(name)
        person.answer(better="tie")
        step = person.next()
        assert step["fields"]["text"] == "Check"
        places.append(step["fields"]["responses"].index("Good."))
        person.answer(better="AB"[places[-1]])
    assert sorted(places) == [0, 1]
    assert [row["attention_passed"] for row in study.export("annotators")] == [1, 1]


def test_a_tie_and_both_bad_have_no_side(blind):
    study = blind()
    person = study.annotator("ann")
    person.answer(better="both_bad")
    person.answer(better="tie")
    assert [(row["chosen"], row["side"]) for row in study.export()] == [("both_bad", None), ("tie", None)]


def test_a_suggestion_follows_its_response_and_names_no_system(blind):
    rows = [row | {"label_suggestions": {"better": "aardvark"}} for row in ROWS[:2]]
    study = blind(rows, annotation_schemes=[BETTER | {"label_suggestions": "highlight"}])
    person = study.annotator("ann")
    step = person.next()
    assert (on_screen(step), step["fields"]["label_suggestions"]) == (["bittern", "aardvark"], {"better": "B"})
    assert "aardvark" not in json.dumps(step)
    assert person.submit(step["item_id"], {"better": "aardvark"}).status_code == 422
    person.answer(better="B")
    assert [(row["value"], row["suggestion"]) for row in study.export("history")] == [("A", "A")]


def pairs(tmp_path, rows, warn=lambda _: None, **keys):
    project = Project(tmp_path, rows, **{"compare": COMPARE, "annotation_schemes": [BETTER], **keys})
    return list(entries(load_config(project.path, warn), warn))


@pytest.mark.parametrize(
    ("row", "compare"),
    [
        ({"model": ["y", "x"], "reply": ["Y", "X"]}, COMPARE),
        ({"reply": {"y": "Y", "x": "X"}}, {"response_key": "reply"}),
        ({"y": "Y", "x": "X", "z": ""}, {"response_key": ["y", "x", "z"]}),
        ({"m1": "y", "m2": "x", "r1": "Y", "r2": "X"}, {"system_key": ["m1", "m2"], "response_key": ["r1", "r2"]}),
    ],
)
def test_each_layout_of_responses_gives_the_same_pair(tmp_path, row, compare):
    [pair] = pairs(tmp_path, [{"id": "x-vs-y", "text": "Prompt", **row}], compare=compare)
    assert (pair.fields["systems"], pair.fields["responses"]) == (["x", "y"], ["X", "Y"])
    assert pair.key.removeprefix("pair-").isdigit()


def test_a_message_does_not_carry_its_models_name(tmp_path):
    rows = [row | {"reply": [{"role": "assistant", "content": "Hi", "model": row["model"]}]} for row in ROWS[:2]]
    assert pairs(tmp_path, rows)[0].fields["responses"] == [[{"role": "assistant", "content": "Hi"}]] * 2


def test_a_response_loads_no_remote_image_by_default(blind):
    study = blind([ROWS[0], ROWS[1] | {"reply": "https://example.org/a.png"}])
    assert "<img" not in study.annotator("ann").next()["html"]


def test_pairs_can_be_sampled_and_keep_their_ids(tmp_path):
    some = pairs(tmp_path, ROWS[::-1], compare=COMPARE | {"pairs_per_prompt": 2})
    assert len(some) == 4
    assert {pair.key for pair in some} < {pair.key for pair in pairs(tmp_path, ROWS)}


def test_a_lone_response_and_one_that_names_its_system_are_reported(tmp_path):
    warnings = []
    pairs(tmp_path, [ROWS[0] | {"reply": "I am Aardvark."}, *ROWS[1:4]], warnings.append)
    assert [warning.line for warning in warnings] == [4, 1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*ROWS, ROWS[0]], "two responses to the prompt 'p1'"),
        ([ROWS[0], ROWS[1] | {"text": "Another"}], "'text' differs"),
        ([row | {"text": ""} for row in ROWS], "'text', which no row has"),
        ([ROWS[0], ROWS[3]], "nothing to compare"),
        ([{"id": "p", "text": "t", "models": "x", "reply": "X"}], "Did you mean 'models'"),
    ],
)
def test_a_file_that_makes_no_sound_pairs_is_refused(tmp_path, rows, message):
    with pytest.raises(UserError, match=message):
        pairs(tmp_path, rows)


WHY = {"annotation_type": "text", "name": "why", "description": "Why?"}


def shown_when(*values):
    return WHY | {"display_logic": {"show_when": [{"scheme": "better", "value": list(values)}]}}


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        (RATE_A, "speaks of a side"),
        ({**WHY, "annotation_type": "radio", "labels": ["A", "B", "neither"]}, "speaks of a side"),
        (shown_when("A"), "for one side"),
        ({**WHY, "annotation_type": "ranking", "items_key": "responses"}, "order differs"),
        ({**WHY, "annotation_type": "radio", "labels": ["{{instance_obj.systems[0]}}", "no"]}, "names the systems"),
        (MARGIN | {"scale": {"min": 1, "max": 5}}, "same from both ends"),
        ({**ASKED, "name": "graded", "labels": ["A much", "A", "B", "B much"]}, "keep the labels"),
        ({**ASKED, "name": "titled", "labels": [{"name": "A", "displayed_label": "Bittern"}, "B"]}, "system's name"),
        ({**WHY, "annotation_type": "radio", "labels": ["{{instance_obj.n_a}}", "{{instance_obj.n_b}}"]}, "in place"),
    ],
)
def test_a_question_that_cannot_follow_the_sides_is_refused(tmp_path, scheme, message):
    with pytest.raises(UserError, match=message):
        pairs(tmp_path, ROWS, annotation_schemes=[BETTER, scheme])


def test_a_condition_on_either_side_is_allowed(tmp_path):
    assert pairs(tmp_path, ROWS, annotation_schemes=[BETTER, shown_when("A", "B")])


def test_a_question_about_turns_is_refused_in_per_side_with_the_cause(tmp_path):
    schemes = [BETTER, *(rating | {"turn_level": True} for rating in (RATE_A, RATE_B))]
    keys = {"compare": COMPARE | {"per_side": [["rate_A", "rate_B"]]}, "annotation_schemes": schemes}
    with pytest.raises(UserError, match="turns, which have no side"):
        pairs(tmp_path, ROWS, instance_display={"fields": [{"key": "text", "type": "dialogue"}]}, **keys)
