import csv
import io
import zipfile

import pytest

from dissensus.analysis import perspectives
from dissensus.jobs import queue
from dissensus.study.results import reports
from support.workbench import api, fill, read

VIEWS = dict.fromkeys(["ann", "bo", "cy", "di"], "yyynnn" * 8) | dict.fromkeys(["xi", "yan", "zed"], "yynnny" * 8)


def export(study, view):
    return list(csv.DictReader(io.StringIO(study.admin.get(f"/admin/api/export/{view}.csv").raise_for_status().text)))


def test_camps_reach_the_pages_and_exports_but_not_the_bundle(site):
    study = site(48)
    fill(study, VIEWS)
    assert {row["annotator"] for row in export(study, "camps") if row["camp"] == "B"} == {"xi", "yan", "zed"}
    labels = {row["camp"]: row["value"] for row in export(study, "camp_labels") if row["item_id"] == "i3"}
    assert labels == {"A": "yes", "B": "no"}
    assert "two camps of four and three" in read(study, "/groups")
    assert api(study, "review/item", id="i3")["questions"][0]["groups"]["camp"]["B"]["distribution"] == {"no": 1}
    bundle = zipfile.ZipFile(io.BytesIO(study.admin.get("/admin/api/export/bundle.zip").content))
    assert not [name for name in bundle.namelist() if b"zed" in bundle.read(name).split() or "camp" in name]
    assert b"camp" not in bundle.read("data/annotators.jsonl")


def test_a_large_study_offers_the_search_and_an_export_runs_it(site, monkeypatch):
    monkeypatch.setattr(perspectives, "MOST_SEARCHED", 100)
    study = site(48)
    fill(study, VIEWS)
    assert study.report()["schemes"]["ok"]["perspectives"]["deferred"]
    assert "Look for camps" in read(study, "/groups")
    study.admin.post("/admin/groups/camps", params={"scheme": "ok"})
    with study.study.reading() as tx:
        assert queue.recent(tx, 1)[0].payload == {"camps": True}
    assert len(export(study, "camps")) == 7


@pytest.mark.parametrize("views", [VIEWS, dict.fromkeys(VIEWS, "yyynnn" * 8) | {"zed": "yyynny" * 8}])
def test_a_search_that_was_asked_for_is_part_of_later_analyses(site, monkeypatch, views):
    monkeypatch.setattr(perspectives, "MOST_SEARCHED", 100)
    study = site(48)
    fill(study, views)
    reports.refresh(study.study, camps=True)
    asked_for = study.report()["schemes"]["ok"]["perspectives"]
    reports.refresh(study.study, force=True)
    assert study.report()["schemes"]["ok"]["perspectives"] == asked_for and not asked_for["deferred"]
