import numpy as np
import pytest

from dissensus.analysis import analyze
from dissensus.analysis.evidence import Evidence, Observations, Options
from dissensus.cli.analysis_summary import summary
from dissensus.schemes.variables import Kind, Variable


@pytest.mark.parametrize("guessers", [0, 1])
def test_a_brief_report_has_the_same_summary_and_weighs_guessing_only_if_a_verdict_needs_it(guessers):
    random, answers = np.random.default_rng(0), Observations(Variable("label", Kind.NOMINAL), may_be_scale=True)
    for item in range(200):
        for who in range(6):
            knows = who >= guessers and random.random() < 0.8
            answers.add(f"i{item}", f"w{who}", str(item % 4 if knows else random.integers(4)))
    full, brief = (
        analyze(Evidence([answers], options=Options(detail=detail)), only="mace").schemes["label"]
        for detail in ("full", "brief")
    )
    assert list(summary("label", brief)) == list(summary("label", full))
    assert [one.verdict for one in brief.annotators].count("review") == guessers
    assert [one.guessing for one in brief.annotators] == [one.guessing if guessers else None for one in full.annotators]
