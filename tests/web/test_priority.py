import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from dissensus.web import priority


@pytest.mark.parametrize(("longest_pause", "expected"), [(60, [1, "submit", 2]), (0, [1, 2, "submit"])])
def test_a_download_pauses_for_a_submit_but_not_for_ever(monkeypatch, longest_pause, expected):
    monkeypatch.setattr(priority, "LONGEST_PAUSE", longest_pause)
    sent = []

    async def app(scope, receive, send):
        if scope["path"] == "/api/submit":
            await asyncio.sleep(0.02)
        for body in scope["bodies"]:
            await send({"body": body, "more_body": body == 1})

    async def record(message):
        sent.append(message["body"])

    async def both():
        serve = priority.AnnotatorsFirst(app)
        scopes = [{"path": "/api/submit", "bodies": ["submit"]}, {"path": "/admin/api/export/x", "bodies": [1, 2]}]
        await asyncio.gather(*(serve(scope, None, record) for scope in scopes))

    with ThreadPoolExecutor(1) as pool:  # Playwright may be running a loop in this thread
        pool.submit(asyncio.run, both()).result()
    assert sent == expected
