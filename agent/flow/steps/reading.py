"""The steps that turn a message into a case: recall, read, understand."""

from dataclasses import dataclass, replace

from agent.conversation.amendments import amended, without_lapsed_approvals
from agent.conversation.moves import Ask, Move, read_choice, read_plain_message
from agent.domain.answers import Question, Reason
from agent.domain.memory import Memory
from agent.flow.moves import needs_model, read_by_model, read_locally
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.steps.base import FlowStep
from agent.flow.steps.finding import PlanStep
from agent.flow.steps.overview import OverviewStep
from agent.flow.steps.replying import ClarifyStep, EscalateStep, RemarkStep
from agent.flow.tools import Tools
from agent.understanding.anchors import in_own_language
from agent.understanding.case import Case, Permission
from agent.understanding.kinds import framings
from agent.understanding.model.cases import case_of
from agent.understanding.model.suggestions import with_hinted_action
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.reading import parse, understand
from agent.understanding.subject import Subject
from graph_schema import service_desk as desk


@dataclass(frozen=True)
class UnderstandStep(FlowStep):
    """Makes a case of the question, and adds what the asker has said since."""

    turn: Turn

    def run(self, tools: Tools) -> PlanStep | OverviewStep | ClarifyStep:
        turn, inquiry, person = self.turn, self.turn.inquiry, tools.snapshot.person
        if isinstance(turn.move, Ask) and not turn.move.is_new:
            inquiry = without_lapsed_approvals(inquiry, turn.memory.topic, tools.lexicon.terms)
            turn = replace(turn, move=replace(turn.move, inquiry=inquiry))
        if turn.question.strategy != "graph":
            return PlanStep(turn)
        if inquiry.intent:
            case = case_of(inquiry, inquiry.intent, person, tools.lexicon)
            is_in_doubt = bool(case.suggestions)
        else:
            tools.models.embed_ahead(turn.case.question.text)
            local = _read(turn.case.question, turn, tools)
            case = with_hinted_action(local, turn.hints) if turn.hints else local
            if inquiry.action and not case.permission and local.question.modal is None:
                case = replace(case, permission=_as_permission(local, turn, tools))
            is_in_doubt = bool(local.permission) or len(local.suggestions) > 1
            if inquiry.day:
                case = replace(case, day=None if inquiry.day == tools.today else inquiry.day, is_day_open=False)
        if case.is_day_open:
            return ClarifyStep(replace(turn, case=case), Findings(), Drafted())
        if case.permission:
            permission = amended(case.permission, inquiry, person, tools.lexicon, tools.today)
            scopes = permission.stated.inside - permission.from_profile
            case = replace(case, permission=permission, day=permission.day, scopes=scopes)
        elif case.kind == "what_may":
            return OverviewStep(replace(turn, case=case))
        elif is_in_doubt:
            return ClarifyStep(replace(turn, case=case), Findings(), Drafted())
        return PlanStep(replace(turn, case=case))


@dataclass(frozen=True)
class ReadStep(FlowStep):
    """Has the chat model read the message, in its conversation."""

    recalled: "RecallStep"
    said: ParsedQuestion
    local: Move

    def run(self, tools: Tools) -> UnderstandStep | RemarkStep:
        move = read_by_model(self.said, self.local, self.recalled.memory or Memory(), tools)
        return self.recalled.begin(move, self.said)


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
    # Why a question is to be handed over unread.
    gives_up: Reason | None = None

    def run(self, tools: Tools) -> ReadStep | UnderstandStep | RemarkStep | EscalateStep:
        question, memory, lexicon = self.question, self.memory or Memory(), tools.lexicon
        said = parse(question.text, tools.snapshot.person)
        said = in_own_language(said, tools.snapshot.person.language or "en", lexicon)
        tools.recall_replies(memory.exchanges)
        if self.move is None and question.for_everyone:
            # The asker answers what they were asked in private, which may be about another condition.
            memory = memory.but(offer=None)
        recalled, choice = replace(self, memory=memory), question.choice
        move = self.move or (
            read_choice(choice, memory, lexicon) if choice else read_plain_message(said, memory, lexicon, tools.today)
        )
        if move is None:
            move = read_locally(said, memory, tools)
            if question.strategy == "graph" and needs_model(said, move, memory, tools):
                return ReadStep(recalled, said, move)
        if self.gives_up and isinstance(move, Ask):
            turn = recalled.begin(replace(move, further=(), unread=()), said).turn
            return EscalateStep(turn, Findings(), Drafted(), self.gives_up)
        return recalled.begin(move, said)

    def begin(self, move: Move, said: ParsedQuestion) -> UnderstandStep | RemarkStep:
        memory = self.memory or Memory()
        if not isinstance(move, Ask):
            return RemarkStep(Turn(self.question, self.trace_id, self.thread, memory, move, Case(said)), move)
        # In a chat without threads, every message follows the one before. Another topic is another conversation.
        if move.is_new and memory.thread != self.thread:
            memory = Memory()
        if memory.exchanges or self.question.for_everyone:
            # A shared answer stands alone.
            told = memory.topic.told if memory.topic and not (move.is_new or self.question.for_everyone) else ()
            move = replace(move, inquiry=move.inquiry.but(told=told))
        asked = ParsedQuestion(move.inquiry.text, move.inquiry.text_language)
        return UnderstandStep(Turn(self.question, self.trace_id, self.thread, memory, move, Case(asked)))


def _read(question: ParsedQuestion, turn: Turn, tools: Tools) -> Case:
    return understand(question, tools.snapshot.person, turn.inquiry.action, tools.lexicon, tools.models, tools.today)


def _as_permission(case: Case, turn: Turn, tools: Tools) -> Permission | None:
    """For a question that the asker has confirmed to be about an action, though it has no "may I"."""
    question = case.question
    if any(each.asks != "may" for each in framings(question)):
        return None
    # The action's own name could hold a role or a condition, which the asker has not said.
    opened = ParsedQuestion(f"{question.grammar.dialogue.may_i.format('…')} {question.text}", question.language)
    if (permission := _read(opened, turn, tools).permission) is None:
        return None
    names_a_role = any(anchor.type == desk.ROLE for anchor in case.anchors)
    is_own = question.has(question.whole, question.grammar.first_person) and not names_a_role
    subject = permission.subject if is_own else Subject(candidates=tuple(tools.lexicon.keys(desk.ROLE)))
    return replace(permission, subject=subject, is_clear=False, asks_who=False)
