"""What Slack sends when people write and click, and its two ways of sending it."""

import hashlib
import hmac
import json
import time
import uuid
from urllib.parse import urlencode

from tests.support.serving import wait_for
from tests.support.slack import BOT, SIGNING_SECRET, TEAM, direct
from tests.support.slack_limits import source_buttons


def envelope(event, **fields):
    authorizations = [{"team_id": TEAM, "user_id": BOT, "is_bot": True}]
    own = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{uuid.uuid4().hex}"}
    return own | {"authorizations": authorizations, "event": event} | fields


def message(slack, user, text, **fields):
    place = {"channel": direct(user), "channel_type": "im"}
    return envelope({"type": "message", "user": user, "text": text, "ts": slack.new_ts(), **place} | fields)


def mention(slack, user, channel, text, **fields):
    said = {"user": user, "channel": channel, "text": f"<@{BOT}> {text}", "ts": slack.new_ts()}
    return envelope({"type": "app_mention", **said} | fields)


def click(slack, user, post, label):
    """`label` is the button's, or a part of the source that it stands beside."""
    beside = (button for source, button in source_buttons(post.blocks).items() if label in source)
    button, thread = post.buttons.get(label) or next(beside), {"thread_ts": post.thread} if post.thread else {}
    return {
        "type": "block_actions",
        "team": {"id": TEAM},
        "enterprise": None,
        "user": {"id": user, "team_id": TEAM},
        "container": {"type": "message", "channel_id": post.channel, "message_ts": post.ts, **thread},
        "message": {"ts": post.ts, "blocks": post.blocks, **thread},
        "response_url": f"{slack.url}/api/response_url",
        "actions": [button | {"action_ts": slack.new_ts()}],
    }


def command(slack, user, channel, text):
    said = {"command": "/proviso", "team_id": TEAM, "user_id": user, "channel_id": channel, "text": text}
    return said | {"trigger_id": f"1.2.{uuid.uuid4().hex}", "response_url": f"{slack.url}/api/response_url"}


def signed(body, secret=SIGNING_SECRET, age=0):
    timestamp = str(int(time.time()) - age)
    digest = hmac.new(secret.encode(), f"v0:{timestamp}:".encode() + body, hashlib.sha256).hexdigest()
    return {"x-slack-request-timestamp": timestamp, "x-slack-signature": f"v0={digest}"}


def post_signed(client, payload, **signing):
    if "command" in payload or payload.get("type") == "block_actions":
        form = payload if "command" in payload else {"payload": json.dumps(payload)}
        body, kind = urlencode(form).encode(), "application/x-www-form-urlencoded"
    else:
        body, kind = json.dumps(payload).encode(), "application/json"
    return client.post("/slack/events", content=body, headers=signed(body, **signing) | {"content-type": kind})


def push(slack, payload):
    """Returns the envelope's id."""
    wait_for(lambda: slack.sockets)
    kinds = {"event_callback": "events_api", "block_actions": "interactive", None: "slash_commands"}
    return slack.push(kinds[payload.get("type")], payload)


def deliver(slack, client, payload, socket=False):
    """Returns what the acknowledgement holds."""
    if socket:
        sent = push(slack, payload)
        wait_for(lambda: sent in slack.acknowledged)
        return slack.acknowledged[sent]
    response = post_signed(client, payload)
    assert response.status_code == 200
    return response.json() if response.content else None
