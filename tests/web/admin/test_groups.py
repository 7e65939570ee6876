import pytest

from support.studies import LIKERT, RADIO
from support.workbench import api, fill, read, words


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


def test_ages_fall_into_the_same_bands_wherever_groups_are_shown(study):
    upload(study, "annotator,age\nann,21\nbo,30\ncy,44\ndi,67\n").raise_for_status()
    bands = ["21 to 30", "44 to 67"]
    assert [group["name"] for group in study.report()["schemes"]["ok"]["groups"]["age"]["groups"]] == bands
    assert [group["group"] for group in api(study, "exclusions/preview", name="di")["groups"]["age"]] == bands
    assert list(api(study, "review/item", id="i1")["questions"][0]["groups"]["age"]) == bands
    assert list(api(study, "attributes")["age"]) == bands


def test_the_page_says_which_way_groups_differ(site):
    study = site(12, annotation_schemes=[RADIO, LIKERT])
    teams = {f"p{number}": "red" if number < 4 else "blue" for number in range(8)}
    lean = {"red": ("yes", 2), "blue": ("no", 0)}
    answers = {
        name: [
            {"ok": lean[team][0] if item % 2 else "no", "strength": 1 + item % 3 + lean[team][1]} for item in range(12)
        ]
        for name, team in teams.items()
    }
    fill(study, answers)
    upload(study, "annotator,team\n" + "".join(f"{name},{team}\n" for name, team in teams.items()))
    study.report()
    assert "the group red gives “Yes” a share of 50%, and the others 0%" in read(study, "/groups")
    assert "the group red answers highest and blue lowest" in read(study, "/groups", scheme="strength")


def test_bad_table_is_explained_on_the_page_and_stores_nothing(study):
    for name, content, message in [
        ("people.csv", "annotator,team\nann,red\nann,blue\n", "people.csv:3: error: Annotator 'ann' is listed twice"),
        ("people.csv", "annotator,team\nzed,red\n", "No name in this table"),
        ("people.xlsx", "not a workbook", "people.xlsx"),
        ("people.pdf", "annotator,team\nann,red\n", "Choose a table"),
    ]:
        reply = upload(study, content, name, "/admin/groups")
        assert reply.status_code == 422
        assert message in words(reply.text)
    assert api(study, "attributes") == {}
