"""Stores a turn: its audit record, its reply, its memory and any ticket, all in one transaction."""

import logging
import time

from agent.conversation.lessons import Lesson, lesson_of
from agent.domain.answers import Answer, TicketNote
from agent.drafting.citations import with_origins
from agent.drafting.wording import Wording
from agent.faults import Faults
from agent.flow.audit_content import describe_reply
from agent.flow.results import Reply
from agent.retrieval.evidence import RETRIEVED_DOCUMENTS
from agent.service.turns import TurnResult
from agent.settings import Settings
from agent.stores import replies, tickets
from agent.stores.audit import chain
from agent.stores.database import Connection
from agent.stores.lessons import store_lesson
from agent.telemetry.redaction import redactor
from agent.telemetry.tracing import Trace, span

_log = logging.getLogger(__name__)


def record(
    connection: Connection, result: TurnResult, trace: Trace, started: float, actor: str | None, settings: Settings
) -> Answer:
    reply, turn, draft, viewer = result.reply, result.reply.turn, result.reply.draft, result.tools.snapshot
    citations = with_origins(draft.citations, viewer, settings)
    described = describe_reply(reply, result.tools, actor)
    lesson = None if actor else _lesson(result)
    checkpoint = result.checkpoints.store(connection) if result.checkpoints else None
    with span("record"):
        chain.lock_chain(connection)
        about = turn.memory.exchanges[-1].trace_id if reply.reason == "requested" else None
        earlier = replies.open_ticket_about(connection, about) if about else None
        opened = None
        if result.ticket and not earlier:
            opened = TicketNote(id=tickets.next_ticket_id(connection), status="queued")
        quoted_first = sorted(citations, key=lambda citation: citation.tag not in draft.passages)
        is_chosen = reply.found.adopted or (reply.outcome == "answered" and (reply.found.rounds or reply.others))
        cited = [citation.document for citation in quoted_first if citation.document] if is_chosen else []
        answer = Answer(
            id=turn.question.id,
            trace_id=trace.id,
            question=turn.memory.exchanges[-1].question if reply.others else turn.case.question.text,
            outcome=reply.outcome,
            language=turn.language,
            text=_text(reply, opened, earlier, settings.has_desk),
            verdict=draft.verdict,
            value=draft.value,
            conditions=draft.conditions,
            entities=draft.entities,
            prompt=draft.prompt,
            options=draft.options,
            citations=citations,
            retrieved=list(dict.fromkeys([*cited, *reply.found.evidence.documents]))[:RETRIEVED_DOCUMENTS],
            confidence=round(reply.drafted.confidence, 3),
            reason=reply.reason,
            ticket=opened or earlier,
            elapsed_ms=round((time.monotonic() - started) * 1000),
        )
        content = described | {"answer": answer.model_dump(), "spans": trace.described()}
        chain.append(connection, trace.id, answer.outcome, content)
        place = replies.CheckpointAddress(result.thread, checkpoint)
        replies.store_reply(connection, turn.question.event_id, answer, viewer, place, about)
        if lesson:
            store_lesson(connection, trace.id, *lesson)
        if opened and result.ticket:
            tickets.open_ticket(connection, opened.id, trace.id, result.ticket.model_dump())
    return answer


def report(trace: Trace, answer: Answer, reply: Reply) -> None:
    """To the metrics and the root span, once the answer is committed."""
    gates = [results for each in (reply, *reply.others) for results in each.drafted.gates]
    failed = [result.gate for results in gates for result in results if not result.passed]
    trace.metrics.count(answer.outcome, answer.reason, reply.is_aside, failed)
    attributes = {"gen_ai.conversation.id": reply.turn.thread, "proviso.outcome": answer.outcome}
    trace.conclude(reply.turn.question.text or reply.turn.question.choice or "", answer.text, attributes)


def _lesson(result: TurnResult) -> Lesson | None:
    """Only from a person who asks, in a chat or in the console: a catalogue would teach its own words."""
    turn, tools = result.reply.turn, result.tools
    is_tried = (turn.question.via or "").startswith("console ")
    if not (result.before and turn.case.permission) or (result.reply.is_aside and not is_tried):
        return None
    lesson, faults, said = None, Faults(), turn.question.text
    with faults.at("the asker's words"):
        lesson = lesson_of(said, turn.inquiry, turn.case.permission, result.before, tools.lexicon, tools.today)
    for fault in faults.found:
        _log.warning("Nothing is learned from %s", fault)
    return lesson if lesson and redactor().text(lesson.phrase) == lesson.phrase else None


def _text(reply: Reply, opened: TicketNote | None, earlier: TicketNote | None, has_desk: bool) -> str:
    say, text = Wording(reply.turn.language).say, reply.draft.text
    if reply.outcome != "escalated":
        return text
    if earlier:
        return say("ticket_earlier" if has_desk else "ticket_stored", id=earlier.id)
    if opened is None:
        return f"{text}\n\n{say('ticket_none')}"
    return f"{text}\n\n{say('ticket_queued' if has_desk else 'ticket_stored', id=opened.id)}"
