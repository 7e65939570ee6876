import json

import pytest
from fastapi import FastAPI

from dissensus.formats.limits import MAX_NESTING
from dissensus.web import annotate
from dissensus.web.bodies import MAX_VALUES
from dissensus.web.direct import DirectPosts
from dissensus.web.guards import Guards

ROUTES = ["/api/submit", "/api/draft", "/api/skip", "/api/withdraw", "/api/page"]


def nested(levels):
    """A body that is so many levels deep."""
    return '{"item_id": "i9", "answers": {"ok": ' + "[" * (levels - 2) + "]" * (levels - 2) + "}}"


def with_values(count):
    return json.dumps({"item_id": "i9", "answers": {"ok": [0] * (count - 4)}})


BAD_BODIES = [
    *("", " ", "[]", "7", "{}", '{"item_id": ', '{"item_id": "i1"} 2', b'{"item_id": "\xff"}', "[" * 10_000),
    '{"item_id": "i1", "answers": {"ok": NaN}}',
    '{"item_id": [], "page": [], "answers": 3, "revision": -1, "version": "new"}',
    '{"item_id": "\\u0000\\ud800", "page": "\\u0000", "answers": {}}',
    '{"item_id": 9, "answers": {"ok": "yes"}}'.encode("utf-16"),
    '{"item_id": ' + "9" * 5_000 + "}",
    json.dumps({"item_id": "i1", "answers": {}, "guideline_gap": "x" * 10_001}),
    nested(MAX_NESTING + 1),
]
TYPES = ["text/plain", "", "Application/JSON ; charset=utf-8", "application/ld+json", "text/json"]


def test_every_post_with_a_body_is_served_directly():
    assert list(DirectPosts(FastAPI(), annotate.router.routes)._routes) == ROUTES


def test_a_bad_request_gets_the_reply_that_fastapi_would_give(site):
    lab = site()
    ann, stranger = lab.annotator("ann").http, lab.client()
    requests = [(ann, route, body, "application/json") for route in ROUTES for body in BAD_BODIES]
    requests += [(stranger, ROUTES[0], body, "application/json") for body in BAD_BODIES]
    requests += [(ann, ROUTES[0], '{"item_id": "i9", "answers": {}}', kind) for kind in TYPES]

    def replies():
        got = (http.post(route, content=body, headers={"content-type": kind}) for http, route, body, kind in requests)
        return [(reply.status_code, reply.json(), dict(reply.headers)) for reply in got]

    direct = replies()
    lab.app.middleware_stack = Guards(FastAPI.build_middleware_stack(lab.app), None)
    assert direct == replies()
    assert {status for status, *_ in direct} == {400, 401, 404, 409, 422}


@pytest.mark.parametrize(("body", "most"), [(nested, MAX_NESTING), (with_values, MAX_VALUES)])
def test_a_body_at_a_limit_is_read_and_one_beyond_it_is_refused(site, body, most):
    http = site().annotator("ann").http
    http.headers["content-type"] = "application/json"
    assert [http.post("/api/draft", content=body(size)).status_code for size in (most, most + 1)] == [404, 422]


def test_the_deepest_draft_comes_back_whole(site):
    ann = site().annotator("ann")
    body = json.loads(nested(MAX_NESTING)) | {"item_id": ann.next()["item_id"]}
    body["answers"]["ok"] += [10**30, 1e-7, "é\u2028😀"]
    ann.http.post("/api/draft", json=body).raise_for_status()
    assert ann.next()["draft"] == body["answers"]
