import random

import krippendorff
import pytest

from dissensus.study.review import groups
from support.studies import RADIO
from support.workbench import api, fill, read

ANSWERS = {"ann": "yynny", "bo": "yynnn", "cy": "nynyy"}


def alpha(answers):
    rows = [[ord(letter) for letter in own] for own in answers]
    return krippendorff.alpha(rows, level_of_measurement="nominal")


def exclude(study, name, reason="Too fast"):
    return study.admin.post("/admin/api/exclusions", json={"name": name, "reason": reason})


def test_preview_foretells_the_exclusion_and_undo_restores_the_report(site):
    study = site(5)
    fill(study, ANSWERS)
    groups.upload(study.study, "admin", "a.csv", b"annotator,team\nann,red\nbo,red\ncy,blue\n")
    before = study.report()

    preview = api(study, "exclusions/preview", name="cy")
    effect = preview["schemes"]["ok"]
    assert effect["before"]["alpha"]["value"] == pytest.approx(alpha(ANSWERS.values()))
    assert effect["after"]["alpha"]["value"] == pytest.approx(alpha(["yynny", "yynnn"]))
    assert effect["before"]["distribution"]["yes"] == pytest.approx(8 / 15)
    assert effect["after"]["distribution"]["yes"] == pytest.approx(5 / 10)
    assert effect["majorities_changed"] == 1  # the last item becomes a tie
    shares = {group["group"]: (group["share_before"], group["share_after"]) for group in preview["groups"]["team"]}
    assert shares == {"blue": (1 / 3, 0), "red": (2 / 3, 1)}
    assert "only annotator whose team is blue" in read(study, "/exclude", name="cy")
    assert study.report() == before

    exclude(study, "cy").raise_for_status()
    assert study.report()["schemes"]["ok"]["agreement"]["krippendorff_alpha"] == effect["after"]["alpha"]
    assert [row["excluded"] for row in study.export() if row["annotator"] == "cy"] == [True] * 5
    assert "cy Too fast" in read(study, "/annotators")
    assert api(study, "review/items", q="i1")["rows"][0]["result"]["distribution"] == {"yes": 1}

    study.admin.delete("/admin/api/exclusions", params={"name": "cy"}).raise_for_status()
    assert study.report() == before
    events = api(study, "review/annotator", name="cy")["exclusions"]
    assert [(event["action"], event["reason"]) for event in events] == [("include", None), ("exclude", "Too fast")]


def test_excluded_persons_items_go_to_others_until_it_is_undone(site):
    study = site(3, num_annotators_per_item=1)
    ann = study.annotator("ann")
    answered, held = [ann.answer(), ann.answer()], ann.next()["item_id"]
    exclude(study, "ann").raise_for_status()
    assert ann.next()["status"] == "done"
    bo = study.annotator("bo")
    assert bo.next()["item_id"] == answered[0]

    study.admin.delete("/admin/api/exclusions", params={"name": "ann"}).raise_for_status()
    assert bo.finish() == [answered[0], held]


def test_mistaken_exclusions_are_refused(site):
    study = site(5)
    fill(study, ANSWERS)
    fill(study, {"gpt": "yyyyy"}, model=True)
    assert exclude(study, "ann", " ").status_code == 422
    assert exclude(study, "nobody").status_code == 404
    assert exclude(study, "gpt").status_code == 422
    assert study.admin.delete("/admin/api/exclusions", params={"name": "ann"}).status_code == 409
    assert [exclude(study, "ann", reason).status_code for reason in ("First", "Second")] == [200, 409]
    assert api(study, "review/annotator", name="ann")["standing"]["exclusion_reason"] == "First"


def test_careless_annotator_comes_first_and_excluding_the_strict_one_warns(site):
    chance = random.Random(1)
    truth = [chance.choice(["fine", "rude", "vile"]) for _ in range(90)]
    answers = dict.fromkeys(["ann", "bo", "cy", "di"], truth)
    answers["strict"] = ["vile" if label == "rude" else label for label in truth]
    answers["zed"] = chance.sample(truth, len(truth))
    study = site(90, annotation_schemes=[RADIO | {"labels": ["fine", "rude", "vile"]}])
    fill(study, answers)
    study.report()

    rows = api(study, "review/annotators")["rows"]
    assert [(row["name"], row["result"]["verdict"]) for row in rows[:2]] == [("zed", "review"), ("strict", "engaged")]
    assert "Review annotators" in read(study, "")
    assert "strict is engaged" in read(study, "/exclude", name="strict")
    assert "is engaged" not in read(study, "/exclude", name="zed")
    leaning = read(study, "/guidelines").partition("Stricter and laxer")[2].partition("Rounds")[0]
    assert "strict Vile" in leaning
    assert "zed" not in leaning and "ann " not in leaning


def test_list_is_sorted_searched_and_keeps_models_apart(site):
    study = site(5)
    fill(study, {"Ann": "yyn"}, seconds=9)
    fill(study, {"bo": "yynnn"}, seconds=2)
    fill(study, {"hanna": "y"})
    fill(study, {"gpt": "yyyy"}, model=True)
    study.report()

    def names(**query):
        return [row["name"] for row in api(study, "review/annotators", **query)["rows"]]

    assert names(sort="-items") == ["bo", "Ann", "hanna"]
    assert names(sort="seconds") == ["bo", "Ann", "hanna"]
    assert names(sort="-seconds") == ["Ann", "bo", "hanna"]
    assert names(sort="name", q="ann") == ["Ann", "hanna"]
    assert "gpt: 4 items" in read(study, "/annotators").partition("Models")[2]
    assert "Use one of: name" in study.admin.get("/admin/api/review/annotators?sort=age").json()["error"]


def test_person_page_shows_checks_training_and_outcome(project, site):
    files = project(
        2,
        training={"enabled": True, "data_file": "training.json", "passing_criteria": {"max_mistakes": 2}},
        attention_checks={"enabled": True, "items_file": "checks.json", "frequency": 1},
        phases=[{"name": "exit", "type": "poststudy", "content": "Thanks."}],
    )
    files.write("training.json", {"training_instances": [{"id": "t", "text": "No", "correct_answers": {"ok": "no"}}]})
    files.write(
        "checks.json", [{"id": label, "text": label, "expected_answer": {"ok": label}} for label in ("yes", "no")]
    )
    study = site(files)
    ann = study.annotator("ann")
    for answer in ("yes", "no"):
        ann.http.post("/api/page", json={"page": ann.next()["page"], "answers": {"ok": answer}}).raise_for_status()
    ann.finish(ok="yes")
    ann.http.post("/api/page", json={"page": "exit"}).raise_for_status()

    page = read(study, "/annotator", name="ann")
    assert "Attention checks 1 of 2 passed" in page
    assert "Training attempts 1 of 2 passed" in page
    assert "Outcome finished" in page
