"""Asking for an analysis, and reading its result."""

import json

from fastapi import APIRouter, Response

from ...jobs import queue
from ...study.refusals import NotFound
from ...study.results import reports
from ..access import ADMINS_ONLY, CurrentStudy
from ..bodies import Body

router = APIRouter(prefix="/admin/api", dependencies=ADMINS_ONLY)

NO_WORKER = "No worker is running. Start one with `dissensus worker CONFIG`, or use `dissensus analyze CONFIG`."


class JobRequest(Body):
    kind: queue.Kind


@router.post("/jobs", status_code=202)
def request_job(body: JobRequest, study: CurrentStudy) -> dict[str, int]:
    return {"id": queue.request(study, body.kind)}


@router.get("/jobs/{job_id}")
def read_job(job_id: int, study: CurrentStudy) -> Response:
    """A finished job's `result` is the latest report, which is at least as new as the job."""
    job = queue.get(study, job_id)
    with study.reading() as tx:
        report = reports.latest_json(tx) if job.state == queue.State.DONE else None
        stalled = job.finished_at is None and not queue.worker_is_alive(tx)
    head = json.dumps({**vars(job), "warning": NO_WORKER if stalled else None})
    # A large report is spliced in as it is stored rather than parsed and written again.
    return Response(f'{head[:-1]}, "result": {report or "null"}}}', media_type="application/json")


@router.get("/analysis")
def read_analysis(study: CurrentStudy) -> Response:
    with study.reading() as tx:
        report = reports.latest_json(tx)
    if report is None:
        raise NotFound('There is no report yet. POST {"kind": "analysis"} to /admin/api/jobs.')
    return Response(report, media_type="application/json")
