"""What Teams sends to a bot: activities, and the tokens that come with them."""

import itertools
import json
import time

import jwt

from connectors.teams.activities import read_activity, to_event
from tests.support.teams import APP_ID, BOT, ISSUER, TENANT, private_key

_ids = itertools.count(1_700_000_000_000)


def token(microsoft, key_id="first", signed_by=None, **changes):
    """A claim that is changed to None is left out."""
    now = int(time.time())
    claims = {"iss": ISSUER, "aud": APP_ID, "serviceurl": microsoft.service_url, "nbf": now, "exp": now + 3600}
    present = {name: value for name, value in (claims | changes).items() if value is not None}
    return jwt.encode(present, private_key(signed_by or key_id), "RS256", {"kid": key_id})


def activity(microsoft, name, conversation=None, **fields):
    user = microsoft.users[name]
    conversation = conversation or user.chat
    kind = "personal" if conversation.startswith("a:") else "channel" if "tacv2" in conversation else "groupChat"
    channel = {"channel": {"id": conversation.partition(";")[0]}} if kind == "channel" else {}
    return {
        "type": "message",
        "id": str(next(_ids)),
        "timestamp": "2030-01-31T09:00:00.1234567Z",
        "serviceUrl": microsoft.service_url,
        "channelId": "msteams",
        "from": {"id": user.id, "name": name} | ({"aadObjectId": user.object_id} if user.object_id else {}),
        "recipient": {"id": BOT, "name": "Proviso"},
        "conversation": {"id": conversation, "conversationType": kind, "tenantId": TENANT}
        | ({} if kind == "personal" else {"isGroup": True}),
        "channelData": {"tenant": {"id": TENANT}, **channel},
        "entities": [{"type": "clientInfo", "platform": "Web"}],
        "locale": "de-CH",
    } | fields


def mention(account, name):
    return {"type": "mention", "text": f"<at>{name}</at>", "mentioned": {"id": account, "name": name}}


def message(microsoft, name, text, room=None):
    """In a room it mentions the bot, and in a channel it starts a thread unless `room` names one."""
    if room is None:
        return activity(microsoft, name, text=text, textFormat="plain")
    sent = activity(microsoft, name, room, text=f"<at>Proviso</at>&nbsp;{text}\n", entities=[mention(BOT, "Proviso")])
    if room.endswith("tacv2"):
        sent["conversation"]["id"] += f";messageid={sent['id']}"
    return sent


def click(microsoft, name, post, button, conversation=None):
    """`button` is an action of the post's card, or that action's fallback."""
    conversation = conversation or post.conversation
    if button["type"] == "Action.Submit":
        return activity(microsoft, name, conversation, replyToId=post.id, value=button["data"])
    value = {"action": {key: button[key] for key in ("type", "verb", "data")}, "trigger": "manual"}
    sent = activity(microsoft, name, conversation, type="invoke", replyToId=post.id, value=value)
    return sent | {"name": "adaptiveCard/action", "id": f"f:{sent['id']}"}


def deliver(client, microsoft, sent, bearer=None):
    headers = {"authorization": f"Bearer {bearer or token(microsoft)}", "content-type": "application/json"}
    return client.post("/api/messages", content=sent if isinstance(sent, bytes) else json.dumps(sent), headers=headers)


def event_of(sent):
    return to_event(read_activity(json.dumps(sent).encode()))
