"""What the flow's steps hand on: the turn, what was found for it, what was drafted from that, and the reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from agent.conversation.moves import Ask, Move
from agent.documents.passages import Window
from agent.domain.answers import Outcome, Question, Reason
from agent.domain.assertions import RelationAssertion
from agent.domain.memory import Inquiry, Memory, Offer
from agent.drafting.draft import Draft
from agent.drafting.gap_text import Gap
from agent.drafting.gates import GateResult
from agent.drafting.model.checking import ModelCheck
from agent.drafting.model.finding import Round
from agent.drafting.overview_text import Overview
from agent.models.chat.calls import MOST_CALLS
from agent.planning.candidates import PlanCandidate
from agent.retrieval.evidence import Evidence
from agent.retrieval.matches import Matches
from agent.retrieval.shortlist import Shortlist
from agent.understanding.case import Case
from agent.understanding.model.suggestions import ModelHints
from agent.verdicts.ruling import Ruling
from graph_schema.facts import Fact


@dataclass(frozen=True)
class Turn:
    """A message in its conversation, and what it is taken to mean."""

    question: Question
    trace_id: str
    thread: str
    memory: Memory
    move: Move
    # Of the question that the message asks or goes on with. For a remark, its words alone.
    case: Case
    # The replies to the message's questions before this one.
    answered: tuple["Reply", ...] = ()

    @property
    def hints(self) -> ModelHints | None:
        return self.move.hints if isinstance(self.move, Ask) else None

    @property
    def further(self) -> tuple[Inquiry, ...]:
        return self.move.further if isinstance(self.move, Ask) else ()

    @property
    def calls_each(self) -> int:
        """The message's questions share the calls that its reading has left."""
        unread = self.move.unread if isinstance(self.move, Ask) else ()
        return (MOST_CALLS - 1) // (len(self.answered) + 1 + len(self.further) + len(unread))

    @property
    def inquiry(self) -> Inquiry:
        assert isinstance(self.move, Ask)
        return self.move.inquiry

    @property
    def language(self) -> str:
        """Of the reply."""
        return self.move.inquiry.language if isinstance(self.move, Ask) else self.move.language

    @property
    def earlier(self) -> list[str]:
        """The trace ids of the conversation's answers before this one."""
        return [each.trace_id for each in self.memory.exchanges if each.trace_id != self.trace_id]


@dataclass(frozen=True)
class NextQuestion:
    """The turn, as it goes on with the message's next question."""

    turn: Turn


@dataclass(frozen=True)
class Check:
    shown: Shortlist
    reply: ModelCheck


@dataclass(frozen=True)
class Findings:
    """What the graph and the search have given."""

    candidates: tuple[PlanCandidate, ...] = ()
    tried: tuple[PlanCandidate, ...] = ()
    matched: Mapping[PlanCandidate, Matches] = field(default_factory=dict)
    # The plan that only the chat model has.
    proposed: PlanCandidate | None = None
    # The plan that the answer comes from. With none, it can only come from the text.
    adopted: PlanCandidate | None = None
    # The plans that the asker must choose between.
    alternatives: tuple[PlanCandidate, ...] = ()
    relations: Sequence[RelationAssertion] = ()
    facts: tuple[Fact, ...] = ()
    ruling: Ruling | None = None
    # The amount or scope that must be asked for before the ruling can be told.
    wanted: Offer | None = None
    # The unreviewed sentences that keep the ruling from being a verdict.
    held_back: tuple[Window, ...] = ()
    # The list that answers "what may I do?".
    overview: Overview | None = None
    evidence: Evidence = field(default_factory=Evidence)
    # What the chat model was shown and has replied: in search of an answer, or in checking a verdict.
    rounds: tuple[Round, ...] = ()
    check: Check | None = None
    # Why no answer may be given, and the graph's own error if it is down.
    obstacle: Reason | None = None
    failure: str | None = None

    @property
    def shown(self) -> list[Window]:
        """All passages that the chat model has seen."""
        shortlists = [*(each.shown for each in self.rounds), *([self.check.shown] if self.check else [])]
        return list(dict.fromkeys(block for each in shortlists for block in each.blocks))


@dataclass(frozen=True)
class Drafted:
    """The latest draft, what it adds to the findings, and how it and those before it were judged."""

    draft: Draft = field(default_factory=Draft)
    confidence: float = 0.0
    # What the confidence was worked out from.
    features: Mapping[str, float] = field(default_factory=dict)
    gap: Gap | None = None
    # The reviewed exceptions to a quoted rule, and the sentences that are quoted as not reviewed.
    exceptions: tuple[Fact, ...] = ()
    unreviewed: tuple[Window, ...] = ()
    # The linked rules and exceptions that are named beside a chat model's picks.
    provisos: tuple[Window, ...] = ()
    # What other versions of a quoted document say in its place.
    versions: tuple[Window, ...] = ()
    # The actions that the asker is to confirm, since only their verdict may answer.
    suggestions: tuple[str, ...] = ()
    # Whether a part of the question is left unanswered.
    is_partial: bool = False
    # One list for each draft.
    gates: tuple[list[GateResult], ...] = ()
    # Why there is no draft, if there is more to say than that nothing was found.
    obstacle: Reason | None = None


@dataclass(frozen=True)
class Reply:
    """The flow's result: all that the answer, the ticket and the audit record are made from."""

    turn: Turn
    found: Findings
    drafted: Drafted
    outcome: Outcome
    reason: Reason | None = None
    # What the reply asks in turn.
    offer: Offer | None = None
    # The replies to the message's other questions. `draft` holds them all.
    others: tuple["Reply", ...] = ()

    @property
    def draft(self) -> Draft:
        return self.drafted.draft

    @property
    def facts(self) -> tuple[Fact, ...]:
        return self.found.facts + self.drafted.exceptions

    @property
    def is_aside(self) -> bool:
        """Whether it is no employee's own question, and so stays out of the counts."""
        is_asked = isinstance(self.turn.move, Ask) or self.outcome == "escalated"
        return not (is_asked and self.turn.question.opens_ticket) or self.turn.question.for_everyone
