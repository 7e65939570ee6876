"""Simulated annotators. Each sends what its product's page sends for an item: `save`, and then `advance`."""

import re
import uuid
from typing import Any

import httpx

from .serving import LABELS


def answers(number: int) -> dict[str, Any]:
    points = number % 81
    return {"sentiment": LABELS[number % 3], "dist": dict(zip(LABELS, (points, 80 - points, 20), strict=True))}


class Annotator:
    """Sends a draft, as after a pause, and then a submit whose reply is the next item. It has no password."""

    def __init__(self, http: httpx.AsyncClient, name: str) -> None:
        self.http, self.name = http, name
        self.step: dict[str, Any] = {}
        self.answers: dict[str, Any] = {}

    @property
    def item(self) -> str | None:
        """None once there is nothing left to do."""
        return self.step.get("item_id")

    async def login(self) -> None:
        await self._post("/api/login", username=self.name)
        page = (await self.http.get("/")).raise_for_status().text
        self.http.headers["X-Annotator"] = re.findall(r'data-annotator="(\d+)"', page)[0]
        self.http.headers["Sec-Fetch-Site"] = "same-origin"
        self.step = (await self.http.get("/api/next")).raise_for_status().json()

    async def save(self, number: int) -> None:
        self.answers = answers(number)
        await self._post("/api/draft", **self._entry())

    async def advance(self) -> None:
        self.step = (await self._post("/api/submit", **self._entry(), request_id=uuid.uuid4().hex, seconds=5))["next"]

    def _entry(self) -> dict[str, Any]:
        basis = {key: self.step[key] for key in ("item_id", "version", "revision", "stamp") if key in self.step}
        return basis | {"answers": self.answers, "guideline_gap": None}

    async def _post(self, route: str, **body: object) -> Any:
        return (await self.http.post(route, json=body)).raise_for_status().json()


class PotatoAnnotator:
    """Sends only the three requests that Potato's Next button waits for, so the cost that it finds is a lower bound."""

    def __init__(self, http: httpx.AsyncClient, name: str) -> None:
        self.http, self.name = http, name
        self.http.follow_redirects = True
        self.item: str | None = None
        self.repeated = 0

    async def login(self) -> None:
        (await self.http.post("/register", data={"email": self.name, "pass": "a-benchmark"})).raise_for_status()
        await self._load_page()

    async def save(self, number: int) -> None:
        label, points = answers(number).values()
        marks = {f"sentiment:{label}": label} | {f"dist:{name}": str(share) for name, share in points.items()}
        body = {"instance_id": self.item, "annotations": marks, "span_annotations": []}
        reply = (await self._send("POST", "/updateinstance", body)).json()
        if reply.get("status") != "success":
            raise RuntimeError(f"Potato did not save the answer: {reply}")

    async def advance(self) -> None:
        await self._send("POST", "/annotate", {"instance_id": self.item, "action": "next_instance"})
        await self._load_page()

    async def _load_page(self) -> None:
        page = (await self._send("GET", "/annotate")).text
        self.item = next(iter(re.findall(r'id="instance_id"[^>]*?value="(item_\d+)"', page)), None)

    async def _send(self, method: str, route: str, body: object = None) -> httpx.Response:
        """A request that meets a server error is sent once more, as a person would do."""
        if (reply := await self.http.request(method, route, json=body)).is_server_error:
            self.repeated += 1
            reply = await self.http.request(method, route, json=body)
        return reply.raise_for_status()
