"""A vote stays with the response that the person chose, whatever happens to the study meanwhile."""

import pytest

from dissensus.problems import UserError
from dissensus.study.work import sides
from support.adjudication import decide, item_view
from support.commands import invoke

ROWS = [{"id": "p", "text": "Prompt", "model": name, "reply": reply} for name, reply in (("x", "Good"), ("y", "Poor"))]
BETTER = {"annotation_type": "pairwise", "name": "better", "description": "Which?", "items_key": "responses"}
NOTE = {"annotation_type": "text", "name": "note", "description": "Why?"}
KEYS = {"compare": {"system_key": "model", "response_key": "reply"}, "annotation_schemes": [BETTER, NOTE]}


def run(*arguments):
    result = invoke(*arguments)
    assert result.exit_code == 0, result.output


@pytest.mark.both_databases
def test_a_page_from_before_a_restore_cannot_vote_on_sides_that_were_drawn_again(site, monkeypatch, tmp_path):
    study = site(ROWS, **KEYS)
    person = study.annotator("ann")
    run("backup", study.project.path, tmp_path / "backup.db")
    monkeypatch.setattr(sides, "randbits", lambda _: 1)
    old = person.next()
    study.close()
    run("restore", study.project.path, tmp_path / "backup.db", "--replace")
    study.restart()
    monkeypatch.setattr(sides, "randbits", lambda _: 0)
    person = study.annotator("ann")
    new = person.next()
    assert new["fields"]["responses"] == old["fields"]["responses"][::-1]

    entry = {"better": "AB"[old["fields"]["responses"].index("Good")], "note": "Clearer"}
    assert person.submit(old["item_id"], entry, version=old["version"]).status_code == 409
    draft = {"item_id": old["item_id"], "answers": entry, "version": old["version"]}
    person.http.post("/api/draft", json=draft).raise_for_status()
    assert person.next()["draft"] == {"note": "Clearer"}
    good = {"better": "AB"[new["fields"]["responses"].index("Good")]}
    person.submit(new["item_id"], good, version=new["version"]).raise_for_status()
    assert [row["chosen"] for row in study.export()] == ["x"]


@pytest.mark.parametrize(("replies", "chosen"), [(["Good.", "Poor"], ["x"]), (["Poor", "Good"], [])])
def test_a_vote_is_not_kept_when_a_correction_gives_its_response_to_the_other_system(site, replies, chosen):
    study = site(ROWS, **KEYS)
    person = study.annotator("ann")
    person.answer(better="AB"[person.next()["fields"]["responses"].index("Good")])
    study.project.edit([row | {"reply": reply} for row, reply in zip(ROWS, replies, strict=True)])
    run("apply", study.project.path, "--correct", "keep_answers")
    assert [row["chosen"] for row in study.export()] == chosen


def test_a_system_may_not_have_the_name_of_the_side_that_it_is_not_on(site):
    """In a table of votes on B and C, the label B would be counted for C."""

    def named(names):
        return [ROWS[0] | {"model": name} for name in names]

    site(named("AB"), **KEYS)
    with pytest.raises(UserError, match="'B' is also the name of a side"):
        site(named("ABC"), **KEYS)


@pytest.mark.parametrize(("explained", "side"), [(False, "B"), (True, "A")])
def test_feedback_on_a_gold_pair_names_the_side_that_the_person_saw(site, monkeypatch, explained, side):
    monkeypatch.setattr(sides, "randbits", lambda _: 1)
    study = site(ROWS, **KEYS)
    gold = {"id": "g", "text": "Gold", "responses": ["Right", "Wrong"], "gold_label": {"better": "A"}}
    study.project.write("gold.json", [gold | {"explanation": "The first is true."}])
    feedback = {"show_correct_answer": True, "show_explanation": explained}
    study.restart(gold_standards={"enabled": True, "items_file": "gold.json", "mode": "separate", "feedback": feedback})
    person = study.annotator("ann")
    step = person.next()
    assert "AB"[step["fields"]["responses"].index("Right")] == side
    assert f"Which? {side}" in person.submit(step["item_id"], {"better": side}).json()["next"]["notice"]


def test_a_vote_through_an_edit_a_new_round_the_cursor_and_adjudication(site, monkeypatch):
    study = site(ROWS, adjudication={"enabled": True}, **KEYS)
    person = study.annotator("ann")
    monkeypatch.setattr(sides, "randbits", lambda _: 1)
    pair = person.answer(better="A")
    cursor = study.admin.get("/admin/api/changes").json()["cursor"]
    person.submit(pair, {"better": "B"}).raise_for_status()
    changed = study.admin.get("/admin/api/changes", params={"cursor": cursor}).json()["rows"]
    assert [(row["chosen"], row["side"]) for row in changed] == [("x", "right")]

    study.admin.post("/admin/api/rounds", json={"items": "all"}).raise_for_status()
    monkeypatch.setattr(sides, "randbits", lambda _: 0)
    person.answer(better="A")
    votes = [(row["round"], row["chosen"], row["side"]) for row in study.export("history")]
    assert votes == [(1, "y", "left"), (1, "x", "right"), (2, "x", "left")]
    poor = "AB"[item_view(study.admin, pair)["fields"]["responses"].index("Poor")]
    decide(study.admin, pair, "better", value=poor, confidence="high").raise_for_status()
    assert [row["chosen"] for row in study.export("final") if row["scheme"] == "better"] == ["y"]
