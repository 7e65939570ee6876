"""Filling a study quickly, and reading the lead's pages as text."""

import html
import re

from sqlalchemy import select

from dissensus.schemes.form import parse_answers
from dissensus.store.tables.core import item
from dissensus.study.imports.importing import store
from dissensus.study.imports.records import Imported

from .studies import ADMIN_KEY

PAGES = ("", "/diagnosis", "/agreement", "/annotators", "/items", "/guidelines", "/groups")


def fill(site, answers, source="import", **more):
    """Import {annotator: [the answers to the first item, to the second, ...]}. A bare value answers `ok`."""
    with site.study.reading() as tx:
        items = tx.execute(select(item).order_by(item.c.id)).all()
    schemes = site.study.config.annotation_schemes
    records = []
    for name, own in answers.items():
        for row, given in zip(items, own, strict=False):
            sent = given if isinstance(given, dict) else {"ok": {"y": "yes", "n": "no"}.get(given, given)}
            records.append(Imported(row.id, name, parse_answers(schemes, sent, row.fields), **more))
    store(site.study, records, source=source)


def log_in(page, url, path):
    """Open a page as the admin."""
    page.request.post(f"{url}/admin/login", form={"key": ADMIN_KEY}, max_redirects=0)
    page.goto(url + path)
    return page


def read(site, path, **query):
    """The words of an admin page."""
    return words(site.admin.get(f"/admin{path}", params=query).raise_for_status().text)


def navigation(site, path=""):
    """The pages that an admin page links to in its navigation, without those that are not in use."""
    links = re.search(r'(?s)<nav class="navigation".*?(<details|</nav>)', site.admin.get(f"/admin{path}").text)[0]
    return re.findall(r">([^<>]+)</a>", links)


def words(page):
    inline = re.sub(r"</?(b|bdi|a|code)\b[^>]*>", "", page)
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", inline)).split())


def api(site, path, **query):
    return site.admin.get(f"/admin/api/{path}", params=query).raise_for_status().json()
