"""Downloads."""

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from ...formats.writers import Format
from ...study.exports import Pieces, View, export, export_bundle
from ..access import ADMINS_ONLY, CurrentAdmin, CurrentStudy

router = APIRouter(dependencies=ADMINS_ONLY)


class Download(StreamingResponse):
    """Closes its file however the response ends, so that an abandoned download frees its database connection."""

    def __init__(self, pieces: Pieces, name: str, media_type: str) -> None:
        headers = {"content-disposition": f'attachment; filename="{name}"', "cache-control": "no-store"}
        super().__init__(pieces, headers=headers, media_type=media_type)
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._pieces.close()


@router.get("/admin/api/export/bundle.zip")
def download_bundle(
    admin: CurrentAdmin, study: CurrentStudy, demographics: bool = False, free_text: bool = False
) -> Response:
    pieces = export_bundle(study, admin.name, demographics=demographics, free_text=free_text)
    return Download(pieces, "bundle.zip", "application/zip")


@router.get("/admin/api/export/{view}.{format}")
def download(
    view: View, format: Format, admin: CurrentAdmin, study: CurrentStudy, round: int | None = None
) -> Response:
    return Download(export(study, view, format, admin.name, round=round), f"{view}.{format}", format.media_type)
