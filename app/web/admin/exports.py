"""Downloads."""

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from ...formats.writers import Format
from ...study.exports import View, export
from ..access import ADMINS_ONLY, CurrentAdmin, CurrentStudy

router = APIRouter(prefix="/admin/api", dependencies=ADMINS_ONLY)


@router.get("/export/{view}.{format}")
def download(view: View, format: Format, admin: CurrentAdmin, study: CurrentStudy) -> StreamingResponse:
    headers = {"content-disposition": f'attachment; filename="{view}.{format}"'}
    return StreamingResponse(export(study, view, format, admin.name), media_type=format.media_type, headers=headers)
