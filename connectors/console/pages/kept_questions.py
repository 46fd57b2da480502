"""Below Vocabulary: answered questions that a reviewer keeps as lines of a catalogue."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from agent.console.keeping import Expectation, QuestionToKeep, as_jsonl, kept_lines
from agent.errors import NotFound, Refusal
from agent.stores.credentials import Role
from agent.stores.kept_questions import Keeper, recent_turns, turn_to_keep, write_lines
from connectors.console.rendering import redirect
from connectors.console.visits import Field, PageNumber, Prose, Visit, Visiting, Word

Ticked = Annotated[list[str], Form(default_factory=list)]

_PAGE_SIZE, _RECENT = 50, 20

router = APIRouter()


def _keeper(visit: Visit) -> Keeper:
    return Keeper(visit.actor, is_auditor=visit.is_admin or Role.AUDITOR in visit.session.roles)


@router.get("/kept")
def listing(visit: Visiting, page: PageNumber = 1, done: Word = "") -> Response:
    kept, recent, keeper = [], [], _keeper(visit)
    if visit.has_knowledge():
        with visit.snapshot() as snapshot:
            kept, recent = kept_lines(snapshot)[::-1], recent_turns(snapshot, keeper, _RECENT)
    paged = {"kept": kept[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE], "has_more": len(kept) > page * _PAGE_SIZE}
    return visit.page("vocabulary/kept", count=len(kept), page=page, recent=recent, keeper=keeper, done=done, **paged)


@router.get("/kept.jsonl")
def download(visit: Visiting) -> Response:
    with visit.snapshot() as snapshot:
        kept = kept_lines(snapshot)
    visit.audit("kept_exported", f"{len(kept):,} kept questions")
    headers = {"content-disposition": 'attachment; filename="kept-questions.jsonl"'}
    return Response(as_jsonl(kept), media_type="application/x-ndjson", headers=headers)


@router.get("/keep")
def form(visit: Visiting, trace: Word = "") -> Response:
    return _form(visit, trace) if trace else redirect("vocabulary/kept")


def _form(visit: Visit, trace: str, refusal: Refusal | None = None, typed: Expectation | None = None) -> Response:
    with visit.snapshot() as snapshot:
        question = QuestionToKeep(snapshot, keeper := _keeper(visit), turn_to_keep(snapshot, keeper, trace))
        return visit.page("vocabulary/keep", refusal, question=question, expected=typed or question.expectation())


@router.post("/keep")
def keep(
    visit: Visiting,
    conditions: Ticked,
    entities: Ticked,
    sources: Ticked,
    trace: Field = "",
    outcome: Field = "",
    verdict: Field = "",
    value: Field = "",
    contains: Prose = "",
) -> Response:
    expected = Expectation(outcome, verdict, value, conditions, entities, sources, contains)
    try:
        with visit.snapshot() as snapshot:
            keeper = _keeper(visit)
            lines = QuestionToKeep(snapshot, keeper, turn_to_keep(snapshot, keeper, trace)).lines(expected)
        write_lines(visit.database, trace, lines, visit.actor)
    except Refusal as refusal:
        return _form(visit, trace, refusal, expected)
    return redirect("vocabulary/kept", done="kept")


@router.post("/drop")
def drop(visit: Visiting, trace: Field = "") -> Response:
    with visit.snapshot() as snapshot:
        if all(each.trace_id != trace for each in kept_lines(snapshot)):
            raise NotFound("This question is not among the kept ones.")
    write_lines(visit.database, trace, [], visit.actor)
    return redirect("vocabulary/kept", done="dropped")
