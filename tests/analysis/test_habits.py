import numpy as np
import pytest

from dissensus.analysis.answers import read_answers
from dissensus.analysis.habits import add_habits
from dissensus.analysis.report import Annotator
from support.reports import observe, report_of, rows_of


def test_habits_and_peers_set_an_annotator_beside_the_others():
    report = report_of(rows_of(a="123412341234", b="123412341235", harsh="234523452344"), "ordinal")
    a, _, harsh = report.annotators
    assert (harsh.offset.value, harsh.leaning) == (pytest.approx((11 - 0.5) / 12), "higher")
    assert (harsh.habits[0].label, harsh.habits[0].share, harsh.habits[0].others_share) == ("1", 0, 0.25)
    assert [(peer.id, peer.raw_agreement) for peer in a.closest_peers] == [("b", 11 / 12), ("harsh", 1 / 12)]


@pytest.mark.parametrize("kind", ["nominal", "ordinal"])
def test_among_many_annotators_who_are_alike_hardly_any_is_said_to_lean(kind):
    """Tested one by one at 5%, some of 40 people would be named in nearly every study."""
    dice, report = np.random.default_rng(0), report_of([], kind)

    def named(favourite=()):
        table = dice.choice(list("1234"), size=(40, 40))
        table[0, : len(favourite)] = favourite
        answers = read_answers(observe(rows_of(**{f"p{who:02}": own for who, own in enumerate(table.tolist())}), kind))
        report.annotators = [Annotator(id=name, n_labels=40) for name in answers.design.annotators]
        add_habits(report, answers)
        return [person.id for person in report.annotators if person.leaning or person.favours]

    assert sum(bool(named()) for _ in range(15)) <= 2
    assert "p00" in named(favourite=["4"] * 28)
