"""From an authenticated activity to the event that Proviso stores."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints

from agent.domain.chat_events import ChatAddress, Clicked, Event, Said
from agent.language.words import LANGUAGES
from connectors.teams.cards import BUTTON_FIELD
from connectors.teams.markup import as_typed

BOT_PREFIX = "28:"
THREAD_MARK = ";messageid="

# Not a meeting's chat, and not the kind that two people, possibly of two organisations, have with each other.
_ORDINARY_ROOM = re.compile(r"19:(?!meeting_)[^@]+@thread\.(tacv2|skype|v2)")

Identifier = Annotated[str, StringConstraints(pattern=r"^[ -~]*$", max_length=600)]


class MalformedActivity(Exception):
    """The message quotes nothing of the activity."""


class AtMention(BaseModel):
    account: str
    markup: str


class Activity(BaseModel):
    type: str
    id: Identifier = ""
    name: str = ""
    action: str = ""
    service_url: str = ""
    channel_id: str = ""
    # Each place where the activity names its tenant.
    tenants: list[str] = []
    sender: Identifier = ""
    sender_object_id: Identifier = ""
    bot: Identifier = ""
    conversation: Identifier = ""
    conversation_type: str = ""
    is_group: bool = False
    channel_type: str = "standard"
    is_meeting: bool = False
    reply_to: Identifier = ""
    locale: str = ""
    text: str = ""
    text_format: str = "plain"
    mentions: list[AtMention] = []
    value: Any = None

    @property
    def is_personal(self) -> bool:
        return self.conversation_type == "personal" and not self.is_group


class TeamsRoute(BaseModel):
    """What `Event.route` holds."""

    service_url: str
    tenant: str
    bot: str
    sender: str
    sender_object_id: str
    conversation_type: str
    # Whether the place's member list is known to show everyone who can read it.
    roster: str

    @property
    def has_full_roster(self) -> bool:
        return self.roster == "full"


def to_event(activity: Activity) -> Event | None:
    """None for what needs no answer, such as an edit or a reaction."""
    body = _body(activity)
    if body is None or activity.sender.startswith(BOT_PREFIX):
        return None
    place, _, root = activity.conversation.partition(THREAD_MARK)
    if not (activity.id and activity.sender and activity.bot and place):
        raise MalformedActivity("the activity lacks its id, sender, recipient or conversation")
    if activity.conversation_type not in ("personal", "groupChat", "channel"):
        raise MalformedActivity("the conversation is of an unknown type")
    is_mentioned = any(mention.account == activity.bot for mention in activity.mentions)
    if isinstance(body, Said) and not (activity.is_personal or is_mentioned):
        return None
    # A click is no message of its own, so the card stands in for it.
    message = activity.reply_to if isinstance(body, Clicked) else activity.id
    route = _route(activity, place)
    language = activity.locale[:2].lower()
    return Event(
        id=f"{activity.conversation}/{activity.id}",
        platform="teams",
        account=f"{route.tenant}:{route.sender_object_id or route.sender}",
        address=ChatAddress(place=place, thread=(root or message) if activity.conversation_type == "channel" else ""),
        message=message,
        setting="private" if activity.is_personal else "room",
        language=language if language in LANGUAGES else None,
        route=route.model_dump(),
        body=body,
    )


def _route(activity: Activity, place: str) -> TeamsRoute:
    is_ordinary = _ORDINARY_ROOM.fullmatch(place) and activity.channel_type.lower() in ("standard", "private")
    return TeamsRoute(
        service_url=activity.service_url,
        tenant=activity.tenants[0],
        bot=activity.bot,
        sender=activity.sender,
        sender_object_id=activity.sender_object_id.lower(),
        conversation_type=activity.conversation_type,
        roster="full" if is_ordinary and not activity.is_meeting else "partial",
    )


def _body(activity: Activity) -> Said | Clicked | None:
    if activity.type == "invoke" and activity.name == "adaptiveCard/action":
        return _click(_field(_field(activity.value, "action"), "data"))
    if activity.type == "installationUpdate" and activity.action == "add" and activity.is_personal:
        return Said(text="")
    if activity.type != "message":
        return None
    if activity.value and not activity.text:
        return _click(activity.value)
    mentions = [(mention.markup, mention.account == activity.bot) for mention in activity.mentions]
    return Said(text=as_typed(activity.text, mentions, is_html=activity.text_format == "xml"))


def _click(data: object) -> Clicked:
    if not isinstance(value := _field(data, BUTTON_FIELD), str):
        raise MalformedActivity("the button is not one of Proviso's")
    return Clicked(value=value)


def _field(parent: object, name: str) -> object:
    return parent.get(name) if isinstance(parent, dict) else None
