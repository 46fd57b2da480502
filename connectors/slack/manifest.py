"""The app manifest that an admin pastes into Slack."""

import json
from contextlib import suppress
from urllib.parse import urlsplit

from agent.errors import Refusal

EVENTS_PATH = "/slack/events"
_TO_CONVERSE = ("app_mentions:read", "chat:write", "commands", "im:history", "reactions:write")
_TO_KNOW_READERS = ("channels:read", "groups:read", "mpim:read", "usergroups:read", "users:read", "users:read.email")
_TO_READ_PROFILES = ("users.profile:read",)


def manifest(url: str | None) -> str:
    """`url` is the server's public base URL. Without one the app uses Socket Mode."""
    endpoint = None if url is None else _endpoint(url)
    request_url = {"request_url": endpoint} if endpoint else {}
    command = {
        "command": "/proviso",
        "description": "Ask about a rule, unseen by the channel",
        "usage_hint": "[your question]",
        # So that a command's text has the same markup as a message's.
        "should_escape": True,
    }
    description = "Answers questions about our rules, with the exceptions and the sources."
    tabs = {"home_tab_enabled": False, "messages_tab_enabled": True, "messages_tab_read_only_enabled": False}
    content = {
        "display_information": {"name": "Proviso", "description": description},
        "features": {
            "app_home": tabs,
            "bot_user": {"display_name": "Proviso", "always_online": True},
            "slash_commands": [command | ({"url": endpoint} if endpoint else {})],
        },
        "oauth_config": {"scopes": {"bot": sorted(_TO_CONVERSE + _TO_KNOW_READERS + _TO_READ_PROFILES)}},
        "settings": {
            "event_subscriptions": {"bot_events": ["app_mention", "message.im"], **request_url},
            "interactivity": {"is_enabled": True, **request_url},
            "org_deploy_enabled": False,
            "socket_mode_enabled": endpoint is None,
            "token_rotation_enabled": False,
        },
    }
    return json.dumps(content, indent=2) + "\n"


def _endpoint(url: str) -> str:
    with suppress(ValueError):
        if (parts := urlsplit(url)).scheme == "https" and parts.hostname and not any(sign in url for sign in "?#@ "):
            return url.rstrip("/").removesuffix(EVENTS_PATH) + EVENTS_PATH
    raise Refusal("--url must be the server's public https address, such as https://proviso.example.org")
