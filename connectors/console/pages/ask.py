"""Ask: an employee's question, or a trial by someone with a role. A trial is audited too, but opens no ticket."""

import secrets
from dataclasses import replace

from fastapi import APIRouter, HTTPException, Response

from agent.audit.records import subgraph_of
from agent.console.footnotes import footnoted
from agent.console.unsettled import waiting_among
from agent.domain.answers import ASK_A_HUMAN, MAX_QUESTION_CHARACTERS, Answer, Question, checked
from agent.domain.people import Person
from agent.domain.review_items import Item
from agent.drafting.wording import Wording
from agent.errors import NotFound, Refusal
from agent.review.reviewing import Review
from agent.stores.audit import chain
from agent.stores.browsing import document_titles
from agent.stores.rates import check_rate
from agent.stores.replies import StoredReply, latest_replies, stored_reply
from agent.stores.snapshot import open_snapshot
from agent.stores.tickets import find_ticket
from connectors.console.pictures.graph import draw_graph
from connectors.console.rendering import redirect
from connectors.console.visits import Field, Prose, Visit, Visiting, Word

_LATEST = 8

router = APIRouter()


@router.get("")
def form(visit: Visiting, question: Word = "") -> Response:
    return _form(visit, None, question, "")


@router.post("")
def ask(visit: Visiting, question: Prose = "", person: Field = "", follows: Field = "", choice: Field = "") -> Response:
    """Leads to the answer's own address, so that going back or loading again asks nothing."""
    other = person if person.lower() != visit.person.email else ""
    if other and not visit.is_admin:
        raise HTTPException(403, "Only an admin may ask as someone else.")
    try:
        limit = visit.runtime.settings.questions_per_minute
        check_rate(visit.database, f"console:{visit.person.email}", limit, "questions in a minute")
        if follows:
            earlier = _own_reply(visit, follows)
            other = _other_asker(visit, earlier)
            # By number, so that the page holds no key.
            choice = {str(n): option.key for n, option in enumerate(earlier.answer.options)}.get(choice, choice)
        asked = checked(Question(question, follows=follows or None, choice=choice or None))
        asker = _asker(visit, other)
        if other:
            # First, so that no answer is seen without it.
            visit.audit("asked_as", asker.email)
        asked = replace(asked, asker=asker, opens_ticket=visit.is_employee, via=f"console {visit.actor}")
        # A conversation of its own, so that going on from an answer never changes what a chat remembers.
        own = secrets.token_hex(16)
        answer = visit.assistant.ask(replace(asked, conversation=f"console {own}", event_id=_events_of(visit) + own))
    except Refusal as refusal:
        return _form(visit, refusal, question, other)
    return redirect("ask/answer", id=answer.trace_id)


@router.get("/answer")
def answer(visit: Visiting, id: Word = "") -> Response:
    reply = _own_reply(visit, id)
    answer, other = reply.answer, _other_asker(visit, reply)
    with open_snapshot(visit.database, asker := _asker(visit, other)) as snapshot:
        is_readable, is_current = reply.is_readable_in(snapshot), reply.is_current_in(snapshot)
        titles = document_titles(snapshot, (citation.document for citation in answer.citations))
    if not is_readable:
        withheld = NotFound("The documents or permissions have changed since this was answered. Ask again.")
        return _form(visit, withheld, answer.question, other)
    picture = None
    if "knowledge" in visit.sections:
        with visit.database.connection() as connection:
            entities, relations = subgraph_of(chain.by_trace_id(connection, answer.trace_id).content)
        # The relations that the answer cites, and those of the rules that it cites.
        cited = {citation.fact for citation in answer.citations}
        picture = draw_graph(entities, [each for each in relations if each.title in cited or each.origin in cited])
    options = {str(n): each.name for n, each in enumerate(answer.options) if each.key != ASK_A_HUMAN}
    if visit.is_employee and not answer.ticket and (answer.outcome == "answered" or answer.options):
        options[ASK_A_HUMAN] = Wording(answer.language).say(f"choice_{ASK_A_HUMAN}")
    return visit.page(
        "answer",
        answer=answer,
        shown=footnoted(answer, titles),
        asker=asker,
        person=other,
        is_current=is_current,
        options=options,
        ticket=answer.ticket and find_ticket(visit.database, answer.ticket.id),
        picture=picture,
        waiting=_waiting(visit, answer) if is_current else [],
        longest=MAX_QUESTION_CHARACTERS,
    )


def _waiting(visit: Visit, answer: Answer) -> list[Item]:
    """For a reviewer, what may keep the answer from a verdict."""
    if "review" not in visit.sections or answer.verdict or answer.value or not answer.citations:
        return []
    with Review(visit.runtime, visit.person, visit.actor).queue() as (queue, _):
        return waiting_among(answer.citations, queue)


def _form(visit: Visit, refusal: Refusal | None, question: str, person: str) -> Response:
    with visit.database.connection() as connection:
        # Those who come by a link without a person cannot be told apart.
        latest = latest_replies(connection, email, _events_of(visit), _LATEST) if (email := visit.person.email) else []
    return visit.page("ask", refusal, question=question, person=person, latest=latest, longest=MAX_QUESTION_CHARACTERS)


def _events_of(visit: Visit) -> str:
    """How the event ids of this person's questions begin. It tells whose an answer is that was given as another."""
    return f"console {visit.actor} "


def _own_reply(visit: Visit, trace_id: str) -> StoredReply:
    with visit.database.connection() as connection:
        reply = stored_reply(connection, trace_id)
    if (
        not reply
        or not reply.event_id.startswith(_events_of(visit))
        or (_other_asker(visit, reply) and not visit.is_admin)
    ):
        raise NotFound("This answer is no longer kept, or it is someone else's.")
    return reply


def _other_asker(visit: Visit, reply: StoredReply) -> str:
    return reply.asker if reply.asker and reply.asker != visit.person.email else ""


def _asker(visit: Visit, other: str) -> Person:
    return visit.assistant.identities.by_email(other).without_profile() if other else visit.person
