"""Features that meet: turns, blind pairs, repeats, rounds, paid shares and erasure."""

import io
import zipfile

import pytest

from dissensus.study.people import erasure
from dissensus.study.setup import display_checks
from support.adjudication import ON, item_view, judge
from support.crowd_workers import PROLIFIC, arrive
from support.studies import LIKERT, TEXT
from support.turns import KEYS, OK, WORDS, conversation, conversations

BY_TURN = KEYS | {"annotation_schemes": [OK], "assignment_strategy": "fixed_order"}
UNANSWERED = [conversation("c1", WORDS[:1]), conversation("c2")]
BLIND = {
    "item_properties": {"id_key": "id", "text_key": "prompt"},
    "compare": {"system_key": "system", "response_key": "response"},
    "instance_display": {"fields": [{"key": "prompt"}, {"key": "responses", "type": "pairwise"}]},
    "annotation_schemes": [{"annotation_type": "pairwise", "name": "better", "description": "Which?"}, TEXT],
    "adjudication": ON | {"adjudicator_users": ["judy"]},
}


@pytest.mark.parametrize("allow_skip", [True, False])
def test_a_conversation_with_no_turn_to_ask_about_does_not_cost_a_worker_the_code(site, allow_skip):
    study = site(UNANSWERED, **BY_TURN, crowdsourcing=PROLIFIC, allow_skip=allow_skip)
    with study.study.reading() as tx:
        assert "1 of 2 items checked have no turn" in str(display_checks.check_stored(tx))
    worker = arrive(study, "w1")
    assert "no turn to answer about" in worker.next()["html"]
    assert "no turn to answer about" not in worker.submit("c1", {}).raise_for_status().json()["next"]["html"]
    assert worker.submit("c2", {}).status_code == 422
    assert worker.submit("c2", {"ok": {"2": "yes", "4": "no"}}).json()["next"]["completion_code"] == "GOOD"
    assert [(row["item_id"], row["turn"]) for row in study.export()] == [("c2", 2), ("c2", 4)]


def test_a_conversation_with_no_turn_still_needs_its_required_answer(site):
    ann = site(UNANSWERED, **BY_TURN | {"annotation_schemes": [OK, LIKERT | {"required": True}]}).annotator("ann")
    assert list(ann.submit(ann.next()["item_id"], {}).json()["errors"]) == ["strength"]


@pytest.mark.parametrize("correct", ["keep_answers", "ask_again"])
def test_a_passed_conversation_is_asked_again_once_it_has_a_turn(site, correct):
    study = site(UNANSWERED[:1], **BY_TURN)
    ann = study.annotator("ann")
    ann.submit(ann.next()["item_id"], {}).raise_for_status()
    reply = study.admin.post("/admin/api/items", json={"items": [conversation("c1")], "correct": correct})
    assert (reply.json()["asked_again"], ann.next()["item_id"]) == (1, "c1")


def test_turns_are_not_called_items_in_rounds_or_on_the_card(site):
    study = site(conversations(8), **BY_TURN)
    people = {"yes": study.annotator("ann"), "no": study.annotator("bo")}
    for round in (1, 2):
        for label, person in people.items():
            person.finish(ok={"2": label, "4": label})
        if round == 1:
            study.admin.post("/admin/api/rounds", json={"items": "all"}).raise_for_status()
    assert study.report()["schemes"]["ok"]["counts"] == {"items": 16, "annotators": 2, "labels": 32, "conversations": 8}
    page = " ".join(study.admin.get("/admin/guidelines").text.split())
    assert "shares 16 turns" in page and "too few conversations to compare, which takes 15" in page
    assert "The conversations that hold the 16 split turns" in page
    bundle = zipfile.ZipFile(io.BytesIO(study.admin.get("/admin/api/export/bundle.zip").content))
    card = bundle.read(next(name for name in bundle.namelist() if name.endswith("README.md"))).decode()
    assert "32 answers by 2 annotators to 16 turns of 8 conversations" in card and "the column `turn`" in card


@pytest.fixture
def split_pair(site, monkeypatch):
    """Ann sees the pair as it is stored and Bo the other way round. Both choose the left response."""
    sides = iter((0, 1))
    monkeypatch.setattr("dissensus.study.work.sides.randbits", lambda _: next(sides))
    monkeypatch.setattr("dissensus.study.adjudication.screen_order._draw", lambda _: False)
    rows = [
        {"id": "hidden-id", "prompt": "Why?", "system": f"hidden-{name}", "response": text, "run": f"hidden-{name}-1"}
        for name, text in (("one", "Because."), ("two", "Who knows?"))
    ]
    study = site(rows, **BLIND)
    pair, _ = (study.annotator(name).answer(better="A", note=f"A, says {name}") for name in ("ann", "bo"))
    return judge(study, "judy"), pair


def test_an_adjudicator_can_neither_read_nor_search_for_the_systems(split_pair):
    judy, pair = split_pair
    assert item_view(judy, pair)["fields"] == {"prompt": "Why?", "responses": ["Because.", "Who knows?"]}
    assert "hidden-" not in judy.get("/adjudicate", params={"item": pair}).text
    found = [judy.get("/adjudicate/api/queue", params={"q": q}).json()["total"] for q in ("hidden-one", "KNOWS", pair)]
    assert found == [0, 1, 1]


def test_an_adjudicator_is_told_whose_note_has_the_sides_the_other_way_round(split_pair):
    judy, pair = split_pair
    notes = item_view(judy, pair)["schemes"]["note"]["answers"]
    assert {note["value"]: note["by"][0]["swapped"] for note in notes} == {"A, says ann": False, "A, says bo": True}
    assert judy.get("/adjudicate", params={"item": pair}).text.count("saw A and B the other way round") == 1


def test_an_erasure_counts_an_item_once_whatever_its_repeats_and_rounds(site):
    study = site(6, repeats={"share": 0.1})
    ann = study.annotator("ann")
    assert len(ann.finish()) == 7
    study.admin.post("/admin/api/rounds", json={"items": "all"}).raise_for_status()
    ann.answer()
    with study.study.reading() as tx:
        assert erasure.preview(tx, "ann").answered == 6
    assert erasure.erase(study.study, "ann", "admin").answered == 6


def test_one_split_turn_among_agreed_ones_brings_more_annotators(site):
    quota = {"default": 2, "adaptive": {"enabled": True, "disagreement_threshold": 0.5, "boost_to": 3}}
    study = site([conversation("c1", WORDS * 2)], **BY_TURN, num_annotators_per_item=quota)
    for name, last in (("ann", "yes"), ("bo", "no")):
        study.annotator(name).answer(ok={"2": "yes", "4": "yes", "6": "yes", "8": last})
    assert study.annotator("cy").next()["status"] == "item"
