"""A question and its answer, as every front end sees them."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from pydantic import BaseModel

from agent.documents.passages import Window
from agent.domain.amounts import Amount
from agent.domain.people import Person
from agent.errors import Refusal
from agent.language.words import WORD, clean
from agent.models.weights import Scorer

Outcome = Literal["answered", "clarify", "escalated"]
Verdict = Literal["yes", "no", "conditional"]
Strategy = Literal["graph", "hybrid", "vector"]
TicketStatus = Literal["queued", "delivered", "failed", "resolved"]
Reason = Literal[
    "no_evidence",
    "no_match",
    "no_rule",
    "conflict",
    "doubtful",
    "unreviewed",
    "too_complex",
    "reply_too_long",
    "timed_out",
    "gate_failed",
    "graph_down",
    "requested",
]

# A choice that is open after every answer.
ASK_A_HUMAN = "human"

MAX_QUESTION_CHARACTERS = 4000
MAX_REPLY_CHARACTERS = 6000
MAX_ID_CHARACTERS = 1000


@dataclass(frozen=True)
class Question:
    # Empty with a `choice`, or to work the answer in `follows` out again.
    text: str
    # An email address, or a person whom `Identities` has resolved.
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
    # Reads only what `everyone` may.
    for_everyone: bool = False
    # A second question with the same event id gets the stored reply, and nothing is recorded twice.
    event_id: str | None = None
    # For the audit record: who passed the question on.
    via: str | None = None
    # In place of the one in force. It only ever holds an answer back, so 0 shows what every threshold would give.
    threshold: float | None = None
    # In place of the one with the weights in force.
    scorer: Scorer | None = None


def checked(question: Question) -> Question:
    """The question with its text cleaned. Raises Refusal."""
    text = question.text
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise Refusal(f"The question has {len(text):,} characters; the limit is {MAX_QUESTION_CHARACTERS:,}.")
    for name in ("id", "event_id", "conversation", "follows", "choice"):
        if not (given := str(getattr(question, name))).isprintable() or len(given) > MAX_ID_CHARACTERS:
            raise Refusal(f"The {name} holds a control character, or more than {MAX_ID_CHARACTERS:,} characters.")
    if question.choice or (question.for_everyone and not text):
        if text or not (question.follows or question.conversation):
            raise Refusal("A choice goes with `follows` or `conversation`, and without a question.")
    elif not WORD.search(clean(text)):
        raise Refusal("The question is empty: it needs at least one word.")
    return replace(question, text=clean(text))


class Named(BaseModel):
    key: str
    name: str


class Typed(Named):
    type: str


class Location(BaseModel):
    document: str
    title: str = ""
    section: str = ""
    # Where it stands in a PDF, a presentation or a workbook.
    page: int | None = None
    last_page: int | None = None
    slide: int | None = None
    sheet: str | None = None
    # The document's last change, as in 2030-01-31.
    date: str | None = None
    url: str | None = None

    @classmethod
    def at(cls, window: Window, **more: str | None) -> Self:
        passage, first = window.passage, window.pieces[0]
        within = {"section": passage.section, "page": first.page, "slide": first.slide, "sheet": first.sheet}
        within["last_page"] = window.pieces[-1].page
        return cls.model_validate({"document": passage.document, "title": passage.title, **within, **more})


class Citation(Location):
    tag: str
    quote: str = ""
    fact: str | None = None
    # The console's page with the quote highlighted. Only the server knows its address, so it is never stored.
    console_url: str | None = None


class TicketNote(BaseModel):
    id: str
    status: TicketStatus


class Answer(BaseModel):
    id: str | int | None
    trace_id: str
    # What the answer is to: after a follow-up, the question that it went on from.
    question: str
    outcome: Outcome
    language: str
    text: str
    verdict: Verdict | None
    # For a settled "how much?". The answers that release 0.1.0 has stored lack it.
    value: Amount | None = None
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
