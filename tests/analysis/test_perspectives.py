import random

import pytest

from dissensus.analysis import analyze, perspectives
from dissensus.analysis.evidence import Evidence, Options
from dissensus.stats.camps import find_camps
from dissensus.stats.labels import Labels
from support.reports import observe, report_of, rows_of

ANSWERS = {
    "nominal": ["cat", "dog", "owl"],
    "interval": [1.0, 5.0, 9.0],
    "set": [frozenset({"a"}), frozenset({"b"}), frozenset({"a", "c"})],
    "distribution": [{"a": 0.8, "b": 0.2}, {"b": 0.7, "c": 0.3}, {"c": 1.0}],
}


def crowd(shifts, answers=ANSWERS["nominal"], n_items=90):
    """Simulated people who see each item n with n % 3 == shift - 1 as the next label, and slip on a tenth."""
    dice = random.Random(0)
    truth = [dice.randrange(3) for _ in range(n_items)]
    views = {who: [(true + (n % 3 == shift - 1)) % 3 for n, true in enumerate(truth)] for who, shift in shifts.items()}
    return rows_of(
        **{who: [answers[v if dice.random() > 0.1 else dice.randrange(3)] for v in views[who]] for who in views}
    )


def thresholds(**cuts):
    dice = random.Random(0)
    sizes = [dice.random() for _ in range(200)]
    return rows_of(
        **{who: ["yes" if s + dice.gauss(0, 0.05) > cut else "no" for s in sizes] for who, cut in cuts.items()}
    )


def members(report):
    return ["".join(sorted(camp.members)) for camp in report.perspectives.groups]


TWO = dict.fromkeys("abcd", 0) | dict.fromkeys("xyz", 1)


@pytest.mark.parametrize("kind", ANSWERS)
def test_camps_are_found_with_the_items_that_divide_them(kind):
    report = report_of(crowd(TWO, ANSWERS[kind]), kind)
    found = report.perspectives
    assert members(report) == ["abcd", "xyz"]
    assert found.nature == "read_differently"
    assert found.differing_share == pytest.approx(1 / 3, abs=0.06)
    assert {int(item.id[1:]) % 3 for item in found.clearest} == {0}
    assert report.groups["camp"].p_value is None


def test_three_camps_are_told_apart():
    assert members(report_of(crowd(TWO | dict.fromkeys("pq", 2), n_items=150))) == ["abcd", "xyz", "pq"]


def test_camps_are_found_among_many_labels():
    dice = random.Random(0)
    views = [[dice.randrange(50), dice.randrange(50)] for _ in range(60)]
    seen = (
        (n, who, view[TWO[who] * (n % 3 == 0)]) for n, view in enumerate(views) for who in dice.sample(list(TWO), 4)
    )
    labels = Labels.from_rows((n, who, label if dice.random() > 0.2 else dice.randrange(50)) for n, who, label in seen)
    camp = dict(zip(labels.design.annotators, find_camps(labels, labels.one_hot).camp, strict=True))
    assert camp == TWO


def test_one_crowd_and_a_lone_dissenter_are_no_camps():
    assert not report_of(crowd(dict.fromkeys("abcdef", 0) | {"z": 1})).perspectives.found


def undecided(seed, people, n_items, per_item):
    """Simulated people who are all alike. Half of the items have two readings, and each person takes one by chance."""
    dice, rows = random.Random(seed), []
    for item in range(n_items):
        readings, chance = dice.sample(ANSWERS["nominal"], 2), dice.uniform(0.2, 0.8) * (item % 2)
        for who in dice.sample(range(people), per_item):
            label = readings[dice.random() < chance] if dice.random() > 0.1 else dice.choice(ANSWERS["nominal"])
            rows.append((f"i{item}", f"p{who}", label))
    return Labels.from_rows(rows)


@pytest.mark.parametrize("design", [(100, 60, 10), (100, 8, 100)], ids=["few answers an item", "many"])
def test_ambiguous_items_make_no_camps(design):
    crowds = [undecided(seed, *design) for seed in range(2)]
    assert [find_camps(labels, labels.one_hot).finding for labels in crowds] == ["chance"] * 2


def test_a_stricter_camp_needs_a_gap():
    apart = report_of(thresholds(a=0.8, b=0.8, c=0.8, d=0.8, x=0.5, y=0.5, z=0.5))
    assert (members(apart), apart.perspectives.nature) == (["abcd", "xyz"], "stricter")
    assert "gives 'yes' more often" in apart.perspectives.sentence
    even = report_of(thresholds(**{f"p{n}": 0.3 + n * 0.04 for n in range(12)})).perspectives
    assert not even.found
    assert "by degrees" in even.reason


def test_attributes_go_with_camps_without_groups_of_one_or_a_place_in_the_sentence():
    own = dict.fromkeys("abc", "north") | dict.fromkeys("xyz", "south") | {"d": "island"}
    report = report_of(crowd(TWO), camp=own)
    (link,) = report.perspectives.attributes
    assert link.counts == {"A": {"north": 3, "south": 0}, "B": {"north": 0, "south": 3}}
    assert link.p == pytest.approx(2 / 20, abs=0.03)  # two of the 20 ways to choose three of six
    assert "north" not in report.perspectives.sentence
    assert [group.name for group in report.groups["camp"].groups] == ["north", "south"]
    assert [group.name for group in report.groups[report.perspectives.attribute].groups] == ["A", "B"]


def test_a_large_search_waits_to_be_asked_for(monkeypatch):
    monkeypatch.setattr(perspectives, "MOST_SEARCHED", 100)
    assert report_of(crowd(TWO)).perspectives.deferred
    asked = Evidence([observe(crowd(TWO))], options=Options(camps_at_any_size=True))
    assert analyze(asked).schemes["v"].perspectives.found
