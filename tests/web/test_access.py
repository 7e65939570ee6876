"""Who may use which route. A route that is not listed here is for admins, so a new one is closed by default."""

import re
import time

import pytest
from fastapi.routing import iter_route_contexts

from dissensus.study.people import api_tokens, management
from dissensus.web import staff
from support.studies import ADMIN_KEY, RADIO, TEXT

RANKS = ("anonymous", "annotator", "adjudicator", "admin")
OPEN_TO = {
    "anonymous": r"/|/healthz|/openapi\.json|/static/.*|/invite|/login(/oidc(/callback)?)?"
    r"|/api/(login|register|logout)|/admin/(login|logout)",
    "annotator": r"/api/(next|item|submit|draft|skip|withdraw|page|stop)|/media/.*|/branding/(logo|style\.css)",
    "adjudicator": r"/adjudicate(/.*)?",
}


def least_rank(path):
    return next((rank for rank, paths in OPEN_TO.items() if re.fullmatch(paths, path)), "admin")


def routes(lab):
    staff.add_routes(lab.app)
    found = [(method, route.path) for route in iter_route_contexts(lab.app.routes) for method in route.methods]
    assert len(found) > 50
    return found


def call(http, method, path, **options):
    return http.request(method, re.sub(r"\{.*?\}", "1", path), follow_redirects=False, **options)


def account(lab, role):
    http = lab.client()
    token = management.invite(lab.study, f"the {role}", management.Role(role), "admin")
    http.post("/invite", data={"token": token, "password": "a password"}, follow_redirects=False)
    return http


def test_every_route_admits_its_own_people_and_no_others(site, monkeypatch):
    monkeypatch.setattr("dissensus.web.admin.potato.WORKER_START", 0)  # two routes would wait for a worker
    lab = site(adjudication={"enabled": True})
    clients = [("anonymous", lab.client()), *((role, account(lab, role)) for role in RANKS[1:])]
    clients.append(("anonymous", lab.client(headers={"X-API-Key": "wrong"})))
    wrong = []
    for method, path in routes(lab):
        needed = RANKS.index(least_rank(path))
        for rank, http in clients if needed else clients[:1]:
            status = call(http, method, path).status_code
            is_refused = status in (401, 403)
            if status >= 500 or (needed and is_refused != (RANKS.index(rank) < needed)):
                wrong.append((rank, method, path, status))
    assert wrong == []


@pytest.mark.parametrize("access", api_tokens.Access)
def test_a_token_opens_only_the_admin_api_and_hands_out_no_way_in(site, monkeypatch, access):
    monkeypatch.setattr("dissensus.web.admin.potato.WORKER_START", 0)
    lab = site(adjudication={"enabled": True})
    http = lab.client(headers={"X-API-Key": api_tokens.create(lab.study, "script", access, "admin")})
    for method, path in routes(lab):
        if least_rank(path) != "anonymous":
            is_open = re.match(r"/admin/api/(?!tokens|people|accounts)", path) and (access == "full" or method == "GET")
            assert (call(http, method, path).status_code not in (401, 403)) == bool(is_open), (method, path)
    assert not http.cookies


def test_no_route_takes_a_write_from_another_site(site):
    lab = site()
    for headers in ({"sec-fetch-site": "same-site"}, {"origin": "https://other.example"}, {"origin": "null"}):
        http = lab.client(headers={"X-API-Key": ADMIN_KEY, **headers})
        for method, path in routes(lab):
            if method not in ("GET", "HEAD"):
                assert call(http, method, path).json() == {"error": "Requests from another site are refused."}


def test_nobody_reads_or_writes_anothers_answers(site):
    lab = site(2, annotation_schemes=[RADIO, TEXT], allow_skip=True, assignment_strategy="fixed_order")
    ann, bo = lab.annotator("ann"), lab.annotator("bo")
    shared, hers = ann.finish(ok="yes", note="ann's secret")
    before = lab.labels()
    assert bo.next()["item_id"] == shared
    for method, path in routes(lab):
        if method == "GET":
            assert "secret" not in call(bo.http, method, path, params={"item_id": shared, "name": "ann"}).text
    assert bo.http.get("/api/item", params={"item_id": hers}).status_code == 404
    for route in ("submit", "draft", "skip", "withdraw"):
        assert bo.http.post(f"/api/{route}", json={"item_id": hers, "answers": {"ok": "no"}}).status_code == 404
    bo.submit(shared, {"ok": "no"}, annotator="ann", annotator_id=1)
    assert lab.labels() == before | {(shared, "bo", "ok"): "no"}


@pytest.mark.parametrize("way", ["header", "form"])
def test_guessing_the_admin_key_is_throttled_but_repeating_an_old_one_is_not(site, way, monkeypatch):
    lab = site()

    def attempt(key, address="10.0.0.1"):
        http = lab.client(client=(address, 1), follow_redirects=False)
        if way == "form":
            return http.post("/admin/login", data={"key": key}).status_code
        return http.get("/admin/api/progress", headers={"X-API-Key": key}).status_code

    assert {attempt("old") for _ in range(12)} == {403}
    assert [attempt(f"guess {number}") for number in range(10)] == [403] * 9 + [429]
    assert attempt(ADMIN_KEY) == 429
    assert attempt(ADMIN_KEY, address="10.0.0.2") < 400
    lab.wait(hours=-24)  # the machine's clock is set back
    assert attempt(ADMIN_KEY) == 429
    monkeypatch.setattr("dissensus.web.throttle.monotonic", lambda: time.monotonic() + 60)
    assert attempt(ADMIN_KEY) < 400


def test_guessing_a_password_is_throttled_on_every_server(site):
    lab = site()
    lab.annotator("ann", "the right one")
    other = site(lab.project)

    def attempt(on, password):
        return on.client().post("/api/login", json={"username": "ann", "password": password}).status_code

    assert [attempt(lab, "wrong") for _ in range(5)] == [401] * 5
    assert attempt(other, "the right one") == 429
    other.wait(hours=1)
    assert attempt(other, "the right one") == 200
