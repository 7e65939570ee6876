"""What makes large exports quick must not change what they hold."""

import io
import zipfile

from dissensus.formats.writers import Format
from dissensus.study.answers import stored
from dissensus.study.exports import View, export, export_bundle
from dissensus.study.results import reports
from support.labels import fill, votes


def card(study):
    return zipfile.ZipFile(io.BytesIO(b"".join(export_bundle(study, "admin")))).read("README.md").decode()


def test_a_memo_that_is_full_starts_afresh():
    doubled = stored.Memo(lambda number: 2 * number, lambda *_: 1_000_000)
    assert [doubled[number % 40] for number in range(100)] == [2 * (number % 40) for number in range(100)]
    assert len(doubled) < 20


def test_equal_answers_are_each_read_against_their_own_item(site):
    span = {"annotation_type": "span", "name": "marks", "description": "Mark it.", "labels": ["name"]}
    study = site([{"id": "i1", "text": "Ann sings"}, {"id": "i2", "text": "Bob sings"}], annotation_schemes=[span])
    marks = {"marks": [{"start": 0, "end": 3, "label": "name"}]}
    fill(study, {"ann": {"i1": marks, "i2": marks}})
    for view, column in ("soft", "distribution"), ("training", "marks.spans"), ("final", "value"):
        assert [row[column][0]["text"] for row in study.export(view)] == ["Ann", "Bob"]


def test_the_card_counts_an_answer_that_came_during_the_analysis(site, monkeypatch):
    study = site(2)
    fill(study, votes(ann="yn", bo="yn"))
    assert "| ok | nominal | 2 | 2 | 4 |" in card(study.study)
    monkeypatch.setattr(reports, "refresh", lambda *_, **__: fill(study, votes(cy="yy")))
    assert "| ok | nominal | 2 | 3 | 6 |" in card(study.study)


def test_progress_names_each_table_and_its_share(site):
    study, heard = site(4), []
    fill(study, votes(ann="yn", bo="yy"))
    list(export(study.study, View.LABELS, Format.CSV, "admin", progress=lambda *told: heard.append(told)))
    assert heard == [("Writing labels", 0), ("Writing labels", 2 / 4)]
    heard.clear()
    list(export_bundle(study.study, "admin", progress=lambda *told: heard.append(told)))
    assert heard[0] == ("Analysing the answers", None)
    assert {("Writing items", 1), ("Writing annotators", None)} <= set(heard)
