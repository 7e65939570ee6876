import multiprocessing

import pytest

from dissensus.config import load_config
from dissensus.problems import UserError
from dissensus.study.setup import items
from support.studies import numbered


def read(config):
    found = []
    with pytest.raises(UserError) as refusal:
        found.extend(items.listing(config, found.append).batches)
    return found, refusal.value.problems


def test_a_large_file_gives_the_items_warnings_and_errors_of_a_small_one(project, monkeypatch):
    odd = [{"id": 1.10, "text": "\0 é", "more": [1e16, {"a": None}]}, {"id": "blank", "text": " "}]
    config = load_config(project([*odd, *numbered(1_500), {"id": "i7", "text": "Again"}]).path, print)
    small = read(config)
    monkeypatch.setattr(items, "LARGE_BYTES", 0)
    assert read(config) == small
    assert len(small[0]) == 3  # a batch and two warnings
    assert "'i7' is already used" in small[1][0].message


def test_a_reader_that_is_killed_does_not_pass_for_the_end_of_the_file(project, monkeypatch):
    monkeypatch.setattr(items, "LARGE_BYTES", 0)
    others = set(multiprocessing.active_children())
    batches = items.listing(load_config(project(20_000).path, print), print).batches
    next(batches)
    [child] = set(multiprocessing.active_children()) - others
    child.kill()
    with pytest.raises(UserError, match="Nothing was changed"):
        list(batches)
