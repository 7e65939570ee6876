"""MACE from the answers to the routes, as a lead's script meets it."""

import csv
import json

import pytest

from support.commands import run
from support.studies import RADIO, SOFT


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


def test_real_labels_give_the_reference_figures_from_the_routes_and_the_command(shared, project, site, capfd):
    def table(name):
        with (shared / "datasets/rte" / name).open() as file:
            return {key: value for key, value in list(csv.reader(file))[1:]}  # noqa: C416

    truth, reference = table("truth.csv"), table("mace_reference_competence.csv")
    items = [{"id": key, "text": key} for key in truth]
    files = project(items, annotation_schemes=[RADIO | {"labels": [0, 1]}], mace={"enabled": True})
    assert "8,000" in run(capfd, "import", files.path, shared / "datasets/rte/labels.csv").out
    study = site(files)
    study.work()
    admin = study.admin

    alpha = admin.get("/admin/api/agreement").json()["by_schema"]["ok"]["krippendorff_alpha"]
    labels = admin.get("/admin/api/mace/predictions?schema=ok").json()["predicted_labels"]
    people = admin.get("/admin/api/mace/overview").json()["annotator_competence"]
    assert round(alpha, 4) == 0.2415
    assert sum(labels[key] == label for key, label in truth.items()) / len(truth) == pytest.approx(0.926, abs=5e-4)
    assert all(abs(people[name]["average"] - float(value)) < 0.01 for name, value in reference.items())

    alone = json.loads(run(capfd, "analyze", shared / "datasets/rte/labels.csv", "--json").out)["schemes"]["label"]
    assert alone["agreement"]["krippendorff_alpha"]["value"] == alpha
    assert {item["id"]: item["mace_label"] for item in alone["items"]} == labels
