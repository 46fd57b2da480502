"""All proposals of one document, or of one of its sections, to approve together."""

from collections.abc import Collection
from typing import Annotated

from fastapi import APIRouter, Form, Response

from agent.documents.passages import Window
from agent.domain.review_items import Item
from agent.errors import Refusal
from agent.grouping import grouped
from agent.review.changes import ReviewChange
from agent.review.details import places
from agent.review.queue import Queue
from agent.stores.browsing import document_titles
from connectors.console.pages.review.visit import Reviewing, ReviewVisit
from connectors.console.rendering import redirect
from connectors.console.visits import PageNumber, Word

_PAGE_SIZE = 200

router = APIRouter()


@router.get("/together")
def together(reviewing: Reviewing, beside: Word = "", page: PageNumber = 1) -> Response:
    """With `beside`, only the section of that item."""
    return _show(reviewing, beside, page)


@router.post("/together")
def approve(
    reviewing: Reviewing, ids: Annotated[list[str] | None, Form()] = None, beside: Word = "", page: PageNumber = 1
) -> Response:
    try:
        if not ids:
            raise Refusal("Nothing is ticked, so nothing was approved.")
        return reviewing.after(reviewing.review.approve(ids))
    except Refusal as refusal:
        return _show(reviewing, beside, page, refusal, ids or ())


def _show(
    reviewing: ReviewVisit,
    beside: str,
    page: int,
    refusal: Refusal | None = None,
    ticked: Collection[str] | None = None,
) -> Response:
    if not (document := reviewing.filters["document"]):
        return redirect("review", shelf="documents")
    with reviewing.review.queue() as (queue, _):
        snapshot = queue.view.snapshot
        items = [each for each in queue.waiting.values() if each.is_extracted and each.documents == (document,)]
        place = dict(zip((each.id for each in items), places(items, snapshot), strict=True))
        items.sort(key=lambda each: (_position(place[each.id]), each.kind == "exception", each.summary))
        if beside in place:
            items = [each for each in items if _section(place[each.id]) == _section(place[beside])]
        shown = items[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]
        approvable, obstacles = ReviewChange(queue.view).approvable(each.id for each in shown)
        sections = grouped((_section(place[each.id]), each) for each in shown)
        return reviewing.page(
            "together",
            queue,
            (),
            refusal,
            title=document_titles(snapshot, [document]).get(document),
            sections={name: grouped((each.quote, each) for each in own) for name, own in sections.items()},
            texts={each.quote: _text(window) for each in shown if (window := place[each.id])},
            ticked=_undoubted(approvable, queue) if ticked is None else ticked,
            obstacles=obstacles,
            beside=beside if beside in place else "",
            page=page,
            has_more=len(items) > page * _PAGE_SIZE,
        )


def _undoubted(ids: Collection[str], queue: Queue) -> set[str]:
    """A doubt on a rule leaves its exceptions unticked too."""

    def is_doubted(item: Item) -> bool:
        return any(each.all_doubts for each in (item, *queue.proposed_rules(item)))

    return {key for key in ids if not is_doubted(queue.waiting[key])}


def _position(window: Window | None) -> tuple[str, int, int]:
    return window.place if window else ("", 0, 0)


def _section(window: Window | None) -> str:
    return window.passage.section if window else ""


def _text(window: Window) -> str:
    """A table's row comes with the headings of its columns."""
    return " ".join(piece.shown for piece in window.pieces)
