"""`Assistant.ask`: the one function that every front end calls."""

import threading
import time
from dataclasses import dataclass, replace
from datetime import date
from weakref import WeakValueDictionary

from agent.activity import Activity
from agent.answers import Answer, Question, TicketNote, checked
from agent.audit import chain
from agent.audit.content import describe_turn
from agent.audit.erasure import asker_lock
from agent.audit.filing import Filing
from agent.audit.gauges import observe
from agent.audit.redaction import redactor
from agent.audit.tracing import Trace, Tracing, span
from agent.chat_model.client import ChatModel
from agent.chat_model.consultation import Consultation, ReplyNeeded
from agent.chat_model.settings import ChatSettings
from agent.citations import with_origins
from agent.conversation.checkpoints import Checkpoints, thread_of
from agent.conversation.memory import Case
from agent.conversation.moves import Ask
from agent.drafting.wording import Wording
from agent.errors import GenerationGone, NotFound
from agent.flow.graph import State, memory_in, run_flow
from agent.flow.replaying import last_answer
from agent.flow.state import Tools, Turn
from agent.identity import Directory, Identities
from agent.retrieval.evidence import RETRIEVED_DOCUMENTS
from agent.retrieval.sources import SourceFinder
from agent.retrieval.traversal import Traversal
from agent.runtime import Runtime
from agent.stores import replies
from agent.stores.calibrations import threshold_in_force
from agent.stores.database import Connection, hold_lock
from agent.stores.snapshot import ReadersChanging, Snapshot, open_snapshot
from agent.sync.publishing import catch_up
from agent.tickets import store as tickets
from agent.tickets.briefing import brief
from agent.tickets.content import TicketContent
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import Reading, parse
from agent.understanding.rulebook import Rulebooks

_RESTARTS = 3
_WAITS_FOR_READERS = 50
# Each takes two connections, so more at once could use up the pool and wait for each other.
QUESTIONS_AT_ONCE = 4


@dataclass(frozen=True)
class Replayed:
    """A recorded question with all that had been said about it, and the auditor who asks it again."""

    case: Case
    actor: str


@dataclass(frozen=True)
class _Asking:
    """What stays the same over a question's attempts."""

    question: Question
    replayed: Replayed | None
    trace: Trace
    started: float
    chat: Consultation | None


@dataclass(frozen=True)
class _Worked:
    turn: Turn
    tools: Tools
    place: replies.Place
    ticket: TicketContent | None = None


class Assistant:
    """Safe to share between threads."""

    def __init__(self, runtime: Runtime, directory: Directory | None = None, chat: ChatSettings | None = None) -> None:
        chat = chat or ChatSettings.from_environment()
        self._chat = ChatModel(chat) if chat.chat_model else None
        redactor()  # A wrong setting is told now, not at the first record.
        self.runtime = runtime
        self.identities = Identities(runtime.database, directory)
        self.activity = Activity()
        self._tracing = Tracing()
        observe(self._tracing.meter, runtime)
        self._rulebooks = Rulebooks()
        self._slots = threading.Semaphore(QUESTIONS_AT_ONCE)
        self._events: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._events_lock = threading.Lock()

    def ask(self, question: Question, replayed: Replayed | None = None) -> Answer:
        """Returns only what is committed: the reply with its audit record, its memory and any ticket."""
        started, question = time.monotonic(), checked(question)
        if isinstance(question.asker, str) and self.identities.has_directory:
            question = replace(question, asker=self.identities.by_email(question.asker))
        chat, restarts, waits = Consultation(self._chat) if self._chat else None, 0, 0
        with self._one_at_a_time(question.event_id), self._tracing.question() as trace:
            asking = _Asking(question, replayed, trace, started, chat)
            while True:
                try:
                    with self._slots, self.activity.question():
                        return self._attempt(asking, restarts < _RESTARTS)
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

    def _attempt(self, asking: _Asking, may_restart: bool) -> Answer:
        database, question = self.runtime.database, asking.question
        with database.transaction() as connection:
            asking.trace.namespaces = {"postgresql": connection.info.dbname, **self.runtime.graph.namespace}
            if question.event_id:
                hold_lock(connection, f"reply {question.event_id}")
            with open_snapshot(database, question.asker) as own:
                if own.person.email:
                    hold_lock(connection, asker_lock(own.person.email), shared=True)
                viewer = own.shared_with(groups=()) if question.for_everyone else own
                if stored := replies.reply_to_event(connection, question.event_id, viewer):
                    return stored
                threshold = question.threshold
                if threshold is None:
                    threshold = threshold_in_force(connection, self.runtime.settings)
                worked = self._work(connection, asking, self._tools(viewer, threshold, may_restart, asking.chat))
                draft = worked.turn.draft
                draft.citations = with_origins(draft.citations, viewer, self.runtime.settings)
                audited = describe_turn(worked.turn, worked.tools, asking.replayed.actor if asking.replayed else None)
            with span("record"):
                answer = self._record(connection, worked, audited, asking.trace, asking.started)
        _conclude(asking.trace, worked.turn, answer, Filing.of(audited).is_aside)
        return answer

    def _tools(self, snapshot: Snapshot, threshold: float, may_restart: bool, chat: Consultation | None) -> Tools:
        runtime, lexicon = self.runtime, Lexicon(snapshot, self._rulebooks.of(snapshot))
        return Tools(
            snapshot=snapshot,
            lexicon=lexicon,
            traversal=Traversal(runtime.graph, snapshot),
            sources=SourceFinder(snapshot, lexicon),
            models=runtime.models.for_one_question(),
            threshold=threshold,
            today=date.today(),
            may_restart=may_restart,
            reader=chat,
            phraser=chat,
        )

    def _work(self, connection: Connection, asking: _Asking, tools: Tools) -> _Worked:
        question, trace_id = asking.question, asking.trace.id
        person, checkpoints, settings = tools.snapshot.person, Checkpoints(connection), self.runtime.settings
        thread, start = thread_of(question.conversation or trace_id, person.email), None
        if question.follows:
            followed = replies.place_of(connection, question.follows, person.email)
            kept = checkpoints.state(followed.thread, followed.checkpoint) if followed.checkpoint else None
            if kept is None and not question.text:
                raise NotFound("This conversation is no longer kept. Ask again.")
            start = State(memory=kept["memory"] if kept else "{}")
            thread = thread if question.conversation else followed.thread
        turn = Turn(question, Reading(parse(question.text, person)), trace_id, thread)
        turn.move = Ask(asking.replayed.case) if asking.replayed else None
        if not (question.text or question.choice):
            if start is None or not (exchanges := memory_in(start).exchanges):
                raise NotFound("There is no answer to work out again.")
            return _Worked(last_answer(exchanges, turn, tools), tools, replies.Place(thread, None))

        hold_lock(connection, f"thread {thread}")
        run_flow(turn, tools, checkpoints.saver, start)
        worked = _Worked(turn, tools, replies.Place(thread, checkpoints.latest(thread)))
        if turn.outcome != "escalated" or not question.opens_ticket:
            return worked
        desk = tools.snapshot.shared_with(settings.desk_groups)
        with span("brief"):
            is_same_view = desk.audiences == tools.snapshot.audiences
            desk_tools = self._tools(desk, tools.threshold, tools.may_restart, tools.reader and tools.reader.closed())
            return replace(worked, ticket=brief(turn, desk_tools, is_same_view, settings))

    def _record(
        self, connection: Connection, worked: _Worked, audited: dict[str, object], trace: Trace, started: float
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


def _conclude(trace: Trace, turn: Turn, answer: Answer, is_aside: bool) -> None:
    gates = [*turn.gates, *(attempt.gates for attempt in turn.attempts)]
    failed = [result.gate for results in gates for result in results if not result.passed]
    trace.metrics.count(answer.outcome, answer.reason, is_aside, failed)
    attributes = {"gen_ai.conversation.id": turn.thread, "proviso.outcome": answer.outcome}
    trace.conclude(turn.question.text or turn.question.choice or "", answer.text, attributes)
