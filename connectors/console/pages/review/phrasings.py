"""All phrasings that a chat model has proposed, to approve together."""

from collections.abc import Collection
from typing import Annotated

from fastapi import APIRouter, Form, Response

from agent.errors import Refusal
from agent.grouping import grouped
from connectors.console.pages.review.visit import Reviewing, ReviewVisit
from connectors.console.visits import PageNumber

# A form may have 1,000 fields.
_PAGE_SIZE = 50

router = APIRouter()


@router.get("/phrasings")
def phrasings(reviewing: Reviewing, page: PageNumber = 1) -> Response:
    return _show(reviewing, page)


@router.post("/phrasings")
def approve(reviewing: Reviewing, ids: Annotated[list[str] | None, Form()] = None, page: PageNumber = 1) -> Response:
    """Each of `ids` is an item's id, a space, and one of its phrasings."""
    try:
        if not (chosen := grouped(each.partition(" ")[::2] for each in ids or ())):
            raise Refusal("Nothing is ticked, so nothing was approved.")
        return reviewing.after(reviewing.review.decide(lambda change: change.approve_phrasings(chosen), ""))
    except Refusal as refusal:
        return _show(reviewing, page, refusal, ids or ())


def _show(
    reviewing: ReviewVisit, page: int, refusal: Refusal | None = None, ticked: Collection[str] | None = None
) -> Response:
    with reviewing.review.queue() as (queue, _):
        items = sorted((each for each in queue.waiting.values() if each.kind == "phrasing"), key=lambda e: e.summary)
        shown, has_more = items[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE], len(items) > page * _PAGE_SIZE
        return reviewing.page(
            "phrasings", queue, shown, refusal, items=shown, ticked=ticked, page=page, has_more=has_more
        )
