"""The steps that turn a message into a case: recall, understand, consult."""

from dataclasses import dataclass, replace

from agent.conversation.amendments import amended
from agent.conversation.moves import Ask, Move, read_choice, read_message
from agent.domain.answers import Question
from agent.domain.memory import Memory
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.steps.base import FlowStep
from agent.flow.steps.finding import PlanStep
from agent.flow.steps.replying import ClarifyStep, EscalateStep, RemarkStep
from agent.flow.tools import Tools
from agent.understanding.case import Case, Permission
from agent.understanding.model.candidates import offered_keys
from agent.understanding.model.reading import checked_hints, reading_request, with_hinted_action
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.reading import parse, understand
from agent.understanding.subject import Subject
from graph_schema import service_desk as desk


@dataclass(frozen=True)
class ConsultStep(FlowStep):
    """Has the chat model read the question as well."""

    turn: Turn

    def run(self, tools: Tools) -> PlanStep | ClarifyStep:
        turn, local = self.turn, self.turn.case
        offered = offered_keys(local, tools.lexicon, tools.models)
        if offered and (said := tools.ask_model(reading_request(local, offered, tools.lexicon))):
            hints = checked_hints(said, local, offered, tools.lexicon)
            turn = replace(turn, hints=hints, case=local if turn.inquiry.action else with_hinted_action(local, hints))
        return _with_replies(turn, local, tools)


@dataclass(frozen=True)
class UnderstandStep(FlowStep):
    """Reads the question into a case."""

    turn: Turn

    def run(self, tools: Tools) -> ConsultStep | PlanStep | ClarifyStep:
        if self.turn.question.strategy != "graph":
            return PlanStep(self.turn)
        turn = replace(self.turn, case=_read(self.turn.case.question, self.turn, tools))
        if tools.model_reads and not turn.inquiry.reading:
            return ConsultStep(turn)
        return _with_replies(turn, turn.case, tools)


@dataclass(frozen=True)
class RecallStep(FlowStep):
    """Reads the message against its conversation: is it a question, a reply, a follow-up or a remark?"""

    question: Question
    trace_id: str
    thread: str = ""
    # In place of the thread's last checkpoint.
    memory: Memory | None = None
    # If it is known already.
    move: Move | None = None
    is_overdue: bool = False

    def run(self, tools: Tools) -> UnderstandStep | RemarkStep | EscalateStep:
        question, memory, move = self.question, self.memory or Memory(), self.move
        said = parse(question.text, tools.snapshot.person)
        if move is None:
            # The asker answers what they were asked in private, which may be about another condition.
            memory = memory.but(offer=None) if question.for_everyone else memory
            choice = question.choice
            move = read_choice(choice, memory) if choice else read_message(said, memory, tools.lexicon)
        if not isinstance(move, Ask):
            return RemarkStep(Turn(question, self.trace_id, self.thread, memory, move, Case(said)), move)
        # In a chat without threads, every message follows the one before. Another topic is another conversation.
        if move.is_new and memory.thread != self.thread:
            memory = Memory()
        asked = ParsedQuestion(move.inquiry.text, move.inquiry.text_language)
        turn = Turn(question, self.trace_id, self.thread, memory, move, Case(asked))
        return EscalateStep(turn, Findings(), Drafted(), "timed_out") if self.is_overdue else UnderstandStep(turn)


def _read(question: ParsedQuestion, turn: Turn, tools: Tools) -> Case:
    return understand(question, tools.snapshot.person, turn.inquiry.action, tools.lexicon, tools.models)


def _with_replies(turn: Turn, local: Case, tools: Tools) -> PlanStep | ClarifyStep:
    """Adds what the asker has said since. `local` is the case as it was before the chat model's hints."""
    permission = turn.case.permission
    if turn.inquiry.action and not permission and local.question.modal is None:
        permission = _as_permission(local, turn, tools)
    if permission:
        permission = amended(permission, turn.inquiry, tools.snapshot.person, tools.lexicon)
        return PlanStep(replace(turn, case=replace(turn.case, permission=permission)))
    return (
        ClarifyStep(turn, Findings(), Drafted()) if local.permission or len(local.suggestions) > 1 else PlanStep(turn)
    )


def _as_permission(case: Case, turn: Turn, tools: Tools) -> Permission | None:
    """For a question that the asker has confirmed to be about an action, though it has no "may I"."""
    question = case.question
    # The action's own name could hold a role or a condition, which the asker has not said.
    opened = ParsedQuestion(f"{question.grammar.dialogue.may_i.format('…')} {question.text}", question.language)
    if (permission := _read(opened, turn, tools).permission) is None:
        return None
    names_a_role = any(anchor.type == desk.ROLE for anchor in case.anchors)
    is_own = question.has(question.whole, question.grammar.first_person) and not names_a_role
    subject = permission.subject if is_own else Subject(candidates=tuple(tools.lexicon.keys(desk.ROLE)))
    return replace(permission, subject=subject, is_clear=False)
