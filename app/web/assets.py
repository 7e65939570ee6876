"""Scripts and stylesheets, which need no login."""

import mimetypes

from fastapi import APIRouter, Response

from ..study.refusals import NotFound
from .access import CurrentPages

router = APIRouter()

_TYPES = {".js": "text/javascript", ".css": "text/css"}  # some systems' registries have these wrong


@router.get("/static/{fingerprint}/styles/{names}.css", include_in_schema=False)
def styles(fingerprint: str, names: str, pages: CurrentPages) -> Response:
    return Response(pages.stylesheet(names.split(",")), media_type="text/css", headers=_caching(fingerprint, pages))


@router.get("/static/{fingerprint}/{name:path}", include_in_schema=False)
def asset(fingerprint: str, name: str, pages: CurrentPages) -> Response:
    file = pages.assets.get(name)
    if file is None:
        raise NotFound("There is no such file.")
    media_type = _TYPES.get(file.suffix) or mimetypes.guess_type(name)[0]
    return Response(file.read_bytes(), media_type=media_type, headers=_caching(fingerprint, pages))


def _caching(fingerprint: str, pages: CurrentPages) -> dict[str, str]:
    # During an upgrade a page may ask an older server for a newer file, which must not be kept under that name.
    return {"cache-control": "public, max-age=31536000, immutable"} if fingerprint == pages.fingerprint else {}
