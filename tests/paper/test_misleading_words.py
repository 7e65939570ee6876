"""What a paper, a card or a page must say, or leave unsaid, so as not to mislead. The annotators are simulated."""

import io
import json
import re
import zipfile

import pytest

from support import turns
from support.commands import run
from support.crowd_workers import PROLIFIC, arrive, turn
from support.studies import RADIO, SOFT
from support.workbench import fill, read

CONSENT = {"order": ["consent", "annotation"], "consent": {"content": "May we publish your answers?"}}


def card(study):
    bundle = study.admin.get("/admin/api/export/bundle.zip").raise_for_status().content
    return zipfile.ZipFile(io.BytesIO(bundle)).read("README.md").decode()


def close_answers(offset, **more):
    return [{"mix": {"Joy": 8 * n + offset, "Fear": 100 - 8 * n - offset}, **more} for n in range(12)]


def test_soft_labels_that_nearly_agree_get_no_raw_agreement(site, capfd):
    study = site(12, annotation_schemes=[SOFT])
    fill(study, {"a": close_answers(1), "b": close_answers(2), "c": close_answers(3)})
    assert study.report()["schemes"]["mix"]["agreement"]["raw_agreement"]["value"] == 0
    texts = [card(study), run(capfd, "analyze", study.project.path).out]
    for text in (*texts, read(study, "/agreement"), read(study, "/exclude", name="a")):
        assert "alpha" in text.lower() and "raw agreement" not in text.lower()
    assert "split items" not in read(study, "/guidelines").partition("Ask about")[2]


def test_a_card_gives_raw_agreement_only_for_the_schemes_that_it_fits(site):
    study = site(12, annotation_schemes=[SOFT, RADIO])
    fill(study, {"a": close_answers(1, ok="yes"), "b": close_answers(2, ok="yes")})
    text = card(study)
    assert "| mix | distribution | 12 | 2 | 24 | not applicable | 1.00" in text
    assert "| ok | nominal | 12 | 2 | 24 | 1.00" in text


def test_a_card_tells_a_pilot_from_paid_workers_and_counts_who_never_consented(site):
    study = site(1)
    study.annotator("colleague").finish()
    assert "platform" not in card(study) and "consent" not in card(study)
    study.restart(2, crowdsourcing=PROLIFIC, num_annotators_per_item=2, max_annotations_per_user=1, phases=CONSENT)
    for name in ("w1", "w2"):
        turn(worker := arrive(study, name), "consent")
        worker.finish()
    text = card(study)
    assert "2 of them came through a crowd platform, and 1 did not" in text
    assert "no record of consent for 1 of these annotators" in text


def test_the_diagnosis_and_agreement_count_turns_as_turns(site, capfd):
    study = site(turns.conversations(10), **turns.KEYS | {"annotation_schemes": [turns.OK]})
    fill(study, {name: [{"ok": {"2": "yes", "4": "yes" if name in "abc" else "no"}}] * 10 for name in "abcdef"})
    study.report()
    for text in (
        run(capfd, "analyze", study.project.path).out.partition("\n")[2],
        *(read(study, at) for at in ("/diagnosis", "/agreement")),
    ):
        assert "20 shared turns" in text
        assert not re.findall(r".{30}(?:\d (?:shared )?items|% of the items|same items|\{unit)", text)
    rows = study.export("training", estimated="true")
    assert [row["ok.estimated_share.yes"] > 0.75 for row in rows] == [True, False] * 10
    assert "training.csv?estimated=true" in study.admin.get("/admin/exports").text


@pytest.mark.parametrize(
    ("models", "said"),
    [(["a.csv"], "3 items for which the model"), (["a.csv", "--against", "b.csv"], "5 items for which one or both")],
)
def test_the_paragraph_on_a_model_counts_the_items_that_it_skipped(tmp_path, monkeypatch, capfd, models, said):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("dissensus.paper.folder._pdf", lambda _: b"")  # drawing is slow, and is tested elsewhere
    rows = "".join(f"i{n},{who},{'xy'[n % 2]}\n" for n in range(12) for who in "pqr")
    (tmp_path / "labels.csv").write_text("item,annotator,label\n" + rows)
    for name, items in (("a.csv", range(3, 12)), ("b.csv", range(10))):
        (tmp_path / name).write_text("item,prediction\n" + "".join(f"i{n},x\n" for n in items))
    assert run(capfd, "evaluate", "labels.csv", *models, "--paper", "paper").code == 0
    assert f"We left out {said}" in (tmp_path / "paper/evaluation.txt").read_text()


def test_a_ranking_without_someone_is_that_of_the_table_without_their_rows(tmp_path, capfd):
    def ranked(people, *flags):
        rows = (
            f"q{n},{who},x,y,{'right' if who == 'cy' or n < 2 else 'left'},{n},9\n" for n in range(8) for who in people
        )
        (table := tmp_path / "votes.csv").write_text(
            "item,annotator,left,right,label,length_a,length_b\n" + "".join(rows)
        )
        return run(capfd, "rank", table, "--json", *flags)

    without = json.loads(ranked(["ann", "bo", "cy"], "--exclude", "cy").out)
    assert without["schemes"] == json.loads(ranked(["ann", "bo"]).out)["schemes"]
    assert without["read_as"]["left_out"] == {"answers of excluded annotators": 8}
    assert "Did you mean 'ann'?" in ranked(["ann", "bo"], "--exclude", "anne").err
