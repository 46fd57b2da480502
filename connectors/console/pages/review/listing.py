"""What waits, and what was decided."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from fastapi import APIRouter, Response

from agent.domain.review_items import Item
from agent.review.differences import confirmable
from agent.review.dismissals import restricted_rule
from agent.review.ordering import in_order
from agent.stores.readings import backfill_progress
from connectors.console.pages.review.visit import Reviewing, decided_with
from connectors.console.visits import PageNumber, Word

Shelf = Literal["waiting", "documents", "decided"]

_PAGE_SIZE = 50

router = APIRouter()


@router.get("")
def items(reviewing: Reviewing, shelf: Shelf = "waiting", page: PageNumber = 1, done: Word = "") -> Response:
    visit = reviewing.visit
    if not visit.has_knowledge():
        return visit.page("review/queue", counts=None)
    with visit.database.connection() as connection:
        backlog = backfill_progress(connection)
    with reviewing.review.queue() as (queue, demand):
        waiting, decided = in_order(queue, demand()), list(reversed(queue.decided.values()))
        proposals = Counter(document for each in waiting if each.is_extracted for document in each.documents)
        every = decided if shelf == "decided" else waiting
        found = list(proposals.items()) if shelf == "documents" else _one_for_each_rule(reviewing.filtered(every))
        rows = found[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]
        restricted = (each.restricts[0] for each in rows if isinstance(each, Item) and each.restricts)
        return reviewing.page(
            "queue",
            queue,
            every,
            shelf=shelf,
            counts={"waiting": len(waiting), "documents": len(proposals), "decided": len(decided)},
            kinds=sorted({each.kind for each in every}),
            rows=rows,
            page=page,
            has_more=len(found) > page * _PAGE_SIZE,
            done=decided_with(done, queue),
            backlog=backlog,
            proposals=proposals,
            phrased=sum(each.kind == "phrasing" for each in every if not each.decided),
            confirmable=len(confirmable(every)),
            rules={key: restricted_rule(key, queue.view) for key in restricted},
            sentences=Counter(key for each in waiting for key in each.restricts),
        )


def _one_for_each_rule(items: Sequence[Item]) -> list[Item]:
    """The sentences that may restrict a rule share a row, as they share a page."""
    first = {each.restricts[0]: each.id for each in reversed(items) if each.restricts}
    return [each for each in items if not each.restricts or first[each.restricts[0]] == each.id]
