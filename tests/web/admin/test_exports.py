import asyncio
import gc

import pytest

from support.labels import fill, votes
from support.studies import ADMIN_KEY


def test_downloads_are_for_admins(site):
    annotator = site().annotator("ann").http
    for name in ("labels.csv", "surveys.jsonl", "bundle.zip"):
        assert annotator.get(f"/admin/api/export/{name}").status_code == 403


@pytest.mark.both_databases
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

    asyncio.run(download())
    assert held == [1, 0]
