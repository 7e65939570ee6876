"""Splits between two labels, in the simulated crowds of their benchmark."""

import runpy
from pathlib import Path

import pytest

from dissensus.analysis.answers import read_answers
from dissensus.analysis.splits import find_splits

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/accuracy/splits.py"))
crowd, stable_splits, CROWDS = (BENCHMARK[name] for name in ("crowd", "stable_splits", "CROWDS"))
PLANTED = {f"i{number:03}" for number in range(30)}


@pytest.mark.parametrize("name", ["Sides of 8 and 2", "Unequal care and 2 clickers", "Soft labels", "Sets", "A scale"])
def test_the_planted_pair_is_found_with_its_own_items_and_sides(name):
    (split,) = stable_splits(crowd(0, **CROWDS[name]))
    assert split.labels == ("A", "B")
    assert len(PLANTED ^ set(split.items)) <= 4
    assert split.sides[0].members == [f"simulated-{number}" for number in range(CROWDS[name].get("side", 5))]


@pytest.mark.parametrize("name", [name for name, shape in CROWDS.items() if shape.get("read") == 0])
def test_a_coin_care_clicking_and_strictness_make_no_stable_split(name):
    assert not any(stable_splits(crowd(seed, **CROWDS[name])) for seed in (0, 1, 2))


def test_a_pair_that_a_coin_divides_is_listed_after_the_stable_one():
    observations = crowd(0)
    stable, coin, *_ = find_splits(read_answers(observations), observations, dict.fromkeys(PLANTED, "Its  text"))
    assert (coin.labels, coin.stable, coin.sides) == (("C", "D"), False, [])
    assert [item.text for item in stable.clearest] == ["Its text"] * 5


def test_annotators_under_review_take_no_side():
    observations = crowd(0, side=2)
    found = find_splits(read_answers(observations), observations, {}, ["simulated-0", "simulated-1"])
    assert not any(split.stable for split in found)
