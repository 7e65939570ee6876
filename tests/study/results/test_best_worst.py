from collections import Counter

import pytest

from dissensus.config import load_config
from dissensus.problems import UserError
from dissensus.study.results.best_worst import scores
from dissensus.study.setup.items import entries
from support.structured import BWS
from support.studies import numbered

STUDY = {"annotation_schemes": [BWS], "bws_config": {"tuple_size": 3, "min_item_appearances": 4}}


def tuples(project, warn=print):
    return {entry.key: entry.fields for entry in entries(load_config(project.path), warn)}


def scored(site):
    with site.study.reading() as tx:
        return list(scores(tx))


def judge(annotator, count):
    """The higher an item's number, the better."""
    for _ in range(count):
        step = annotator.next()
        by_text = dict(zip(step["fields"]["text"], "ABC", strict=True))
        choice = {"best": by_text[max(by_text)], "worst": by_text[min(by_text)]}
        annotator.submit(step["item_id"], {"rude": choice}).raise_for_status()


def test_items_become_balanced_tuples_whatever_the_order_of_the_file(project):
    drawn = tuples(project(6, **STUDY))
    assert list(drawn) == [f"bws_tuple_000{number}" for number in range(1, 9)]  # 6 x 4 / 3
    assert set(Counter(key for fields in drawn.values() for key in fields["bws_item_ids"]).values()) == {4}
    assert all(fields["text"] == [f"Text {key[1]}" for key in fields["bws_item_ids"]] for fields in drawn.values())
    assert tuples(project(numbered(6)[::-1], **STUDY)) == drawn


def test_too_few_items_or_tuples_are_reported(project):
    with pytest.raises(UserError, match="Tuples of 3 cannot be made of 2 items"):
        tuples(project(2, **STUDY))
    warnings = []
    tuples(project(9, annotation_schemes=[BWS], bws_config={"num_tuples": 2}), warnings.append)
    assert "some items stand in 0 tuples. Raise it to 3" in warnings[0].message


@pytest.mark.both_databases
def test_scores_follow_the_choices_under_each_method(site):
    study = site(6, **STUDY)
    assert [(row.score, row.judgements) for row in scored(study)] == [(None, 0)] * 6
    judge(study.annotator("ana"), 8)
    first, *_, last = scored(study)
    assert first == ("i6", "rude", 1.0, "counting", 4, 0, 4, "Text 6")
    assert last == ("i1", "rude", -1.0, "counting", 0, 4, 4, "Text 1")
    for method in ("bradley_terry", "plackett_luce"):
        study.restart(bws_config=STUDY["bws_config"] | {"scoring": {"method": method}})
        assert [row.item_id for row in scored(study)] == ["i6", "i5", "i4", "i3", "i2", "i1"]


def test_tuples_may_be_added_but_an_answered_one_never_changes(site):
    study = site(6, **STUDY)
    judge(study.annotator("ana"), 8)
    study.restart(bws_config=STUDY["bws_config"] | {"num_tuples": 12})
    assert study.annotator("ana").next()["item_id"] == "bws_tuple_0009"
    with pytest.raises(UserError, match="has answers, and would now hold other items"):
        study.restart(7)
