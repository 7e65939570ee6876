import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from dissensus.store.tables.decisions import decision, dispute
from dissensus.study.adjudication import adjudication, disputes
from dissensus.study.adjudication.adjudication import ImportedDecision
from dissensus.study.people import erasure
from dissensus.study.results import reports
from dissensus.study.review import exclusions, rounds
from support.adjudication import ON, decide, exclude, fill, finals, item_view, judge, queued, votes
from support.structured import SPAN, SPAN_LINK, span
from support.studies import LIKERT, RADIO, TEXT
from support.workbench import read, words

STALE = (None, "unresolved", "stale_decision")


def history(site, key="i1"):
    with site.study.reading() as tx:
        return adjudication.history(tx, key)


def test_a_revision_makes_that_schemes_decision_stale_and_answers_stay_untouched(site):
    study = site(1, annotation_schemes=[RADIO, LIKERT], adjudication=ON)
    ana, bo = study.annotator("Ana"), study.annotator("Bo")
    ana.answer(ok="yes", strength=1)
    bo.answer(ok="no", strength=5)
    raw = study.labels()
    decide(study.admin, "i1", value="no").raise_for_status()
    decide(study.admin, "i1", "strength", value=3).raise_for_status()
    assert study.labels() == raw
    assert (queued(study), queued(study, "decided")) == ([], ["i1"])

    ana.submit("i1", {"ok": "no", "strength": 1}).raise_for_status()
    assert finals(study) == [STALE]
    assert finals(study, "strength") == [(3, "adjudicated", None)]
    assert queued(study, "stale") == ["i1"]
    assert study.labels() == raw | {("i1", "Ana", "ok"): "no"}

    decide(study.admin, "i1", value="no").raise_for_status()
    assert [(each.scheme, each.stale) for each in history(study)] == [("ok", False), ("strength", False), ("ok", True)]


@pytest.mark.both_databases
def test_exclusion_a_new_answer_and_erasure_each_make_a_decision_stale(site):
    study = fill(site(2, adjudication=ON), ok=votes("yyn", "-yn"))
    decide(study.admin, "i1", value="yes")
    decide(study.admin, "i2", value="yes")
    exclude(study, "A")
    assert queued(study, "stale") == ["i1"]
    exclusions.include(study.study, "admin", "A")
    assert queued(study, "stale") == []
    study.annotator("Dee").answer(ok="yes")
    assert queued(study, "stale") == ["i1"]
    erasure.erase(study.study, "B", "admin")
    assert sorted(queued(study, "stale")) == ["i1", "i2"]


@pytest.mark.both_databases
def test_renaming_a_label_carries_decisions_over(site):
    study = fill(site(2, adjudication=ON), ok=votes("nn-", "yyn"))
    decide(study.admin, "i1", value="no")
    decide(study.admin, "i2", value="yes")
    exclude(study, "C")
    study.restart(annotation_schemes=[RADIO | {"labels": ["yes", {"name": "nope", "renamed_from": "no"}]}])
    assert finals(study) == [("nope", "adjudicated", None), STALE]
    exclusions.include(study.study, "admin", "C")
    assert finals(study)[1] == ("yes", "adjudicated", None)


def test_removing_the_decided_label_makes_the_decision_stale(site):
    study = fill(
        site(1, annotation_schemes=[RADIO | {"labels": ["yes", "no", "so-so"]}], adjudication=ON), ok=votes("yn")
    )
    decide(study.admin, "i1", value="so-so").raise_for_status()
    study.restart(annotation_schemes=[RADIO])
    assert (finals(study), queued(study, "stale")) == ([STALE], ["i1"])


@pytest.mark.both_databases
def test_of_rulings_made_on_one_view_exactly_one_is_stored(site):
    study = fill(site(1, adjudication=ON), ok=votes("yn"))
    seen = item_view(study.admin, "i1")["schemes"]["ok"]["state"]
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda value: decide(study.admin, "i1", value=value, seen=seen), ["yes", "no"] * 2)
    assert sorted(reply.status_code for reply in replies) == [200, 200, 409, 409]  # the winner was sent twice
    assert len(history(study)) == 1


def test_a_ruling_on_answers_that_have_changed_is_refused(site):
    study = fill(site(1, adjudication=ON), ok=votes("yn"))
    seen = item_view(study.admin, "i1")["schemes"]["ok"]["state"]
    study.annotator("Dee").answer(ok="no")
    assert decide(study.admin, "i1", value="yes", seen=seen).status_code == 409


@pytest.mark.both_databases
def test_a_ruling_whose_reply_was_lost_can_be_sent_again(site):
    study = site(1, annotation_schemes=[RADIO, LIKERT], adjudication=ON | {"adjudicator_users": ["Jo"]})
    fill(study, ok=votes("yn"), strength=[[1, 5]])
    shown = item_view(study.admin, "i1")["schemes"]
    ok, strength = (
        {name: {"outcome": "value", "value": value, "reason": "So. ", "seen": shown[name]["state"]}}
        for name, value in [("ok", "yes"), ("strength", 3)]
    )

    def send(rulings, http=study.admin):
        return http.post("/adjudicate/api/submit", json={"item_id": "i1", "decisions": rulings})

    assert [send(rulings).status_code for rulings in (ok, ok, ok | strength)] == [200, 200, 200]
    assert "you or another admin on 'ok' was saved" in send({"ok": ok["ok"] | {"value": "no"}}).json()["error"]
    jo = judge(study, "Jo")
    assert "This save was refused" in send(ok, jo).json()["error"]
    decide(jo, "i1", value="no", reason="On reflection.").raise_for_status()
    assert send(ok).status_code == 200
    assert [(each.value, each.replaced) for each in history(study)] == [("no", False), (3, False), ("yes", True)]
    assert re.search("On reflection. in force .* So. in force .* So. replaced", read(study, "/item", id="i1"))


@pytest.mark.both_databases
def test_a_page_takes_its_counts_and_its_rows_from_one_snapshot(site, monkeypatch):
    study = fill(site(3, adjudication=ON), ok=votes("yn", "yn", "yn"))
    counts, undecided = disputes.counts, ["i2", "i1"]

    def counts_after_a_colleagues_decision(tx):
        with ThreadPoolExecutor(1) as colleague:
            colleague.submit(decide, study.admin, undecided.pop(), value="no").result().raise_for_status()
        return counts(tx)

    monkeypatch.setattr(disputes, "counts", counts_after_a_colleagues_decision)
    listed = study.admin.get("/adjudicate/api/queue").json()
    assert (len(listed["items"]), listed["counts"]["open"]) == (3, 3)
    page = words(study.admin.get("/adjudicate?item=i2").text)
    assert "2 waiting, 1 decided" in page and "Needs a decision" in page


def test_history_agrees_with_the_queue_once_the_guidelines_are_mended(site):
    study = fill(site(1, adjudication=ON, annotation_instructions="Be fair."), ok=votes("yn"))
    decide(study.admin, "i1", outcome="guideline_gap").raise_for_status()
    study.restart(annotation_instructions="Be fair. Sarcasm is not fine.")
    assert (queued(study, "stale"), history(study)[0].stale) == (["i1"], True)


def test_a_faulty_ruling_is_refused_with_its_mend(site):
    study = fill(site(2, adjudication={"enabled": True, "require_notes_on_override": True}), ok=votes("yyn"))
    tagged = {"reason": " ", "causes": ["edge_case"], "confidence": "low"}
    faults = [
        ("i1", tagged, "Give the value"),
        ("i1", tagged | {"value": "maybe"}, "maybe"),
        ("i1", tagged | {"value": "no"}, "write down why"),
        ("i1", tagged | {"value": "yes", "causes": []}, "Give a reason"),
        ("i1", tagged | {"value": "yes", "causes": ["whim"]}, "'whim' is not a cause"),
        ("i1", tagged | {"value": "yes", "confidence": None}, "how sure"),
        ("i1", tagged | {"value": "yes", "outcome": "distribution"}, "takes no value"),
        ("i2", tagged | {"outcome": "distribution"}, "Nobody has answered"),
    ]
    for key, ruling, mend in faults:
        reply = decide(study.admin, key, **ruling)
        assert reply.status_code == 422
        assert mend in reply.json()["errors"]["ok"]
    assert history(study) == []
    assert decide(study.admin, "i1", value="yes", **tagged).status_code == 200
    assert study.admin.get("/adjudicate/api/item/nothing").status_code == 404


def test_a_decided_link_must_end_on_spans_that_are_kept(site):
    text = "Ana met Bo"
    ana, met, bo = (span(text, word, "person") for word in text.split())
    study = site([{"id": "i1", "text": text}], annotation_schemes=[SPAN, SPAN_LINK], adjudication=ON)
    fill(study, names=[[[ana, bo], [ana]]])

    def link(*ends):
        value = [{"label": "knows", "spans": [{"start": end["start"], "end": end["end"]} for end in ends]}]
        return decide(study.admin, "i1", "ties", value=value)

    assert "met" in link(ana, met).json()["errors"]["ties"]
    link(ana, bo).raise_for_status()
    assert "Bo" in decide(study.admin, "i1", "names", value=[ana]).json()["errors"]["ties"]
    decide(study.admin, "i1", "names", value=[ana, met, bo]).raise_for_status()
    link(ana, met).raise_for_status()


@pytest.mark.both_databases
def test_the_queue_is_worst_first_paged_and_searchable(site):
    # Agreement: 1/2, 1, 0, one answer, 1/3, 3/5.
    study = fill(site(6, adjudication=ON), ok=votes("yyyn", "yyy", "yn", "y", "yyn", "yyyyn"))
    assert queued(study) == ["i3", "i5", "i1", "i6"]
    assert queued(study, page=2, size=3) == ["i6"]
    assert (queued(study, q="text 5"), queued(study, q="%")) == (["i5"], [])
    assert decide(study.admin, "i5", value="yes").json() == {"next": "i1"}
    assert study.admin.get("/adjudicate/api/stats").json() == {"open": 3, "stale": 0, "decided": 1}


def test_each_setting_changes_what_is_queued(site):
    study = fill(site(4, num_annotators_per_item=4), ok=votes("yn", "yyn", "yyyn", "yy"))
    expectations = [
        ({"enabled": False}, []),
        ({"agreement_threshold": 0.5}, ["i1", "i2"]),
        ({"min_annotations": 3}, ["i2", "i3"]),
        ({"require_fully_annotated": True}, ["i3"]),
        ({"show_all_items": True}, ["i1", "i2", "i3", "i4"]),
    ]
    for keys, expected in expectations:
        study.restart(adjudication=ON | keys)
        assert queued(study) == expected, keys


def test_a_tied_vote_is_queued_even_with_adjudication_off(site):
    study = fill(site(2, annotation_schemes=[RADIO | {"aggregation": "majority"}]), ok=votes("yyn", "yynn"))
    assert queued(study) == ["i2"]
    study.annotator("Eve").finish(ok="no")
    assert queued(study) == ["i1"]


def test_a_scheme_that_asks_for_its_distribution_is_not_queued(site):
    kept = RADIO | {"aggregation": "distribution"}
    study = site(2, annotation_schemes=[kept, LIKERT], adjudication=ON)
    fill(study, ok=votes("yn", "yn"), strength=[[3, 3], [1, 5]])
    entries = study.admin.get("/adjudicate/api/queue").json()["items"]
    assert [(entry["item_id"], entry["schemes"]) for entry in entries] == [("i2", ["strength"])]
    assert "Splits on ok are not queued" in words(study.admin.get("/adjudicate").text)
    assert {row["policy"] for row in study.export("final")} == {"distribution"}

    study.restart(annotation_schemes=[kept, LIKERT | {"aggregation": "distribution"}])
    assert queued(study) == []
    assert "Nothing is queued for adjudication" in study.warnings[0].message
    study.restart(annotation_schemes=[RADIO, LIKERT])
    assert queued(study) == ["i1", "i2"]


def test_differing_free_text_is_no_dispute(site):
    assert queued(fill(site(1, annotation_schemes=[TEXT], adjudication=ON), note=[["a", "b"]])) == []


def test_the_worker_keeps_the_queue_ready_before_anyone_asks(site, monkeypatch):
    monkeypatch.setattr("dissensus.study.adjudication.disputes._FEW_CHANGES", 2)
    study = fill(site(2, adjudication=ON), ok=votes("yn", "yy"))

    def stored():
        study.work()
        with study.study.reading() as tx:
            return tx.execute(select(func.count()).select_from(dispute)).scalar()

    assert stored() == 1
    exclude(study, "B")
    assert stored() == 0


def test_two_adjudicators_are_handed_different_items_while_there_are_enough(site):
    study = fill(site(2, adjudication=ON | {"adjudicator_users": ["Jo"]}), ok=votes("yn", "yyn"))
    jo = judge(study, "Jo")

    def take(http, **query):
        return http.get("/adjudicate/api/next", params=query).json()["item_id"]

    assert [take(jo), take(study.admin), take(jo), take(jo, after="i1"), take(jo, after="i2")] == [
        *("i1", "i2", "i1", "i2"),
        None,
    ]


def test_a_decision_names_its_adjudicator_until_they_are_erased(site):
    study = fill(site(1, adjudication=ON | {"adjudicator_users": ["Jo"]}), ok=votes("yn"))
    jo = judge(study, "Jo")
    decide(jo, "i1", value="no").raise_for_status()
    assert history(study)[0].adjudicator == "Jo"
    erasure.erase(study.study, "Jo", "admin")
    assert (history(study)[0].adjudicator, finals(study)) == (None, [("no", "adjudicated", None)])
    with study.study.reading() as tx:
        assert "Jo" not in str(tx.execute(select(decision)).all())


def test_names_times_and_scores_are_shown_unless_hidden(site):
    study = fill(site(6, adjudication=ON), seconds={"A": 1.5, "B": 12.3}, ok=votes(*["nyy", "nnn"] * 3))
    reports.refresh(study.study)
    shown = item_view(study.admin, "i1")["schemes"]["ok"]
    assert [given["value"] for given in shown["answers"]] == ["yes", "no"]
    assert shown["answers"][1]["by"] == [{"annotator": "A", "seconds": 1.5, "fast": True, "swapped": False}]
    assert (shown["agreement"], shown["vote"], shown["mace"]) == (pytest.approx(1 / 3), "yes", "yes")
    assert "MACE suggests Yes" in words(study.admin.get("/adjudicate?item=i1").text)  # as the widget shows "yes"
    telltales = ("<bdi>A</bdi>", "12.3", "33%")
    assert all(telltale in study.admin.get("/adjudicate?item=i1").text for telltale in telltales)

    hidden = dict.fromkeys(["show_annotator_names", "show_timing_data", "show_agreement_scores"], False)
    study.restart(adjudication=ON | hidden)
    shown = item_view(study.admin, "i1")["schemes"]["ok"]
    assert shown["answers"][1]["by"] == [{"annotator": None, "seconds": None, "fast": False, "swapped": False}]
    assert shown["agreement"] is None
    for path in ("/adjudicate", "/adjudicate?item=i1"):
        assert not any(telltale in study.admin.get(path).raise_for_status().text for telltale in telltales)


def test_every_link_carries_the_path_prefix(site):
    study = fill(site(1, adjudication=ON, public_url="https://example.org/lab"), ok=votes("yn"))
    for path in ("/lab/adjudicate", "/lab/adjudicate/next"):
        links = re.findall(r'(?:href|src|action)="(/[^"]*)', study.admin.get(path).raise_for_status().text)
        assert links
        assert [link for link in links if not link.startswith("/lab/")] == []


def test_imported_decisions_are_added_once_and_replace_none_made_here(site):
    study = fill(site(2, adjudication=ON), ok=votes("yn", "yn"))
    decide(study.admin, "i2", value="yes")
    imported = [ImportedDecision(item_id, "ok", "no", adjudicator="judge") for item_id in (1, 2)]
    assert [adjudication.import_decisions(study.study, imported) for _ in range(2)] == [1, 0]
    assert finals(study) == [("no", "adjudicated", None), ("yes", "adjudicated", None)]
    assert history(study)[0].adjudicator == "judge"


def test_keys_that_cannot_act_are_named(site):
    keys = {"similarity": {"enabled": True}, "output_subdir": "x", "require_fully_annotated": True}
    warnings = [problem.message for problem in site(adjudication=keys | {"adjudicator_users": ["Jo"]}).warnings]
    for named in (*keys, "enabled: true"):
        assert any(named in warning for warning in warnings), named
    assert site(adjudication=ON | {"similarity": {"enabled": False}}).warnings == []


def test_the_queue_follows_a_quota_that_a_new_round_lowers(site):
    quota = {"default": 2, "adaptive": {"enabled": True, "boost_to": 3}}
    study = site(1, adjudication=ON | {"require_fully_annotated": True}, num_annotators_per_item=quota)
    study.annotator("Ana").answer(ok="yes")
    study.annotator("Bo").answer(ok="no")
    assert queued(study) == []  # the split asks for a third answer
    rounds.open_round(study.study, "admin", "all")
    assert queued(study) == ["i1"]


def test_the_queue_follows_an_overlap_sample_that_is_drawn_again(site):
    quota = {"default": 2, "overlap_sample": {"fraction": 0.5, "count": 3}}
    study = site(2, adjudication=ON | {"require_fully_annotated": True}, num_annotators_per_item=quota)
    fill(study, ok=votes("yn", "yn"))
    (unsampled,) = queued(study)
    rounds.open_round(study.study, "admin", [unsampled])  # as the round's only item, it is now the sample
    assert queued(study) == list({"i1", "i2"} - {unsampled})


def test_the_queue_follows_a_quota_that_an_unchanged_answer_raises(site):
    study = site(1, adjudication=ON | {"require_fully_annotated": True}, num_annotators_per_item=2)
    ana = study.annotator("Ana")
    ana.answer(ok="yes")
    study.annotator("Bo").answer(ok="no")
    study.restart(num_annotators_per_item={"default": 2, "adaptive": {"enabled": True, "boost_to": 3}})
    assert queued(study) == ["i1"]
    ana.submit("i1", {"ok": "yes"}).raise_for_status()
    assert queued(study) == []
