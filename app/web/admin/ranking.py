"""The ranking of the systems that a study compares."""

from fastapi import APIRouter, Response

from ...analysis.ranking_report import Rankings
from ...study.answers import unfinished_imports
from ...study.offloading import computed
from ...study.results import rankings
from ..access import ADMINS_ONLY, CurrentStudy
from .results import CurrentResults

router = APIRouter(prefix="/admin", dependencies=ADMINS_ONLY)


@router.get("/ranking", include_in_schema=False)
def page(results: CurrentResults, study: CurrentStudy) -> Response:
    with study.reading() as tx:
        is_importing = unfinished_imports.notice(tx)
    found = {} if is_importing else rankings.current(study, computed).schemes
    chosen = results.scheme if results.scheme in found else next(iter(found), "")
    with results.reading() as snapshot:
        return snapshot.page("ranking", ranking=found.get(chosen), names=list(found), chosen=chosen)


@router.get("/api/ranking")
def read_ranking(study: CurrentStudy) -> Rankings:
    """The systems' strengths, wins and biases, from people's current answers."""
    return rankings.current(study, computed)
