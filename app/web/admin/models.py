"""The page that says whether each model can stand in for the annotators."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ...analysis.judging.report import DEFAULT_EPSILON
from ...study.answers import unfinished_imports
from ...study.offloading import computed
from ...study.results import judges, progress
from ..access import ADMINS_ONLY, CurrentPages, CurrentStudy

router = APIRouter(prefix="/admin", dependencies=ADMINS_ONLY)


@router.get("/models", include_in_schema=False)
def page(
    study: CurrentStudy,
    pages: CurrentPages,
    scheme: str | None = None,
    epsilon: Annotated[float, Query(ge=0, lt=1)] = DEFAULT_EPSILON,
) -> Response:
    with study.reading() as tx:
        notice, simulated = unfinished_imports.notice(tx), progress.is_simulated(tx)
        has_models = judges.has_models(tx)
    found = judges.Verdicts()
    if has_models and not notice:
        found = computed(study, partial(judges.verdicts, scheme=scheme, epsilon=epsilon))
    return pages.response(
        "admin/models.html", **found._asdict(), epsilon=epsilon, simulated=simulated, unfinished_import=notice
    )
