from fastapi.responses import StreamingResponse
from fastapi.testclient import TestClient

from dissensus.web import priority


class Clock:
    def __init__(self):
        self.now, self.rests = 0.0, []

    def monotonic(self):
        return self.now

    async def sleep(self, seconds):
        self.rests.append(seconds)
        self.now += seconds


def test_a_download_rests_as_long_as_annotators_need_the_server(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(priority, "time", clock)
    monkeypatch.setattr(priority, "sleep", clock.sleep)

    async def pieces():
        for annotators_seconds in (0, 1 / 16, 0, 10):
            await served({"path": "/api/submit", "takes": annotators_seconds}, None, None)
            yield "x"

    async def app(scope, receive, send):
        if "takes" in scope:
            clock.now += scope["takes"]
        else:
            await StreamingResponse(pieces())(scope, receive, send)

    served = priority.AnnotatorsFirst(app)
    assert TestClient(served).get("/admin/api/export/labels.csv").text == "xxxx"
    assert clock.rests == [2 / 16, priority.LONGEST_REST]  # 1/16 is then a third of 3/16
