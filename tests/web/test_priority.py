from fastapi.responses import StreamingResponse
from fastapi.testclient import TestClient

from dissensus.web import priority


def test_a_download_rests_between_pieces_only_while_annotators_work(monkeypatch):
    rests = []

    async def rest(seconds):
        rests.append(seconds)

    async def app(scope, receive, send):
        await StreamingResponse(iter("abc"))(scope, receive, send)

    monkeypatch.setattr(priority, "sleep", rest)
    monkeypatch.setattr(priority, "BUSY_SECONDS", 60)
    http = TestClient(priority.AnnotatorsFirst(app))
    http.get("/admin/api/export/labels.csv")
    http.get("/api/next")
    assert rests == []
    assert http.get("/admin/api/export/labels.csv").text == "abc"
    assert len(rests) == 3
