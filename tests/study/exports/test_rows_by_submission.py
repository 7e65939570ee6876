"""`labels` reads a row for each submission, and must say what the current answers say one by one."""

import io
import json
import random
import zipfile

import pytest

from dissensus.store.current import current_answers, is_superseded, sampled_answers
from dissensus.store.tables.core import answer, assignment, submission
from dissensus.store.tables.rounds import study_round
from dissensus.study.exports import export_bundle
from support.labels import fill, set_account
from support.studies import LIKERT, RADIO, TEXT

CHOICES = {"ok": ["yes", "no"], "strength": [1, 3, 5], "note": ["a\nb", "=1"]}


@pytest.mark.both_databases
def test_each_row_has_its_own_schemes_earlier_answer_and_suggestion(site):
    study, chance = site(8, annotation_schemes=[RADIO, LIKERT, TEXT]), random.Random(0)

    def some_answers():
        return {name: chance.choice(CHOICES[name]) for name in chance.sample(list(CHOICES), chance.randint(1, 3))}

    for round in 1, 2, 3:
        own = {
            name: {f"i{n}": some_answers() for n in chance.sample(range(1, 9), 5)} for name in ("cy", "Bo", "ann", "di")
        }
        fill(study, own, round=round)
    set_account(study, "di", excluded_at=1)
    with study.study.writing() as tx:
        tx.execute(study_round.update().where(study_round.c.number == 3).values(targeted=True))
        tx.execute(submission.update().where(submission.c.id % 4 == 0).values(suggestions={"ok": "yes"}))
        tx.execute(answer.delete().where(answer.c.submission_id % 11 == 0))
        everyone = current_answers(with_excluded=True, with_superseded=True)
        current = {row[:3]: row[3:] for row in tx.execute(everyone.add_columns(assignment.c.round, is_superseded))}
        sampled = {row[:3]: row[3:] for row in tx.execute(sampled_answers().add_columns(assignment.c.round))}

    rows = {(row["item_id"], row["annotator"], row["scheme"]): row for row in study.export()}
    assert {key: (row["value"], row["round"], row["superseded"]) for key, row in rows.items()} == current
    for key, row in rows.items():
        assert (row["agreement_value"], row["agreement_round"]) == sampled.get(key, (None, None))
    assert {row["scheme"] for row in rows.values() if row["after_suggestion"]} == {"ok"}

    archive = zipfile.ZipFile(io.BytesIO(b"".join(export_bundle(study.study, "admin"))))
    names = {row["pseudonym"]: row["annotator"] for row in study.export("annotators")}
    published = [json.loads(line) for line in archive.read("data/labels.jsonl").splitlines()]
    assert len(published) == sum(scheme != "note" for _, _, scheme in rows)
    for each in published:
        row = rows[each["item_id"], names[each["annotator"]], each["scheme"]]
        assert each["after_suggestion"] == row["after_suggestion"]
        assert each["agreement_value"] == (row["agreement_value"] and str(row["agreement_value"]))
