"""Schemes that are asked of each turn, from the answer to the export and back."""

import csv
import io
import json
import zipfile

import pytest

from dissensus.problems import UserError
from support.adjudication import ON, decide, item_view, queued
from support.commands import invoke
from support.studies import LIKERT, MULTISELECT, SOFT, TEXT, Project, Site
from support.turns import KEYS, OK, WORDS, conversation, conversations

GIVEN = {"ann": ("yn", "yy", "nn"), "bo": ("yy", "yy", "nn"), "cy": ("yn", "ny", "nn")}


def spelled(letters):
    return {turn: {"y": "yes", "n": "no"}[letter] for turn, letter in zip("24", letters, strict=True)}


@pytest.fixture
def lab(site):
    lab = site(
        conversations(3), **KEYS | {"annotation_schemes": [OK | {"aggregation": "mace"}, LIKERT]}, adjudication=ON
    )
    for name, rows in GIVEN.items():
        person = lab.annotator(name)
        for _ in rows:
            key = person.next()["item_id"]
            person.submit(key, {"ok": spelled(rows[int(key[1]) - 1]), "strength": 3}).raise_for_status()
    return lab


def cells(lab, view="labels", **query):
    rows = lab.export(view, **query)
    return {(row["item_id"], row["turn"], row.get("annotator")): row["value"] for row in rows if row["scheme"] == "ok"}


def test_each_turn_is_checked_on_its_own(site):
    ann = site(conversations(1), **KEYS).annotator("ann")
    ann.next()
    for sent, at_fault in (
        ({"2": "yes"}, "ok (turn 4)"),
        ({"2": "maybe", "4": "no"}, "ok (turn 2)"),
        ({"1": "no"}, "ok"),
    ):
        reply = ann.submit("c1", {"ok": sent})
        assert list(reply.json()["errors"]) == [at_fault]
    assert list(ann.submit("c1", {}).json()["errors"]) == ["ok (turn 2)", "ok (turn 4)"]
    assert ann.submit("c1", {"ok": "yes"}).status_code == 422


def test_reports_pages_and_exports_go_by_turn(lab):
    report = lab.report()["schemes"]
    assert (report["ok"]["counts"]["items"], report["strength"]["counts"]["items"]) == (6, 3)
    assert cells(lab)["c1", 4, "bo"] == "yes"
    assert cells(lab, "history") == cells(lab)
    assert cells(lab, "final")["c3", 4, None] == "no"
    soft = {(row["item_id"], row["turn"]): row["distribution"] for row in lab.export("soft")}
    assert soft["c1", 4] == pytest.approx({"yes": 1 / 3, "no": 2 / 3})
    training = [(row["turn"], row["ok.n_labels"]) for row in lab.export("training") if row["item_id"] == "c1"]
    assert training == [(None, 0), (2, 3), (4, 3)]
    rows = [row for row in lab.export("training", estimated=True) if row["item_id"] == "c1"]
    estimates = {item["id"]: item["estimated_distribution"]["yes"] for item in report["ok"]["items"]}
    assert [row["ok.estimated_share.yes"] for row in rows] == [None, estimates["c1 (turn 2)"], estimates["c1 (turn 4)"]]
    assert lab.export("matrix")[1] == {"item_id": "c1", "scheme": "ok", "turn": 4, "ann": "no", "bo": "yes", "cy": "no"}
    assert lab.export("camp_labels") == []
    for page in ("", "/agreement", "/items", "/annotators", "/diagnosis", "/splits", "/exports", "/study"):
        assert lab.admin.get(f"/admin{page}").status_code == 200
    assert "ok (turn 4)" in lab.admin.get("/admin/item", params={"id": "c1 (turn 4)"}).text


@pytest.mark.parametrize("view", ["labels", "matrix", "bundle"])
def test_an_export_is_analysed_as_the_study_is(lab, tmp_path, view):
    file = tmp_path / ("labels.jsonl" if view == "bundle" else "labels.csv")
    if view == "bundle":
        bundle = zipfile.ZipFile(io.BytesIO(lab.admin.get("/admin/api/export/bundle.zip").content))
        file.write_bytes(bundle.read(next(name for name in bundle.namelist() if name.split("/")[-1] == file.name)))
    else:
        file.write_bytes(lab.admin.get(f"/admin/api/export/{view}.csv").content)
    again = json.loads(invoke("analyze", file, "--scheme", "ok", "--json").stdout)["schemes"]["ok"]["agreement"]
    assert again["krippendorff_alpha"] == pytest.approx(
        lab.report()["schemes"]["ok"]["agreement"]["krippendorff_alpha"]
    )


def test_an_export_is_imported_even_a_turn_at_a_time(lab, tmp_path):
    other, rows = Site(Project(tmp_path / "other", conversations(3), **KEYS)), lab.export(format="csv")
    for turns in (("4", ""), ("2",)):
        with (tmp_path / "part.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(row for row in rows if row["turn"] in turns)
        invoke("import", other.project.path, tmp_path / "part.csv")
    assert cells(other) == cells(lab)
    other.close()


def test_a_turn_is_decided_alone_and_follows_a_renamed_label(lab):
    assert sorted(queued(lab)) == ["c1", "c2"]
    assert [name for name, one in item_view(lab.admin, "c1")["schemes"].items() if one["status"]] == ["ok (turn 4)"]
    assert WORDS[3] in lab.admin.get("/adjudicate", params={"item": "c1"}).text
    decide(lab.admin, "c1", "ok (turn 4)", value="yes").raise_for_status()
    renamed = OK | {"labels": [{"name": "fine", "renamed_from": "yes"}, "no"], "aggregation": "majority"}
    lab.restart(annotation_schemes=[renamed, LIKERT])
    finals = {row["turn"]: (row["value"], row["source"]) for row in lab.export("final") if row["item_id"] == "c1"}
    assert (finals[2], finals[4]) == (("fine", "majority"), ("fine", "adjudicated"))
    with pytest.raises(UserError, match="other turns"):
        lab.restart(annotation_schemes=[renamed | {"turn_level": False}, LIKERT])


@pytest.mark.parametrize(
    ("words", "are_kept"),
    [
        (("Where is London?", "It lies on the Thames in England.", *WORDS[2:]), True),
        ((*WORDS, "Thanks."), True),
        ((*WORDS[2:], *WORDS[:2]), False),
        (("Hello.", "Hi.", *WORDS), False),
        ((*WORDS[:3], "I would rather not say anything at all."), False),
    ],
)
def test_a_correction_leaves_no_answer_on_other_words(lab, words, are_kept):
    decide(lab.admin, "c1", "ok (turn 4)", value="yes").raise_for_status()
    body = {"items": [conversation("c1", words)], "correct": "keep_answers"}
    lab.admin.post("/admin/api/items", json=body).raise_for_status()
    assert (("c1", 4, "ann") in cells(lab)) == are_kept
    assert item_view(lab.admin, "c1")["schemes"]["ok (turn 4)"]["decision"]["stale"] != are_kept


def test_an_open_page_keeps_only_the_turns_that_still_stand(site):
    lab = site(conversations(1), **KEYS)
    ann = lab.annotator("ann")
    version = ann.next()["version"]
    body = {"items": [conversation("c1", (*WORDS[:2], "Oh.", "Yes.", *WORDS[2:]))], "correct": "keep_answers"}
    lab.admin.post("/admin/api/items", json=body).raise_for_status()
    reply = ann.submit("c1", {"ok": spelled("yn")}, version=version)
    assert reply.status_code == 409
    assert '{"ok":{"2":"yes"}}' in reply.text


def test_other_types_are_stored_by_turn(site):
    schemes = [one | {"turn_level": True} for one in (LIKERT, MULTISELECT, TEXT)]
    lab = site(conversations(1), **KEYS | {"annotation_schemes": schemes})
    lab.annotator("ann").answer(strength={"3": 5}, devices={"1": []}, note={"2": "Odd", "3": " "})
    assert [(row["turn"], row["value"]) for row in lab.export()] == [(1, []), (2, "Odd"), (3, 5)]


@pytest.mark.parametrize(
    ("schemes", "message"),
    [
        ([SOFT | {"turn_level": True}], "cannot be asked of each turn"),
        ([OK | {"has_free_response": True}], "no free response"),
        ([OK, LIKERT | {"show_if": {"field": "ok", "value": "yes"}}], "an answer for each turn"),
    ],
)
def test_what_cannot_be_asked_by_turn_is_refused(site, schemes, message):
    with pytest.raises(UserError, match=message):
        site(conversations(1), **KEYS | {"annotation_schemes": schemes})
