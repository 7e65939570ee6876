"""The list of items, and one item's page."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from ...study.results import item_lists
from ...study.results.item_lists import ItemRow
from ...study.results.listings import Listing
from ...study.review import item_answers
from ...study.review.item_answers import ItemAnswers
from ..access import ADMINS_ONLY, CurrentPages, CurrentStudy
from ..openapi import refusals
from .results import CurrentResults, ListQuery

router = APIRouter(prefix="/admin", dependencies=ADMINS_ONLY)


def _labels(a: str | None = None, b: str | None = None) -> list[str]:
    return [label for label in (a, b) if label is not None]


GivenLabels = Annotated[list[str], Depends(_labels)]


@router.get("/items", include_in_schema=False)
def list_page(asked: ListQuery, labels: GivenLabels, results: CurrentResults) -> Response:
    with results.reading() as snapshot:
        polarised = [item.id for item in snapshot.summary.polarised] if snapshot.summary else []
        listing = item_lists.page_of(snapshot.tx, snapshot.summary, asked, labels)
        return snapshot.page(
            "items", listing=listing, given=labels, excerpts=item_lists.excerpts(snapshot.tx, polarised)
        )


@router.get("/item", include_in_schema=False)
def item_page(id: str, results: CurrentResults, pages: CurrentPages) -> Response:
    with results.reading() as snapshot:
        item = item_answers.of_item(snapshot.tx, id)
        return snapshot.page("item", item=item, shown=pages.item(item.fields) + pages.listed_options(item.fields))


@router.get("/api/review/items", responses=refusals(404))
def list_items(asked: ListQuery, labels: GivenLabels, results: CurrentResults) -> Listing[ItemRow]:
    with results.reading() as snapshot:
        return item_lists.page_of(snapshot.tx, snapshot.summary, asked, labels)


@router.get("/api/review/item", responses=refusals(404))
def read_item(id: str, study: CurrentStudy) -> ItemAnswers:
    with study.reading() as tx:
        return item_answers.of_item(tx, id)
