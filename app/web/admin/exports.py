"""The exports page, and its downloads."""

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from ...formats.writers import Format
from ...study.answers import round_records, unfinished_imports
from ...study.exports import Pieces, View, export, export_bundle, offered
from ...study.exports.answers import answered_items
from ...study.exports.privacy import SMALLEST_GROUP
from ...study.exports.spooling import spooled
from ...study.exports.views import TAKE_ITEM_FIELDS
from ...study.offloading import in_child_if_large
from ...study.results import progress
from ..access import ADMINS_ONLY, CurrentAdmin, CurrentPages, CurrentStudy
from ..openapi import Responses, refusals

router = APIRouter(dependencies=ADMINS_ONLY)


class Download(StreamingResponse):
    """A slow one holds no snapshot of the database. Its file is closed however the response ends."""

    def __init__(self, pieces: Pieces, name: str, media_type: str) -> None:
        headers = {"content-disposition": f'attachment; filename="{name}"', "cache-control": "no-store"}
        pieces = spooled(pieces)
        next(pieces)  # from here on, closing it closes the export
        super().__init__(pieces, headers=headers, media_type=media_type)
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            await run_in_threadpool(self._pieces.close)


def _file(*media_types: str) -> Responses:
    content = {each.partition(";")[0]: {"schema": {"type": "string", "format": "binary"}} for each in media_types}
    return {200: {"description": "The file, streamed.", "content": content}} | refusals(409)


@router.get("/admin/exports", include_in_schema=False)
def page(study: CurrentStudy, pages: CurrentPages, round: int | None = None, item_fields: bool = False) -> Response:
    with study.reading() as tx:
        return pages.response(
            "admin/exports.html",
            views=offered(tx, round),
            formats=list(Format),
            round=round,
            with_fields=TAKE_ITEM_FIELDS if item_fields else (),
            license=tx.config.license,
            rounds=round_records.numbers(tx),
            answered=answered_items(tx),
            smallest_group=SMALLEST_GROUP,
            simulated=progress.is_simulated(tx),
            unfinished_import=unfinished_imports.notice(tx),
        )


@router.get("/admin/api/export/bundle.zip", response_class=StreamingResponse, responses=_file("application/zip"))
def download_bundle(
    admin: CurrentAdmin,
    study: CurrentStudy,
    demographics: bool = False,
    free_text: bool = False,
    exclusion_reasons: bool = False,
) -> Response:
    pieces = export_bundle(
        study,
        admin.name,
        demographics=demographics,
        free_text=free_text,
        exclusion_reasons=exclusion_reasons,
        run=in_child_if_large,
    )
    return Download(pieces, "bundle.zip", "application/zip")


@router.get(
    "/admin/api/export/{view}.{format}",
    response_class=StreamingResponse,
    responses=_file(*(format.media_type for format in Format)),
)
def download(
    view: View,
    format: Format,
    admin: CurrentAdmin,
    study: CurrentStudy,
    round: int | None = None,
    item_fields: bool = False,
    estimated: bool = False,
) -> Response:
    pieces = export(
        study,
        view,
        format,
        admin.name,
        round=round,
        item_fields=item_fields,
        estimated=estimated,
        run=in_child_if_large,
    )
    name = view if round is None else f"{view}-round-{round}"
    return Download(pieces, f"{name}.{format}", format.media_type)
