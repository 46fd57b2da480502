"""Takes a question through the flow, in its conversation and with its ticket. Nothing is recorded here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from agent.conversation.moves import Ask
from agent.deadline import Deadline
from agent.domain.answers import Question
from agent.domain.memory import Exchange, Inquiry
from agent.domain.people import Person
from agent.domain.ticket_content import TicketContent
from agent.errors import NotFound
from agent.flow.briefing import bare_brief, brief
from agent.flow.consultation import Consultation
from agent.flow.graph import State, memory_in, run_flow
from agent.flow.replaying import last_answer
from agent.flow.state import Tools, Turn
from agent.retrieval.traversal import Traversal
from agent.runtime import Runtime
from agent.stores import replies
from agent.stores.checkpoints import Checkpoints, thread_of
from agent.stores.database import Connection, hold_lock
from agent.stores.snapshot import Snapshot
from agent.telemetry.tracing import Trace, span
from agent.understanding.case import Case
from agent.understanding.fact_sources import SourceFinder
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import parse
from agent.understanding.rulebook import Rulebook, Rulebooks


@dataclass(frozen=True)
class Replayed:
    """A recorded question with all that had been said about it, and the auditor who asks it again."""

    case: Inquiry
    actor: str


@dataclass(frozen=True)
class Asking:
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
class Worked:
    turn: Turn
    tools: Tools
    place: replies.CheckpointAddress
    ticket: TicketContent | None = None


class Turns:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._rulebooks = runtime, Rulebooks()

    def work_out(
        self, connection: Connection, asking: Asking, viewer: Snapshot, threshold: float, may_restart: bool
    ) -> Worked:
        question, settings = asking.question, self._runtime.settings
        tools = self._tools(viewer, self._rulebooks.of(viewer), threshold, may_restart, asking.chat)
        turn, start = _begin(connection, asking, viewer.person)
        asking.turns.append(turn)
        if not (question.text or question.choice):
            return Worked(
                last_answer(_exchanges(start), turn, tools), tools, replies.CheckpointAddress(turn.thread, None)
            )

        worked = _run(connection, turn, tools, start)
        if turn.outcome != "escalated" or not question.opens_ticket:
            return worked
        desk = viewer.shared_with(settings.desk_groups)
        with span("brief"):
            chat = asking.chat and asking.chat.closed()
            desk_tools = self._tools(desk, self._rulebooks.of(desk), threshold, may_restart, chat)
            return replace(worked, ticket=brief(turn, desk_tools, desk.audiences == viewer.audiences, settings))

    def give_up(self, connection: Connection, asking: Asking, viewer: Snapshot, threshold: float) -> Worked:
        """A hand-over that reads no knowledge and runs no model, since any of that may be what was slow."""
        question = asking.question
        tools = self._tools(viewer, Rulebook(None), threshold, False, asking.chat)
        turn, start = _begin(connection, asking, viewer.person)
        turn.reason = "timed_out"
        if not (question.text or question.choice):
            turn.move = Ask(_exchanges(start)[-1].case.bare())
            run_flow(turn, tools)
            return Worked(turn, tools, replies.CheckpointAddress(turn.thread, None))

        turn.move = turn.move or next((each.move for each in reversed(asking.turns)), None)
        if turn.move is None and question.text:
            language = turn.reading.language
            turn.move = Ask(Inquiry(text=question.text, text_language=language, language=language), is_new=True)
        worked = _run(connection, turn, tools, start)
        opens_ticket = turn.outcome == "escalated" and question.opens_ticket
        return replace(worked, ticket=bare_brief(turn, tools)) if opens_ticket else worked

    def _tools(
        self, snapshot: Snapshot, rulebook: Rulebook, threshold: float, may_restart: bool, chat: Consultation | None
    ) -> Tools:
        runtime, lexicon = self._runtime, Lexicon(snapshot, rulebook)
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


def _begin(connection: Connection, asking: Asking, person: Person) -> tuple[Turn, State | None]:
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
    turn = Turn(question, Case(parse(question.text, person)), trace_id, thread)
    turn.move = Ask(asking.replayed.case) if asking.replayed else None
    return turn, start


def _exchanges(start: State | None) -> Sequence[Exchange]:
    if start is None or not (exchanges := memory_in(start).exchanges):
        raise NotFound("There is no answer to work out again.")
    return exchanges


def _run(connection: Connection, turn: Turn, tools: Tools, start: State | None) -> Worked:
    checkpoints = Checkpoints(connection)
    hold_lock(connection, f"thread {turn.thread}")
    run_flow(turn, tools, checkpoints.saver, start)
    return Worked(turn, tools, replies.CheckpointAddress(turn.thread, checkpoints.latest(turn.thread)))
