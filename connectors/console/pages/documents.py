"""The documents that a person may read."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from agent.console.documents import DOCUMENTS_A_PAGE, list_documents, open_document
from connectors.console.rendering import redirect
from connectors.console.visits import PageNumber, Visiting, Word

_Quote = Annotated[str, Query(max_length=20_000)]
_Number = Annotated[int | None, Query(ge=1, le=1_000_000)]

router = APIRouter()


@router.get("")
def search(visit: Visiting, q: Word = "", page: PageNumber = 1) -> Response:
    if not visit.has_knowledge():
        return visit.page("documents/list", q=q, page=1, found=[], total=0, has_more=False)
    with visit.snapshot() as snapshot:
        found, total = list_documents(snapshot, q, page)
    if page > 1 and not found:
        return redirect("documents", q=q)
    return visit.page(
        "documents/list", q=q, page=page, found=found, total=total, has_more=total > page * DOCUMENTS_A_PAGE
    )


@router.get("/read")
def read(
    visit: Visiting, id: Word = "", quote: _Quote = "", at: Word = "", part: _Number = None, page: _Number = None
) -> Response:
    with visit.snapshot() as snapshot:
        document = open_document(snapshot, visit.runtime.settings, id, quote=quote, at=at, part=part, page=page)
    return visit.page("documents/read", document=document, page=page)
