"""A stored ticket, and what a desk must be able to do with one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from agent.domain.answers import TicketStatus
from agent.errors import DeliveryFailed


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
