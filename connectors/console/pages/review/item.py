"""One item beside its quote, and the decisions on it."""

from collections.abc import Callable

from fastapi import APIRouter, Response

from agent.domain.review_items import Item, ReviewOutcome
from agent.domain.written_facts import is_rule, targets
from agent.errors import NotFound, Refusal
from agent.review.details import contexts, editable, similar
from agent.review.ordering import in_order
from agent.review.queue import Queue
from agent.review.reviewing import MAX_REASON_CHARACTERS, Review
from agent.stores.snapshot import Snapshot
from connectors.console.pages.review.effects import effects
from connectors.console.pages.review.visit import Reviewing, ReviewVisit, decided_with, restricted_among
from connectors.console.rendering import redirect
from connectors.console.visits import Field, Prose, Word
from graph_schema import service_desk as desk

_MERGE_CHOICES = 500

router = APIRouter()


@router.get("/item")
def item(reviewing: Reviewing, id: Word = "", done: Word = "", compare: Word = "") -> Response:
    return _show(reviewing, id, done=done, is_compared=bool(compare))


@router.post("/approve")
def approve(reviewing: Reviewing, id: Field = "", rules: Field = "") -> Response:
    """`rules` are the proposed ones that an exception was shown with."""
    return _decide(reviewing, id, lambda review: review.approve([*rules.split(), id]))


@router.post("/reject")
def reject(reviewing: Reviewing, id: Field = "", reason: Prose = "") -> Response:
    return _decide(reviewing, id, lambda review: review.reject([id], reason), form="reject", reason=reason)


@router.post("/merge")
def merge(reviewing: Reviewing, id: Field = "", into: Field = "") -> Response:
    return _decide(reviewing, id, lambda review: review.merge(id, into), form="merge", into=into)


@router.get("/publish")
def publishing(reviewing: Reviewing, id: Word = "") -> Response:
    with reviewing.review.queue() as (queue, _):
        if (found := queue.item(id)).kind != "resolution" or found.decided:
            return redirect("review/item", id=found.id, **reviewing.filters)
        return reviewing.page("publish", queue, (), id=found.id, text=editable(found), readers="")


@router.post("/publish")
def publish(reviewing: Reviewing, id: Field = "", text: Prose = "", readers: Field = "") -> Response:
    named = [each.strip() for each in readers.split(",") if each.strip()]
    try:
        return reviewing.after(reviewing.review.publish(id, named, text))
    except Refusal as refusal:
        # Even if the item is gone, the text comes back.
        with reviewing.review.queue() as (queue, _):
            return reviewing.page("publish", queue, (), refusal, id=id, text=text, readers=readers)


@router.post("/undo")
def undo(reviewing: Reviewing, ids: Prose = "") -> Response:
    first, *others = ids.split() or [""]
    try:
        reviewing.review.undo([first, *others])
    except Refusal as refusal:
        return _show(reviewing, first, refusal)
    try:
        reviewing.review.get(first)
    except NotFound:
        # A deleted fact leaves no item behind.
        return redirect("review", **reviewing.filters)
    return redirect("review/item", id=first, **reviewing.filters)


def _decide(reviewing: ReviewVisit, item_id: str, work: Callable[[Review], ReviewOutcome], **typed: str) -> Response:
    """A refused form comes back with what was typed."""
    try:
        return reviewing.after(work(reviewing.review))
    except Refusal as refusal:
        return _show(reviewing, item_id, refusal, typed=typed)


def _show(
    reviewing: ReviewVisit,
    item_id: str,
    refusal: Refusal | None = None,
    done: str = "",
    is_compared: bool = False,
    typed: dict[str, str] | None = None,
) -> Response:
    with reviewing.review.queue() as (queue, demand):
        if restricted_among(decided := decided_with(done, queue), queue):
            first = done.split()[0]
            return redirect("review/restrictions", approved=first, done=first, then=item_id, **reviewing.filters)
        waiting = {each.id: each for each in in_order(queue, demand(), with_restrictions=False)}
        if done and item_id not in waiting:
            if not (left := reviewing.filtered(waiting.values())):
                return reviewing.to_the_list(done, waiting.values())
            item_id = left[0].id
        item = waiting.get(item_id) or queue.item(item_id)
        if item.restricts and not refusal:
            return redirect("review/restrictions", rule=item.restricts[0], **reviewing.filters)
        shelf = reversed(queue.decided.values()) if item.decided else waiting.values()
        ids = [each.id for each in reviewing.filtered(shelf)]
        rules = [] if item.decided else queue.proposed_rules(item)
        values: dict[str, object] = {"form": "", "reason": "", "into": "", "preview": None, "obstacle": ""}
        values |= {**(typed or {}), **_related(item, queue)}
        if item.facts and item.kind != "lost" and not item.decided:
            values |= effects([*rules, item], queue.view, reviewing.visit, is_compared)
        return reviewing.page(
            "item",
            queue,
            [item, *rules],
            refusal,
            item=item,
            rules=rules,
            ids=ids,
            then=next(iter(ids[ids.index(item.id) + 1 :]), "") if item.id in ids and not item.decided else "",
            done=decided,
            longest=MAX_REASON_CHARACTERS,
            **values,
        )


def _dismissal(item: Item, snapshot: Snapshot) -> dict[str, object]:
    """The decision keeps the sentence and its rules only in its summary."""
    quote, _, rules = item.summary.removeprefix("“").rpartition("” does not restrict: ")
    sentence = item.model_copy(update={"quote": quote})
    return {"sentence": sentence, "rules": rules, "context": contexts([sentence], snapshot)[0]}


def _related(item: Item, queue: Queue) -> dict[str, object]:
    view, needing = queue.view, queue.needing(item)
    proposed = {view.open[key].facts[0].title: view.open[key] for key in item.needs if view.open[key].kind != "alias"}
    quotes = {key: next((each.fact.quote for each in view.reviewed(key)), "") for key in item.names}
    quotes |= {key: each.quote for key, each in proposed.items()}
    same_document = (each for each in queue.waiting.values() if each.documents == item.documents)
    return {
        "context": contexts([item], view.snapshot)[0],
        "dismissal": _dismissal(item, view.snapshot) if item.kind == "restriction" and item.decided else None,
        # By key: what has a page under Knowledge, the open items that declare the rest, and overridden rules' words.
        "reviewed": set(filter(view.reviewed, item.names)),
        "proposed": proposed,
        "overridden": {key: quotes[key] for key in targets(item.facts, desk.OVERRIDES)},
        "members": queue.members(item) if item.members else [],
        "needing": needing,
        "is_part": any(part.id == item.id for each in needing for part in each.parts),
        "is_rule": bool(item.facts) and desk.has_rules(view.snapshot.ontology) and is_rule(item.facts[0]),
        "similar": [] if item.decided else similar(item, view.snapshot)[:_MERGE_CHOICES],
        "neighbours": sum(each.is_extracted for each in same_document) if item.id in queue.waiting else 0,
    }
