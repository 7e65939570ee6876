"""The ranking of a study that compares systems, on its page, in the API and from the command."""

import json
import math

import pytest

from support.commands import invoke
from support.workbench import navigation

WORDS = {"<xss>": "Good.", "plain": "Poor, and long."}
ROWS = [
    {"id": f"p{number}", "text": f"Prompt {number}", "model": system, "reply": reply}
    for number in range(4)
    for system, reply in WORDS.items()
]
BETTER = {"annotation_type": "pairwise", "name": "better", "description": "Which is better?", "items_key": "responses"}


def test_a_study_is_ranked_by_the_system_chosen_whatever_its_side(site):
    study = site(ROWS, compare={"system_key": "model", "response_key": "reply"}, annotation_schemes=[BETTER])
    assert "Nobody has compared two systems yet" in study.admin.get("/admin/ranking").text
    for name in ("ann", "bo"):
        person = study.annotator(name)
        for likes_good in (True, True, True, False):
            step = person.next()
            good_is_left = step["html"].index("Good.") < step["html"].index("Poor, and long.")
            person.submit(step["item_id"], {"better": "A" if good_is_left == likes_good else "B"}).raise_for_status()
    printed = json.loads(invoke("rank", study.project.path, "--json").stdout)["schemes"]
    assert printed == study.admin.get("/admin/api/ranking").json()["schemes"]
    first = printed["better"]["systems"][0]
    assert (first["name"], first["strength"]["value"]) == ("<xss>", pytest.approx(math.log(3) / 2))
    page = study.admin.get("/admin/ranking").text
    assert "&lt;xss&gt; is first of 2 systems" in page
    assert "<xss>" not in page
    assert 'aria-current="page">Ranking' in page


def test_other_studies_have_no_link_to_the_page(site):
    study = site()
    assert "This study compares no systems" in study.admin.get("/admin/ranking").text
    assert "Ranking" not in navigation(study)
