"""The navigation lists what a study uses, and keeps the other pages within reach."""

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
