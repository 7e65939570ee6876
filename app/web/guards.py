"""What holds for every request: a size limit, no cross-site writes, strict headers on the reply, and a log line."""

import logging
import time
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 5_000_000
MAX_SMALL_BODY_BYTES = 50_000
MAX_ITEM_FILE_BYTES = 200_000_000
# A body is read before its sender is known, so only the routes that take answers, lists or files take a large one.
_LARGE_JSON = {
    *("/admin/api/items", "/admin/api/items/retire", "/admin/api/items/restore", "/admin/items/correct"),
    *("/api/submit", "/api/draft", "/api/skip", "/api/withdraw", "/api/page"),
    *("/adjudicate/api/submit", "/admin/api/rounds", "/admin/api/assignments", "/admin/people/assign"),
}
# These read their body only once they know that an admin sent it.
_ITEM_FILES = {"/admin/items/upload", "/admin/api/items/uploads"}
_UPLOADS = {"/admin/groups", "/admin/api/attributes", *_ITEM_FILES}

# Items may show media from anywhere, and carry `style` attributes. Scripts and stylesheets are only ever our own.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; connect-src 'self'; "
    "font-src 'self'; img-src * data:; media-src * data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cache-control": b"no-store",
}

log = logging.getLogger("dissensus.requests")


class TooLarge(HTTPException):
    def __init__(self, most: int) -> None:
        super().__init__(413)
        self.most = most


class Guards:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self.app = app
        address = urlsplit(public_url or "")
        self.public_host, self.prefix = _as_browsers_send(address.netloc), unquote(address.path)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if f"{scope['path']}/".startswith(f"{self.prefix}/"):  # some proxies strip the prefix, and some leave it
            scope["path"] = scope["path"].removeprefix(self.prefix) or "/"
        received, started = 0, time.perf_counter()

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_SMALL_BODY_BYTES and received > (most := _most_bytes(scope)):
                raise TooLarge(most)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                message["headers"] = [*message["headers"], *[each for each in _HEADERS.items() if each[0] not in own]]
                if log.isEnabledFor(logging.DEBUG):
                    _log(scope, message["status"], time.perf_counter() - started)
            await send(message)

        app = self.app
        if scope["method"] not in ("GET", "HEAD") and self._is_cross_site(Headers(scope=scope)):
            app = JSONResponse({"error": "Requests from another site are refused."}, 403)
        return await app(scope, receive_within_limit, send_with_headers)

    def _is_cross_site(self, headers: Headers) -> bool:
        """Browsers say where a write comes from. A script says nothing, and has no victim's cookie to abuse."""
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        if origin := headers.get("origin"):
            return origin.partition("://")[2] not in {headers.get("host"), self.public_host or None}
        return False


def _as_browsers_send(host: str) -> str:
    try:
        return host.encode("idna").decode().lower()
    except UnicodeError:
        return host


def most_bytes(path: str) -> int:
    """The largest body that a route takes."""
    if path in _ITEM_FILES:
        return MAX_ITEM_FILE_BYTES
    return MAX_BODY_BYTES if path in _LARGE_JSON | _UPLOADS else MAX_SMALL_BODY_BYTES


def _most_bytes(scope: Scope) -> int:
    is_plain_form = "urlencoded" in Headers(scope=scope).get("content-type", "").lower()  # which holds no file
    return MAX_SMALL_BODY_BYTES if is_plain_form and scope["path"] in _UPLOADS else most_bytes(scope["path"])


def _log(scope: Scope, status: int, seconds: float) -> None:
    # The route's pattern stands in for the URL, which may hold a token or a name.
    route = getattr(scope.get("route"), "path", "-")
    log.debug("%s %s %d %.0f ms", scope["method"], route, status, seconds * 1000)
