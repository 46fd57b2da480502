"""What Slack sends, as Proviso's events."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, Field
from rich.emoji import Emoji

from agent.domain.chat_events import ChatAddress, Clicked, Event, Said
from connectors.http import Flattened, at, one_field
from connectors.slack.platform import SHARED_OUTSIDE, SLACKBOT, Installation

_TYPED_BY_A_PERSON = (None, "file_share", "me_message", "thread_broadcast")
_TYPE = one_field(str, "type")
_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_MARKUP = re.compile(
    r"<(?P<target>(?:[@#!]|[a-zA-Z][\w+.-]*:)[^<>|\s]+)(?:\|(?P<label>[^<>]*))?>"
    # Not between digits, as in the ratio 1:100:5.
    r"|(?P<emoji>(?<!\d):[a-z0-9_+-]+:(?!\d))(?::skin-tone-\d:)?"
)

Id = Annotated[str, Field(pattern=r"^[\w.-]{1,200}$")]


class _Envelope(BaseModel):
    team_id: Id
    authorizations: list[dict[str, Any]] = []
    is_ext_shared_channel: bool = False
    type: str = at("event", "type")
    subtype: str | None = at("event", "subtype", default=None)
    channel_type: str | None = at("event", "channel_type", default=None)
    bot_id: str | None = at("event", "bot_id", default=None)


class _Message(BaseModel):
    user: Id
    channel: Id
    ts: Id
    thread_ts: Id | None = None
    text: str = ""


class _Click(Flattened):
    team: Id = at("team", "id")
    enterprise: Id | None = at("enterprise", "id", default=None)
    user: Id = at("user", "id")
    container: str = at("container", "type")
    channel: Id = at("container", "channel_id")
    message: Id = at("container", "message_ts")
    container_thread: Id | None = at("container", "thread_ts", default=None)
    message_thread: Id | None = at("message", "thread_ts", default=None)
    clicked_at: Id = at("actions", 0, "action_ts")
    value: str = at("actions", 0, "value", max_length=2000)


class _Command(BaseModel):
    team_id: Id
    enterprise_id: str | None = None
    user_id: Id
    channel_id: Id
    trigger_id: Id
    text: str = ""


def read_event(payload: dict[str, Any], home: Installation) -> Event | None:
    """None for what is not Proviso's to answer. Raises ValueError if the payload is malformed."""
    if "command" in payload:
        return _commanded(_Command.model_validate(payload), home)
    if (kind := _TYPE.model_validate(payload).value) == "block_actions":
        return _clicked(_Click.model_validate(payload), home)
    return _said(payload, home) if kind == "event_callback" else None


def _said(payload: dict[str, Any], home: Installation) -> Event | None:
    envelope = _Envelope.model_validate(payload)
    # In a shared channel `team_id` can be the sender's, while an authorization names the installation.
    teams = [each.get("team_id") for each in envelope.authorizations] or [envelope.team_id]
    is_private = envelope.type == "message" and envelope.channel_type == "im"
    is_for_proviso = home.team_id in teams and (is_private or envelope.type == "app_mention")
    if not is_for_proviso or envelope.bot_id or envelope.subtype not in _TYPED_BY_A_PERSON:
        return None
    message = _Message.model_validate(payload["event"])
    if message.user in (home.user_id, SLACKBOT) or (not is_private and _is_direct(message.channel)):
        return None
    return Event(
        id=f"{home.team_id}:{message.channel}:{message.ts}",
        platform="slack",
        account=message.user,
        address=_address(message.channel, message.ts, message.thread_ts),
        message=message.ts,
        setting="private" if is_private else "room",
        route={SHARED_OUTSIDE: "yes"} if envelope.is_ext_shared_channel else {},
        body=Said(text=as_typed(message.text, home.user_id)),
    )


def _clicked(click: _Click, home: Installation) -> Event | None:
    # Any other container is a copy of Proviso's message, and could be in a chat between two people.
    if not home.is_same_organisation(click.team, click.enterprise) or click.container != "message":
        return None
    return Event(
        id=f"{home.team_id}:{click.channel}:{click.message}:{click.user}:{click.clicked_at}",
        platform="slack",
        account=click.user,
        address=_address(click.channel, click.message, click.container_thread or click.message_thread),
        setting="private" if _is_direct(click.channel) else "aside",
        body=Clicked(value=click.value),
    )


def _commanded(command: _Command, home: Installation) -> Event | None:
    if not home.is_same_organisation(command.team_id, command.enterprise_id):
        return None
    # A direct chat may be with Proviso or with a colleague. The empty place is right for both.
    is_direct = _is_direct(command.channel_id)
    return Event(
        id=f"{home.team_id}:{command.trigger_id}",
        platform="slack",
        account=command.user_id,
        address=ChatAddress(place="" if is_direct else command.channel_id),
        setting="private" if is_direct else "aside",
        body=Said(text=as_typed(command.text, home.user_id)),
    )


def _address(channel: str, ts: str, thread_ts: str | None) -> ChatAddress:
    # A message that has replies names itself as its thread, but is not in one.
    return ChatAddress(place=channel, thread=thread_ts if thread_ts and thread_ts != ts else "")


def _is_direct(channel: str) -> bool:
    return channel.startswith("D")


def as_typed(text: str, own_account: str) -> str:
    """The text without Slack's markup, and without the mention of Proviso."""
    mention = rf"<@{re.escape(own_account)}(?:\|[^<>]*)?>"
    text = re.sub(rf"^\s*{mention}[,:](?=\s)|{mention} ?", "", text)
    return re.sub("|".join(_ENTITIES), lambda found: _ENTITIES[found[0]], _MARKUP.sub(_shown, text)).strip()


def _shown(found: re.Match[str]) -> str:
    if found["emoji"]:
        return Emoji.replace(found["emoji"])
    target, label = found["target"], found["label"]
    if target[0] in "@#":
        return target[0] + (label or target[1:])
    if target[0] == "!":
        return label or f"@{target[1:]}"
    return label or target.removeprefix("mailto:")
