"""What has changed around stale facts, to confirm by document or all at once."""

from fastapi import APIRouter, Response

from agent.errors import Refusal
from agent.review.differences import by_change, code_of, confirmable
from connectors.console.pages.review.visit import Reviewing, ReviewVisit
from connectors.console.rendering import redirect
from connectors.console.visits import Field

router = APIRouter()


@router.get("/changes")
def changes(reviewing: Reviewing) -> Response:
    return _show(reviewing)


@router.post("/confirm")
def confirm(reviewing: Reviewing, seen: Field = "", only: Field = "") -> Response:
    try:
        reviewing.review.confirm(seen, only)
    except Refusal as refusal:
        return _show(reviewing, refusal)
    return redirect("review/changes") if reviewing.review.confirmable() else redirect("review", shelf="decided")


def _show(reviewing: ReviewVisit, refusal: Refusal | None = None) -> Response:
    with reviewing.review.queue() as (queue, _):
        items = confirmable(queue.view.open.values(), reviewing.filters["document"])
        codes = {document: code_of(confirmable(items, document)) for document in {each.documents[0] for each in items}}
        values = {"changes": by_change(items), "count": len(items), "seen": code_of(items), "codes": codes}
        return reviewing.page("changes", queue, items, refusal, **values)
