import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.studies import numbered

pytestmark = pytest.mark.both_databases


def answers_per_item(served):
    return Counter(row["item_id"] for row in served.export())


def test_two_fill_a_quota_of_two_and_the_third_is_told_nothing_is_left(site):
    study = site(2, num_annotators_per_item=2)
    assert study.annotator("A").finish() == ["i1", "i2"]
    assert study.annotator("B").finish() == ["i1", "i2"]
    late = study.annotator("C").next()
    assert (late["status"], late["reason"]) == ("done", "no_work")


def test_revising_takes_no_further_place(site):
    study = site(1, num_annotators_per_item=2)
    a = study.annotator("A")
    a.answer(ok="yes")
    assert [a.submit("i1", {"ok": label}).json()["revision"] for label in ("no", "yes")] == [2, 3]
    assert study.annotator("B").next()["item_id"] == "i1"


def test_an_abandoned_item_goes_to_the_next_person_once_its_lease_ends(site):
    study = site(1, num_annotators_per_item=1)
    study.annotator("P1").next()
    second = study.annotator("P2")
    assert second.next()["reason"] == "no_work"
    study.wait(hours=2)
    assert second.next()["item_id"] == "i1"


def test_a_returning_annotator_regains_an_expired_item(site):
    study = site(2, num_annotators_per_item=2)
    away = study.annotator("A")
    away.next()
    study.wait(hours=2)
    study.annotator("B").finish()
    assert away.finish() == ["i1", "i2"]


def test_a_late_answer_is_kept_and_marked_only_if_its_place_has_gone(site):
    study = site(2, num_annotators_per_item=1)
    first, second = study.annotator("A"), study.annotator("B")
    assert [first.next()["item_id"], second.next()["item_id"]] == ["i1", "i2"]
    study.wait(hours=2)
    assert study.annotator("C").next()["item_id"] == "i1"
    first.submit("i1", {"ok": "no"}).raise_for_status()  # this also gives A the freed i2
    first.skip("i2")
    second.submit("i2", {"ok": "no"}).raise_for_status()
    assert {row["annotator"]: row["over_quota"] for row in study.export()} == {"A": True, "B": False}


def test_a_skipped_item_goes_to_exactly_its_quota_and_the_skip_is_no_label(site):
    study = site(1, num_annotators_per_item=2)
    a = study.annotator("A")
    assert a.skip(a.next()["item_id"]).json()["next"]["status"] == "done"
    others = [study.annotator(name) for name in "BCD"]
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(lambda person: person.next()["status"], others)) == ["done", "item", "item"]
    assert study.export() == []


def test_a_returned_item_keeps_its_place_in_the_order(site):
    study = site(5, num_annotators_per_item=1)
    a, b = study.annotator("A"), study.annotator("B")
    a.next()
    assert b.answer() == "i2"
    a.skip("i1")
    assert b.finish() == ["i3", "i1", "i5"]  # A holds i4


def test_each_annotator_stops_at_their_own_limit(site):
    quotas = {"by_user": {"Named": 1}, "by_user_role": {"expert": 4}}
    study = site(9, max_annotations_per_user=2, per_annotator_quota=quotas, user_roles={"wise": "expert"})
    assert [len(study.annotator(name).finish()) for name in ("plain", "named", "wise")] == [2, 1, 4]


def test_answering_a_skipped_item_does_not_get_round_the_limit(site):
    person = site(9, max_annotations_per_user=2).annotator("A")
    person.skip(person.next()["item_id"])
    person.answer()
    assert person.submit("i1", {"ok": "no"}).json()["next"]["reason"] == "finished"


def test_items_added_later_reach_someone_who_had_finished(site):
    study = site(3)
    person = study.annotator("A")
    person.finish()
    study.restart(15)
    study.restart()
    assert person.finish() == [f"i{number}" for number in range(4, 16)]


def test_raising_the_quota_opens_places_and_lowering_it_deletes_nothing(site):
    study = site(2, num_annotators_per_item=2)
    for name in "AB":
        study.annotator(name).finish()
    study.restart(num_annotators_per_item=3)
    assert [len(study.annotator(name).finish()) for name in "CD"] == [2, 0]
    study.restart(num_annotators_per_item=1)
    assert answers_per_item(study) == {"i1": 3, "i2": 3}


@pytest.mark.parametrize("quota", [3, None])
def test_least_annotated_offers_every_item_once_before_any_twice(site, quota):
    study = site(4, num_annotators_per_item=quota, assignment_strategy="least_annotated", max_annotations_per_user=3)
    assert study.annotator("A").finish() == ["i1", "i2", "i3"]
    assert study.annotator("B").finish() == ["i4", "i1", "i2"]


def test_random_order_differs_between_people_and_repeats_with_the_seed(site):
    def orders(seed):
        study = site(12, assignment_strategy="random", random_seed=seed)
        return [study.annotator(name).finish() for name in "AB"]

    first, second = orders(1)
    assert first != second
    assert sorted(first) == sorted(second) == sorted(row["id"] for row in numbered(12))
    assert orders(1) == [first, second] != orders(2)


@pytest.mark.parametrize("strategy", ["fixed_order", "random", "least_annotated"])
def test_any_mix_of_skips_and_absences_ends_with_the_quota_met_exactly(site, strategy):
    study = site(12, num_annotators_per_item=3, assignment_strategy=strategy)
    people, chance = [study.annotator(name) for name in "ABCD"], random.Random(7)
    skipped = set()
    for _ in range(50):
        person = chance.choice(people)
        item_id, draw = person.next().get("item_id"), chance.random()
        if item_id and draw < 0.2 and item_id not in skipped:  # once each, so that three people remain for it
            skipped.add(item_id)
            person.skip(item_id)
        elif item_id and draw < 0.8:
            person.submit(item_id, {"ok": "yes"})
        else:
            study.wait(hours=0.7)
    for person in people:
        study.wait(hours=2)
        person.finish()
    assert list(answers_per_item(study).values()) == [3] * 12


def test_the_overlap_sample_gets_more_annotators_in_each_stratum(site):
    items = [row | {"topic": "ab"[number % 2]} for number, row in enumerate(numbered(8))]
    sample = {"fraction": 0.25, "count": 2, "stratify_by": "topic"}
    study = site(items, num_annotators_per_item={"default": 1, "overlap_sample": sample})
    assert len(study.annotator("A").finish()) == 8
    topics = {row["id"]: row["topic"] for row in items}
    assert sorted(topics[key] for key in study.annotator("B").finish()) == ["a", "b"]
    assert study.annotator("C").finish() == []


def test_a_third_is_asked_only_on_a_split_and_stays_out_of_agreement(site):
    study = site(2, num_annotators_per_item={"default": 2, "adaptive": {"enabled": True, "boost_to": 3}})
    study.annotator("A").finish(ok="yes")
    second = study.annotator("B")
    second.answer(ok="yes")
    second.answer(ok="no")
    assert study.annotator("C").finish(ok="no") == ["i2"]
    assert [row["annotator"] for row in study.export() if row["extra"]] == ["C"]
    scheme = study.report()["schemes"]["ok"]
    assert scheme["agreement"]["raw_agreement"]["value"] == 0.5
    assert scheme["items"][1]["majority"] == ["no"]
