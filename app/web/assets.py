"""Scripts and stylesheets, which need no login."""

import gzip
import mimetypes
from functools import lru_cache

from fastapi import APIRouter, Request, Response

from ..study.refusals import NotFound
from .access import CurrentPages

router = APIRouter()

_TYPES = {".js": "text/javascript", ".css": "text/css"}  # some systems' registries have these wrong


@router.get("/static/{fingerprint}/styles/{names}.css", include_in_schema=False)
def styles(fingerprint: str, names: str, pages: CurrentPages, request: Request) -> Response:
    return _text(request, pages.stylesheet(names.split(",")), "text/css", _caching(fingerprint, pages))


@router.get("/static/{fingerprint}/joined/annotate.js", include_in_schema=False)
def annotation_script(fingerprint: str, pages: CurrentPages, request: Request) -> Response:
    script = f"{pages.annotation_script.script}//# sourceMappingURL=annotate.js.map\n"
    return _text(request, script, "text/javascript", _caching(fingerprint, pages))


@router.get("/static/{fingerprint}/joined/annotate.js.map", include_in_schema=False)
def source_map(fingerprint: str, pages: CurrentPages, request: Request) -> Response:
    return _text(request, pages.annotation_script.source_map, "application/json", _caching(fingerprint, pages))


@router.get("/static/{fingerprint}/{name:path}", include_in_schema=False)
def asset(fingerprint: str, name: str, pages: CurrentPages) -> Response:
    file = pages.assets.get(name)
    if file is None:
        raise NotFound("There is no such file.")
    media_type = _TYPES.get(file.suffix) or mimetypes.guess_type(name)[0]
    return Response(file.read_bytes(), media_type=media_type, headers=_caching(fingerprint, pages))


def _text(request: Request, text: str, media_type: str, headers: dict[str, str]) -> Response:
    headers = headers | {"vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(_compressed(text), media_type=media_type, headers=headers | {"content-encoding": "gzip"})
    return Response(text, media_type=media_type, headers=headers)


@lru_cache(maxsize=16)
def _compressed(text: str) -> bytes:
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def _caching(fingerprint: str, pages: CurrentPages) -> dict[str, str]:
    # During an upgrade a page may ask an older server for a newer file, which must not be kept under that name.
    return {"cache-control": "public, max-age=31536000, immutable"} if fingerprint == pages.fingerprint else {}
