import csv
import json
import random

import pytest

from dissensus.analysis import analyze
from dissensus.analysis.evidence import Evidence, Observations
from dissensus.schemes.variables import Kind, Marks, Span, Variable
from dissensus.stats import best_label, dawid_skene, krippendorff_alpha

SETS = ["rte", "wsd", "bluebird", "web", "product", "hs_brexit", "convabuse", "popquorn_offensiveness"]
TWO_ANSWERS = {
    "nominal": ("a", "b"),
    "ordinal": ("1", "2"),
    "interval": (0.1, 2.0),
    "ratio": (0.0, 2.0),
    "set": (frozenset(), frozenset("ab")),
    "distribution": ({"a": 1.0}, {"a": 0.5, "b": 0.5}),
    "spans": (Marks("ab", frozenset()), Marks("ab", frozenset([Span(0, 1, "x")]))),
}


def observe(rows, kind="nominal", labels=()):
    observations = Observations(Variable("v", Kind(kind), tuple(labels)))
    for row in rows:
        observations.add(*row)
    return observations


def report_on(observations, **groups):
    """Each keyword is an attribute, as a map from annotators to their values."""
    people = {who: {name: of[who] for name, of in groups.items() if who in of} for who in observations.annotators}
    return analyze(Evidence([observations], people)).schemes["v"]


def report_of(rows, kind="nominal", **groups):
    return report_on(observe(rows, kind), **groups)


def rows_of(**answers):
    return [(f"i{item:03}", who, value) for who, values in answers.items() for item, value in enumerate(values)]


def noisy_rows(kind, second=0.4):
    """Six annotators who mostly agree, and each skip some items."""
    dice = random.Random(0)
    truth = [dice.random() < second for _ in range(60)]
    answers = {who: [TWO_ANSWERS[kind][true != (dice.random() < 0.08)] for true in truth] for who in "abcdef"}
    return [row for row in rows_of(**answers) if dice.random() < 0.8]


TEAMS = dict(zip("abcdef", "xxxyyy", strict=True))


@pytest.fixture
def read(shared):
    return lambda name, file: list(csv.reader((shared / "datasets" / name / file).read_text().splitlines()))[1:]


@pytest.fixture
def references(shared):
    return json.loads((shared / "datasets" / "reference.json").read_text())


@pytest.mark.parametrize("kind", TWO_ANSWERS)
@pytest.mark.parametrize(
    "cells", ["", "ia0 ja1", "ia0 jb1", "ia0 ib0 ja0 jb0", "ia0 ib1", "ia1", "ia0 ib0 jd1", "ia1 ib1 id1 ie1"]
)
def test_degenerate_input_gives_null_with_a_reason(kind, cells):
    report = report_of([(i, a, TWO_ANSWERS[kind][int(v)]) for i, a, v in cells.split()], kind, team=TEAMS)
    assert report.agreement.krippendorff_alpha.value is None
    assert report.agreement.krippendorff_alpha.reason
    assert report.reading.objective is None
    assert all(estimate.value is not None or estimate.reason for _, estimate in report.agreement)
    assert not any(annotator.verdict == "review" for annotator in report.annotators)
    json.dumps(report.model_dump(), allow_nan=False)


def test_mirrored_votes_stay_tied():
    report = report_of([("i", "a", "y"), ("i", "b", "n"), ("j", "a", "n"), ("j", "b", "y")])
    assert [(i.majority, i.mace_label, i.best_label) for i in report.items] == [(["n", "y"], None, None)] * 2


def test_two_annotators_who_agree_on_eight_of_ten():
    found = report_of(rows_of(a="yyyynnnnyn", b="yyynnnnyyn")).agreement
    assert (found.raw_agreement.value, found.mean_cohen_kappa.value) == pytest.approx((0.8, 0.6))
    assert found.mean_cohen_kappa.n_items == 10


def test_one_label_throughout_is_full_raw_agreement_and_nothing_more():
    found = dict(report_of(rows_of(a=["ok"] * 4, b=["ok"] * 4, c=["ok"] * 4)).agreement)
    assert {name: estimate.value for name, estimate in found.items() if not estimate.reason} == {"raw_agreement": 1}


def test_no_overlap_says_so():
    alpha = report_of([("1", "a", "y"), ("2", "b", "n")]).agreement.krippendorff_alpha
    assert (alpha.value, alpha.reason, alpha.n_items) == (None, "no shared items", 0)


@pytest.mark.parametrize("kind", TWO_ANSWERS)
def test_nothing_depends_on_row_order(kind):
    rows = noisy_rows(kind)
    shuffled = random.Random(1).sample(rows, len(rows))
    assert (
        report_of(rows, kind, team=TEAMS).model_dump_json() == report_of(shuffled, kind, team=TEAMS).model_dump_json()
    )


@pytest.mark.parametrize("kind", ["interval", "ratio", "set", "distribution", "spans"])
def test_equal_answers_are_never_contested(kind):
    answer = {"distribution": {"a": 0.1, "b": 0.2, "c": 0.7}, "interval": 0.7}.get(kind, TWO_ANSWERS[kind][1])
    answers = [answer, TWO_ANSWERS[kind][0], TWO_ANSWERS[kind][1]]
    assert [item.contested for item in report_of(rows_of(**dict.fromkeys("abcdefg", answers)), kind).items] == [0] * 3


@pytest.mark.parametrize("kind", ["nominal", "ordinal", "set", "distribution"])
def test_skewed_answers_get_both_competences_and_one_within_groups(kind, monkeypatch):
    monkeypatch.setitem(TWO_ANSWERS, "distribution", ({"a": 0.9, "b": 0.1}, {"a": 0.3, "b": 0.7}))
    for annotator in report_of(noisy_rows(kind, second=0.1), kind, team=TEAMS).annotators:
        assert annotator.competence == annotator.competence_uniform_prior != annotator.competence_learned_prior
        assert 0 < annotator.group_competence["team"] < 1
    assert report_of(noisy_rows(kind), kind).annotators[0].competence_learned_prior is None


@pytest.mark.parametrize("kind", ["nominal", "set", "distribution"])
def test_gold_answers_anchor_mace_and_appear_nowhere_else(kind):
    no, yes = TWO_ANSWERS[kind] if kind != "distribution" else ({"a": 0.8, "b": 0.2}, {"b": 1.0})
    truth, opposite = [no, yes] * 15, [yes, no] * 15
    rows = rows_of(right=truth, b=opposite, c=opposite)
    observations = observe(rows, kind)
    observations.known = {f"i{item:03}": truth[item] for item in range(26)}
    anchored, plain = report_on(observations), report_of([row for row in rows if row[0] >= "i026"], kind)
    assert (anchored.counts, anchored.agreement, anchored.labels) == (plain.counts, plain.agreement, plain.labels)
    assert [item.id for item in anchored.items] == list(anchored.mace[0].labels) == ["i026", "i027", "i028", "i029"]
    assert [one.competence > 0.5 for one in anchored.annotators] == [False, False, True]


def test_whoever_settles_splits_is_left_out_of_agreement_and_not_blamed():
    dice = random.Random(0)
    rows = rows_of(a="yn" * 300, b=[label if dice.random() < 0.8 else dice.choice("yn") for label in "yn" * 300])
    observations = observe(rows)
    for (item, _, first), (_, _, second) in zip(rows[:600], rows[600:], strict=True):
        if first != second:
            observations.add(item, "third", dice.choice("yn"), extra=True)
    report = report_on(observations)
    assert report.agreement == report_of(rows).agreement
    assert (report.annotators[2].verdict, report.annotators[2].n_shared) == ("undecided", 0)
    assert max(item.n_labels for item in report.items) == 3


def test_habits_and_peers_set_an_annotator_beside_the_others():
    report = report_of(rows_of(a="123412341234", b="123412341235", harsh="234523452344"), "ordinal")
    a, _, harsh = report.annotators
    assert (harsh.offset.value, harsh.leaning) == (pytest.approx((11 - 0.5) / 12), "higher")
    assert (harsh.habits[0].label, harsh.habits[0].share, harsh.habits[0].others_share) == ("1", 0, 0.25)
    assert [(peer.id, peer.raw_agreement) for peer in a.closest_peers] == [("b", 11 / 12), ("harsh", 1 / 12)]


def test_someone_who_swaps_the_labels_is_told_apart():
    report = report_of(rows_of(a="yn" * 20, b="yn" * 20, c="yn" * 20, swapped="ny" * 20))
    assert ["the other way" in annotator.explanation for annotator in report.annotators] == [False] * 3 + [True]


def test_each_span_label_has_its_own_alpha_and_overlaps_count_once():
    def marks(*spans):
        return Marks("Ana saw Bo", frozenset(Span(*span) for span in spans))

    first = [marks((0, 3, "who"), (1, 3, "who"), (4, 7, "act")), marks((8, 10, "who"))]
    report = report_of(rows_of(a=first, b=[marks((0, 3, "who")), marks((8, 10, "who"), (4, 7, "act"))]), "spans")
    act, who = report.labels
    assert act.alpha.value == pytest.approx(krippendorff_alpha(rows_of(a="-x----", b="----x-")).value)
    assert (who.alpha.value, who.share) == (1, pytest.approx(0.25))


def test_the_report_says_when_the_best_label_is_only_the_vote(monkeypatch):
    monkeypatch.setattr(dawid_skene, "MOST_CELLS", 1)
    assert "plain majority vote" in report_of(noisy_rows("nominal")).notes[0]


def test_progress_rises_through_the_steps_of_each_variable():
    heard = []
    people = {who: {"team": team} for who, team in TEAMS.items()}
    analyze(Evidence([observe(noisy_rows("nominal"))], people), progress=lambda *step: heard.append(step))
    steps, shares = zip(*heard, strict=True)
    assert {"v: agreement", "v: MACE", "v: groups by team"} <= set(steps)
    assert list(shares) == sorted(set(shares)) and shares[-1] < 1


def test_groups_are_compared_item_by_item():
    found = report_of(rows_of(a="yyn", b="ynn", d="yny", e="yny"), team=TEAMS).groups["team"]
    assert [group.distribution["y"] for group in found.groups] == pytest.approx([3 / 6, 4 / 6])
    assert found.between[0].raw_agreement.value == pytest.approx((1 + 0.5 + 0) / 3)
    assert [(item.id, item.gap) for item in found.divided_items] == [("i002", 1), ("i001", 0.5)]


def test_groups_that_share_no_item_are_not_tested():
    rows = [row for row in noisy_rows("nominal") if (row[0] < "i030") == (TEAMS[row[1]] == "x")]
    found = report_of(rows, team=TEAMS).groups["team"]
    assert (found.p_value, found.between[0].alpha.reason) == (None, "no shared items")
    assert "cannot be compared" in found.reading


def test_p_is_corrected_for_the_attributes_that_were_tested():
    answers = {who: "yn" * 10 if who < "f" else "yynn" * 5 for who in "abcdefghij"}
    camp, other = ({who: str(who in part) for who in answers} for part in ("abcde", "acegi"))
    found = report_of(rows_of(**answers), camp=camp, other=other, name={who: who for who in answers}).groups
    # Ten people can be halved in 126 ways.
    assert (found["camp"].p_value, found["camp"].p_adjusted) == (1 / 126, 2 / 126)
    assert (found["name"].p_value, found["name"].groups) == (None, [])


@pytest.mark.parametrize("name", SETS)
def test_public_sets_match_the_reference(name, read, references):
    reference, rows = references[name], read(name, "labels.csv")
    numbers = [(item, who, int(label)) for item, who, label in rows]
    for level, alpha in reference["krippendorff_alpha"].items():
        assert krippendorff_alpha(numbers, level).value == pytest.approx(alpha, abs=1e-6)
    report = report_of(rows, reference["level"])
    found = report.agreement
    assert found.krippendorff_alpha.value == pytest.approx(reference["krippendorff_alpha"][report.level], abs=1e-6)
    assert found.fleiss_kappa.value == pytest.approx(reference["fleiss_kappa"], abs=1e-6)
    assert found.gwet_ac1.value == pytest.approx(reference["gwet_ac1"]["value"], abs=1e-6)
    pair = next(p for p in report.pairs if [p.a, p.b] == reference["top_pair"]["annotators"])
    kappas = {"unweighted": pair.cohen_kappa, "linear": pair.linear_kappa, "quadratic": pair.quadratic_kappa}
    assert {k: v for k, v in kappas.items() if v} == pytest.approx(reference["top_pair"]["cohen_kappa"], abs=1e-6)
    same = [report.mace[0].labels[item] == label for item, label, _ in read(name, "mace_reference_items.csv")]
    assert sum(same) / len(same) >= (0.98 if name == "product" else 0.995)
    if name != "product":
        competence = {who: float(score) for who, score in read(name, "mace_reference_competence.csv")}
        assert report.mace[0].competence == pytest.approx(competence, abs=0.01)
    if name == "convabuse":
        learned = [annotator.competence_learned_prior for annotator in report.annotators]
        assert (min(learned), max(learned)) == pytest.approx((0.64, 0.91), abs=0.005)
    if name == "hs_brexit":
        assert {annotator.verdict for annotator in report.annotators} == {"engaged"}


def test_best_label_is_nowhere_below_the_majority(read, references):
    scores = []
    for name in SETS[:5]:
        found, truth = best_label(read(name, "labels.csv")).labels(), read(name, "truth.csv")
        scores.append(sum(found[item] == label for item, label in truth) / len(truth))
        assert scores[-1] >= references[name]["accuracy"]["majority"]
    assert sum(scores) / 5 >= 0.916
