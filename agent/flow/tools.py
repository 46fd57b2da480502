"""What the flow's steps work with."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date

from agent.domain.memory import Exchange
from agent.drafting.draft import Writer
from agent.flow.results import Findings, Turn
from agent.models.chat.calls import TurnCalls
from agent.models.chat.client import ChatRequest, ReplyShape
from agent.models.search_models import Models
from agent.retrieval.traversal import Traversal
from agent.stores.calibrations import Thresholds
from agent.stores.snapshot import Snapshot
from agent.understanding.fact_sources import SourceFinder
from agent.understanding.lexicon import Lexicon
from agent.verdicts.rules import RuleContext


@dataclass(frozen=True)
class Tools:
    """All bound to one asker and one generation."""

    snapshot: Snapshot
    lexicon: Lexicon
    traversal: Traversal
    sources: SourceFinder
    models: Models
    thresholds: Thresholds
    today: date
    # Whether the turn is started again, on the newest generation, if the graph has lost the pinned one.
    may_restart: bool
    chat: TurnCalls | None
    # Gives the question's connections, locks and slot back for a while. Without it, the model is not called anew.
    released: Callable[[], AbstractContextManager[None]] | None

    def writer(self, language: str, plain: bool = False) -> Writer:
        return Writer(language, self.lexicon, self.sources, plain)

    def rule_context(self, day: date | None) -> RuleContext:
        return RuleContext.of(self.lexicon, self.today, day)

    def threshold_for(self, turn: Turn, found: Findings) -> float:
        """By whose figure the confidence is: the chat model's for its picks, and for a plan from its reading."""
        is_from_model = found.rounds or (found.adopted and turn.case.kind)
        return self.thresholds.usual if is_from_model else self.thresholds.local

    def model_has_passed(self) -> bool | None:
        """Whether the chat model has passed the exam, which it takes on first use. None without a model or a result."""
        if self.chat and self.chat.needs_exam and self.released:
            with self.released():
                self.chat.examine()
        return self.chat.has_passed if self.chat else None

    def recall_replies(self, exchanges: Iterable[Exchange]) -> None:
        if self.chat:
            self.chat.replies |= {key: reply for each in exchanges for key, reply in each.model_replies.items()}

    def ask_model(self, request: ChatRequest[ReplyShape]) -> ReplyShape | None:
        """None if no reply is to be had."""
        assert self.chat is not None
        self.chat.prompts.append((request, self.snapshot.view))
        if self.released and self.chat.may_call(request):
            with self.released():
                self.chat.call(request)
        return self.chat.reply_to(request)
