import pytest

from dissensus.store.tables.core import item
from dissensus.study.results import progress
from support.workbench import fill


@pytest.mark.both_databases
def test_progress_counts_peoples_answers_to_this_rounds_items_against_each_items_quota(site):
    study = site(6, num_annotators_per_item={"default": 2, "overlap_sample": {"fraction": 0.1, "count": 3}})
    fill(study, {"ann": "yyy", "bo": "yy"})
    fill(study, {"gpt": "yyyyyy"}, model=True)
    fill(study, {"zed": "yyyyyy"}, excluded=True)
    study.annotator("idle").next()
    study.restart([{"id": f"i{number}", "text": f"Text {number}"} for number in (1, 2, 4, 5, 6)])
    with study.study.writing() as tx:
        tx.execute(item.update().values(sampled=item.c.key.in_(["i2", "i4"])))
        found = progress.of_study(tx)
    assert (found.items, found.coverage, found.items_started, found.items_complete) == (5, {0: 3, 2: 2}, 2, 1)
    assert (found.submitted, found.wanted) == (4, 3 * 2 + 2 * 3)
