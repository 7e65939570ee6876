"""A large study's pages are computed in a child process, and say the same."""

from dissensus.study import offloading
from dissensus.study.results import judges
from support.labels import fill, votes


def test_the_models_page_is_not_computed_in_the_web_process(site, monkeypatch):
    lab = site(40)
    fill(lab, votes(ann="yn" * 20, bo="ynyy" * 10, cy="ynnn" * 10))
    fill(lab, votes(robot="yn" * 20), model=True)
    here = lab.admin.get("/admin/models").text
    monkeypatch.setattr(offloading, "LARGE_FOR_FIGURES", 0)
    monkeypatch.setattr(judges, "trials", None)
    assert "robot" in here and lab.admin.get("/admin/models").text == here
