"""Fills a study with answers, and adjudicates it through the API."""

from sqlalchemy import select

from dissensus.store.tables.core import item
from dissensus.study.adjudication import aggregation
from dissensus.study.imports import importing
from dissensus.study.imports.records import Imported
from dissensus.study.people import management
from dissensus.study.review import exclusions

ON = {"enabled": True, "require_confidence": False}
PASSWORD = "a long password"


def fill(site, seconds=None, **columns):
    """Each scheme's answers as a row per item (i1, i2, ...), with a value or None per annotator (A, B, ...)."""
    with site.study.reading() as tx:
        ids = tx.execute(select(item.c.id).order_by(item.c.id)).scalars().all()
    records = {}
    for scheme, rows in columns.items():
        for item_id, row in zip(ids, rows, strict=False):
            for name, value in zip("ABCDEFGH", row, strict=False):
                if value is not None:
                    blank = Imported(item_id, name, {}, seconds=(seconds or {}).get(name))
                    records.setdefault((item_id, name), blank).answers[scheme] = value
    importing.store(site.study, list(records.values()))
    return site


def votes(*rows):
    """Answers to the scheme `ok`, spelled as "yyn"."""
    return [[{"y": "yes", "n": "no"}.get(letter) for letter in row] for row in rows]


def exclude(site, name):
    exclusions.exclude(site.study, "admin", name, "Careless")


def judge(site, name):
    """A client that is logged in as a listed adjudicator."""
    management.choose_password(site.study, management.invite_adjudicators(site.study)[name], PASSWORD)
    http = site.client()
    http.post("/api/login", json={"username": name, "password": PASSWORD}).raise_for_status()
    return http


def finals(site, scheme="ok"):
    """(value, source, why) for each item."""
    with site.study.reading() as tx:
        return [(final.value, final.source, final.why) for final in aggregation.finals(tx) if final.scheme == scheme]


def item_view(http, item_id):
    return http.get(f"/adjudicate/api/item/{item_id}").raise_for_status().json()


def decide(http, item_id, scheme="ok", **ruling):
    """Rule on what is there now, unless `seen` is given."""
    defaults = {
        "outcome": "value",
        "reason": "It reads that way.",
        "seen": item_view(http, item_id)["schemes"][scheme]["state"],
    }
    return http.post("/adjudicate/api/submit", json={"item_id": item_id, "decisions": {scheme: defaults | ruling}})


def queued(site, status="waiting", **query):
    reply = site.admin.get("/adjudicate/api/queue", params={"status": status, **query}).raise_for_status()
    return [entry["item_id"] for entry in reply.json()["items"]]
