"""A plan with how well it fits the question."""

import hashlib
import math
from dataclasses import dataclass
from typing import Literal

from graph_schema.plans import Pattern, Plan, goes_beyond_values, outline

# What says which things are wanted. guess: a word is only loosely accounted for, so the asker must confirm it.
WantedBy = Literal["class", "guess", "other"]


@dataclass(frozen=True)
class PlanCandidate:
    plan: Plan
    # verdict: may I? fault: what does this code mean? list: which ones, along the pack's chains?
    # pattern: found by search. context: only points to passages.
    purpose: Literal["verdict", "fault", "list", "pattern", "context"]
    confidence: float = 1.0
    score: float | None = None
    # The question's words that it leaves out, as written.
    unexplained: tuple[str, ...] = ()
    wanted_by: WantedBy = "other"
    # By property, a unit that the question has and the ontology lacks. The values may be in another.
    units: tuple[tuple[str, str], ...] = ()

    @property
    def id(self) -> str:
        """Conversations and chat buttons store it, so the names and fields of a pattern's classes must stay."""
        further = outline(self.plan) if self.goes_beyond_values else ""
        return hashlib.sha256(f"{self.plan!r}{further}".encode()).hexdigest()[:12]

    @property
    def goes_beyond_values(self) -> bool:
        """Whether it denies, counts relations or compares entities."""
        return isinstance(self.plan, Pattern) and any(map(goes_beyond_values, self.plan.filters))


def likelihood(fit: float) -> float:
    """A fit is a product of penalties that each assume the worst, so a plan is right more often than it says."""
    return math.sqrt(fit)
