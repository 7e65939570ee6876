import json
import random
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dissensus.cli import build
from dissensus.problems import UserError

BREXIT = Path(__file__).parents[3] / "shared" / "datasets" / "hs_brexit"
needs_data = pytest.mark.skipif(not BREXIT.exists(), reason="the public label sets are absent")


def run(*arguments):
    return CliRunner().invoke(build(("analyze",)), ["analyze", *map(str, arguments)], catch_exceptions=False).stdout


def scheme(*arguments):
    return json.loads(run(*arguments, "--json"))["schemes"]["label"]


def table(tmp_path, **answers):
    rows = [{"item": i, "annotator": a, "label": v} for a, values in answers.items() for i, v in enumerate(values)]
    path = tmp_path / "labels.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_order_sets_the_ordinal_scale(tmp_path):
    path = table(tmp_path, a="LMHHLM", b="MMHMLH")
    assert "Alpha is 0.59" in run(path, "--order", "L,M,H")
    with pytest.raises(UserError, match="'H' is not in --order"):
        run(path, "--order", "L,M")


def test_all_or_nothing_distributions_have_the_nominal_alpha(tmp_path):
    a, b = "yyyynnnnyn", "yyynnnnyyn"
    hard = scheme(table(tmp_path, a=a, b=b))["agreement"]
    soft = scheme(table(tmp_path, a=[{v: 100} for v in a], b=[{v: 100} for v in b]))["agreement"]
    assert hard["mean_cohen_kappa"]["value"] == pytest.approx(0.6)
    assert soft["krippendorff_alpha"]["value"] == pytest.approx(hard["krippendorff_alpha"]["value"])
    assert soft["mean_total_variation"]["value"] == pytest.approx(0.2)


def test_span_f1_tells_exact_from_overlapping(tmp_path):
    one, two, longer = ({"start": start, "end": end, "label": "x"} for start, end in [(0, 2), (4, 6), (4, 8)])
    found = scheme(table(tmp_path, a=[[one, two], []], b=[[longer, one], []]))["agreement"]
    assert (found["span_f1_exact"]["value"], found["span_f1_overlap"]["value"]) == (0.5, 1)


@needs_data
def test_a_minority_is_competent_within_its_group():
    found = scheme(BREXIT / "labels.csv", "--annotators", BREXIT / "annotators.csv")
    assert min(annotator["group_competence"]["group"] for annotator in found["annotators"]) >= 0.5
    comparison = found["groups"]["group"]
    assert [group["alpha"]["value"] for group in comparison["groups"]] == pytest.approx([0.5816, 0.4337], abs=1e-4)
    assert comparison["smallest_p"] == pytest.approx(0.1)


@needs_data
def test_clickers_alone_are_sent_to_review(tmp_path):
    coin = random.Random(0)
    added = "".join(f"i{i:05},random,{coin.choice('01')}\ni{i:05},constant,0\n" for i in range(1, 1121))
    (tmp_path / "labels.csv").write_text((BREXIT / "labels.csv").read_text() + added)
    annotators = scheme(tmp_path / "labels.csv")["annotators"]
    assert [annotator["id"] for annotator in annotators if annotator["verdict"] == "review"] == ["constant", "random"]
