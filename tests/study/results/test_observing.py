"""Reading answers by column gives what reading them one by one does."""

from collections import defaultdict
from random import Random

import pytest

from dissensus.store.current import current_answers
from dissensus.store.tables.core import assignment, item
from dissensus.study.results import observing
from dissensus.units import turn_key
from support.labels import fill
from support.structured import SPAN
from support.studies import LIKERT, TEXT
from support.turns import KEYS, OK, conversations

AWKWARD = ["two words", 'a "quote"', "back\\n", "ünï"]
TICKS = {"annotation_type": "multiselect", "name": "ticks", "description": "Which?", "labels": AWKWARD}
GRID = {"annotation_type": "multirate", "name": "grid", "description": "Rate.", "options": ["x", "y", "z"]}


def one_by_one(tx):
    found = defaultdict(list)
    for row in tx.execute(current_answers().add_columns(item.c.fields, assignment.c.extra)):
        for turn, each, part in tx.config.schemes[row.scheme].for_item(row.fields).units(row.value):
            for variable, value in each.observe(part):
                found[variable.name].append((turn_key(row.item, turn), row.annotator, value, row.extra))
    return {name: sorted(rows, key=lambda row: row[:2]) for name, rows in found.items()}


def check(lab, keys, draws, monkeypatch):
    monkeypatch.setattr(observing, "_SUBMISSIONS_A_TEXT", 7)
    chance = Random(0)
    for name in ("ann", "bo", "cy", "di"):
        own = {
            key: {scheme: draws[scheme](chance) for scheme in chance.sample(list(draws), len(draws) - 1)}
            for key in chance.sample(keys, 6)
        }
        fill(lab, {name: own}, extra=name == "bo", excluded=name == "cy")
    with lab.study.reading() as tx:
        expected, found = one_by_one(tx), observing.observe(tx, current_answers())
    rows = {
        name: [
            (*row, at in own.extra) for at, row in enumerate(zip(own.items, own.annotators, own.values, strict=True))
        ]
        for name, own in found.items()
    }
    assert len(expected) >= 2
    assert {name: sorted(own, key=lambda row: row[:2]) for name, own in rows.items() if own} == expected


@pytest.mark.both_databases
def test_sets_grids_spans_and_free_text(site, backend, monkeypatch):
    lab = site(9, annotation_schemes=[TICKS, GRID | {"labels": ["low", "high"]}, SPAN, TEXT])
    draws = {
        "ticks": lambda chance: chance.sample(AWKWARD, chance.randrange(3)),
        "grid": lambda chance: {row: chance.choice(["low", "high"]) for row in chance.sample("xyz", 2)},
        "names": lambda chance: [{"start": 0, "end": chance.randint(1, 2), "label": "person", "field": "text"}],
        TEXT["name"]: lambda chance: chance.choice(["one\n2 lines", "\r\u2028"]),
    }
    check(lab, [f"i{number}" for number in range(1, 10)], draws, monkeypatch)


def test_turns(site, monkeypatch):
    lab = site(conversations(9), **KEYS | {"annotation_schemes": [OK, LIKERT]})
    draws = {
        "ok": lambda chance: {turn: chance.choice(["yes", "no"]) for turn in chance.choice(["2", "4", "24"])},
        "strength": lambda chance: chance.randint(1, 5),
    }
    check(lab, [f"c{number}" for number in range(1, 10)], draws, monkeypatch)
