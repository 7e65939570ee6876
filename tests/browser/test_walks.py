"""Seeded random walks of the page's machine against the real application. walker.js is the simulated people."""

import asyncio
import json
import os
import random
from collections import defaultdict
from pathlib import Path

import pytest
from sqlalchemy import select

from dissensus.store.tables.core import annotator, assignment, item
from dissensus.study.review.rounds import open_round
from dissensus.study.work import availability
from support.studies import RADIO, TEXT

BATCHES, WALKS = (10, 100) if os.environ.get("SOAK") else (1, 8)
DEEDS = 70
HALTED_DEEDS = 10
NOTHING = [None, None, None]
START = """async (seeds) => {
  const paths = ["/static/any/annotate/machine.js", "/static/any/annotate/unsent.js", "/walker.js"];
  const [{ Machine }, { unsentWork }, { crowd }] = await Promise.all(paths.map((path) => import(path)));
  return crowd({ Machine, unsentWork }, seeds);
}"""


@pytest.fixture(scope="module")
def scripts(online):
    return online().url


def stored(study, round):
    """(annotator, "item round") -> [label, note, flag]. No export holds a skipped item's flag."""
    found = defaultdict(NOTHING.copy)
    for row in study.export(round=round):
        is_label = row["scheme"] == "ok"
        value = row["value"].split()[0] if is_label else row["value"]
        found[row["annotator"], f"{row['item_id']} {round}"][0 if is_label else 1] = value
    flags = select(annotator.c.name, item.c.key, assignment.c.guideline_gap).select_from(
        assignment.join(annotator).join(item)
    )
    with study.study.reading() as tx:
        for name, key, gap in tx.execute(flags.where(assignment.c.round == round)):
            found[name, f"{key} {round}"][2] = gap
    return {place: held for place, held in found.items() if held != NOTHING}


def rename(study, old, new):
    ok, note = study.project.keys["annotation_schemes"]
    labels = [{"name": new, "renamed_from": old}, "no"]
    study.restart(annotation_schemes=[{**ok, "labels": labels}, note])


async def call(study, cookies, path, body):
    """One request, straight to the application. An HTTP client would double what a walk costs."""
    path, _, query = path.partition("?")
    headers = [(b"content-type", b"application/json"), *cookies.items()]
    scope = {"type": "http", "scheme": "http", "path": path, "query_string": query.encode(), "headers": headers}
    sent = []

    async def receive():
        return {"type": "http.request", "body": (body or "").encode()}

    async def send(message):
        sent.append(message)

    await study(scope | {"method": "POST" if body else "GET"}, receive, send)
    start, reply = sent
    assert start["status"] < 500, reply
    if cookie := dict(start["headers"]).get(b"set-cookie"):
        cookies[b"cookie"] = cookie.split(b";")[0]
    return {"status": start["status"], "body": json.loads(reply["body"])}


async def carry(study, devices, people):
    """Each person's requests in their order, and different people's at once."""

    async def of_one(name, requests):
        login = json.dumps({"username": name})
        bodies = [login if each["path"] == "/api/login" else each.get("body") for each in requests]
        return [
            await call(study, devices[name, each["device"]], each["path"], body)
            for each, body in zip(requests, bodies, strict=True)
        ]

    return await asyncio.gather(*(of_one(name, person["delivered"]) for name, person in people.items()))


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_export_holds_what_each_person_last_entered_and_saw_saved(site, new_page, scripts, batch):
    study = site(3, annotation_schemes=[RADIO, TEXT], allow_skip=batch % 5 != 4)
    seeds = list(range(batch * WALKS, (batch + 1) * WALKS))
    names = [f"simulated {seed}" for seed in seeds]
    devices = defaultdict(dict)
    loop = study.client().portal
    page = new_page(routed=True)
    page.route("**/walker.js", lambda route: route.fulfill(path=Path(__file__).with_name("walker.js")))
    page.goto(f"{scripts}/login")
    crowd = page.evaluate_handle(START, seeds)
    renamed_at, reworded_at, edited_at, closed_at = random.Random(batch).sample(range(15, DEEDS - 10), 4)
    halted_at = random.Random(f"pause {batch}").randrange(15, DEEDS - 20)
    replies, closed, when_halted = [], None, None

    for deed in range(DEEDS):
        people = json.loads(crowd.evaluate("(crowd, replies) => crowd.tick(replies)", json.dumps(replies)))
        held = stored(study, 1) if closed is None else closed | stored(study, 2)
        for index, (name, person) in enumerate(zip(names, people, strict=True)):
            for place in person["expected"].keys() | {place for who, place in held if who == name}:
                allowed = [json.loads(each) for each in person["expected"].get(place, [json.dumps(NOTHING)])]
                if (found := held.get((name, place), NOTHING)) not in allowed:
                    person["faults"].append(f"{place} holds {found}, and not one of {allowed}")
            if person["faults"]:
                story = crowd.evaluate("(crowd, index) => crowd.story(index)", index)
                pytest.fail(f"{story}\n{name}: {person['faults']}", pytrace=False)

        if deed == halted_at:
            availability.change(study.study, "admin", "closed" if batch % 4 == 3 else "paused")
            when_halted = held
        elif deed == halted_at + HALTED_DEEDS:
            assert held == when_halted, "an answer changed while the study was not open"
            availability.change(study.study, "admin", "open")
        if deed == renamed_at:
            rename(study, "yes", "yes indeed")
        elif deed == reworded_at:
            study.restart(annotation_instructions="New guidelines")
        elif deed == edited_at:
            ok, note = study.project.keys["annotation_schemes"]
            study.restart(annotation_schemes=[{**ok, "required": True}, note])
        elif deed == closed_at:
            closed = stored(study, 1)
            open_round(study.study, "admin", ["i1", "i3"])
        replies = loop.call(carry, study, devices, dict(zip(names, people, strict=True)))

    assert stored(study, 1) == closed, "a closed round has changed"
    assert crowd.evaluate("crowd => crowd.receipts()") >= 2 * WALKS, "the walks saved too little to show anything"
