"""What makes large exports quick must not change what they hold."""

import io
import zipfile

import pytest
from sqlalchemy import select

from dissensus.formats.writers import Format
from dissensus.store.tables.core import assignment
from dissensus.study.answers import stored
from dissensus.study.exports import View, analysed, bundle, export, export_bundle, suggested
from dissensus.study.results import reports
from support.labels import fill, votes
from support.studies import MULTISELECT, RADIO, SOFT


def card(study):
    return zipfile.ZipFile(io.BytesIO(b"".join(export_bundle(study, "admin")))).read("README.md").decode()


def test_a_memo_that_is_full_starts_afresh():
    doubled = stored.Memo(lambda number: 2 * number, lambda *_: 1_000_000)
    assert [doubled[number % 40] for number in range(100)] == [2 * (number % 40) for number in range(100)]
    assert len(doubled) < 20


def test_equal_answers_are_each_read_against_their_own_item(site):
    span = {"annotation_type": "span", "name": "marks", "description": "Mark it.", "labels": ["name"]}
    study = site([{"id": "i1", "text": "Ann sings"}, {"id": "i2", "text": "Bob sings"}], annotation_schemes=[span])
    marks = {"marks": [{"start": 0, "end": 3, "label": "name"}]}
    fill(study, {"ann": {"i1": marks, "i2": marks}})
    for view, column in ("soft", "distribution"), ("training", "marks.spans"), ("final", "value"):
        assert [row[column][0]["text"] for row in study.export(view)] == ["Ann", "Bob"]


def test_the_card_counts_an_answer_that_came_during_the_analysis(site, monkeypatch):
    study = site(2, annotation_schemes=[{**RADIO, "aggregation": "mace"}])
    fill(study, votes(ann="yn", bo="yn"))
    assert "| ok | nominal | 2 | 2 | 4 |" in card(study.study)
    monkeypatch.setattr(reports, "refresh", lambda *_, **__: fill(study, votes(cy="yy")))
    assert "| ok | nominal | 2 | 3 | 6 |" in card(study.study)


def test_the_card_is_the_same_wherever_its_analysis_comes_from(site, monkeypatch):
    study = site(12, annotation_schemes=[RADIO, MULTISELECT, SOFT])
    fill(study, votes(ann="yn" * 6, bo="ynyy" * 3, cy="ynnn" * 3))
    own = card(study.study)
    assert "Recommended to the study's lead" in own
    reports.refresh(study.study)
    monkeypatch.setattr(analysed, "evidence", None)
    assert card(study.study) == own


def test_a_file_that_is_compressed_in_many_pieces_is_whole(site, monkeypatch):
    study = site(600)
    fill(study, votes(ann="yn" * 300))
    monkeypatch.setattr(bundle, "_COMPRESSED_AT_ONCE", 100)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(export_bundle(study.study, "admin"))))
    assert archive.testzip() is None and archive.read("data/labels.jsonl").count(b"\n") == 600


@pytest.mark.both_databases
def test_a_submissions_answers_are_told_apart_whatever_they_hold(site):
    awkward = {"z\nz": 'a\x1eb\x1f"c"\n', "é": "\\u001e", "a": "1"}
    study = site(1, annotation_schemes=[{"annotation_type": "text", "name": n, "description": "Say."} for n in awkward])
    fill(study, {"ann": {"i1": awkward}})
    assert [(row["scheme"], row["value"]) for row in study.export()] == sorted(awkward.items())


def test_finding_that_nothing_was_suggested_takes_no_scan_of_the_submissions(site):
    with site().study.reading() as tx:
        query = select(suggested.shown()).select_from(assignment)
        sql = query.compile(tx.connection, compile_kwargs={"render_postcompile": True})
        values = tuple(sql.params[name] for name in sql.positiontup)
        steps = [row.detail for row in tx.connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)]
    (scan,) = (step for step in steps if step.startswith("SCAN submission"))
    assert "ix_submission_assignment_id" in scan


def test_progress_names_each_table_and_its_share(site):
    study, heard = site(4), []
    fill(study, votes(ann="yn", bo="yy"))
    list(export(study.study, View.LABELS, Format.CSV, "admin", progress=lambda *told: heard.append(told)))
    assert heard == [("Writing labels", 0), ("Writing labels", 2 / 4)]
    heard.clear()
    list(export_bundle(study.study, "admin", progress=lambda *told: heard.append(told)))
    assert heard[0] == ("Analysing the answers", None)
    assert {("Writing items", 1), ("Writing annotators", None)} <= set(heard)
