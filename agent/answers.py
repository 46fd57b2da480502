"""A question and its answer, as every front end sees them."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agent.retrieval.evidence import Strategy

Outcome = Literal["answered", "clarify", "escalated"]
Verdict = Literal["yes", "no", "conditional"]
TicketStatus = Literal["queued", "delivered", "failed"]
Reason = Literal["no_evidence", "no_rule", "conflict", "doubtful", "too_complex", "gate_failed", "graph_down"]


@dataclass(frozen=True)
class Question:
    text: str
    asker: str | None = None
    id: str | int | None = None
    strategy: Strategy = "graph"
    opens_ticket: bool = True
    # Keys of options from an earlier `clarify`.
    chosen: tuple[str, ...] = ()
    # A second question with the same event id gets the stored reply, and nothing is recorded twice.
    event_id: str | None = None


class Named(BaseModel):
    key: str
    name: str


class Typed(Named):
    type: str


class Citation(BaseModel):
    tag: str
    document: str
    title: str = ""
    section: str = ""
    quote: str = ""
    fact: str | None = None


class TicketNote(BaseModel):
    id: str
    status: TicketStatus


class Answer(BaseModel):
    id: str | int | None
    trace_id: str
    outcome: Outcome
    language: str
    text: str
    verdict: Verdict | None
    conditions: list[Named]
    entities: list[Typed]
    options: list[Named]
    citations: list[Citation]
    retrieved: list[str]
    confidence: float
    reason: Reason | None
    ticket: TicketNote | None
    elapsed_ms: int
