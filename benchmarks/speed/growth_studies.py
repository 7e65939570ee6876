"""Builds a study of any shape, filled by simulated annotators."""

import json
from contextlib import closing
from pathlib import Path
from random import Random

from sqlalchemy import bindparam, select

from dissensus.config import load_config
from dissensus.schemes.form import parse_answers
from dissensus.store.tables.core import annotator, item
from dissensus.study.imports.importing import store
from dissensus.study.imports.records import Imported
from dissensus.study.review.rounds import open_round
from dissensus.study.setup.applying import apply

from .growth_answers import QUESTIONS, Json, Shape, answer, answers, fields, write_lines

MODEL = "model"


def build(folder: Path, kind: str, shape: Shape) -> None:
    """Writes `config.yaml` with its database, and a model's answers both there and in `predictions.jsonl`."""
    config = {
        "annotation_task_name": "Growth",
        "data_files": ["items.jsonl"],
        "item_properties": {"id_key": "id", "text_key": "text"},
        "annotation_schemes": QUESTIONS[kind].schemes(shape),
        "adjudication": {"enabled": True},
        **QUESTIONS[kind].config(shape),
    }
    (folder / "config.yaml").write_text(json.dumps(config))
    write_lines(folder / "items.jsonl", (fields(kind, shape, number) for number in range(1, shape.items + 1)))
    study, random = apply(load_config(folder / "config.yaml")).study, Random(0)
    with study.reading() as tx:
        items = {row.id: row for row in tx.execute(select(item.c.id, item.c.key, item.c.fields))}
    predicted = {number: answer(kind, shape, number, random) for number in items}
    write_lines(folder / "predictions.jsonl", ({"item": items[i].key, "prediction": predicted[i]["q"]} for i in items))

    def record(number: int, name: str, sent: Json, round: int) -> Imported:
        parsed = parse_answers(study.config.annotation_schemes, sent, items[number].fields)
        return Imported(number, name, parsed, round, submitted_at=float(number), seconds=10.0, model=name == MODEL)

    with closing(study.database):
        for round in range(1, shape.rounds + 1):
            if round > 1:
                open_round(study, "benchmark", "all")
            store(study, [record(*given, round) for given in answers(kind, shape, round)])
        store(study, [record(number, MODEL, sent, shape.rounds) for number, sent in predicted.items()])
        groups = ({"who": f"simulated-{who}", "attributes": {"team": "ab"[who % 2]}} for who in range(shape.annotators))
        with study.writing() as tx:
            tx.execute_many(annotator.update().where(annotator.c.name == bindparam("who")), groups)
            tx.changed()
