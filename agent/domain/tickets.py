"""A stored ticket, what it tells the desk, and what a desk must be able to do with one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Protocol

from pydantic import BaseModel

from agent.domain.answers import Location, Named, Reason, TicketStatus, Typed
from agent.errors import DeliveryFailed


class Asker(BaseModel):
    email: str | None
    name: str
    roles: list[Named]


class DialogueLine(BaseModel):
    by: Literal["asker", "proviso"]
    # None where the desk may not read it.
    text: str | None


class Settled(Named):
    holds: bool


class Understood(BaseModel):
    entities: list[Typed]
    settled: list[Settled]


class Quote(Location):
    quote: str


class TicketContent(BaseModel):
    """All but the asker's own words is what both the desk and the asker may read."""

    question: str
    language: str
    asker: Asker
    # withheld: what the desk may read gives no reason to hand over.
    reason: Reason | Literal["withheld"]
    # Oldest first, up to the message that opened the ticket.
    conversation: list[DialogueLine]
    understood: Understood
    passages: list[Quote]
    teams: list[Named]

    def bare(self) -> "TicketContent":
        """Only the asker and the question, for someone who may not read what the rest draws on."""
        return TicketContent(
            question=self.question,
            language=self.language,
            asker=Asker(email=self.asker.email, name=self.asker.name, roles=[]),
            reason="withheld",
            conversation=[],
            understood=Understood(entities=[], settled=[]),
            passages=[],
            teams=[],
        )


@dataclass(frozen=True)
class Ticket:
    id: str
    trace_id: str
    opened_at: datetime
    content: dict[str, Any]
    status: TicketStatus
    attempts: int
    last_error: str | None
    # The desk's own number for it, and its page there.
    number: str | None
    url: str | None
    resolution: str | None
    resolved_at: datetime | None
    # When the last attempt began that may have reached the desk without Proviso hearing of it.
    unconfirmed_since: datetime | None = None


@dataclass(frozen=True)
class Receipt:
    number: str | None = None
    url: str | None = None


class NotTaken(DeliveryFailed):
    """The desk certainly did nothing. After any other failure it may have the ticket."""


class Desk(Protocol):
    # How long after an attempt began `find` may still miss what it created.
    lag_seconds: float

    def send(self, ticket: Ticket) -> Receipt: ...

    def find(self, ticket: Ticket) -> Receipt | None:
        """None if the ticket may be sent again. Raises DeliveryFailed if the desk cannot tell."""
