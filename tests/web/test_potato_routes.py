import json

import pytest

from dissensus.analysis import pairs
from support.studies import MULTISELECT, RADIO, Project, Site
from support.workbench import api, fill


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    keys = {"annotation_schemes": [RADIO, MULTISELECT], "mace": {"enabled": True, "min_annotations_per_item": 2}}
    study = Site(Project(tmp_path_factory.mktemp("potato"), 10, **keys))
    for name, votes in {"a01": "yyyynnnnyn", "a02": "yyynnnnyyn"}.items():
        person = study.annotator(name)
        for vote in votes:
            person.answer(ok="yes" if vote == "y" else "no", devices=["irony"] if vote == "y" else [])
    study.report()
    yield study
    study.close()


def test_agreement_gives_raw_and_cohen(study):
    scheme = study.admin.get("/admin/api/agreement").json()["by_schema"]["ok"]
    assert scheme["raw_agreement"] == 0.8
    assert scheme["cohen_kappa"]["pairs"] == [
        {"annotator_a": "a01", "annotator_b": "a02", "kappa": pytest.approx(0.6), "n_items": 10}
    ]


def test_pairs_that_a_long_list_leaves_out_still_count_as_evaluated(site, monkeypatch):
    monkeypatch.setattr(pairs, "MOST_LISTED", 1)
    study = site()
    fill(study, {"ann": "yyn", "bo": "yyn", "cy": "nny"})
    study.report()
    reply = api(study, "agreement")
    cohen = reply["by_schema"]["ok"]["cohen_kappa"]
    assert (len(cohen["pairs"]), cohen["n_pairs_evaluated"], cohen["n_pairs_skipped"]) == (1, 3, 0)
    assert "ok: the annotators are many, so 2 evaluated pairs are not listed." in reply["warnings"]


def test_predictions_come_by_scheme_by_label_of_a_multiselect_and_by_item(study):
    def ask(**query):
        return study.admin.get("/admin/api/mace/predictions", params=query)

    assert ask().status_code == 400
    assert "ok" in ask(schema="other").json()["error"]
    assert ask(schema="devices::irony").json()["option_name"] == "irony"
    assert ask(schema="ok", instance_id="i1").json()["predicted_label"] == "yes"


def test_a_newer_report_replaces_the_one_that_was_read(site):
    study = site()
    for answers, agreement in (({"ann": "yyn", "bo": "yyn"}, 1), ({"cy": "nny"}, 1 / 3)):
        fill(study, answers)
        study.report()
        assert api(study, "agreement")["by_schema"]["ok"]["raw_agreement"] == pytest.approx(agreement)


def test_progress_is_counted(study):
    overview = study.admin.get("/admin/api/overview").json()["overview"]
    assert (overview["total_annotations"], overview["completed_users"], overview["average_annotations_per_item"]) == (
        20,
        2,
        2,
    )


def test_every_key_that_potato_returned_is_there(study, shared):
    def missing(theirs, ours):
        if isinstance(theirs, list):
            return missing(theirs[0], ours[0])
        if not isinstance(theirs, dict):
            return []
        nested = (missing(theirs[key], ours[key]) for key in theirs.keys() & ours.keys() - keyed_by_data)
        return [*(theirs.keys() - ours.keys()), *(key for keys in nested for key in keys)]

    keyed_by_data = {"annotator_competence", "label_mapping", "predicted_labels", "label_entropy"}
    routes = {
        "overview": "overview",
        "annotators": "annotators",
        "mace_overview": "mace/overview",
        "mace_predictions_schema_offensive": "mace/predictions?schema=ok",
        "mace_predictions_schema_offensive_instance_id_m05": "mace/predictions?schema=ok&instance_id=i1",
    }
    for name, route in routes.items():
        theirs = json.loads((shared / f"potato/study-2.8/admin_responses/{name}.json").read_text())["body"]
        assert missing(theirs, study.admin.get(f"/admin/api/{route}").json()) == [], route
