"""An import stores the same whatever the order of its rows and the size of its batches."""

from random import Random

import pytest

from dissensus.formats.label_tables import read_label_table
from dissensus.formats.labels.request import Request
from dissensus.store import bulk
from dissensus.study import pacing
from dissensus.study.imports import importing
from dissensus.study.imports.tables import fingerprint
from dissensus.study.people import erasure
from support.commands import run

HEADER = "item,annotator,ok\n"


@pytest.mark.both_databases
def test_every_answer_reaches_its_own_item_and_annotator(site, backend, capfd, monkeypatch):
    monkeypatch.setattr(pacing, "FEWEST", 7)
    monkeypatch.setattr(bulk, "_VALUES_A_STATEMENT", 20)
    lab, chance, expected = site(12), Random(0), {}
    pairs = [(f"i{number}", name) for number in range(1, 13) for name in ("ann", "bo", "c\\y", "dí")]
    for _ in range(3):
        given = {pair: chance.choice(["yes", "no"]) for pair in chance.sample(pairs, 30)}
        table = HEADER + "".join(f"{key},{name},{label}\n" for (key, name), label in given.items())
        ran = run(capfd, "import", lab.project.path, lab.project.write("labels.csv", table))
        added, same = len(given.keys() - expected.keys()), len(given.items() & expected.items())
        assert f"added: {added}. Revised: {30 - added - same}. Already there: {same}." in ran.out
        expected |= given
        assert {(row["item_id"], row["annotator"]): row["value"] for row in lab.export()} == expected
    assert len({row["submitted_at"] for row in lab.export()}) <= 3  # batches are no order of work


def test_an_import_stops_and_says_why_if_one_of_its_annotators_is_erased_meanwhile(site, capfd, monkeypatch):
    def in_turns(study, rows):
        for row in rows:
            if getattr(row, "item_id", None) == 2:
                erasure.erase(study, "ann", "admin")
            yield [row]

    lab = site(2)
    with monkeypatch.context() as patch:
        patch.setattr(importing, "in_turns", in_turns)
        ran = run(capfd, "import", lab.project.path, lab.project.write("a.csv", HEADER + "i1,bo,no\ni2,ann,yes\n"))
    assert "'ann' was erased during this import" in ran.err
    run(capfd, "import", lab.project.path, lab.project.write("a.csv", HEADER + "i1,bo,no\n"))
    run(capfd, "import", lab.project.path, "--accept-partial")
    assert [(row["annotator"], row["value"]) for row in lab.export()] == [("bo", "no")]


def test_a_tables_fingerprint_depends_on_who_said_what_and_not_on_the_order(tmp_path):
    def of(*rows):
        (tmp_path / "labels.csv").write_text("item,annotator,label\n" + "\n".join(rows))
        return fingerprint(read_label_table([tmp_path / "labels.csv"], Request(), print))

    assert of("i1,ann,yes", "i1,bo,no") == of("i1,bo,no", "i1,ann,yes") != of("i1,ann,no", "i1,bo,yes")
