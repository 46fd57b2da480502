"""A question and its answer, as every front end sees them."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agent.knowledge.people import Person
from agent.retrieval.evidence import Strategy

Outcome = Literal["answered", "clarify", "escalated"]
Verdict = Literal["yes", "no", "conditional"]
TicketStatus = Literal["queued", "delivered", "failed", "resolved"]
Reason = Literal[
    "no_evidence", "no_rule", "conflict", "doubtful", "too_complex", "gate_failed", "graph_down", "requested"
]

# A choice that is open after every answer.
ASK_A_HUMAN = "human"


@dataclass(frozen=True)
class Question:
    # Empty with a `choice`, or with `for_everyone`.
    text: str
    # An email address in people.csv, or a person whom `Identities` has resolved.
    asker: str | Person | None = None
    id: str | int | None = None
    strategy: Strategy = "graph"
    opens_ticket: bool = True
    # The caller's name for a thread. Each person has a memory of their own in it.
    conversation: str | None = None
    # The trace id of the asker's earlier answer that this goes on from. By default, the conversation's last.
    follows: str | None = None
    # The key of one of that answer's options, or ASK_A_HUMAN.
    choice: str | None = None
    # Works that answer out again from what `everyone` may read, and remembers nothing.
    for_everyone: bool = False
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
    url: str | None = None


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
    # What the options answer, if `text` does not ask it already.
    prompt: str | None
    options: list[Named]
    citations: list[Citation]
    retrieved: list[str]
    confidence: float
    reason: Reason | None
    ticket: TicketNote | None
    elapsed_ms: int
