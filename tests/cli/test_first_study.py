"""The commands that a lead meets first."""

import csv
import json
import socket

import pytest

from dissensus.resources import shipped
from support.studies import RADIO, SOFT, dissensus


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*"))


def test_init_writes_a_study_that_validates_and_previews_without_writing(tmp_path):
    assert dissensus("init", tmp_path).returncode == 0
    checked = dissensus("validate", "config.yaml", "--strict", "--json", cwd=tmp_path)
    assert json.loads(checked.stdout) == {"valid": True, "items": 6, "schemes": 2, "errors": [], "warnings": []}
    page = dissensus("preview", tmp_path, "--item", "m6").stdout
    assert all(text in page for text in ("old cookbook", "Surprise", "<style>"))
    assert files_in(tmp_path) == ["config.yaml", "items.csv"]
    assert "already exists" in dissensus("init", tmp_path).stderr


def test_the_prolific_example_has_no_warning():
    assert dissensus("validate", shipped("configs") / "prolific", "--strict").returncode == 0


def test_a_warning_fails_only_a_strict_check(project):
    files = project(randm_seed=1)
    assert [dissensus("validate", files.path, *flags).returncode for flags in ([], ["--strict"])] == [0, 1]


def test_a_repeated_id_is_named_with_its_line_and_no_traceback(project):
    files = project([{"id": "007", "text": "a"}, {"id": 7, "text": "b"}, {"id": "007", "text": "c"}])
    failed = dissensus("start", files.path)
    assert failed.returncode == 1
    assert (
        failed.stderr == f"{files.folder}/items.jsonl:3: error: The id '007' is already used. Give each item its own.\n"
    )


def test_a_name_that_the_terminal_cannot_show_stops_no_command(project, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "Send Zo\\xeb this link" in dissensus("user", "add", project().path, "Zoë").stdout


def test_a_port_in_use_is_explained(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failed = dissensus("start", project().path, "-p", taken.getsockname()[1])
    assert (failed.returncode, "--port" in failed.stderr, "Traceback" in failed.stderr) == (1, True, False)


def test_mace_refits_by_itself_on_a_soft_label(site):
    study = site(5, annotation_schemes=[SOFT], mace={"enabled": True, "trigger_every_n": 15})
    for name in "ABC":
        study.work()
        assert not study.admin.get("/admin/api/mace/overview").json()["has_results"]
        person = study.annotator(name)
        for label in SOFT["labels"]:
            person.answer(mix={label: 100})
    study.work()
    predicted = study.admin.get("/admin/api/mace/predictions", params={"schema": "mix"}).json()
    assert list(predicted["predicted_labels"].values()) == SOFT["labels"]


def test_real_labels_give_the_reference_figures_from_the_routes_and_the_command(shared, project, server):
    def table(name):
        with (shared / "datasets/rte" / name).open() as file:
            return {key: value for key, value in list(csv.reader(file))[1:]}  # noqa: C416

    truth, reference = table("truth.csv"), table("mace_reference_competence.csv")
    items = [{"id": key, "text": key} for key in truth]
    files = project(items, annotation_schemes=[RADIO | {"labels": [0, 1]}], mace={"enabled": True})
    assert "8,000" in dissensus("import", files.path, shared / "datasets/rte/labels.csv").stdout
    admin = server(files).admin
    assert admin.post("/admin/api/mace/trigger").json()["schemas"] == ["ok"]

    alpha = admin.get("/admin/api/agreement").json()["by_schema"]["ok"]["krippendorff_alpha"]
    labels = admin.get("/admin/api/mace/predictions?schema=ok").json()["predicted_labels"]
    people = admin.get("/admin/api/mace/overview").json()["annotator_competence"]
    assert round(alpha, 4) == 0.2415
    assert sum(labels[key] == label for key, label in truth.items()) / len(truth) == pytest.approx(0.926, abs=5e-4)
    assert all(abs(people[name]["average"] - float(value)) < 0.01 for name, value in reference.items())

    alone = json.loads(dissensus("analyze", shared / "datasets/rte/labels.csv", "--json").stdout)["schemes"]["label"]
    assert alone["agreement"]["krippendorff_alpha"]["value"] == alpha
    assert {item["id"]: item["mace_label"] for item in alone["items"]} == labels
