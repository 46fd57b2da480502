"""What the flow's steps work with, and what they hand on."""

from dataclasses import dataclass, field
from datetime import date

from agent.conversation.moves import Ask, Move
from agent.documents.passages import Window
from agent.domain.answers import Outcome, Question, Reason
from agent.domain.memory import Inquiry, Memory, Offer
from agent.drafting.draft import Draft, Writer
from agent.drafting.gap_text import Gap
from agent.drafting.gates import GateResult
from agent.drafting.model_wording import ModelDraft
from agent.flow.consultation import Consultation
from agent.models.search_models import Models
from agent.planning.planner import PlanCandidate
from agent.retrieval.evidence import Evidence
from agent.retrieval.matching import Matches
from agent.retrieval.traversal import Subgraph, Traversal
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Case
from agent.understanding.fact_sources import SourceFinder
from agent.understanding.lexicon import Lexicon
from agent.understanding.model.reading import Heard
from agent.verdicts.decide import Decision
from agent.verdicts.ruling import Ruling
from graph_schema.facts import Fact


@dataclass(frozen=True)
class Tools:
    """All bound to one asker and one generation."""

    snapshot: Snapshot
    lexicon: Lexicon
    traversal: Traversal
    sources: SourceFinder
    models: Models
    threshold: float
    today: date
    # Whether the turn is started again, on the newest generation, if the graph has lost the pinned one.
    may_restart: bool = False
    # The chat model, if one is to read the question, and if one is to word the answer.
    reader: Consultation | None = None
    phraser: Consultation | None = None

    def writer(self, language: str, plain: bool = False) -> Writer:
        return Writer(language, self.lexicon, self.sources, plain)


@dataclass(frozen=True)
class ModelAttempt:
    draft: ModelDraft
    gates: list[GateResult]
    is_used: bool


@dataclass
class Turn:
    question: Question
    # Of the message at first; from `recall` on, of the question that it asks or goes on with.
    reading: Case
    trace_id: str
    thread: str = ""
    memory: Memory = field(default_factory=Memory)
    move: Move | None = None
    heard: Heard | None = None
    # What the reply asks in turn.
    offer: Offer | None = None
    # All plans that were considered, those still to try, and those tried, of which the last is the current one.
    candidates: list[PlanCandidate] = field(default_factory=list)
    pending: list[PlanCandidate] = field(default_factory=list)
    tried: list[PlanCandidate] = field(default_factory=list)
    matched: dict[PlanCandidate, Matches] = field(default_factory=dict)
    # The plan that the answer comes from, or the readings that the asker must choose between.
    adopted: PlanCandidate | None = None
    readings: list[PlanCandidate] = field(default_factory=list)
    # A plan that only the chat model has.
    proposed: PlanCandidate | None = None
    subgraph: Subgraph = field(default_factory=Subgraph)
    ruling: Ruling | None = None
    # What the question adds that keeps it from the ruling's verdict.
    gap: Gap | None = None
    # The decision that is a conflict, or otherwise no verdict.
    unresolved: Decision | None = None
    facts: list[Fact] = field(default_factory=list)
    evidence: Evidence = field(default_factory=Evidence)
    # The sentences that the reply quotes as not reviewed.
    unreviewed: list[Window] = field(default_factory=list)
    draft: Draft = field(default_factory=Draft)
    # One list for each draft.
    gates: list[list[GateResult]] = field(default_factory=list)
    attempts: list[ModelAttempt] = field(default_factory=list)
    confidence: float = 0.0
    # What the confidence was worked out from.
    features: dict[str, float] = field(default_factory=dict)
    reason: Reason | None = None
    failure: str | None = None
    outcome: Outcome = "escalated"

    @property
    def is_computed(self) -> bool:
        """Whether the answer is to come from the graph rather than from the text."""
        return self.adopted is not None

    @property
    def case(self) -> Inquiry:
        assert isinstance(self.move, Ask)
        return self.move.case

    @property
    def language(self) -> str:
        """Of the reply."""
        assert self.move is not None
        return self.move.case.language if isinstance(self.move, Ask) else self.move.language
