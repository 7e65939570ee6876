"""The first admin page."""

from fastapi import APIRouter, Response

from ...study import progress
from ..access import ADMINS_ONLY, CurrentPages, CurrentStudy

router = APIRouter(dependencies=ADMINS_ONLY, include_in_schema=False)


@router.get("/admin")
def overview(study: CurrentStudy, pages: CurrentPages) -> Response:
    with study.reading() as tx:
        return pages.response("admin/overview.html", progress=progress.of_study(tx))
