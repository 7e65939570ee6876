"""The pages, the API and the card present one diagnosis."""

import io
import json
import zipfile

from sqlalchemy import select

from dissensus.analysis import analyze
from dissensus.cli.arguments import applied, read_config
from dissensus.cli.demo import copy_to
from dissensus.store.tables.review import report
from dissensus.study.exports.views import export_bundle
from dissensus.study.imports import simulation
from dissensus.study.results import reports
from dissensus.study.results.evidence import read_evidence
from support.studies import RADIO
from support.workbench import fill, read

ANSWERS = {"annabel": "yyynnn" * 10, "boris": "yynynn" * 10, "cyrus": "ynynny" * 10}


def card_of(study):
    zipped = zipfile.ZipFile(io.BytesIO(b"".join(export_bundle(study.study, "admin"))))
    return zipped.read("README.md").decode()


def test_every_output_gives_the_same_advice_and_none_gives_another(site):
    study = site(60, annotation_schemes=[RADIO | {"task": "objective"}])
    fill(study, ANSWERS)
    card = card_of(study)  # no analysis has run yet
    found = study.report()["schemes"]["ok"]
    diagnosis = found["diagnosis"]
    assert (found["task"], diagnosis["action"]) == ("objective", "clarify_guidelines")
    for shown in (read(study, ""), read(study, "/diagnosis"), card):
        assert diagnosis["sentence"] in shown and diagnosis["advice"].replace("`", "") in shown
    for path in ("", "/diagnosis", "/agreement", "/groups", "/guidelines", "/annotators"):
        assert "keep the distribution" not in read(study, path).lower()
    assert not any(name in card for name in ANSWERS)


def test_a_report_from_before_the_diagnosis_still_opens(site):
    study = site(60)
    fill(study, ANSWERS)
    study.report()
    with study.study.writing() as tx:
        stored = json.loads(tx.execute(select(report.c.summaries)).scalar_one())
        del stored["ok"]["report"]["diagnosis"]
        stored["ok"]["rules"], stored["ok"]["report"]["reading"]["objective"] = 4, False
        tx.execute(report.update().values(summaries=json.dumps(stored)))
    assert all("from an earlier version" in read(study, path) for path in ("", "/diagnosis"))
    reports.refresh(study.study)
    assert "Next:" in read(study, "/diagnosis")


def test_the_demo_has_one_fault_of_each_source(tmp_path):
    study = applied(read_config(copy_to(tmp_path))).study
    simulation.fill(study)
    found, emotion = analyze(read_evidence(study)).schemes.values()
    evidence, of_emotion = (
        {one.topic: one for one in each.diagnosis.evidence if one.found} for each in (found, emotion)
    )
    assert [person.id for person in found.annotators if person.verdict == "review"] == ["simulated-07"]
    assert (of_emotion["splits"].source, of_emotion["splits"].pairs) == ("guidelines", [("Joy", "Anger")])
    assert (evidence["camps"].source, evidence["camps"].pairs) == ("items", [("Fine", "Offensive")])
    assert sorted(found.perspectives.groups[1].members) == ["simulated-02", "simulated-05", "simulated-09"]
