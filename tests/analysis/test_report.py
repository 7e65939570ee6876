import csv
import json
from pathlib import Path

import pytest

from dissensus.analysis import analyze
from dissensus.analysis.evidence import Evidence, Observations
from dissensus.schemes.variables import Kind, Marks, Span, Variable
from dissensus.stats import best_label

DATASETS = Path(__file__).parents[3] / "shared" / "datasets"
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


def report_of(rows, kind="nominal"):
    observations = Observations(Variable("v", Kind(kind)))
    for row in rows:
        observations.add(*row)
    return analyze(Evidence([observations])).schemes["v"]


def read(name, file):
    return list(csv.reader((DATASETS / name / file).read_text().splitlines()))[1:]


@pytest.mark.parametrize("kind", TWO_ANSWERS)
@pytest.mark.parametrize("cells", ["", "ia0 ja1", "ia0 jb1", "ia0 ib0 ja0 jb0", "ia0 ib1"])
def test_degenerate_input_gives_null_with_a_reason(kind, cells):
    report = report_of([(i, a, TWO_ANSWERS[kind][int(v)]) for i, a, v in cells.split()], kind)
    assert report.agreement.krippendorff_alpha.value is None
    assert report.agreement.krippendorff_alpha.reason
    json.dumps(report.model_dump(), allow_nan=False)


def test_mirrored_votes_stay_tied():
    report = report_of([("i", "a", "y"), ("i", "b", "n"), ("j", "a", "n"), ("j", "b", "y")])
    assert [(i.majority, i.mace_label, i.best_label) for i in report.items] == [(["n", "y"], None, None)] * 2


@pytest.mark.skipif(not DATASETS.exists(), reason="the public label sets are absent")
@pytest.mark.parametrize("name", SETS)
def test_public_sets_match_the_reference(name):
    reference = json.loads((DATASETS / "reference.json").read_text())[name]
    report = report_of(read(name, "labels.csv"), reference["level"])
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
    if name == "hs_brexit":
        assert {annotator.verdict for annotator in report.annotators} == {"engaged"}


@pytest.mark.skipif(not DATASETS.exists(), reason="the public label sets are absent")
def test_best_label_is_nowhere_below_the_majority():
    reference, scores = json.loads((DATASETS / "reference.json").read_text()), []
    for name in SETS[:5]:
        found, truth = best_label(read(name, "labels.csv")).labels(), read(name, "truth.csv")
        scores.append(sum(found[item] == label for item, label in truth) / len(truth))
        assert scores[-1] >= reference[name]["accuracy"]["majority"]
    assert sum(scores) / 5 >= 0.916
