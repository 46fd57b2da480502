"""What comes in from a chat product, in a form that is the same for all of them. Events are stored as JSON."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

PlatformName = Literal["slack", "teams"]


def _storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()


Text = Annotated[str, AfterValidator(_storable)]


class Said(BaseModel):
    kind: Literal["said"] = "said"
    # As the person typed it: without the product's markup, and without the mention of Proviso.
    text: Text


class Clicked(BaseModel):
    kind: Literal["clicked"] = "clicked"
    # A `Button.value`, handed back. It is not trusted.
    value: Text


class TooFast(BaseModel):
    """Stands in for the first message over the sender's limit."""

    kind: Literal["too_fast"] = "too_fast"


class TicketNews(BaseModel):
    kind: Literal["ticket_news"] = "ticket_news"
    ticket: str
    trace_id: str
    # delivered: the desk has given the ticket a number of its own.
    status: Literal["delivered", "failed", "resolved"]
    number: Text | None = None
    url: Text | None = None
    resolution: Text = ""


class ChatAddress(BaseModel):
    # A channel or chat. Empty for the private chat with the event's account, wherever that is.
    place: Text = ""
    thread: Text = ""


class Event(BaseModel):
    # The same each time the product delivers it, and unique within the product.
    id: Text
    platform: PlatformName
    # Unique within the product.
    account: Text
    address: ChatAddress
    # The id of the person's message. A thread under it has this as its `thread`.
    message: Text = ""
    # private: the chat with Proviso. room: others saw the message. aside: typed in a room, unseen, as a command is.
    setting: Literal["private", "room", "aside"]
    # The language of the person's client, if it is one of Proviso's.
    language: str | None = None
    # Whatever else the platform needs to write back.
    route: dict[str, Text] = {}
    body: Annotated[Said | Clicked | TooFast | TicketNews, Field(discriminator="kind")]

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"

    @property
    def sender(self) -> str:
        return f"{self.platform}:{self.account}"
