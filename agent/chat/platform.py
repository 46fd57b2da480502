"""What Proviso needs of a chat product, and the messages that it hands to one."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol

from agent.access.identity import Profile
from agent.domain.chat_events import ChatAddress, Event

MAX_ROOM_MEMBERS = 2000


@dataclass(frozen=True)
class Button:
    label: str
    # ASCII, and unique within a message. Up to 100 characters, or 2,000 for a source.
    value: str


@dataclass(frozen=True)
class SourceLink:
    # Such as "[G1][S2]"; may be empty.
    tags: str
    title: str
    # The original.
    url: str | None = None
    # The document in the console, which asks who comes. Where there is one, the title leads there.
    console_url: str | None = None
    button: Button | None = None


@dataclass(frozen=True)
class Stretch:
    text: str
    is_highlighted: bool = False

    def parts(self, characters: int) -> list["Stretch"]:
        """They run on without a break, so it does not matter where they are cut."""
        starts = range(0, len(self.text), characters)
        return [Stretch(self.text[start : start + characters], self.is_highlighted) for start in starts]


@dataclass(frozen=True)
class ChatMessage:
    """Every string is plain text, and must show as it is: no markup, no mention, no link but a source's."""

    text: str
    # A small line above the text, such as the question that it answers.
    heading: str = ""
    sources: Sequence[SourceLink] = ()
    # Shown last, in this order. There are at most 20 choices and 4 actions.
    prompt: str = ""
    choices: Sequence[Button] = ()
    actions: Sequence[Button] = ()
    # Paragraphs of a document, between the text and the sources.
    excerpt: Sequence[Sequence[Stretch]] = ()


@dataclass(frozen=True)
class Posted:
    place: str
    message: str


class Platform(Protocol):
    """Called from worker threads. A call makes one attempt and raises DeliveryFailed; the queue tries again."""

    def profile(self, event: Event) -> Profile:
        """Of the event's account, at most as old as the directory cache time."""

    def members(self, event: Event) -> list[Profile]:
        """All who can read the event's place now. A place shared with another organisation has an outsider.

        Fails for good if that cannot be told, or if there are more than MAX_ROOM_MEMBERS.
        """

    def working(self, event: Event) -> AbstractContextManager[None]:
        """Shows in a private chat that an answer is on its way. Never fails."""

    def render(self, message: ChatMessage) -> list[dict[str, Any]]:
        """As many posts as the product's limits need, with nothing left out and the buttons in the last."""

    def post(self, event: Event, to: ChatAddress, rendered: dict[str, Any]) -> Posted: ...
