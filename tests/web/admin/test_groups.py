import pytest

from support.workbench import api, fill, words


def upload(study, content, name="people.csv", path="/admin/api/attributes"):
    return study.admin.post(path, files={"file": (name, content)})


@pytest.fixture
def study(site):
    served = site()
    fill(served, {"ann": "yyn", "bo": "yyn", "cy": "nny", "di": "nny"})
    return served


def test_uploads_add_up_and_reach_the_analysis(study):
    reply = upload(study, "annotator,team\nann,red\nbo,red\ncy,blue\ndi,blue\nzed,blue\n").json()
    assert (reply["matched"], reply["unknown"]) == (4, ["zed"])
    pseudonym = api(study, "review/annotator", name="ann")["pseudonym"]
    upload(study, f"annotator\tage\n{pseudonym}\told\n", "more.TSV").raise_for_status()
    assert api(study, "attributes") == {"age": {"old": 1}, "team": {"red": 2, "blue": 2}}
    teams = study.report()["schemes"]["ok"]["groups"]["team"]["groups"]
    assert {group["name"]: group["distribution"]["yes"] for group in teams} == {"blue": 1 / 3, "red": 2 / 3}

    study.admin.delete("/admin/api/attributes", params={"name": "team"}).raise_for_status()
    assert "team" not in study.report()["schemes"]["ok"]["groups"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("people.csv", "annotator,team\nann,red\nann,blue\n", "people.csv:3: error: Annotator 'ann' is listed twice"),
        ("people.csv", "annotator,team\nzed,red\n", "No name in this table"),
        ("people.xlsx", "not a workbook", "people.xlsx"),
        ("people.pdf", "annotator,team\nann,red\n", "Choose a table"),
    ],
)
def test_bad_table_is_explained_on_the_page_and_stores_nothing(study, name, content, message):
    reply = upload(study, content, name, "/admin/groups")
    assert reply.status_code == 422
    assert message in words(reply.text)
    assert api(study, "attributes") == {}
