"""A blind comparison gives one result, from its study, its pages and its `labels` export."""

import json
import random

import pytest

from dissensus.problems import UserError
from support.commands import invoke

SYSTEMS = "xyz"
BETTER = {"annotation_type": "pairwise", "name": "better", "description": "Which is better?", "items_key": "responses"}
RESPECTS = BETTER | {"name": "respects", "mode": "multi_dimension", "dimensions": ["tone"]}
MARGIN = BETTER | {"name": "margin", "mode": "scale", "scale": {"min": -2, "max": 2}}


def comparing(site, n_prompts, schemes, systems=SYSTEMS):
    rows = [
        {"id": n, "text": f"Prompt {n}", "model": name, "reply": name} for n in range(n_prompts) for name in systems
    ]
    return site(rows, compare={"system_key": "model", "response_key": "reply"}, annotation_schemes=schemes)


def vote(study, name, likes_first, count, schemes):
    """A simulated annotator who prefers the earlier name with that chance. Returns the pairs."""
    person, chance, seen = study.annotator(name), random.Random(name), {}
    step = person.next()
    for _ in range(count):
        left, right = seen[step["item_id"]] = step["fields"]["responses"]
        side = "A" if (left < right) == (chance.random() < likes_first) else "B"
        answers = {"better": side, "respects": {"tone": side}, "margin": -2 if side == "A" else 2}
        sent = person.submit(step["item_id"], {scheme["name"]: answers[scheme["name"]] for scheme in schemes})
        step = sent.raise_for_status().json()["next"]
    return seen


def schemes_of(*arguments):
    result = invoke(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["schemes"]


def exported(study):
    return study.project.write("labels.csv", study.admin.get("/admin/api/export/labels.csv").text)


def test_an_export_is_ranked_as_its_study_without_the_models(site):
    schemes = [BETTER, RESPECTS, MARGIN]
    study = comparing(site, 4, schemes)
    pairs = vote(study, "ann", 0.7, 12, schemes) | vote(study, "bo", 0.7, 12, schemes)
    verdicts = "".join(f"{key},contrary,better,{max(pair)}\n" for key, pair in pairs.items())
    file = study.project.write("judge.csv", "item,annotator,scheme,label\n" + verdicts)
    assert invoke("import", study.project.path, file, "--model").exit_code == 0
    own, from_export = study.admin.get("/admin/api/ranking").json()["schemes"], schemes_of("rank", exported(study))
    assert own.keys() == from_export.keys() == {"better", "respects::tone", "margin"}
    for name, ranking in from_export.items():
        assert (ranking["n_votes"], ranking["n_prompts"]) == (24, 4)
        assert ranking["position_bias"] == pytest.approx(own[name]["position_bias"])
        for system, expected in zip(ranking["systems"], own[name]["systems"], strict=True):
            assert system["strength"] == pytest.approx(expected["strength"])


def test_joined_exports_count_each_vote_once_and_history_is_not_ranked(site):
    study = comparing(site, 2, [BETTER])
    vote(study, "ann", 0.7, 6, [BETTER])
    header, *rows = study.admin.get("/admin/api/export/labels.csv").text.splitlines(keepends=True)
    twice = study.project.write("twice.csv", "".join([header, *rows, *rows]))
    assert schemes_of("rank", twice)["better"]["n_votes"] == 6
    history = study.project.write("history.csv", study.admin.get("/admin/api/export/history.csv").text)
    with pytest.raises(UserError, match="This is a history export"):
        invoke("rank", history)


def test_an_export_gives_the_studys_win_rates_and_a_verdict_may_name_the_system(site):
    study = comparing(site, 6, [BETTER])
    pairs = vote(study, "left-out", 0.7, 18, [BETTER])
    study.admin.post("/admin/api/people/erasures", json={"name": "left-out", "confirm": "left-out"}).raise_for_status()
    study.work()
    for name in ("ann", "bo"):
        vote(study, name, 0.7, 9, [BETTER])
    verdicts = "".join(f"{key},sound,{min(pair)}\n" for key, pair in pairs.items())
    file = study.project.write("judge.csv", "item,annotator,label\n" + verdicts)
    found = [schemes_of("judge", study.project.path, file)]
    assert invoke("import", study.project.path, file, "--model").exit_code == 0
    found += [schemes_of("judge", source) for source in (study.project.path, exported(study))]
    rates = [
        {rate["name"]: rate["estimate"] for rate in each["better"]["models"]["sound"]["combined"]["win_rates"]}
        for each in found
    ]
    for system in SYSTEMS:
        assert rates[0][system] == pytest.approx(rates[1][system]) == rates[2][system]


def test_the_ranking_and_the_groups_page_have_the_same_camps(site):
    study = comparing(site, 24, [BETTER], systems="xy")
    for number in range(8):
        vote(study, f"simulated-{number}", 0.92 if number < 4 else 0.08, 24, [BETTER])
    camps = study.report()["schemes"]["better"]["perspectives"]
    ranked = study.admin.get("/admin/api/ranking").json()["schemes"]["better"]["camps"]["rankings"]
    assert [each["n_annotators"] for each in ranked] == [4, 4]
    assert sorted(sorted(name[-1] for name in camp["members"]) for camp in camps["groups"]) == [[*"0123"], [*"4567"]]
    assert schemes_of("analyze", exported(study))["better"]["perspectives"]["found"]


def test_votes_on_two_turns_of_a_conversation_are_no_repeats(tmp_path):
    rows = [f"{n},x,y,model_{'ab'[(n + turn) % 2]},ann,{turn}\n" for n in range(3) for turn in (1, 2)]
    (file := tmp_path / "votes.csv").write_text("question_id,model_a,model_b,winner,judge,turn\n" + "".join(rows))
    ranking = schemes_of("rank", file, "--duplicates", "last")["label"]
    assert (ranking["n_votes"], ranking["n_prompts"]) == (6, 3)
    assert "repeated" not in invoke("rank", file).output
