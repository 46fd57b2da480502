"""What the pages of Review share: the filters, the way on after a decision, and the notice of it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated

from fastapi import Depends, Response

from agent.domain.review_items import Item, ItemRefusal, ReviewOutcome
from agent.domain.written_facts import is_rule
from agent.errors import Refusal
from agent.review.queue import Queue
from agent.review.reviewing import Review
from agent.stores.browsing import document_titles
from connectors.console.rendering import redirect
from connectors.console.visits import Visiting, Word


class ReviewVisit:
    def __init__(self, visit: Visiting, kind: Word = "", document: Word = "", then: Word = "") -> None:
        # The filters stay in the address from item to item. `then` is the item to open after a decision.
        self.visit, self.filters, self.then = visit, {"kind": kind, "document": document}, then
        self.review = Review(visit.runtime, visit.person, visit.actor)

    def filtered(self, items: Iterable[Item]) -> list[Item]:
        kind, document = self.filters.values()
        return [each for each in items if kind in ("", each.kind) and (not document or document in each.documents)]

    def go_on(self, done: str) -> Response:
        return redirect("review/item", id=self.then, done=done, **self.filters)

    def to_the_list(self, done: str, waiting: Collection[Item]) -> Response:
        """Without filters that nothing is left for. After one document come the others."""
        if self.filtered(waiting):
            return redirect("review", done=done, **self.filters)
        has_more = self.filters["document"] and any(each.is_extracted for each in waiting)
        return redirect("review", done=done, shelf="documents" if has_more else None)

    def after(self, outcome: ReviewOutcome) -> Response:
        return self.go_on(next(iter(outcome.ids), ""))

    def page(
        self, template: str, queue: Queue, shown: Iterable[Item], refusal: Refusal | None = None, /, **values: object
    ) -> Response:
        """With the titles of the documents of `shown`, and the items that a refusal is about."""
        titles = document_titles(queue.view.snapshot, {document for each in shown for document in each.documents})
        about = refusal.items if isinstance(refusal, ItemRefusal) else ()
        shared = {"titles": titles, "about": about, "filters": self.filters, "then": self.then}
        return self.visit.page(f"review/{template}", refusal, **shared | values)


Reviewing = Annotated[ReviewVisit, Depends()]


def decided_with(ids: str, queue: Queue) -> Sequence[Item]:
    """All that was decided in one request with these."""
    signatures = {each.signature for key in ids.split() if (each := queue.view.decisions.get(key))}
    return [item for item in queue.decided.values() if item.decided in signatures] if signatures else []


def restricted_among(decided: Iterable[Item], queue: Queue) -> list[str]:
    """The keys of those rules that were approved, and that sentences may restrict."""
    rules = [
        each.facts[0].title for each in decided if each.facts and each.state != "rejected" and is_rule(each.facts[0])
    ]
    restricted = {key for each in queue.restrictions.values() for key in each.restricts} if rules else set()
    return [key for key in rules if key in restricted]
