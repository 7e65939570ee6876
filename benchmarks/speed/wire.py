"""The least HTTP client that the crowd needs. With httpx, the load would take as much CPU as the server under test."""

import asyncio
import json
import re
from typing import Any

from .annotators import Annotator


class Refused(Exception):
    pass


class LightAnnotator(Annotator):
    """Logs in through httpx, then posts on one open connection of its own."""

    _streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def login(self) -> None:
        await super().login()
        await self.http.aclose()
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        headers = {**self.http.headers, "host": "study", "cookie": cookie, "content-type": "application/json"}
        self._headers = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if name != "accept-encoding")
        self._streams = await asyncio.open_connection(self.http.base_url.host, self.http.base_url.port)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()

    async def _post(self, route: str, **body: object) -> Any:
        if self._streams is None:
            return await super()._post(route, **body)
        (reader, writer), content = self._streams, json.dumps(body)
        writer.write(
            f"POST {route} HTTP/1.1\r\n{self._headers}content-length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        if not head.startswith("HTTP/1.1 200"):
            raise Refused(head.partition("\r")[0])
        return json.loads(reply)
