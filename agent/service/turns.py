"""Takes a question through the flow, in its conversation and with its ticket. Nothing is recorded here."""

from dataclasses import dataclass, replace

from agent import clock
from agent.conversation.moves import Ask, Move
from agent.domain.answers import Question
from agent.domain.memory import Exchange, Inquiry, Memory
from agent.domain.tickets import TicketContent
from agent.errors import NotFound
from agent.flow.graph import run_flow
from agent.flow.other_readers import reply_for_others
from agent.flow.results import Reply
from agent.flow.steps.base import FlowStep
from agent.flow.steps.reading import RecallStep, UnderstandStep
from agent.flow.steps.replying import RemarkStep
from agent.flow.ticket import bare_ticket, ticket_for
from agent.flow.tools import Tools
from agent.models.chat.calls import TurnCalls
from agent.models.weights import Scorer
from agent.retrieval.traversal import Traversal
from agent.runtime import Runtime
from agent.service.attempt import Attempt
from agent.stores import replies
from agent.stores.calibrations import Thresholds, calibrated
from agent.stores.checkpoints import Checkpoints, memory_at, thread_of
from agent.stores.snapshot import Snapshot
from agent.telemetry.tracing import span
from agent.understanding.fact_sources import SourceFinder
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import parse
from agent.understanding.rulebook import Rulebook, Rulebooks


@dataclass(frozen=True)
class Replayed:
    """A recorded question with all that had been said about it, and the auditor who asks it again."""

    inquiry: Inquiry
    actor: str
    # The same message's questions after it.
    further: tuple[Inquiry, ...] = ()


@dataclass(frozen=True)
class TurnResult:
    reply: Reply
    tools: Tools
    thread: str
    # Holds the new memory, unless an earlier answer was only worked out again.
    checkpoints: Checkpoints | None = None
    ticket: TicketContent | None = None
    # The conversation before this turn, if it goes on with a question.
    before: Memory | None = None


class TurnRunner:
    """For one question, over all its attempts."""

    def __init__(
        self,
        runtime: Runtime,
        rulebooks: Rulebooks,
        question: Question,
        trace_id: str,
        chat: TurnCalls | None,
        replayed: Replayed | None,
    ) -> None:
        self._runtime, self._rulebooks, self._chat = runtime, rulebooks, chat
        self._first = RecallStep(
            question, trace_id, move=Ask(replayed.inquiry, further=replayed.further) if replayed else None
        )
        # What the last attempt took the message to mean.
        self._move: Move | None = None

    def answer(self, attempt: Attempt, may_restart: bool) -> TurnResult:
        viewer, first, settings = attempt.viewer, self._recall(attempt), self._runtime.settings
        tools = self._tools(attempt, viewer, self._rulebooks.of(viewer), may_restart)
        question, self._move = first.question, first.move
        if not (question.text or question.choice):
            return TurnResult(reply_for_others(_exchanges(first), question, first.trace_id, tools), tools, first.thread)
        result = self._run(attempt, first, tools)
        if result.reply.outcome != "escalated" or not question.opens_ticket:
            return result
        desk = viewer.shared_with(settings.desk_groups)
        with span("brief"):
            # The desk gets the model's reply only to a prompt that would have been the same for it.
            desk_tools = replace(self._tools(attempt, desk, self._rulebooks.of(desk), may_restart), released=None)
            is_same_view = (desk.audiences, desk.person) == (viewer.audiences, viewer.person)
            return replace(result, ticket=ticket_for(result.reply, desk_tools, is_same_view, settings))

    def give_up(self, attempt: Attempt) -> TurnResult:
        """A hand-over that reads no knowledge and runs no model, since any of that may be what was slow."""
        tools = self._tools(attempt, attempt.viewer, Rulebook(None), may_restart=False)
        first = replace(self._recall(attempt), gives_up="timed_out")
        question, move = first.question, first.move or self._move
        if not (question.text or question.choice):
            bare = replace(first, memory=Memory(), move=Ask(_exchanges(first)[-1].inquiry.bare()))
            return TurnResult(run_flow(bare, tools), tools, first.thread)
        if move is None and question.text:
            language = parse(question.text, attempt.viewer.person).language
            move = Ask(Inquiry(text=question.text, text_language=language, language=language), is_new=True)
        result = self._run(attempt, replace(first, move=move), tools)
        opens_ticket = result.reply.outcome == "escalated" and question.opens_ticket
        return replace(result, ticket=bare_ticket(result.reply, attempt.viewer.person)) if opens_ticket else result

    def _recall(self, attempt: Attempt) -> RecallStep:
        """The first step, in its thread, and with the memory of the answer that it follows."""
        question, email = self._first.question, attempt.viewer.person.email
        thread = thread_of(question.conversation or self._first.trace_id, email)
        if not question.follows:
            return replace(self._first, thread=thread)
        followed = replies.place_of(attempt.writing, question.follows, email)
        memory = memory_at(attempt.writing, followed.thread, followed.checkpoint) if followed.checkpoint else None
        if memory is None and not question.text:
            raise NotFound("This conversation is no longer kept. Ask again.")
        return replace(
            self._first, thread=thread if question.conversation else followed.thread, memory=memory or Memory()
        )

    def _run(self, attempt: Attempt, first: RecallStep, tools: Tools) -> TurnResult:
        before: Memory | None = None

        def note_move(step: FlowStep) -> None:
            nonlocal before
            if isinstance(step, UnderstandStep | RemarkStep) and not step.turn.answered:
                self._move = move = step.turn.move
                before = step.turn.memory if isinstance(move, Ask) and not move.is_new else None

        attempt.lock_thread(first.thread)
        checkpoints = Checkpoints(attempt.writing)
        reply = run_flow(first, tools, checkpoints, note_move)
        return TurnResult(reply, tools, first.thread, checkpoints, before=before)

    def _tools(self, attempt: Attempt, snapshot: Snapshot, rulebook: Rulebook, may_restart: bool) -> Tools:
        runtime, lexicon, question = self._runtime, Lexicon(snapshot, rulebook), self._first.question
        own, (thresholds, weights) = question.threshold, calibrated(attempt.writing, runtime.settings, runtime.models)
        return Tools(
            snapshot=snapshot,
            lexicon=lexicon,
            traversal=Traversal(runtime.graph, snapshot),
            sources=SourceFinder(snapshot, lexicon),
            models=runtime.models.for_one_question(question.scorer or Scorer(weights)),
            thresholds=thresholds if own is None else Thresholds(own, own),
            today=clock.today(),
            may_restart=may_restart,
            chat=self._chat,
            released=attempt.released,
        )


def _exchanges(first: RecallStep) -> tuple[Exchange, ...]:
    if not (first.memory and first.memory.exchanges):
        raise NotFound("There is no answer to work out again.")
    return first.memory.exchanges
