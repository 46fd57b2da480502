import json
import re
from pathlib import Path

import pytest

import connectors
from agent.errors import Refusal
from connectors.slack.manifest import manifest
from connectors.slack.settings import SlackSettings
from tests.support.slack import SCOPES

EVENT_SCOPES = {"app_mention": "app_mentions:read", "message.im": "im:history"}


def test_the_scopes_are_exactly_those_of_the_methods_events_and_command():
    root = Path(connectors.__file__).parent
    source = "".join(path.read_text() for path in root.glob("slack/*.py"))
    called = set(re.findall(r'(?:call|find|members|_react)[(,]\s*"(\w+\.[\w.]+)"', source))
    content = json.loads(manifest(None))

    assert called == set(SCOPES)
    events = {EVENT_SCOPES[event] for event in content["settings"]["event_subscriptions"]["bot_events"]}
    assert set(content["oauth_config"]["scopes"]["bot"]) == events.union({"commands"}, *SCOPES.values())


def test_the_manifest_has_either_the_address_or_socket_mode():
    public, socket = manifest("https://example.org/bot/"), manifest(None)
    assert public.count('"https://example.org/bot/slack/events"') == 3
    assert "url" not in socket
    assert [json.loads(each)["settings"]["socket_mode_enabled"] for each in (public, socket)] == [False, True]


@pytest.mark.parametrize("url", ["", "example.org", "http://example.org", "https://example.org?a", "https://["])
def test_an_address_that_slack_cannot_use_is_refused(url):
    with pytest.raises(Refusal, match="https"):
        manifest(url)


@pytest.mark.parametrize("token", ["xoxb-secret\n", "xoxb-secret…", "xoxp-secret"])
def test_an_unusable_token_is_refused_without_being_shown(monkeypatch, token):
    monkeypatch.setenv("SLACK_BOT_TOKEN", token)
    with pytest.raises(Refusal, match="SLACK_BOT_TOKEN") as refusal:
        SlackSettings.from_environment()
    assert "secret" not in str(refusal.value)
