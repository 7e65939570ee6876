"""A pilot's own study is turned into the paid one. The annotators are simulated."""

import pytest

from support.commands import run
from support.crowd_workers import PANEL, PROLIFIC, arrive, turn
from support.studies import SOFT, numbered
from support.workbench import api, fill

PAID = {"crowdsourcing": PROLIFIC, "num_annotators_per_item": 2, "max_annotations_per_user": 2}
REWARD_PAGE = PANEL | {"completion": {"redirect_url": "https://panel.example/done"}}


@pytest.mark.parametrize("platform", [PROLIFIC, REWARD_PAGE])
def test_a_tab_left_open_since_the_pilot_takes_no_paid_place(site, platform):
    study = site(2)
    finished, halfway = study.annotator("finished"), study.annotator("halfway")
    finished.finish()
    halfway.answer()
    on_screen = halfway.next()["item_id"]
    study.restart(4, **PAID | {"crowdsourcing": platform})
    halfway.submit(on_screen, {"ok": "no"}).raise_for_status()
    for colleague in (finished, halfway):
        step = colleague.next()
        assert (step["reason"], step["completion_code"], step["redirect_url"]) == ("finished", None, None)
        assert "platform" not in step["html"]
    assert study.labels()[on_screen, "halfway", "ok"] == "no"
    assert [arrive(study, name).finish() for name in ("w1", "w2")] == [["i3", "i4"]] * 2
    assert [row["annotator"] for row in study.export("participations")] == ["w1", "w2"]


@pytest.mark.parametrize("has_finished", [True, False])
def test_people_from_the_pilot_are_asked_for_a_consent_that_was_added_with_the_platform(site, has_finished):
    study = site(2)
    willing, unwilling = study.annotator("willing"), study.annotator("unwilling")
    for colleague in (willing, unwilling):
        colleague.finish() if has_finished else colleague.answer()
    study.restart(4, **PAID, phases={"order": ["consent", "annotation"], "consent": {"content": "May we publish?"}})
    assert willing.next()["page"] == "consent"
    for step in (turn(willing, "consent"), turn(unwilling, "consent", decline=True), unwilling.next()):
        assert (step["status"], step["completion_code"]) == ("done", None)
    assert {row["annotator"] for row in study.export() if not row["excluded"]} == {"willing"}
    assert study.export("participations") == []


def test_the_lead_can_still_give_items_to_someone_from_the_pilot(site):
    study = site(1)
    colleague = study.annotator("colleague")
    colleague.finish()
    study.restart(3, **PAID)
    study.admin.post("/admin/api/assignments", json={"annotator": "colleague", "item_ids": ["i3"]}).raise_for_status()
    assert colleague.next()["item_id"] == "i3"


@pytest.mark.parametrize(
    ("items", "said"),
    [
        (2, "Every item of round 1 has its answers already, so paid workers will be turned away."),
        (5, "can get: 3. Answers still needed: 6. Places to open on the platform: 3."),
        (3, "can get: 1. Answers still needed: 2. Places to open on the platform: 2."),  # nobody gets an item twice
    ],
)
def test_the_plan_says_how_much_work_the_pilot_has_left(site, items, said):
    study = site(2)
    for name in "ab":
        study.annotator(name).finish()
    study.restart(items, **PAID)
    assert any(said in line for line in study.plan.changes)


@pytest.mark.parametrize(("last", "state"), [("", "gone"), ("yes", "gone"), ("no", "remains")])
def test_a_split_that_went_away_stays_gone_unless_a_later_round_brings_it_back(site, last, state):
    study = site(20, annotation_instructions="Pick one.")
    fill(study, {name: ["yes" if name in "abc" else "no"] * 8 + ["yes", "no"] * 6 for name in "abcdef"})
    study.report()
    study.admin.post("/admin/api/splits/mark", json={"labels": ["yes", "no"], "mark": "fix_rule"}).raise_for_status()
    study.restart(annotation_instructions="When in doubt, say yes.")
    fill(study, {name: ["yes"] * 8 for name in "abcdef"}, round=2)
    sides = {name: ["yes"] * 8 for name in "uvw"} | {name: [last] * 8 for name in "xyz" if last}
    fill(study, sides if last else {"u": sides["u"]}, round=3)
    (split,) = study.report()["schemes"]["ok"]["diagnosis"]["splits"]
    assert (split["outcome"]["state"], split["outcome"]["round"]) == (state, 3 if last else 2)
    assert bool(api(study, "splits")["next_round"]) == (state == "remains")


def test_validate_previews_a_correction_and_makes_none(site, capfd):
    study = site(2)
    study.annotator("a").finish()
    study.project.edit([{"id": "i1", "text": "Corrected"}, numbered(2)[1]])
    assert run(capfd, "validate", study.project.path).code == 1
    for _ in range(2):
        shown = run(capfd, "validate", study.project.path, "--correct", "ask_again").out
        assert "`dissensus apply --correct ask_again` would do this:" in shown
    applied = run(capfd, "apply", study.project.path, "--correct", "ask_again").out
    assert [line.strip() for line in shown.splitlines()[2:]] == applied.splitlines()[:-1] != []


def test_a_pilot_of_soft_labels_is_planned_for_its_shares(site, capfd):
    study = site(12, annotation_schemes=[SOFT])
    fill(study, {"a": [{"mix": {"Joy": 40, "Fear": 60}}] * 12, "b": [{"mix": {"Joy": 60, "Fear": 40}}] * 12})
    planned = run(capfd, "plan", study.project.path)
    assert planned == run(capfd, "plan", study.project.path, "--within", 10)
    # Each item's variance is 0.02, and an even split is added: (12 * 0.02 + 0.25) / 13 * (1.96 / 0.1) ** 2 = 14.5.
    assert "the raw votes need 15." in " ".join(planned.out.split())
