"""The database's file keeps no trace of an erased name, whatever part its bearer had in the study."""

from contextlib import closing

from support.adjudication import ON, decide, judge
from support.chat import Chat, completion
from support.commands import invoke
from support.workbench import fill


def traces(study, name):
    invoke("user", "erase", study.project.path, name, "--yes")
    return study.study.database.file.read_bytes().lower().count(name.lower().encode())


def test_someone_who_answered_adjudicated_and_administered_leaves_no_name(site):
    study = site(4, adjudication=ON | {"adjudicator_users": ["Zelda"]})
    zelda = judge(study, "Zelda")
    fill(study, {"ann": "yyyy", "bo": "nnnn", "Zelda": "y"})
    decide(zelda, "i2", value="yes", reason="Zelda knows").raise_for_status()
    study.admin.post("/admin/api/people/role", json={"name": "Zelda", "role": "admin"}).raise_for_status()
    zelda.post("/admin/api/exclusions", json={"name": "bo", "reason": "Zelda says so"}).raise_for_status()
    zelda.post("/admin/api/tokens", json={"name": "for Zelda"}).raise_for_status()
    zelda.post("/admin/api/items/uploads", files={"file": ("Zelda.csv", "id,text\nn,New\n")}).raise_for_status()
    zelda.post("/admin/api/rounds", json={"items": "all"}).raise_for_status()
    study.work()
    study.report()
    assert traces(study, "Zelda") == 0


def test_a_model_that_was_asked_from_the_page_leaves_no_name(site):
    with closing(Chat()) as chat:
        chat.reply = lambda _: completion({"ok": "yes"})
        study = site(2, model_annotators=chat.models(name="oracle"))
        study.admin.post("/admin/ask", data={"model": "oracle", "calls": 2})
        study.work()
        assert {row["annotator"] for row in study.export()} == {"oracle"}
        assert traces(study, "oracle") == 0
