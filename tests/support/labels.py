"""Fills a study with answers."""

from sqlalchemy import select

from dissensus.store.tables.core import annotator, item
from dissensus.study.imports import importing
from dissensus.study.imports.records import Imported


def fill(site, answers, source="import", **details):
    """answers: annotator -> item id -> scheme -> value"""
    with site.study.reading() as tx:
        ids = dict(tx.execute(select(item.c.key, item.c.id)).all())
    records = [
        Imported(ids[key], name, values, **details) for name, items in answers.items() for key, values in items.items()
    ]
    importing.store(site.study, records, source=source)


def votes(**people):
    """votes(ann="yn") gives ann's answers yes and no to i1 and i2. A space is no answer."""
    words = {"y": "yes", "n": "no"}
    return {
        name: {f"i{number}": {"ok": words[letter]} for number, letter in enumerate(letters, 1) if letter != " "}
        for name, letters in people.items()
    }


def set_account(site, name, **columns):
    with site.study.writing() as tx:
        tx.execute(annotator.update().where(annotator.c.name == name).values(columns))
        tx.changed()
