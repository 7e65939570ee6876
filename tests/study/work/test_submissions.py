import pytest

from support.studies import LIKERT, MULTISELECT, RADIO, SOFT, TEXT


@pytest.fixture
def study(site):
    return site(annotation_schemes=[RADIO, LIKERT, MULTISELECT, TEXT, SOFT])


@pytest.fixture
def person(study):
    person = study.annotator("A")
    person.next()
    return person


def history(study):
    return [row["value"] for row in study.export("history")]


@pytest.mark.both_databases
def test_an_edit_is_a_new_revision_and_the_export_has_the_latest(study, person):
    person.submit("i1", {"strength": 2})
    person.submit("i1", {"strength": 4}, revision=1)
    assert person.submit("i1", {"strength": [2, 4]}).status_code == 422
    assert study.labels() == {("i1", "A", "strength"): 4}
    assert history(study) == [2, 4]


def test_a_delayed_draft_cannot_replace_a_submission(person):
    person.submit("i1", {"ok": "no"})
    delayed = person.http.post("/api/draft", json={"item_id": "i1", "answers": {"ok": "yes"}, "revision": 0})
    assert delayed.status_code == 409
    reloaded = person.http.get("/api/item", params={"item_id": "i1"}).json()
    assert (reloaded["answers"], reloaded["draft"]) == ({"ok": "no"}, None)


def test_a_draft_comes_back_in_another_browser_and_is_never_exported(study, person):
    person.http.post("/api/draft", json={"item_id": "i1", "answers": {"mix": {"Joy": 40}}}).raise_for_status()
    assert study.annotator("A").next()["draft"] == {"mix": {"Joy": 40}}
    assert study.export() == []


@pytest.mark.both_databases
def test_a_retry_is_stored_once_even_after_a_later_edit(study, person):
    def send():
        return person.submit("i1", {"ok": "yes"}, request_id="r1", revision=0).json()

    assert send() == send()
    person.submit("i1", {"ok": "no"}, request_id="r2", revision=1)
    assert send()["revision"] == 1
    assert history(study) == ["yes", "no"]


def test_a_stale_revision_or_a_reused_request_id_is_refused(study, person):
    person.submit("i1", {"ok": "yes"}, request_id="r1")
    assert person.submit("i1", {"ok": "no"}, revision=0).status_code == 409
    assert person.submit("i1", {"ok": "no"}, request_id="r1").status_code == 409
    assert history(study) == ["yes"]


def test_nobody_sees_anothers_answer_or_a_field_that_is_not_shown(site):
    study = site([{"id": "i1", "text": "Hello", "gold": "SECRET-GOLD"}], annotation_schemes=[TEXT])
    study.annotator("A").answer(note="SECRET-NOTE")
    step = study.annotator("B").next()
    assert step["answers"] == {}
    assert "SECRET" not in str(step)


def test_an_item_that_was_not_given_cannot_be_read_or_answered(person):
    assert person.submit("i2", {"ok": "yes"}).status_code == 404
    assert person.http.get("/api/item", params={"item_id": "i2"}).status_code == 404


@pytest.mark.parametrize(
    "points",
    [{"Joy": 99}, {"Joy": 110, "Fear": -10}, {"Joy": 50.5, "Fear": 49.5}, {"Bliss": 100}, {"Joy": "100"}, {}, [100]],
)
def test_bad_points_are_refused_and_nothing_is_stored(study, person, points):
    reply = person.submit("i1", {"ok": "yes", "mix": points})
    assert (reply.status_code, list(reply.json()["errors"])) == (422, ["mix"])
    assert study.export() == []


def test_the_total_and_the_floor_are_enforced(site):
    person = site(annotation_schemes=[SOFT | {"labels": ["a", "b"], "total": 10, "min_per_label": 2}]).annotator("A")
    person.next()
    sent = ({"a": 9, "b": 1}, {"a": 10}, {"a": 50, "b": 50}, {"a": 8, "b": 2})
    assert [person.submit("i1", {"mix": points}).status_code for points in sent] == [422, 422, 422, 200]


def test_every_scheme_at_fault_is_named(person):
    reply = person.submit("i1", {"ok": "maybe", "strength": True, "devices": "irony", "note": 3, "other": 1})
    assert set(reply.json()["errors"]) == {"ok", "strength", "devices", "note", "other"}


def test_only_what_was_answered_is_stored(study, person):
    assert person.submit("i1", {"note": "  ", "ok": None}).status_code == 422
    person.submit("i1", {"devices": [], "note": "  ", "ok": None})
    assert study.labels() == {("i1", "A", "devices"): []}


def test_skipping_can_be_forbidden_or_need_a_reason(site):
    strict, curious = site(allow_skip=False).annotator("A"), site(skip_reason_required=True).annotator("A")
    assert strict.skip(strict.next()["item_id"]).status_code == 403
    assert curious.skip(curious.next()["item_id"]).status_code == 422
    assert curious.skip("i1", reason="Not in English").status_code == 200
