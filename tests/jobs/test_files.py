import csv
import json

import pytest

from dissensus.jobs.files import OutputFiles
from dissensus.study.results import reports
from support.studies import MULTISELECT, RADIO


def rows_in(file):
    return list(csv.DictReader(file.open(newline="")))


def test_answers_given_during_the_interval_are_written_when_it_ends(site):
    study = site(export_annotation_format="csv", auto_export_interval=600)
    files, ann = OutputFiles(study.study), study.annotator("ann")
    file = study.project.folder / "annotation_output/exports/csv/labels.csv"
    ann.answer()
    files.keep_current()
    ann.answer()
    files.keep_current()
    assert len(rows_in(file)) == 1
    study.wait(hours=1)
    files.keep_current()
    assert len(rows_in(file)) == 2
    ann.answer()
    files.flush()
    assert rows_in(file) == study.export(format="csv")


def test_an_unchanged_study_is_not_written_again(site):
    study = site(export_annotation_format="csv")
    files = OutputFiles(study.study)
    files.flush()
    (file := study.project.folder / "annotation_output/exports/csv/labels.csv").unlink()
    files.flush()
    assert not file.exists()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, []),
        ({"output_annotation_format": "json"}, ["annotation_output/exports/jsonl/labels.jsonl"]),
        ({"output": "out", "output_annotation_format": "TSV"}, ["out/exports/tsv/labels.tsv"]),
        ({"output_annotation_dir": "db", "output": {"path": "out/", "format": "json"}}, ["out/jsonl/labels.jsonl"]),
        (
            {"export_annotation_format": ["csv", "csv"], "export_include_phase_data": True, "export_dir": "out"},
            ["out/csv/labels.csv", "out/csv/surveys.csv"],
        ),
    ],
)
def test_each_spelling_of_the_output_keys_gives_its_files(site, keys, expected):
    study = site(**keys)
    study.work()
    folder = study.project.folder
    written = [file for pattern in ("labels.*", "surveys.*") for file in folder.rglob(pattern)]
    assert [file.relative_to(folder).as_posix() for file in written] == expected
    assert study.warnings == []


def test_a_format_that_is_not_written_is_named(site):
    (warning,) = site(export_annotation_format=["conll_2003", "csv"]).warnings
    assert "conll_2003" in warning.message
    assert warning.line


def test_mace_results_follow_the_report(site):
    study = site(6, annotation_schemes=[RADIO, MULTISELECT], mace={"enabled": True, "output_subdir": "fits"})
    for name in "abc":
        person = study.annotator(name)
        for number in range(6):
            person.answer(ok=["yes", "no"][number % 2], devices=["irony"] if number < 3 else [])
    (fit,) = study.report()["schemes"]["ok"]["mace"]
    file = study.project.folder / "annotation_output/fits/mace_results.json"
    results = json.loads(file.read_text())
    assert list(results) == ["ok", "devices::irony"]  # nobody ticked insult, so it has no fit
    assert results["ok"]["competence_scores"] == fit["competence"]
    assert results["ok"]["predicted_labels"]["i2"] == "no"
    assert results["ok"]["label_mapping"] == {"0": "yes", "1": "no"}
    assert (results["devices::irony"]["schema_name"], results["devices::irony"]["option_name"]) == ("devices", "irony")

    files = OutputFiles(study.study)
    files.keep_current()
    with study.study.writing() as tx:
        reports.discard(tx)
    files.keep_current()
    assert not file.exists()
