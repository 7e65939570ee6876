"""Responses that reach a blind comparison through the API, the client and the upload page."""

import json

import pytest
from sqlalchemy import select

import dissensus
from dissensus import client
from dissensus.jobs import erasing
from dissensus.problems import UserError
from dissensus.store.tables.core import item
from dissensus.study.imports import live_items
from dissensus.study.setup import backups
from support.listening import listening

BETTER = {"annotation_type": "pairwise", "name": "better", "description": "Which is better?", "items_key": "responses"}


def rows(prompts, systems):
    return [
        {"id": prompt, "text": f"Prompt {prompt}", "model": system, "reply": f"{prompt} by {system}"}
        | {"cost": ord(system), "tags": ["easy", "short"]}
        for system in systems
        for prompt in prompts
    ]


@pytest.fixture
def comparing(site):
    def make(listed, **keys):
        return site(
            listed, compare={"system_key": "model", "response_key": "reply", **keys}, annotation_schemes=[BETTER]
        )

    return make


def send(study, items, **more):
    return study.admin.post("/admin/api/items", json={"items": items, **more})


def upload(study, items):
    file = {"file": ("more.jsonl", "".join(json.dumps(row) + "\n" for row in items))}
    number = study.admin.post("/admin/api/items/uploads", files=file).raise_for_status().json()["id"]
    study.work()
    return study.admin.get(f"/admin/api/items/uploads/{number}").json()


def pairs(study):
    with study.study.reading() as tx:
        return dict(tx.execute(select(item.c.key, item.c.fields).where(~item.c.retired)).all())


@pytest.mark.both_databases
@pytest.mark.parametrize("give", [lambda *sent: send(*sent).raise_for_status().json(), upload])
def test_responses_in_any_order_make_the_pairs_that_a_data_file_would(comparing, give):
    study = comparing(rows("p", "xy"))
    batches = [rows("qr", "x"), rows("pq", "z"), rows("qr", "y"), rows("r", "z")]
    assert [give(study, batch)["added"] for batch in batches] == [0, 3, 3, 2]
    assert [give(study, batch)["added"] for batch in batches] == [0, 0, 0, 0]
    sent = pairs(study)
    study.restart(rows("p", "xy"), annotation_instructions="Read both.")
    assert len(study.annotator("ann").finish(better="A")) == 9
    study.restart(rows("pqr", "xyz"))
    assert pairs(study) == sent


def test_a_sample_of_pairs_is_drawn_once(comparing):
    study = comparing(rows("p", "xy"), pairs_per_prompt=1)
    assert [send(study, rows("qrs", "vwxyz")).json()["added"] for _ in range(2)] == [3, 0]
    assert send(study, rows("qrs", "z")).json().items() >= {"added": 0, "waiting": 0}.items()


def test_a_changed_response_is_refused_or_corrected_in_every_pair(comparing):
    study = comparing(rows("p", "xyz"))
    study.annotator("ann").finish(better="A")
    changed = [rows("p", "x")[0] | {"reply": "Corrected"}]
    refused = send(study, changed + rows("q", "xy"))
    assert (refused.status_code, refused.text.count("another response of 'x' to the prompt 'p'")) == (409, 1)
    assert "another response of 'x'" in upload(study, changed)["error"]
    assert "differs in 'text'" in send(study, [rows("p", "w")[0] | {"text": "Another"}]).text
    effect = send(study, changed, correct="ask_again").json()
    assert (effect["corrected"], effect["asked_again"], len(pairs(study))) == (2, 2, 3)
    assert send(study, rows("p", "wxyz")).json()["added"] == 3
    assert "p by x" not in str(pairs(study))
    assert send(study, [changed[0] | {"text": "Reworded"}], correct="keep_answers").json()["corrected"] == 6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": "x"}, "items[1]: 'x' has two responses"),
        ({"id": None}, "items[1]: Give it an 'id'"),
        ({"id": "r", "text": ""}, "items[1]: The prompt 'r' has no 'text'"),
    ],
)
def test_a_bad_row_is_named_and_adds_nothing(comparing, change, message):
    study, (first, second) = comparing(rows("p", "xy")), rows("q", "xy")
    refused = send(study, [first, second | change])
    assert (refused.status_code, message in refused.json()["error"]) == (422, True)
    assert send(study, [second]).json().items() >= {"added": 0, "waiting": 1}.items()


def test_the_client_may_part_a_prompts_rows_and_passes_on_a_warning(comparing, monkeypatch):
    study = comparing(rows("p", "xy"))
    key = study.admin.post("/admin/api/tokens", json={"name": "nightly", "access": "full"}).json()["token"]
    monkeypatch.setattr(client, "_MOST_BYTES", 300)
    with listening(study) as url, dissensus.Client(url, key) as script:
        assert script.add_items(rows("qrs", "xy")).items() >= {"added": 3, "waiting": 0}.items()
        with pytest.warns(UserWarning, match="holds that name"):
            script.add_items([rows("p", "z")[0] | {"model": "large", "reply": "I am Large."}])


def test_erasure_reports_a_name_in_a_response_that_waits(comparing):
    study = comparing(rows("p", "xy"))
    study.annotator("zelda")
    send(study, [rows("q", "x")[0] | {"reply": "Ask Zelda."}]).raise_for_status()
    assert erasing.erase(study.study, "zelda", "admin", None, print).leftovers == 1


def replies(study):
    """Each system's texts in the pairs that are asked about."""
    return sorted(
        {side for each in pairs(study).values() for side in zip(each["systems"], each["responses"], strict=True)}
    )


@pytest.mark.both_databases
def test_listed_and_sent_responses_are_paired_whichever_came_first(comparing):
    listed = rows("p", "xy") + rows("q", "x")
    study = comparing(listed)
    assert send(study, rows("pqr", "z")).json().items() >= {"added": 3, "waiting": 1}.items()
    study.restart(listed + rows("pqr", "w"))
    mixed = pairs(study)
    assert len(mixed) == 6 + 3 + 1
    study.restart(listed + rows("pqr", "wz"))
    assert pairs(study) == mixed


def test_a_response_that_leaves_its_file_leaves_every_pair_until_it_is_back(comparing):
    study = comparing(rows("p", "wxy"))
    send(study, rows("p", "z")).raise_for_status()
    whole = pairs(study)
    study.restart(rows("p", "xy"))
    assert [system for system, _ in replies(study)] == ["x", "y", "z"]
    study.restart(rows("p", "wxy"))
    assert pairs(study) == whole
    study.restart(rows("p", "uv"))
    assert len(pairs(study)) == 3


def test_a_file_may_not_give_a_sent_prompts_id_to_another_prompt(comparing):
    study = comparing(rows("p", "xy"))
    send(study, rows("q", "xy")).raise_for_status()
    with pytest.raises(UserError, match="was sent a prompt 'q' that differs in 'text'"):
        study.restart(rows("p", "xy") + [row | {"text": "Another"} for row in rows("q", "vw")])


def test_an_edit_in_the_file_reaches_the_pairs_with_sent_responses(comparing):
    study = comparing(rows("p", "xy"))
    send(study, rows("p", "z")).raise_for_status()
    study.restart([row | {"text": "Reworded", "reply": row["model"]} for row in rows("p", "xy")])
    assert replies(study) == [("x", "x"), ("y", "y"), ("z", "p by z")]
    assert {each["text"] for each in pairs(study).values()} == {"Reworded"}


def test_a_file_may_not_change_a_sent_response_that_has_votes(comparing):
    study = comparing(rows("p", "xy"))
    send(study, rows("q", "xy")).raise_for_status()
    study.annotator("ann").finish(better="A")
    with pytest.raises(UserError, match="--correct"):
        study.restart([*rows("p", "xy"), rows("q", "x")[0] | {"reply": "Another"}, *rows("q", "z")])


def test_a_sent_correction_holds_in_the_pairs_that_a_file_adds_or_edits(comparing):
    study = comparing(rows("p", "xy"))
    send(study, [rows("p", "x")[0] | {"reply": "Corrected", "text": "Reworded"}], correct="keep_answers")
    study.restart([*rows("p", "xz"), rows("p", "y")[0] | {"reply": "Edited"}])
    assert replies(study) == [("x", "Corrected"), ("y", "Edited"), ("z", "p by z")]
    assert {each["text"] for each in pairs(study).values()} == {"Reworded"}


def test_a_response_that_waits_is_not_replaced_unasked(comparing):
    study = comparing(rows("p", "xy"))
    send(study, rows("q", "x")).raise_for_status()
    assert "another response of 'x'" in send(study, [rows("q", "x")[0] | {"reply": "Another"}]).text


def test_a_sent_prompt_shares_the_id_of_a_listed_one_with_its_text(comparing):
    study = comparing(rows("p", "xy"))
    for systems in ("xy", "z"):
        send(study, [row | {"text": "Prompt p"} for row in rows("q", systems)]).raise_for_status()
    assert [each["prompt_id"] for each in pairs(study).values()] == ["p"] * 4


@pytest.mark.both_databases
def test_a_backup_keeps_a_response_that_waits(comparing, tmp_path):
    study = comparing(rows("p", "xy"))
    send(study, rows("q", "x")).raise_for_status()
    config, file = study.study.config, tmp_path / "backup.db"
    backups.back_up(config, file, replace=False, progress=lambda *_: None)
    live_items.send(study.study, "admin", rows("q", "z"))
    backups.restore(config, file, replace=True, progress=lambda *_: None)
    assert live_items.send(study.study, "admin", rows("pq", "y")).added == 1


@pytest.mark.parametrize("give", [lambda *sent: send(*sent).json(), upload])
def test_responses_to_one_text_share_an_id_that_is_made_from_it(site, give):
    def numbered(systems):
        return [row | {"id": row["model"]} for row in rows("p", systems)]

    names = {"id_key": "made_id", "text_key": "text", "id_from": ["text"]}
    compare = {"system_key": "model", "response_key": "reply"}
    study = site(numbered("wx"), item_properties=names, compare=compare, annotation_schemes=[BETTER])
    assert give(study, numbered("yz"))["added"] == 5
