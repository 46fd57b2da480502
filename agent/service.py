"""`Assistant.ask`: the one function that every front end calls."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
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
from agent.conversation.memory import Case, Exchange
from agent.conversation.moves import Ask
from agent.deadline import Deadline, Overdue
from agent.drafting.wording import Wording
from agent.errors import GenerationGone, NotFound, Unavailable
from agent.flow.graph import State, memory_in, run_flow
from agent.flow.replaying import last_answer
from agent.flow.state import Tools, Turn
from agent.identity import Directory, Identities
from agent.knowledge.people import Person
from agent.retrieval.evidence import RETRIEVED_DOCUMENTS
from agent.retrieval.sources import SourceFinder
from agent.retrieval.traversal import Traversal
from agent.runtime import Runtime
from agent.slots import Slots
from agent.stores import replies
from agent.stores.calibrations import threshold_in_force
from agent.stores.database import Connection, hold_lock, sever
from agent.stores.snapshot import ReadersChanging, Snapshot, pin_snapshot
from agent.sync.publishing import catch_up
from agent.tickets import store as tickets
from agent.tickets.briefing import bare_brief, brief
from agent.tickets.content import TicketContent
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import Reading, parse
from agent.understanding.rulebook import Rulebook, Rulebooks

_RESTARTS = 3
_WAITS_FOR_READERS = 50
# Each takes two connections, so more at once could use up the pool and wait for each other.
QUESTIONS_AT_ONCE = 4
# The others are kept for chat.
API_QUESTIONS_AT_ONCE = QUESTIONS_AT_ONCE // 2
_HAND_OVER_SECONDS = 20

log = logging.getLogger("proviso.questions")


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
    deadline: Deadline
    # One for each attempt that has begun.
    turns: list[Turn] = field(default_factory=list)


@dataclass(frozen=True)
class _Worked:
    turn: Turn
    tools: Tools
    place: replies.Place
    ticket: TicketContent | None = None


_Work = Callable[[Connection, _Asking, Snapshot, float], _Worked]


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
            asking = _Asking(question, replayed, trace, started, chat, deadline)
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

    def _in_time(self, asking: _Asking, may_restart: bool) -> Answer:
        try:
            return self._attempt(asking, asking.deadline, partial(self._work, may_restart=may_restart))
        except Overdue:
            log.warning("%s took longer than PROVISO_QUESTION_TIMEOUT_SECONDS, and is handed over", asking.trace.id)
        try:
            return self._attempt(asking, Deadline(_HAND_OVER_SECONDS), self._give_up)
        except Overdue:
            raise Unavailable("Postgres does not answer in time, so not even a hand-over can be recorded.") from None

    def _attempt(self, asking: _Asking, deadline: Deadline, work: _Work) -> Answer:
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
        self, connection: Connection, reading: Connection, asking: _Asking, work: _Work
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

    def _tools(
        self, snapshot: Snapshot, rulebook: Rulebook, threshold: float, may_restart: bool, chat: Consultation | None
    ) -> Tools:
        runtime, lexicon = self.runtime, Lexicon(snapshot, rulebook)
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

    def _work(
        self, connection: Connection, asking: _Asking, viewer: Snapshot, threshold: float, may_restart: bool
    ) -> _Worked:
        question, settings = asking.question, self.runtime.settings
        tools = self._tools(viewer, self._rulebooks.of(viewer), threshold, may_restart, asking.chat)
        turn, start = _begin(connection, asking, viewer.person)
        asking.turns.append(turn)
        if not (question.text or question.choice):
            return _Worked(last_answer(_exchanges(start), turn, tools), tools, replies.Place(turn.thread, None))

        worked = _run(connection, turn, tools, start)
        if turn.outcome != "escalated" or not question.opens_ticket:
            return worked
        desk = viewer.shared_with(settings.desk_groups)
        with span("brief"):
            chat = asking.chat and asking.chat.closed()
            desk_tools = self._tools(desk, self._rulebooks.of(desk), threshold, may_restart, chat)
            return replace(worked, ticket=brief(turn, desk_tools, desk.audiences == viewer.audiences, settings))

    def _give_up(self, connection: Connection, asking: _Asking, viewer: Snapshot, threshold: float) -> _Worked:
        """A hand-over that reads no knowledge and runs no model, since any of that may be what was slow."""
        question = asking.question
        tools = self._tools(viewer, Rulebook(None), threshold, False, asking.chat)
        turn, start = _begin(connection, asking, viewer.person)
        turn.reason = "timed_out"
        if not (question.text or question.choice):
            turn.move = Ask(_exchanges(start)[-1].case.bare())
            run_flow(turn, tools)
            return _Worked(turn, tools, replies.Place(turn.thread, None))

        turn.move = turn.move or next((each.move for each in reversed(asking.turns)), None)
        if turn.move is None and question.text:
            language = turn.reading.language
            turn.move = Ask(Case(text=question.text, text_language=language, language=language), is_new=True)
        worked = _run(connection, turn, tools, start)
        opens_ticket = turn.outcome == "escalated" and question.opens_ticket
        return replace(worked, ticket=bare_brief(turn, tools)) if opens_ticket else worked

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


def _begin(connection: Connection, asking: _Asking, person: Person) -> tuple[Turn, State | None]:
    """The turn, and the state that it goes on from if that is not its thread's last."""
    question, trace_id = asking.question, asking.trace.id
    thread, start = thread_of(question.conversation or trace_id, person.email), None
    if question.follows:
        followed = replies.place_of(connection, question.follows, person.email)
        kept = Checkpoints(connection).state(followed.thread, followed.checkpoint) if followed.checkpoint else None
        if kept is None and not question.text:
            raise NotFound("This conversation is no longer kept. Ask again.")
        start = State(memory=kept["memory"] if kept else "{}")
        thread = thread if question.conversation else followed.thread
    turn = Turn(question, Reading(parse(question.text, person)), trace_id, thread)
    turn.move = Ask(asking.replayed.case) if asking.replayed else None
    return turn, start


def _exchanges(start: State | None) -> Sequence[Exchange]:
    if start is None or not (exchanges := memory_in(start).exchanges):
        raise NotFound("There is no answer to work out again.")
    return exchanges


def _run(connection: Connection, turn: Turn, tools: Tools, start: State | None) -> _Worked:
    checkpoints = Checkpoints(connection)
    hold_lock(connection, f"thread {turn.thread}")
    run_flow(turn, tools, checkpoints.saver, start)
    return _Worked(turn, tools, replies.Place(turn.thread, checkpoints.latest(turn.thread)))


def _conclude(trace: Trace, answer: Answer, turn: Turn, filing: Filing) -> None:
    gates = [*turn.gates, *(attempt.gates for attempt in turn.attempts)]
    failed = [result.gate for results in gates for result in results if not result.passed]
    trace.metrics.count(answer.outcome, answer.reason, filing.is_aside, failed)
    attributes = {"gen_ai.conversation.id": turn.thread, "proviso.outcome": answer.outcome}
    trace.conclude(turn.question.text or turn.question.choice or "", answer.text, attributes)
