"""The health check, for a proxy or an orchestrator."""

from fastapi import APIRouter

from .access import CurrentStudy

router = APIRouter()


@router.get("/healthz")
def health(study: CurrentStudy) -> dict[str, str | int]:
    """200 while the database answers, and 503 otherwise."""
    with study.reading() as tx:
        return {"status": "ok", "round": tx.state.round}
