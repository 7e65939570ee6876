"""Fills a study with answers, and runs a command without a new interpreter."""

import json
import sys
from typing import NamedTuple
from unittest.mock import patch

from sqlalchemy import select

from dissensus import cli
from dissensus.store.tables.core import annotator, item
from dissensus.study.imports import importing


def fill(site, answers, source="import", **details):
    """answers: annotator -> item id -> scheme -> value"""
    with site.study.reading() as tx:
        ids = dict(tx.execute(select(item.c.key, item.c.id)).all())
    records = [
        importing.Imported(ids[key], name, values, **details)
        for name, items in answers.items()
        for key, values in items.items()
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


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(capfd, *arguments):
    capfd.readouterr()
    with patch.object(sys, "argv", ["dissensus", *map(str, arguments)]):
        try:
            cli.main()
        except SystemExit as end:
            sys.stdout.flush()
            return Ran(end.code, *capfd.readouterr())
