"""`Assistant.ask`: the one function that every front end calls."""

import time
from dataclasses import dataclass
from datetime import date

from psycopg.types.json import Jsonb

from agent.answers import Answer, Question, TicketNote
from agent.audit import chain
from agent.audit.content import describe_turn
from agent.audit.tracing import Trace, Tracing, span
from agent.drafting.wording import Wording
from agent.errors import GenerationGone, Refusal
from agent.flow.graph import run_flow
from agent.flow.state import Tools, Turn
from agent.language.words import WORD, clean
from agent.retrieval.evidence import RETRIEVED_DOCUMENTS
from agent.retrieval.sources import SourceFinder
from agent.retrieval.traversal import Traversal
from agent.runtime import Runtime
from agent.stores.database import Connection
from agent.stores.snapshot import Snapshot, open_snapshot
from agent.tickets import store as tickets
from agent.understanding.lexicon import Lexicons
from agent.understanding.reading import Reading, parse

MAX_QUESTION_CHARACTERS = 4000
_RESTARTS = 3


@dataclass(frozen=True)
class _Worked:
    turn: Turn
    asker: str | None
    audit: dict[str, object]
    ticket: dict[str, object] | None


class Assistant:
    """Safe to share between threads."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._tracing = Tracing()
        self._lexicons = Lexicons()

    def ask(self, question: Question) -> Answer:
        """Returns only what is committed: the reply with its audit record and, on escalation, its ticket."""
        started = time.monotonic()
        text = checked_question(question.text)
        if not f"{question.id}{question.event_id}".isprintable():
            raise Refusal("The id holds a control character.")
        with self._tracing.question() as trace:
            worked = self._work(question, text)
            with span("record"), self.runtime.database.transaction() as connection:
                chain.lock_chain(connection)
                return _stored_reply(connection, question, worked) or self._record(connection, worked, trace, started)

    def close(self) -> None:
        self._tracing.close()

    def _work(self, question: Question, text: str) -> _Worked:
        """Starts again if ingests or a rebuild have moved the graph on from under the question."""
        for _ in range(_RESTARTS):
            try:
                return self._attempt(question, text, may_restart=True)
            except GenerationGone:
                continue
        return self._attempt(question, text, may_restart=False)

    def _attempt(self, question: Question, text: str, may_restart: bool) -> _Worked:
        runtime = self.runtime
        with open_snapshot(runtime.database, question.asker and clean(question.asker)) as snapshot:
            lexicon = self._lexicons.of(snapshot)
            tools = Tools(
                snapshot=snapshot,
                lexicon=lexicon,
                traversal=Traversal(runtime.graph, snapshot),
                sources=SourceFinder(snapshot, lexicon),
                models=runtime.models,
                threshold=runtime.settings.threshold,
                today=date.today(),
                may_restart=may_restart,
            )
            turn = Turn(question, Reading(parse(text, snapshot.person)))
            run_flow(turn, tools)
            ticket = _ticket_content(turn, snapshot) if turn.outcome == "escalated" and question.opens_ticket else None
            return _Worked(turn, snapshot.person.email, describe_turn(turn, tools), ticket)

    def _record(self, connection: Connection, worked: _Worked, trace: Trace, started: float) -> Answer:
        turn, draft = worked.turn, worked.turn.draft
        ticket = TicketNote(id=tickets.next_ticket_id(connection), status="queued") if worked.ticket else None
        quoted_first = sorted(draft.citations, key=lambda citation: citation.tag not in draft.passages)
        cited = [citation.document for citation in quoted_first] if turn.is_computed else []
        answer = Answer(
            id=turn.question.id,
            trace_id=trace.id,
            outcome=turn.outcome,
            language=turn.reading.language,
            text=draft.text + self._whereabouts(turn, ticket),
            verdict=draft.verdict,
            conditions=draft.conditions,
            entities=draft.entities,
            prompt=None,
            options=draft.options,
            citations=draft.citations,
            retrieved=list(dict.fromkeys([*cited, *turn.evidence.documents]))[:RETRIEVED_DOCUMENTS],
            confidence=round(turn.confidence, 3),
            reason=turn.reason,
            ticket=ticket,
            elapsed_ms=round((time.monotonic() - started) * 1000),
        )
        content = worked.audit | {"answer": answer.model_dump(), "spans": trace.described()}
        chain.append(connection, trace.id, answer.outcome, content)
        connection.execute(
            "INSERT INTO replies (event_id, trace_id, asker, answer) VALUES (%s, %s, %s, %s)",
            [turn.question.event_id or trace.id, trace.id, worked.asker, Jsonb(answer.model_dump())],
        )
        if ticket and worked.ticket:
            tickets.open_ticket(connection, ticket.id, trace.id, worked.ticket)
        return answer

    def _whereabouts(self, turn: Turn, ticket: TicketNote | None) -> str:
        if turn.outcome != "escalated":
            return ""
        wording = Wording(turn.reading.language)
        if ticket is None:
            return f"\n\n{wording.say('ticket_none')}"
        message = "ticket_queued" if self.runtime.settings.ticket_webhook_url else "ticket_stored"
        return f"\n\n{wording.say(message, id=ticket.id)}"


def checked_question(text: str) -> str:
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise Refusal(f"The question has {len(text):,} characters; the limit is {MAX_QUESTION_CHARACTERS:,}.")
    if not WORD.search(cleaned := clean(text)):
        raise Refusal("The question is empty: it needs at least one word.")
    return cleaned


def _stored_reply(connection: Connection, question: Question, worked: _Worked) -> Answer | None:
    row = connection.execute("SELECT asker, answer FROM replies WHERE event_id = %s", [question.event_id]).fetchone()
    if row and row["asker"] != worked.asker:
        raise Refusal("This event id belongs to another person's question.")
    return Answer.model_validate(row["answer"]) if row else None


def _ticket_content(turn: Turn, snapshot: Snapshot) -> dict[str, object]:
    """The desk may read less than the asker, so the ticket quotes only what everyone may read."""
    passages = [citation for citation in turn.draft.citations if citation.tag.startswith("S")]
    public = snapshot.readable_by_everyone(citation.document for citation in passages)
    return {
        "question": turn.reading.question.text,
        "language": turn.reading.language,
        "asker": snapshot.person.model_dump(include={"email", "name", "roles"}),
        "reason": turn.reason,
        "passages": [c.model_dump(include={"document", "section", "quote"}) for c in passages if c.document in public],
    }
