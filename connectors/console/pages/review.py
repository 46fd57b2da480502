"""Review: the queue, one item beside its quote, and the decisions on it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from agent.domain.review_items import Item, ReviewOutcome
from agent.domain.written_facts import ends_of, entities_in, targets
from agent.errors import Refusal
from agent.evaluation.catalogue import Catalogue, read_catalogue
from agent.review.details import detail
from agent.review.differences import by_change, code_of, confirmable
from agent.review.reviewing import MAX_REASON_CHARACTERS, Review
from agent.review.view import ReviewerView
from agent.stores.readings import backfill_progress
from connectors.console.rendering import redirect
from connectors.console.visits import Field, PageNumber, Prose, Visiting, Word
from connectors.jsonl import numbered_lines
from graph_schema import service_desk as desk

Shelf = Literal["waiting", "decided"]

_PAGE_SIZE = 50

log = logging.getLogger("proviso.console")
router = APIRouter()


class _Reviewing:
    def __init__(self, visit: Visiting, kind: Word = "", document: Word = "") -> None:
        # The filters stay in the address from item to item.
        self.visit, self.filters = visit, {"kind": kind, "document": document}
        self.review = Review(visit.runtime, visit.person, visit.actor)

    @contextmanager
    def view(self) -> Iterator[ReviewerView]:
        with self.visit.snapshot() as snapshot:
            yield ReviewerView(snapshot, self.visit.runtime.settings.desk_groups)

    def decide(self, item_id: str, form: str, work: Callable[[Review], ReviewOutcome], **typed: str) -> Response:
        """Goes on to the next item. A refused form comes back with what was typed."""
        before = self._waiting()
        try:
            done = " ".join(work(self.review).ids)
        except Refusal as refusal:
            return self.show(item_id, refusal, form=form, **typed)
        if item := _following(before, self._waiting(), item_id):
            return redirect("review/item", id=item.id, done=done, **self.filters)
        return redirect("review", done=done, **self.filters)

    def show(
        self, id: str, refusal: Refusal | None = None, /, done: str = "", compare: str = "", **typed: str
    ) -> Response:
        """The catalogue is compared only on request, since each of its questions has to be understood first."""
        with self.view() as view:
            item, decided = view.item(id), _decided(view, done)
            details, related = detail(item, view.snapshot), _related(view, item)
            ids = [each.id for each in _items_on(view, "decided" if item.decided else "waiting", **self.filters)]
        values: dict[str, object] = dict.fromkeys(("form", "reason", "readers", "into", "other"), "")
        values |= {"text": details.editable, "preview": None, "obstacle": "", **related, **typed}
        edited = typed.get("text") if typed.get("form") == "edit" else None
        is_wanted = not item.decided if edited is None else not refusal
        if is_wanted and item.facts and item.kind != "lost":
            values |= self._preview(item, edited, bool(compare))
        values |= {"ids": ids, "done": decided, "filters": self.filters, "longest": MAX_REASON_CHARACTERS}
        return self.visit.page("review_item", refusal, detail=details, is_edit=edited is not None, **values)

    def changes(self, refusal: Refusal | None = None) -> Response:
        items = self.review.confirmable(self.filters["document"])
        documents = {item.documents[0] for item in items}
        codes = {document: code_of(confirmable(items, document)) for document in documents}
        values = {"changes": by_change(items), "count": len(items), "seen": code_of(items), "codes": codes}
        return self.visit.page("review_changes", refusal, filters=self.filters, **values)

    def _preview(self, item: Item, edited: str | None, is_compared: bool) -> dict[str, object]:
        catalogue, is_broken = None, False
        try:
            if file := self.visit.settings.console_catalogue:
                catalogue = self._readable_part(read_catalogue(file.name, numbered_lines(file)))
        except Refusal as refusal:
            # Its message names the server's files and quotes the catalogue.
            log.warning("PROVISO_CONSOLE_CATALOGUE cannot be used: %s", refusal)
            is_broken = True
        try:
            questions = catalogue.for_preview() if catalogue and is_compared else ()
            preview = self.review.preview([item.id], edited=edited, questions=questions)
        except Refusal as refusal:
            return {"obstacle": str(refusal)}
        return {"preview": preview, "catalogue": catalogue, "is_broken": is_broken, "is_compared": is_compared}

    def _readable_part(self, catalogue: Catalogue) -> Catalogue:
        """A question and its expected verdict can give away what its sources say."""
        with self.visit.snapshot() as snapshot:
            readable = snapshot.readable({source for each in catalogue.lines.values() for source in each.sources})
        lines = {number: each for number, each in catalogue.lines.items() if readable.issuperset(each.sources)}
        return Catalogue(catalogue.name, lines)

    def _waiting(self) -> list[Item]:
        with self.view() as view:
            return _items_on(view, "waiting", **self.filters)


Reviewing = Annotated[_Reviewing, Depends()]


def _items_on(view: ReviewerView, shelf: Shelf, kind: str = "", document: str = "") -> list[Item]:
    """The latest decision comes first."""
    found = view.open.values() if shelf == "waiting" else reversed(view.decided.values())
    return [each for each in found if kind in ("", each.kind) and (not document or document in each.documents)]


def _following(before: list[Item], after: list[Item], item_id: str) -> Item | None:
    """What to open once the item is decided. A decision can take others with it, and can change their ids."""
    order, waiting = [each.id for each in before], {each.id: each for each in after}
    later = order[order.index(item_id) + 1 :] if item_id in order else []
    return next((waiting[each] for each in later if each in waiting), after[0] if after else None)


def _related(view: ReviewerView, item: Item) -> dict[str, object]:
    """By key: what has a page under Knowledge, the open items that declare the rest, and overridden rules' words."""
    keys = ends_of(item.facts) | {entity.key for entity in entities_in(item.facts)}
    needed = {view.open[each].facts[0].title: view.open[each] for each in item.needs}
    overridden = {
        key: needed[key].quote if key in needed else next((each.fact.quote or "" for each in view.reviewed(key)), "")
        for key in targets(item.facts, desk.OVERRIDES)
    }
    return {"reviewed": set(filter(view.reviewed, keys)), "needed": needed, "overridden": overridden}


def _decided(view: ReviewerView, ids: str) -> list[Item]:
    return [view.decided[each] for each in ids.split() if each in view.decided]


@router.get("")
def items(reviewing: Reviewing, shelf: Shelf = "waiting", page: PageNumber = 1, done: Word = "") -> Response:
    visit = reviewing.visit
    if not visit.has_knowledge():
        return visit.page("review", counts=None)
    with reviewing.view() as view:
        every, found = _items_on(view, shelf), _items_on(view, shelf, **reviewing.filters)
        counts, decided = {"waiting": len(view.open), "decided": len(view.decided)}, _decided(view, done)
    with visit.database.connection() as connection:
        is_extracted = backfill_progress(connection).is_done
    return visit.page(
        "review",
        shelf=shelf,
        counts=counts,
        kinds=sorted({each.kind for each in every}),
        documents=sorted({document for each in every for document in each.documents}),
        filters=reviewing.filters,
        items=found[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE],
        page=page,
        has_more=len(found) > page * _PAGE_SIZE,
        done=decided,
        is_extracted=is_extracted,
        confirmable=len(confirmable(every)),
    )


@router.get("/item")
def item(reviewing: Reviewing, id: Word = "", done: Word = "", compare: Word = "") -> Response:
    return reviewing.show(id, done=done, compare=compare)


@router.get("/changes")
def changes(reviewing: Reviewing) -> Response:
    return reviewing.changes()


@router.post("/confirm")
def confirm(reviewing: Reviewing, seen: Field = "", only: Field = "") -> Response:
    try:
        reviewing.review.confirm(seen, only)
    except Refusal as refusal:
        return reviewing.changes(refusal)
    return redirect("review/changes") if reviewing.review.confirmable() else redirect("review", shelf="decided")


@router.post("/approve")
def approve(reviewing: Reviewing, id: Field = "") -> Response:
    return reviewing.decide(id, "approve", lambda review: review.approve([id]))


@router.post("/reject")
def reject(reviewing: Reviewing, id: Field = "", reason: Prose = "") -> Response:
    return reviewing.decide(id, "reject", lambda review: review.reject([id], reason), reason=reason)


@router.post("/edit")
def edit(reviewing: Reviewing, id: Field = "", text: Prose = "", reason: Prose = "") -> Response:
    return reviewing.decide(id, "edit", lambda review: review.edit(id, text, reason), text=text, reason=reason)


@router.post("/preview")
def preview_edit(reviewing: Reviewing, id: Field = "", text: Prose = "", reason: Prose = "") -> Response:
    return reviewing.show(id, compare="yes", form="edit", text=text, reason=reason)


@router.post("/merge")
def merge(reviewing: Reviewing, id: Field = "", into: Field = "", other: Field = "") -> Response:
    return reviewing.decide(id, "merge", lambda review: review.merge(id, other or into), into=into, other=other)


@router.post("/publish")
def publish(reviewing: Reviewing, id: Field = "", text: Prose = "", readers: Field = "") -> Response:
    named = [each.strip() for each in readers.split(",") if each.strip()]
    return reviewing.decide(id, "publish", lambda review: review.publish(id, named, text), text=text, readers=readers)


@router.post("/undo")
def undo(reviewing: Reviewing, ids: Field = "") -> Response:
    first = ids.partition(" ")[0]
    try:
        reviewing.review.undo(ids.split() or [first])
    except Refusal as refusal:
        return reviewing.show(first, refusal)
    # A deleted fact leaves no item behind.
    with reviewing.view() as view:
        is_back = first in view.open
    return redirect("review/item" if is_back else "review", id=first if is_back else None, **reviewing.filters)
