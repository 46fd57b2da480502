"""What a ticket tells the desk. All but the asker's own words is what both the desk and the asker may read."""

from typing import Literal

from pydantic import BaseModel

from agent.domain.answers import Location, Named, Reason, Typed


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
