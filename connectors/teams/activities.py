"""From an authenticated activity to the event that Proviso stores. A refusal quotes nothing of the activity."""

import html
import json
import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints

from agent.domain.chat_events import ChatAddress, Clicked, Event, Said
from agent.errors import Refusal
from agent.language.words import LANGUAGES
from connectors.http import CamelCased, Flattened, at
from connectors.teams.cards import BUTTON_FIELD

BOT_PREFIX = "28:"
THREAD_MARK = ";messageid="

# Not a meeting's chat, and not the kind that two people, possibly of two organisations, have with each other.
_ORDINARY_ROOM = re.compile(r"19:(?!meeting_)[^@]+@thread\.(tacv2|skype|v2)")
# Teams leaves typed angle brackets as they are in plain text, so only its own tags may go.
_OWN_TAG = re.compile(r"</?(?:at|attachment|quoted)(?: (?:id|messageId)=[^<>]*)?>")
_LINE_END = re.compile(r"<br\s*/?>|</(?:p|div|li)>")
_ANY_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# Only with the semicolon: `html.unescape` alone would make a sign of the "&para" in a URL.
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});")
_ONLY_MENTIONS = BeforeValidator(lambda entities: [each for each in entities if each.get("type") == "mention"])

Identifier = Annotated[str, StringConstraints(pattern=r"^[ -~]*$", max_length=600)]


class _AtMention(BaseModel):
    account: str = at("mentioned", "id")
    markup: str = at("text", default="")


class Activity(CamelCased, Flattened):
    type: str
    id: Identifier = ""
    name: str = ""
    action: str = ""
    service_url: str = ""
    channel_id: str = ""
    channel_data: dict[str, Any] = Field(default={})
    channel_tenant: str = at("channelData", "tenant", "id", default="")
    channel_type: str = at("channelData", "channel", "type", default="standard")
    sender: Identifier = at("from", "id", default="")
    sender_object_id: Identifier = at("from", "aadObjectId", default="")
    bot: Identifier = at("recipient", "id", default="")
    conversation: Identifier = at("conversation", "id", default="")
    conversation_type: str = at("conversation", "conversationType", default="")
    conversation_tenant: str = at("conversation", "tenantId", default="")
    is_group: bool = at("conversation", "isGroup", default=False)
    reply_to_id: Identifier = ""
    locale: str = ""
    text: str = ""
    text_format: str = "plain"
    mentions: Annotated[list[_AtMention], _ONLY_MENTIONS] = Field(default=[], alias="entities")
    value: Any = None

    @property
    def tenants(self) -> list[str]:
        """From each place where the activity names its tenant."""
        return [tenant.lower() for tenant in (self.channel_tenant, self.conversation_tenant) if tenant]

    @property
    def is_personal(self) -> bool:
        return self.conversation_type == "personal" and not self.is_group


class TeamsRoute(BaseModel):
    """What `Event.route` holds."""

    service_url: str
    tenant: str
    bot: str
    sender: str
    sender_object_id: Annotated[str, StringConstraints(to_lower=True)]
    conversation_type: str
    # Whether the place's member list is known to show everyone who can read it.
    roster: Literal["full", "partial"]


def read_activity(body: bytes) -> Activity:
    try:
        # A null counts as absent.
        fields = json.loads(body, object_hook=lambda read: {k: v for k, v in read.items() if v is not None})
        return Activity.model_validate(fields)
    except (AttributeError, RecursionError, TypeError, ValueError):
        # Not chained, since the error quotes the body.
        raise Refusal("the body is not an activity") from None


def to_event(activity: Activity) -> Event | None:
    """None for what needs no answer, such as an edit or a reaction."""
    body = _body(activity)
    if body is None or activity.sender.startswith(BOT_PREFIX):
        return None
    place, _, root = activity.conversation.partition(THREAD_MARK)
    if not (activity.id and activity.sender and activity.bot and place):
        raise Refusal("the activity lacks its id, sender, recipient or conversation")
    if activity.conversation_type not in ("personal", "groupChat", "channel"):
        raise Refusal("the conversation is of an unknown type")
    is_mentioned = any(mention.account == activity.bot for mention in activity.mentions)
    if isinstance(body, Said) and not (activity.is_personal or is_mentioned):
        return None
    # A click is no message of its own, so the card stands in for it.
    message = activity.reply_to_id if isinstance(body, Clicked) else activity.id
    is_ordinary = _ORDINARY_ROOM.fullmatch(place) and activity.channel_type.lower() in ("standard", "private")
    roster = "full" if is_ordinary and "meeting" not in activity.channel_data else "partial"
    route = TeamsRoute.model_validate(dict(activity, tenant=activity.tenants[0], roster=roster))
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


def _body(activity: Activity) -> Said | Clicked | None:
    if activity.type == "invoke" and activity.name == "adaptiveCard/action":
        return _click(activity.value, "action", "data")
    if activity.type == "installationUpdate" and activity.action == "add" and activity.is_personal:
        return Said(text="")
    if activity.type != "message":
        return None
    return _click(activity.value) if activity.value and not activity.text else Said(text=_as_typed(activity))


def _click(value: object, *path: str) -> Clicked:
    for name in (*path, BUTTON_FIELD):
        value = value.get(name) if isinstance(value, dict) else None
    if not isinstance(value, str):
        raise Refusal("the button is not one of Proviso's")
    return Clicked(value=value)


def _as_typed(activity: Activity) -> str:
    """The text without markup, and without the mention of Proviso. Others who are mentioned keep their names."""
    text = activity.text
    for each in activity.mentions:
        text = text.replace(each.markup, "" if each.account == activity.bot else _OWN_TAG.sub("", each.markup), 1)
    text = _ANY_TAG.sub("", _LINE_END.sub("\n", text)) if activity.text_format == "xml" else _OWN_TAG.sub("", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text.replace("\N{NO-BREAK SPACE}", " ").replace("\r\n", "\n").strip()
