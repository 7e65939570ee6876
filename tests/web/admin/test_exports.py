import asyncio
import gc
import multiprocessing
import zipfile

import pytest
from anyio.from_thread import start_blocking_portal

from dissensus.formats.writers import Format
from dissensus.problems import Unavailable
from dissensus.study import offloading
from dissensus.study.exports import views
from support.labels import fill, votes
from support.listening import listening
from support.studies import ADMIN_KEY


@pytest.mark.parametrize("name", ["labels.csv", "bundle.zip"])
def test_an_abandoned_download_frees_its_connection(site, request, name):
    study = site(30)
    fill(study, votes(**{f"w{number}": "y" * 30 for number in range(40)}))
    pool, held = study.study.database.engine.pool, []
    gc.disable()  # which would otherwise free it sooner or later
    request.addfinalizer(gc.enable)

    async def download():
        left = asyncio.Event()

        async def receive():
            await left.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            if message.get("body"):
                held.append(pool.checkedout())
                left.set()
                await asyncio.sleep(30)

        scope = {"type": "http", "method": "GET", "path": f"/admin/api/export/{name}", "query_string": b""}
        await study(scope | {"headers": [(b"x-api-key", ADMIN_KEY.encode())]}, receive, send)
        held.append(pool.checkedout())

    with start_blocking_portal() as loop:  # a thread of its own, since Playwright may hold this one's event loop
        loop.call(download)
    assert held[1:] == [0]


@pytest.mark.both_databases
def test_a_large_study_gives_the_same_file_from_a_process_of_its_own(site, monkeypatch):
    study = site(3)
    fill(study, votes(ann="yny", bo="nny"))
    expected = study.export()
    monkeypatch.setattr(offloading, "LARGE_FOR_EXPORTS", 0)
    monkeypatch.setattr(views, "write_table", None)  # in this process only
    assert study.export() == expected


def test_a_refusal_in_that_process_reaches_the_admin(site, monkeypatch):
    monkeypatch.setattr(offloading, "LARGE_FOR_EXPORTS", 0)
    reply = site().admin.get("/admin/api/export/labels.csv", params={"round": 7})
    assert (reply.status_code, reply.json()["error"]) == (422, "There is no round 7. The study is in round 1.")


def test_a_file_whose_process_dies_does_not_end_as_if_whole(site, monkeypatch):
    study = site(100)
    fill(study, votes(**{f"{number:0150}": "y" * 100 for number in range(30)}))  # more than a pipe holds
    monkeypatch.setattr(offloading, "LARGE_FOR_EXPORTS", 0)
    others = set(multiprocessing.active_children())
    pieces = views.export(study.study, views.View.LABELS, Format.CSV, "admin", run=offloading.in_child_if_large)
    (child,) = set(multiprocessing.active_children()) - others
    child.kill()
    with pytest.raises(Unavailable, match="the process that reads it was ended"):
        list(pieces)


def test_the_page_downloads_a_round_and_the_bundle(site, new_page):
    study = site(2)
    fill(study, votes(ann="yn"))
    fill(study, votes(ann="n"), round=2)
    page = new_page(extra_http_headers={"X-API-Key": ADMIN_KEY})
    with listening(study) as address:
        page.goto(f"{address}/admin/exports")
        page.get_by_role("link", name="Round 2").click()
        with page.expect_download() as table:
            page.get_by_role("link", name="matrix as CSV").click()
        assert table.value.path().read_text() == "item_id,scheme,ann\ni1,ok,no\n"
        page.get_by_label("Add what annotators typed").check()
        with page.expect_download() as bundle:
            page.get_by_role("button", name="Download the bundle").click()
        assert "data/answers.jsonl" in zipfile.ZipFile(bundle.value.path()).namelist()
