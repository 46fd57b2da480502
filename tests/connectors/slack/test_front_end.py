"""What is acknowledged, and what is not."""

import asyncio
import json
import logging
from unittest import mock

import pytest

from agent.chat.intake import Inbox
from agent.errors import Refusal, Unavailable
from connectors.slack.front_end import SlackFrontEnd
from connectors.slack.platform import SlackPlatform
from tests.support.serving import serving, wait_for
from tests.support.slack import APP_TOKEN, MIA, SIGNING_SECRET, TEAM
from tests.support.slack_people import command, deliver, envelope, message, post_signed, push, signed

MALFORMED = [
    b"",
    b"{",
    b"\xff\xfe",
    b"payload=[]",
    b"payload=null",
    b"command=/proviso",
    b'{"a":' + b"[" * 5000,
    b'{"type": "url_verification"}',
    b'{"type": "event_callback", "team_id": "T1", "event": 5}',
    b'{"type": "event_callback", "authorizations": 5}',
    b'payload={"type": "block_actions", "actions": []}',
    json.dumps(envelope({"type": "app_mention", "user": MIA, "channel": "C1", "ts": "1.1", "text": ["a"]})).encode(),
]


def stored(site):
    return [row["id"] for row in site.sql("SELECT id FROM chat_events")]


def test_only_a_fresh_signed_and_well_formed_request_is_stored(slack, new_site, caplog):
    site, asked = new_site(), message(slack, MIA, "a confidential question")
    caplog.set_level(logging.DEBUG)
    # With these, Bolt takes the app for one that installs itself by OAuth.
    with serving(site, SLACK_CLIENT_ID="1.2", SLACK_CLIENT_SECRET="x", **slack.variables()) as client:
        for signing in ({"secret": "another"}, {"age": 400}, {"age": -400}):
            assert post_signed(client, asked, **signing).status_code == 401
        assert client.post("/slack/events", json=asked).status_code == 401
        statuses = [client.post("/slack/events", content=each, headers=signed(each)).status_code for each in MALFORMED]
        assert statuses == [400] * len(MALFORMED)
        assert deliver(slack, client, {"type": "url_verification", "challenge": "abc"}) == {"challenge": "abc"}
        deliver(slack, client, asked | {"authorizations": [{"team_id": "T0OTHER"}]})
        assert stored(site) == []

        deliver(slack, client, asked)
        assert stored(site) == [f"slack:{TEAM}:{asked['event']['channel']}:{asked['event']['ts']}"]
    assert "malformed payload" in caplog.text
    assert not any(secret in caplog.text for secret in ("confidential", "xoxb", SIGNING_SECRET))


def test_what_cannot_be_stored_is_not_acknowledged(slack, new_site, caplog):
    site, asked = new_site(), message(slack, MIA, "Hello")
    for _ in range(2):
        slack.fail("auth.test", 503)
    with serving(site, SLACK_APP_TOKEN=APP_TOKEN, **slack.variables()) as client:
        assert post_signed(client, asked).status_code == 503

        with mock.patch.object(Inbox, "accept", side_effect=Unavailable("Postgres is away")):
            unacknowledged = push(slack, asked)
            wait_for(lambda: "Postgres is away" in caplog.text)
            assert post_signed(client, asked).status_code == 503
            for socket in (False, True):
                told = deliver(slack, client, command(slack, MIA, "C1", "What may I do?"), socket)
                assert "unavailable" in told["text"]

        deliver(slack, client, asked, socket=True)
        assert unacknowledged not in slack.acknowledged
        assert len(stored(site)) == 1


def test_socket_mode_outlasts_an_outage_and_a_refresh(slack, new_site, monkeypatch):
    site = new_site()
    monkeypatch.setattr("connectors.slack.front_end._CHECK_SECONDS", 0.5)
    slack.fail("apps.connections.open", 503)
    spent = {"ok": True, "url": f"{slack.url}/link?ticket=spent"}
    slack.replies["apps.connections.open"].append((200, {}, spent))
    with serving(site, **slack.variables(socket=True)) as client:
        deliver(slack, client, message(slack, MIA, "Hello"), socket=True)
        slack.ask_to_reconnect()
        wait_for(lambda: len(slack.sockets) > 1)
        deliver(slack, client, message(slack, MIA, "Hello"), socket=True)

        assert len(stored(site)) == 2
        assert post_signed(client, message(slack, MIA, "Hello"), secret="").status_code == 404


def front_end(slack, **changed):
    settings = slack.settings(**{"SLACK_APP_TOKEN": APP_TOKEN} | changed)
    return SlackFrontEnd(settings, mock.Mock(Inbox), SlackPlatform(settings, 60))


@pytest.mark.parametrize("variable", ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
def test_a_wrong_token_stops_the_start(slack, variable):
    async def start():
        async with front_end(slack, **{variable: "xoxb-wrong"}).running():
            pass

    with pytest.raises(Refusal, match=f"{variable} does not work.*invalid_auth"):
        asyncio.run(start())


def test_it_is_ready_only_while_the_socket_is_open(slack):
    async def check():
        each = front_end(slack)
        async with each.running(), asyncio.timeout(60):
            while not await each.is_ready():
                await asyncio.sleep(0.01)
        return await each.is_ready()

    assert asyncio.run(check()) is False
