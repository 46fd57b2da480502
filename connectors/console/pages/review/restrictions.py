"""The sentences that may restrict one rule, each to become an exception or be dismissed."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response

from agent.console.unsettled import dismiss_for
from agent.errors import NotFound, Refusal
from agent.review.details import contexts
from agent.review.dismissals import restricted_rule
from connectors.console.pages.review.visit import Reviewing, ReviewVisit, decided_with, restricted_among
from connectors.console.rendering import redirect
from connectors.console.visits import Field, Word

router = APIRouter()


@router.get("/restrictions")
def restrictions(reviewing: Reviewing, rule: Word = "", approved: Word = "", done: Word = "") -> Response:
    """With `approved`, it leads through the rules of that decision which have such sentences."""
    return _show(reviewing, rule, approved, done)


@router.post("/dismiss")
def dismiss(
    reviewing: Reviewing,
    ids: Annotated[list[str] | None, Form()] = None,
    only: Field = "",
    everywhere: Field = "",
    rule: Word = "",
    approved: Word = "",
) -> Response:
    try:
        if everywhere:
            done = reviewing.review.dismiss([everywhere]).ids[0]
        elif chosen := [only] if only else ids:
            done = reviewing.review.decide(partial(dismiss_for, rule, chosen), "").ids[0]
        else:
            raise Refusal("Nothing is ticked, so nothing was dismissed.")
    except Refusal as refusal:
        return _show(reviewing, rule, approved, "", refusal, ids)
    here = {"rule": rule, "approved": approved, "then": reviewing.then}
    return redirect("review/restrictions", done=done, **here, **reviewing.filters)


def _show(
    reviewing: ReviewVisit,
    key: str,
    approved: str,
    done: str,
    refusal: Refusal | None = None,
    ticked: list[str] | None = None,
) -> Response:
    with reviewing.review.queue() as (queue, _):
        view, every = queue.view, queue.restrictions.values()
        left = [key] if any(key in each.restricts for each in every) else []
        left += [each for each in restricted_among(decided_with(approved, queue), queue) if each != key]
        if done and not left:
            waiting = [*every, *queue.waiting.values()]
            return reviewing.go_on(done) if approved else reviewing.to_the_list(done, waiting)
        key = next(iter(left), key)
        if not (rule := restricted_rule(key, view)):
            raise NotFound("There is no such reviewed rule for this reviewer.")
        items = [each for each in every if key in each.restricts]
        others = {other: restricted_rule(other, view) for each in items for other in each.restricts if other != key}
        return reviewing.page(
            "restrictions",
            queue,
            [rule, *items],
            refusal,
            key=key,
            rule=rule,
            sentences=list(zip(items, contexts(items, view.snapshot), strict=True)),
            others=others,
            further=len(left[1:]),
            approved=approved,
            ticked=ticked or (),
            done=decided_with(done, queue),
        )
