"""The navigation lists what a study uses, and keeps the other pages within reach."""

from dissensus.study.results import evidence
from support.studies import RADIO
from support.workbench import fill, navigation, read

ALWAYS = ["Overview", "Diagnosis", "Agreement", "Items", "Guidelines", "Annotators", "Study", "People", "Exports"]


def test_a_plain_study_lists_no_optional_page_but_can_reach_them_all(site):
    study = site(2)
    assert navigation(study) == ALWAYS
    assert "Not in use Groups Ranking Models Pay Adjudication API tokens" in read(study, "")
    assert set(navigation(study, "/pay")) == {*ALWAYS, "Pay"}


def test_a_page_is_listed_on_the_first_page_after_its_feature_comes_into_use(site):
    study = site(2, annotation_schemes=[RADIO | {"aggregation": "majority"}])
    fill(study, {"ann": "yn"})
    fill(study, {"gpt": "yn"}, model=True)
    study.admin.post("/admin/api/tokens", json={"name": "nightly"}).raise_for_status()
    table = {"file": ("people.csv", "annotator,team\nann,red\n")}
    study.admin.post("/admin/api/attributes", files=table).raise_for_status()
    assert set(navigation(study, "/people")) - set(ALWAYS) == {"Adjudication", "API tokens", "Groups", "Models"}


def test_the_overview_gives_the_diagnosis_before_the_charts_of_progress(site):
    study = site(2)
    fill(study, {"ann": "yn", "bo": "yy"})
    study.report()
    page = read(study, "")
    assert page.index("Next:") < page.index("Coverage:")


def test_a_survey_lists_the_groups_page_without_every_answer_being_read(site, monkeypatch):
    comment = {"annotation_type": "text", "name": "comment", "description": "Anything else?"}
    study = site(phases=[{"name": "about", "type": "prestudy", "annotation_schemes": [comment, RADIO]}])
    monkeypatch.setattr(evidence, "survey_attributes", None)
    for name, answers, is_listed in (("ann", {"comment": "No."}, False), ("bo", {"ok": "yes"}, True)):
        person = study.annotator(name)
        person.http.post("/api/page", json={"page": person.next()["page"], "answers": answers}).raise_for_status()
        assert ("Groups" in navigation(study, "/study")) == is_listed


def test_an_error_page_shows_the_navigation_only_to_an_admin(site):
    study, browser = site(), {"accept": "text/html"}
    assert "Not in use" in study.admin.get("/admin/item?id=absent", headers=browser).text
    mistyped = study.annotator("ann").http.get("/admin/absent", headers=browser)
    assert mistyped.status_code == 404 and "Not in use" not in mistyped.text
