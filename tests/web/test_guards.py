import logging
import re
from http.cookies import SimpleCookie

import pytest
from fastapi.testclient import TestClient

from dissensus.study.people import logins
from support.pages import enter, ready
from support.structured import RANKING, SPAN, SPAN_LINK
from support.studies import ADMIN_KEY, RADIO, SOFT, TEXT, Annotator

JSON = {"content-type": "application/json"}


def policy(reply):
    return dict(rule.split(" ", 1) for rule in reply.headers["content-security-policy"].split("; "))


def test_pages_and_errors_run_only_our_scripts_and_are_never_framed_or_cached(site):
    http = site().client(headers={"accept": "text/html"})
    for reply in (http.get("/"), http.get("/admin"), http.get("/nothing"), http.post("/", headers={"origin": "null"})):
        rules = policy(reply)
        assert (rules["default-src"], rules["script-src"], rules["frame-ancestors"]) == ("'none'", "'self'", "'none'")
        assert (reply.headers["x-content-type-options"], reply.headers["cache-control"]) == ("nosniff", "no-store")


@pytest.mark.parametrize(
    ("public_url", "path", "secure"), [(None, "/", False), ("https://lab.example/lab/anno/", "/lab/anno", True)]
)
def test_cookies_are_hidden_from_scripts_and_kept_to_the_study(site, public_url, path, secure):
    http = site(public_url=public_url).client(follow_redirects=False)
    for reply in (http.post("/login", data={"username": "ann"}), http.post("/admin/login", data={"key": ADMIN_KEY})):
        (cookie,) = SimpleCookie(reply.headers["set-cookie"]).values()
        assert (cookie["httponly"], cookie["samesite"]) == (True, "lax")
        assert (cookie["path"], bool(cookie["secure"])) == (path, secure)


@pytest.mark.parametrize("strips", [True, False])
def test_behind_a_proxy_every_address_has_the_prefix_and_none_the_inner_host(site, strips):
    lab = site(public_url="https://lab.example/lab/anno")

    async def proxy(scope, receive, send):
        assert scope["path"].startswith("/lab/anno")
        headers = [(name, b"inner:8000" if name == b"host" else value) for name, value in scope["headers"]]
        path = scope["path"].removeprefix("/lab/anno") if strips else scope["path"]
        await lab({**scope, "scheme": "http", "path": path or "/", "headers": headers}, receive, send)

    browser = TestClient(proxy, base_url="https://lab.example/lab/anno", headers={"origin": "https://lab.example"})
    pages = [browser.get("https://lab.example/lab/anno"), browser.post("/login", data={"username": "ann"})]
    Annotator(browser).finish()
    lab.report()
    pages.append(browser.post("/admin/login", data={"key": ADMIN_KEY}))
    visited = set()
    while pages:
        page = pages.pop().raise_for_status()
        assert "inner" not in f"{page.headers} {page.url}" and "inner:8000" not in page.text
        is_html = page.headers["content-type"].startswith("text/html")
        for address in re.findall(r' (?:href|src|action)="([^"#]+)', page.text) if is_html else ():
            assert address.startswith(("/lab/anno/", "data:"))
            route = address.partition("?")[0]
            if route not in visited and f'action="{address}' not in page.text and not route.startswith("data:"):
                visited.add(route)
                pages.append(browser.get("https://lab.example" + address.replace("&amp;", "&")))
    assert {"/lab/anno/admin/annotators", "/lab/anno/admin/items"} < visited
    assert "ann" in browser.get("/admin/api/export/labels.csv").text


def test_a_cold_page_under_a_prefix_is_small_and_its_assets_are_cached_for_good(server, new_page):
    keys = {"annotation_schemes": [RADIO, SOFT, SPAN, SPAN_LINK, RANKING], "annotation_instructions": "Read *all*."}
    running = server(3, "--no-worker", public_url="http://127.0.0.1/lab/anno", **keys)
    page, replies = enter(new_page(), f"{running.url}/lab/anno", "ann"), []
    cold = new_page(storage_state=page.context.storage_state())
    cold.on("response", lambda reply: replies.append(reply))
    cold.goto(f"{running.url}/lab/anno/")
    ready(cold)
    assert len(replies) == 4  # the page, its styles, its script and the first item
    assert sum(int(reply.headers["content-length"]) for reply in replies) <= 100_000
    for reply in replies:
        assert reply.ok and reply.url.startswith(f"{running.url}/lab/anno/")
        assert ("immutable" in reply.headers["cache-control"]) == ("/static/" in reply.url)


def test_the_request_log_names_routes_and_no_token_key_or_person(site, caplog):
    lab = site()
    token = logins.admin_link_token(lab.study)
    with caplog.at_level(logging.DEBUG, "dissensus.requests"):
        lab.client().get("/admin/login", params={"token": token}, follow_redirects=False)
        lab.admin.get("/adjudicate/api/item/a-name")
        lab.client().get(f"/{token}")
    lines = [record.getMessage().rsplit(" ", 2)[0] for record in caplog.records]
    assert lines == ["GET /admin/login 303", "GET /adjudicate/api/item/{item_id:path} 404", "GET - 404"]


@pytest.mark.both_databases
def test_a_body_over_a_limit_or_unfit_to_store_is_refused_and_loses_nothing(site):
    lab = site(annotation_schemes=[TEXT])
    ann = lab.annotator("ann")
    item_id = ann.answer(note="kept")

    def send(route, note, more=""):
        body = f'{{"item_id": "{item_id}", "revision": 1, "answers": {{"note": {note}}}{more}}}'
        return ann.http.post(route, content=body.encode(), headers=JSON)

    assert "5,000,000 bytes" in send("/api/submit", f'"{"x" * 5_000_000}"').json()["error"]
    assert "100" in send("/api/submit", f'"{"x" * 100_001}"').json()["errors"]["note"]
    for route in ("/api/submit", "/api/draft"):
        for note in ("[" * 101 + "]" * 101, "[" * 100_000 + "]" * 100_000, "NaN", "1e999", "9" * 5_000):
            assert send(route, note).status_code in (400, 422)
    assert send("/api/submit", '"x"', f', "revision": {10**30}').status_code == 409
    assert ann.http.get("/api/item", params={"item_id": "a\0b"}).status_code in (404, 422)
    assert list(lab.labels().values()) == ["kept"]
    assert send("/api/submit", r'"a\u0000b\ud800"').status_code < 500
    assert len(lab.export()) == 1
