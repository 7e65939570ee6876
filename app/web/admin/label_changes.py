"""The route by which a script keeps its copy of the labels up to date."""

from typing import Any

from fastapi import APIRouter, Response

from ...study.exports.views import export_changes
from ...study.offloading import in_child_if_large
from ..access import ADMINS_ONLY, CurrentAdmin, CurrentStudy
from ..openapi import refusals
from ..replies import Reply
from .exports import Download

router = APIRouter(prefix="/admin/api", dependencies=ADMINS_ONLY)


class LabelChanges(Reply):
    """Delete your rows of `item_ids`, or all of them if `reset`. Then add `rows`, and keep `cursor` with them."""

    cursor: str
    reset: bool
    item_ids: list[str]
    rows: list[dict[str, Any]]


@router.get("/changes", response_model=LabelChanges, responses=refusals(409))
def read_changes(admin: CurrentAdmin, study: CurrentStudy, cursor: str | None = None) -> Response:
    """The rows are those of the `labels` export. 409 for a cursor from another study, or from before a restore."""
    pieces = export_changes(study, cursor, admin.name, run=in_child_if_large)
    return Download(pieces, "changes.json", "application/json")
