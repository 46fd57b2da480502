"""`Assistant.ask`: the one function that every front end calls."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from agent.access.identity import Directory, Identities
from agent.deadline import Deadline, Overdue
from agent.domain.answers import Answer, Question, TicketNote, checked
from agent.drafting.citations import with_origins
from agent.drafting.wording import Wording
from agent.errors import GenerationGone, Unavailable
from agent.flow.audit_content import describe_turn
from agent.flow.consultation import Consultation, ReplyNeeded
from agent.flow.state import Turn
from agent.ingest.sync.publishing import catch_up
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from agent.retrieval.evidence import RETRIEVED_DOCUMENTS
from agent.runtime import Runtime
from agent.service.activity import QuestionsUnderWay
from agent.service.gauges import observe
from agent.service.slots import Slots
from agent.service.turns import Asking, Replayed, Turns, Worked
from agent.stores import replies, tickets
from agent.stores.audit import chain
from agent.stores.audit.erasure import asker_lock
from agent.stores.audit.filing import Filing
from agent.stores.calibrations import threshold_in_force
from agent.stores.database import Connection, hold_lock, sever
from agent.stores.snapshot import ReadersChanging, Snapshot, pin_snapshot
from agent.telemetry.redaction import redactor
from agent.telemetry.tracing import Trace, Tracing, span

_RESTARTS = 3
_WAITS_FOR_READERS = 50
# Each takes two connections, so more at once could use up the pool and wait for each other.
QUESTIONS_AT_ONCE = 4
# The others are kept for chat.
API_QUESTIONS_AT_ONCE = QUESTIONS_AT_ONCE // 2
_HAND_OVER_SECONDS = 20

log = logging.getLogger("proviso.questions")


_Work = Callable[[Connection, Asking, Snapshot, float], Worked]


class Assistant:
    """Safe to share between threads."""

    def __init__(self, runtime: Runtime, directory: Directory | None = None, chat: ChatSettings | None = None) -> None:
        chat = chat or ChatSettings.from_environment()
        self._chat = ChatModel(chat) if chat.chat_model else None
        redactor()  # A wrong setting is told now, not at the first record.
        self.runtime = runtime
        self.identities = Identities(runtime.database, directory)
        self.activity = QuestionsUnderWay()
        self._tracing = Tracing()
        observe(self._tracing.meter, runtime)
        self._turns = Turns(runtime)
        self.slots = Slots(QUESTIONS_AT_ONCE, runtime.settings.question_timeout_seconds / 3)
        self._events: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._events_lock = threading.Lock()

    def ask(self, question: Question, replayed: Replayed | None = None) -> Answer:
        """Returns only what is committed: the reply with its audit record, its memory and any ticket."""
        started, question = time.monotonic(), checked(question)
        if isinstance(question.asker, str) and self.identities.has_directory:
            question = replace(question, asker=self.identities.by_email(question.asker))
        chat, restarts, waits = Consultation(self._chat) if self._chat else None, 0, 0
        with self._one_at_a_time(question.event_id), self._tracing.question() as trace:
            deadline = Deadline(self.runtime.settings.question_timeout_seconds)
            asking = Asking(question, replayed, trace, started, chat, deadline)
            while True:
                try:
                    with self.slots.taken(), self.activity.question():
                        return self._in_time(asking, restarts < _RESTARTS)
                except GenerationGone:
                    # Ingests or a rebuild have moved the graph on from under the question.
                    if (restarts := restarts + 1) > _RESTARTS:
                        raise
                except ReadersChanging:
                    if (waits := waits + 1) > _WAITS_FOR_READERS:
                        raise
                    catch_up(self.runtime)
                except ReplyNeeded as needed:
                    assert chat is not None
                    chat.call(needed.request)

    def close(self) -> None:
        if self._chat:
            self._chat.close()
        self._tracing.close()

    def _one_at_a_time(self, event_id: str | None) -> threading.Lock:
        """An event's lock in Postgres is not held while the model is waited for, and a retry would call it again."""
        with self._events_lock:
            return self._events.setdefault(event_id, threading.Lock()) if event_id else threading.Lock()

    def _in_time(self, asking: Asking, may_restart: bool) -> Answer:
        try:
            return self._attempt(asking, asking.deadline, partial(self._turns.work_out, may_restart=may_restart))
        except Overdue:
            log.warning("%s took longer than PROVISO_QUESTION_TIMEOUT_SECONDS, and is handed over", asking.trace.id)
        try:
            return self._attempt(asking, Deadline(_HAND_OVER_SECONDS), self._turns.give_up)
        except Overdue:
            raise Unavailable("Postgres does not answer in time, so not even a hand-over can be recorded.") from None

    def _attempt(self, asking: Asking, deadline: Deadline, work: _Work) -> Answer:
        """The commit is made here, so that work which is abandoned can store nothing, however long it goes on."""
        database = self.runtime.database
        with database.transaction() as connection, database.transaction() as reading:
            try:
                answer, recorded = deadline.run(partial(self._answer, connection, reading, asking, work))
            except (Overdue, KeyboardInterrupt):
                sever(connection)
                sever(reading)
                raise
        if recorded:
            _conclude(asking.trace, answer, *recorded)
        return answer

    def _answer(
        self, connection: Connection, reading: Connection, asking: Asking, work: _Work
    ) -> tuple[Answer, tuple[Turn, Filing] | None]:
        """With its turn and its record's filing, unless it is a stored reply."""
        question = asking.question
        asking.trace.namespaces = {"postgresql": connection.info.dbname, **self.runtime.graph.namespace}
        if question.event_id:
            hold_lock(connection, f"reply {question.event_id}")
        own = pin_snapshot(reading, self.runtime.models, question.asker)
        if own.person.email:
            hold_lock(connection, asker_lock(own.person.email), shared=True)
        viewer = own.shared_with(groups=()) if question.for_everyone else own
        if stored := replies.reply_to_event(connection, question.event_id, viewer):
            return stored, None
        threshold = question.threshold
        if threshold is None:
            threshold = threshold_in_force(connection, self.runtime.settings)
        worked = work(connection, asking, viewer, threshold)
        draft = worked.turn.draft
        draft.citations = with_origins(draft.citations, viewer, self.runtime.settings)
        audited = describe_turn(worked.turn, worked.tools, asking.replayed.actor if asking.replayed else None)
        with span("record"):
            answer = self._record(connection, worked, audited, asking.trace, asking.started)
        return answer, (worked.turn, Filing.of(audited))

    def _record(
        self, connection: Connection, worked: Worked, audited: dict[str, object], trace: Trace, started: float
    ) -> Answer:
        turn, draft = worked.turn, worked.turn.draft
        chain.lock_chain(connection)
        about = turn.memory.exchanges[-1].trace_id if turn.reason == "requested" else None
        earlier = replies.open_ticket_about(connection, about) if about else None
        opened = None
        if worked.ticket and not earlier:
            opened = TicketNote(id=tickets.next_ticket_id(connection), status="queued")
        quoted_first = sorted(draft.citations, key=lambda citation: citation.tag not in draft.passages)
        cited = [citation.document for citation in quoted_first if citation.document] if turn.is_computed else []
        answer = Answer(
            id=turn.question.id,
            trace_id=trace.id,
            question=turn.reading.question.text,
            outcome=turn.outcome,
            language=turn.language,
            text=self._text(turn, opened, earlier),
            verdict=draft.verdict,
            conditions=draft.conditions,
            entities=draft.entities,
            prompt=draft.prompt,
            options=draft.options,
            citations=draft.citations,
            retrieved=list(dict.fromkeys([*cited, *turn.evidence.documents]))[:RETRIEVED_DOCUMENTS],
            confidence=round(turn.confidence, 3),
            reason=turn.reason,
            ticket=opened or earlier,
            elapsed_ms=round((time.monotonic() - started) * 1000),
        )
        content = audited | {"answer": answer.model_dump(), "spans": trace.described()}
        chain.append(connection, trace.id, answer.outcome, content)
        replies.store_reply(connection, turn.question.event_id, answer, worked.tools.snapshot, worked.place, about)
        if opened and worked.ticket:
            tickets.open_ticket(connection, opened.id, trace.id, worked.ticket.model_dump())
        return answer

    def _text(self, turn: Turn, opened: TicketNote | None, earlier: TicketNote | None) -> str:
        say = Wording(turn.language).say
        if turn.outcome != "escalated":
            return turn.draft.text
        if earlier:
            return say("ticket_earlier" if self.runtime.settings.has_desk else "ticket_stored", id=earlier.id)
        if opened is None:
            return f"{turn.draft.text}\n\n{say('ticket_none')}"
        whereabouts = say("ticket_queued" if self.runtime.settings.has_desk else "ticket_stored", id=opened.id)
        return f"{turn.draft.text}\n\n{whereabouts}"


def _conclude(trace: Trace, answer: Answer, turn: Turn, filing: Filing) -> None:
    gates = [*turn.gates, *(attempt.gates for attempt in turn.attempts)]
    failed = [result.gate for results in gates for result in results if not result.passed]
    trace.metrics.count(answer.outcome, answer.reason, filing.is_aside, failed)
    attributes = {"gen_ai.conversation.id": turn.thread, "proviso.outcome": answer.outcome}
    trace.conclude(turn.question.text or turn.question.choice or "", answer.text, attributes)
