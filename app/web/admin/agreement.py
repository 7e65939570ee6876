"""The page on agreement."""

from fastapi import APIRouter, Response

from ..access import ADMINS_ONLY, CurrentStudy
from .results import CurrentResults

router = APIRouter(prefix="/admin", dependencies=ADMINS_ONLY)


@router.get("/agreement", include_in_schema=False)
def page(results: CurrentResults, study: CurrentStudy) -> Response:
    with study.reading() as tx:
        return results.page(tx, "agreement")
