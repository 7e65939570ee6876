"""The Models page, and `judge` on a study. The annotators and the model are simulated."""

import json

import pytest

from dissensus.analysis.judging.verdicts import judge
from dissensus.study.exports import published
from dissensus.study.results import judges
from support.commands import invoke
from support.studies import RADIO, Project, Site
from support.workbench import fill, navigation, read

ITEMS = [{"id": f"i{number:02}", "text": "A text", "label_suggestions": {"ok": "yes"}} for number in range(60)]


@pytest.fixture
def site(tmp_path):
    site = Site(Project(tmp_path, ITEMS, annotation_schemes=[RADIO | {"label_suggestions": "highlight"}]))
    yield site
    site.close()


def test_the_page_is_linked_once_there_is_a_model_and_opens_with_its_verdict(site):
    fill(site, dict.fromkeys(["ann", "bo", "cy"], "yn" * 16))
    assert "Models" not in navigation(site) and "--model" in read(site, "/models")
    fill(site, {"<b>m": "yn" * 30}, model=True)
    assert "Models" in navigation(site, "/study")
    shown = read(site, "/models")
    assert "<b>m can stand in for 3 of your 3 annotators at epsilon 0.1" in shown
    assert "follow the order of loading" in shown and "`" not in shown
    assert "cannot stand in for your annotators at epsilon 0:" in read(site, "/models", epsilon=0)
    assert site.client().get("/admin/models", follow_redirects=False).status_code != 200


def test_labels_given_after_a_suggestion_are_left_out_and_counted(site):
    fill(site, dict.fromkeys(["ann", "bo"], "yn" * 16))
    fill(site, {"m": "yn" * 16}, model=True)
    swayed = site.annotator("di")
    for _ in range(2):
        swayed.submit(swayed.next()["item_id"], {"ok": "yes"}).raise_for_status()
    found = json.loads(invoke("judge", site.project.path, "--json").stdout)["schemes"]["ok"]
    assert found["n_after_suggestion"] == 2 and found["models"]["m"]["distance"]["value"] == 0
    assert "after seeing a suggestion: 2 labels" in read(site, "/models")
    export = site.project.folder / "labels.csv"
    invoke("export", site.project.path, "labels", "-o", export)
    assert invoke("judge", export).stdout.startswith("m can stand in for 2 of your 2 annotators")
    assert json.loads(invoke("judge", export, "--json").stdout)["schemes"]["ok"]["n_after_suggestion"] == 2
    (site.project.folder / "copy").mkdir()
    copy = Project(site.project.folder / "copy", ITEMS, annotation_schemes=[RADIO])
    invoke("import", copy.path, export)
    assert json.loads(invoke("judge", copy.path, "--json").stdout)["schemes"]["ok"]["n_after_suggestion"] == 2
    rows = site.admin.get("/admin/api/changes").json()["rows"]
    assert [row["annotator"] for row in rows if row["after_suggestion"]] == ["di", "di"]
    with site.study.reading() as tx:
        columns, published_rows = published.labels(tx)
        assert columns[-1].name == "after_suggestion" and sum(row[-1] for row in published_rows) == 2


def test_a_blind_comparison_gets_each_systems_win_rate(tmp_path):
    rows = [{"id": f"p{n}", "text": "Why?", "by": by, "reply": "So."} for n in range(12) for by in ("x", "y")]
    scheme = {"annotation_type": "pairwise", "name": "ok", "description": "Which?", "items_key": "responses"}
    compare = {"system_key": "by", "response_key": "reply"}
    site = Site(Project(tmp_path, rows, compare=compare, annotation_schemes=[scheme]))
    fill(site, {"ann": "AAAB"})
    fill(site, {"m": "AAAB" * 3}, model=True)
    with site.study.reading() as tx:
        (trial,) = judges.trials(tx)
    firsts = [
        trial.systems[key][label == "B"] for key, label in zip(trial.models.items, trial.models.values, strict=True)
    ]
    found = {each.name: each.model_only for each in judge(trial, 0.1).models["m"].combined.win_rates}
    assert found == pytest.approx({name: firsts.count(name) / 12 for name in "xy"})
    assert "Win rate of system" in read(site, "/models")
    site.close()


@pytest.mark.both_databases
def test_the_export_marks_only_the_scheme_that_was_suggested_through_a_revision(project):
    schemes = [RADIO | {"label_suggestions": "highlight"}, RADIO | {"name": "plain"}]
    site = Site(project(ITEMS[:2], annotation_schemes=schemes))
    ann = site.annotator("ann")
    key = ann.next()["item_id"]
    for label in ("yes", "no"):
        ann.submit(key, {"ok": label, "plain": label}).raise_for_status()
    assert [(row["value"], row["after_suggestion"]) for row in site.export()] == [("no", True), ("no", False)]
    site.close()
