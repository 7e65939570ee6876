"""An adjudicator's sides say nothing about the systems, and a decision stays with the response that was chosen."""

import pytest
from playwright.sync_api import expect

from dissensus.study.adjudication import adjudication, screen_order, views
from dissensus.study.results.item_lists import ItemResult
from dissensus.study.work import sides
from support.adjudication import ON, decide, fill, item_view
from support.commands import invoke
from support.listening import listening
from support.workbench import log_in, read

REPLIES = {"x": "Good", "y": "Poor"}
PAIR = {"annotation_type": "pairwise", "description": "Which?", "aggregation": "majority"}
SIDE = {"annotation_type": "radio", "description": "It is", "labels": ["right", "wrong"], "aggregation": "majority"}
KEYS = {
    "compare": {"system_key": "model", "response_key": "reply", "per_side": [["ok_a", "ok_b"]]},
    "adjudication": ON,
    "annotation_schemes": [
        PAIR | {"name": "better", "items_key": "responses", "allow_tie": True, "label_suggestions": True},
        PAIR | {"name": "margin", "mode": "scale"},
        PAIR | {"name": "slid", "mode": "scale", "scale": {"min": -1, "max": 1, "step": 0.25}},
        SIDE | {"name": "ok_a"},
        PAIR | {"name": "parts", "mode": "multi_dimension", "dimensions": ["tone", "facts"], "allow_tie": True},
        SIDE | {"name": "ok_b"},
        {"annotation_type": "text", "name": "note", "description": "Why?"},
    ],
}


def rows(replies=REPLIES, prompts=1, suggested="x"):
    shared = {"label_suggestions": {"better": suggested}}
    return [
        {"id": f"p{number}", "text": f"Prompt {number}", "model": name, "reply": reply, **shared}
        for number in range(prompts)
        for name, reply in replies.items()
    ]


def favouring(text, responses, **others):
    """Answers that prefer this response, in all but the facts, on a screen that has them in this order."""
    place = responses.index(text)
    side, sign = "AB"[place], (-1, 1)[place]
    answers = {"better": side, "margin": 2 * sign, "slid": 0.75 * sign, "parts": {"tone": side, "facts": "tie"}}
    return answers | {f"ok_{'ab'[place]}": "right", f"ok_{'ba'[place]}": "wrong"} | others


def answer(study, name, text, **others):
    person = study.annotator(name)
    return person.answer(**favouring(text, person.next()["fields"]["responses"], **others))


def final(study, column):
    return {row["scheme"]: row[column] for row in study.export("final") if row["source"] == "adjudicated"}


@pytest.fixture(params=[False, True], ids=["as stored", "swapped"])
def swapped(request, monkeypatch):
    monkeypatch.setattr(screen_order, "_draw", lambda _: request.param)
    return request.param


def test_choosing_a_response_gives_its_system(site, swapped):
    study = site(rows(), **KEYS)
    pair, _ = answer(study, "ann", "Good"), answer(study, "bo", "Poor")
    responses = item_view(study.admin, pair)["fields"]["responses"]
    assert responses == (["Poor", "Good"] if swapped else ["Good", "Poor"])
    for system, text in REPLIES.items():
        ruled = favouring(text, responses)
        for name, value in ruled.items():
            seen = item_view(study.admin, pair)["schemes"][name]["state"]
            assert value in [given["value"] for given in item_view(study.admin, pair)["schemes"][name]["answers"]]
            for _ in range(2):  # as when the first reply is lost
                decide(study.admin, pair, name, value=value, seen=seen).raise_for_status()
        chosen = dict.fromkeys(("better", "margin", "slid"), system) | {"parts": {"tone": system, "facts": "tie"}}
        assert final(study, "chosen") == chosen | {"ok_a": None, "ok_b": None}
        assert final(study, "value") == favouring(text, ["Good", "Poor"])
        made = [each["decision"] for each in item_view(study.admin, pair)["schemes"].values() if each["decision"]]
        assert {each["scheme"]: each["value"] for each in made} == ruled

    for name, value in (("better", "tie"), ("margin", 0), ("slid", 0)):
        decide(study.admin, pair, name, value=value).raise_for_status()
        assert final(study, "chosen")[name] == "tie"
    as_text = decide(study.admin, pair, "margin", value=str(favouring("Good", responses)["margin"]))
    assert final(study, "chosen")["margin"] == ("x" if as_text.is_success else "tie")
    assert list(decide(study.admin, pair, "ok_a", value="maybe").json()["errors"]) == ["ok_a"]
    assert "'ok_a'" in decide(study.admin, pair, "ok_a", value="right", seen="old").json()["error"]
    assert decide(study.admin, pair, "better", value=["A"]).status_code == 422


def test_typed_text_comes_with_the_system_that_its_writer_saw_as_a(site, swapped, monkeypatch):
    study = site(rows(), **KEYS)
    for name, bit in (("ann", 0), ("bo", 1)):
        monkeypatch.setattr(sides, "randbits", lambda _, bit=bit: bit)
        person = study.annotator(name)
        step = person.next()
        given = favouring("Good", step["fields"]["responses"], note=f"A, says {name}")
        person.submit(pair := step["item_id"], given, guideline_gap=f"A, asks {name}").raise_for_status()
    decide(study.admin, pair, "better", value="A", reason="A is right").raise_for_status()
    adjudication.import_decisions(
        study.study, [adjudication.ImportedDecision(1, "ok_a", "right", reason="A, they said")]
    )

    left = "xy"[swapped]
    assert final(study, "adjudicator_left_system") == final(study, "chosen") == {"better": left, "ok_a": None}
    page = read(study, "/item", id=pair)
    for verb in ("says", "asks"):
        assert f"A, {verb} ann (their A was x)" in page and f"A, {verb} bo (their A was y)" in page
    assert f"A is right (their A was {left})" in page and "A, they said (their A is not known)" in page


def test_the_screen_is_the_same_whichever_system_wrote_which_response(site, monkeypatch):
    """With Good on the left, the adjudicator gets the same from two studies whose stored orders are opposite."""
    seen = []
    for swapped, replies in ((False, REPLIES), (True, {"x": "Poor", "y": "Good"})):
        monkeypatch.setattr(screen_order, "_draw", lambda _, swapped=swapped: swapped)
        good, stored = "AB"[swapped], list(replies.values())
        fitted = {"better": good, "margin": str(favouring("Good", stored)["margin"]), f"ok_{good.lower()}": "right"}
        results = {name: ItemResult(mace_label=label) for name, label in fitted.items()}
        monkeypatch.setattr(views.item_lists, "results", lambda *_, results=results: results)
        study = site(rows(replies, suggested="xy"[swapped]), **KEYS)
        for name, text, is_poor_left in (("ann", "Good", False), ("bo", "Poor", True)):
            monkeypatch.setattr(sides, "randbits", lambda _, bit=is_poor_left != swapped: bit)
            pair = answer(study, name, text, note=f"A, says {name}")
        fill(study, note=[["Imported"]], margin=[[favouring("Good", stored)["margin"] // 2]])
        listed = study.admin.get("/adjudicate/api/queue").json()
        decide(study.admin, pair, "ok_a", value="right").raise_for_status()
        view = item_view(study.admin, pair)
        for question in view["schemes"].values():
            del question["state"]
            (question["decision"] or {}).pop("created_at", None)
            for author in (author for given in question["answers"] for author in given["by"]):
                del author["seconds"], author["fast"]
        seen.append((view, listed, study.admin.get("/adjudicate/api/queue").json()))
    assert seen[0] == seen[1]
    assert view["fields"]["label_suggestions"] == {"better": "A"}
    assert [view["schemes"][name]["mace"] for name in ("better", "margin", "ok_a")] == ["A", -2, "right"]
    marks = {note["value"]: note["by"][0]["swapped"] for note in view["schemes"]["note"]["answers"]}
    assert marks == {"A, says ann": False, "A, says bo": True, "Imported": None}
    assert "not known which way round" in study.admin.get("/adjudicate", params={"item": pair}).text


def test_a_ruling_from_a_screen_in_the_other_order_is_refused(site, monkeypatch, swapped):
    study = site(rows(), **KEYS)
    pair = answer(study, "ann", "Good")
    seen = item_view(study.admin, pair)["schemes"]["better"]["state"]
    monkeypatch.setattr(screen_order, "_draw", lambda _: not swapped)
    assert decide(study.admin, pair, value="A", scheme="better", seen=seen).status_code == 409


@pytest.mark.both_databases
def test_the_order_differs_by_item_and_by_study_and_survives_a_restore(site, tmp_path):
    def firsts(study):
        with study.study.reading() as tx:
            keys = [answered.key for answered in views.answered_items.every(tx)]
            return {key: views.item_view(tx, key).fields["responses"][0] for key in keys}

    keys = KEYS | {"compare": {"system_key": "model", "response_key": "reply"}}
    keys["annotation_schemes"] = KEYS["annotation_schemes"][:1]
    study = site(rows(prompts=30), **keys)
    before = firsts(study)
    assert set(before.values()) == {"Good", "Poor"}
    assert invoke("backup", study.project.path, tmp_path / "backup.db").exit_code == 0
    study.close()
    assert invoke("restore", study.project.path, tmp_path / "backup.db", "--replace").exit_code == 0
    study.restart()
    assert firsts(study) == before != firsts(site(rows(prompts=30), **keys))


def test_a_click_on_a_swapped_page_goes_to_the_system_that_wrote_the_response(site, new_page, monkeypatch):
    monkeypatch.setattr(screen_order, "_draw", lambda _: True)
    study = site(rows(), **KEYS)
    pair, _ = answer(study, "ann", "Good"), answer(study, "bo", "Poor")
    with listening(study) as url:
        page = log_in(new_page(), url, f"/adjudicate?item={pair}")
        expect(page.locator("#hearing:not([aria-busy])")).to_be_visible()
        text = page.locator(".listed-options").inner_text()
        assert text.index("Poor") < text.index("Good")
        for name, value in (("better", "B"), ("margin", "2"), ("ok_b", "right")):
            page.locator(f"[data-name={name}] .own label:has(input[value='{value}'])").click()
            page.locator(f"[data-name={name}] [data-part=reason]").fill("It is good.")
        page.reload()
        expect(page.locator("[data-name=better] .own input:checked")).to_have_value("B")
        with page.expect_navigation():
            page.get_by_role("button", name="Save and go on").click()
    assert final(study, "chosen") == {"better": "x", "margin": "x", "ok_a": None}
    assert final(study, "value")["ok_a"] == "right"


def test_a_question_about_a_turn_of_the_prompt_has_no_side(site, swapped):
    talk = [{"speaker": "user", "text": "Hi"}, {"speaker": "bot", "text": "Hello"}]
    schemes = [*KEYS["annotation_schemes"], SIDE | {"name": "clear", "turn_level": True}]
    display = {"fields": [{"key": "text", "type": "dialogue"}]}
    keys = KEYS | {"annotation_schemes": schemes, "instance_display": display}
    study = site([row | {"text": talk} for row in rows()], **keys)
    pair = answer(study, "ann", "Good")
    decide(study.admin, pair, "clear (turn 2)", value="right").raise_for_status()
    assert (final(study, "turn"), final(study, "value")) == ({"clear": 2}, {"clear": "right"})
    listed = study.admin.get("/adjudicate/api/queue", params={"status": "decided"}).json()["items"]
    assert [entry["schemes"] for entry in listed] == [["clear (turn 2)"]]
