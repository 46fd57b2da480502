"""The server with more work than it can do, and told to stop in the middle of it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from unittest import mock

import httpx
import pytest

from agent.stores.credentials import create_key
from tests.support.folders import MAY_LEND
from tests.support.serving import serving, settle, wait_for
from tests.support.slack import FakeSlack
from tests.support.slack_people import message, post_signed

CHIEF, ALLOWED = "UCHIEF", "Yes, that is allowed"


@pytest.fixture
def slack():
    with FakeSlack() as fake:
        fake.add_user(CHIEF, "chief@example.org")
        yield fake


@contextmanager
def held(site):
    """Questions begin, and go on once the event is set."""
    ask, goes_on = site.assistant.ask, threading.Event()
    with mock.patch.object(site.assistant, "ask", side_effect=lambda asked: goes_on.wait(90) and ask(asked)) as begun:
        try:
            yield begun, goes_on
        finally:
            goes_on.set()


def ask_the_api(site, url):
    key = create_key(site.runtime.database, "test", "chief@example.org", False)
    headers = {"authorization": f"Bearer {key}"}
    return httpx.post(f"{url}/v1/ask", json={"question": MAY_LEND}, headers=headers, timeout=90)


def test_a_full_queue_acknowledges_nothing_new_and_loses_nothing(site, slack, monkeypatch):
    monkeypatch.setattr("agent.stores.chat.MOST_QUEUED", 2)
    first, second, third, excess = (message(slack, CHIEF, MAY_LEND) for _ in range(4))
    with serving(site, **slack.variables()) as client, held(site) as (begun, goes_on):
        assert post_signed(client, first).status_code == 200
        wait_for(lambda: begun.called)
        statuses = [post_signed(client, each).status_code for each in (second, third, excess, third)]
        assert statuses == [200, 200, 503, 200]
        assert ["unavailable" in post.shown for post in slack.posts] == [True]

        goes_on.set()
        settle(site)
        assert post_signed(client, excess).status_code == 200
        settle(site)
    assert [ALLOWED in post.shown for post in slack.posts[1:]] == [True] * 4


def test_the_api_turns_away_what_would_wait_too_long(site, monkeypatch):
    monkeypatch.setattr("connectors.api._MOST_WAITING", 1)
    with ThreadPoolExecutor(8) as callers, serving(site) as client, held(site) as (_, goes_on):
        calls = [callers.submit(ask_the_api, site, client.base_url) for _ in range(8)]
        # Two are worked on, and one waits.
        wait_for(lambda: sum(call.done() for call in calls) >= 5, 30)
        assert client.get("/readyz").status_code == 200
        goes_on.set()
        assert sorted(call.result().status_code for call in calls) == [200] * 3 + [503] * 5


def test_a_server_that_is_stopped_finishes_what_it_has_begun(site, slack):
    def is_closed():
        try:
            return not httpx.get(f"{url}/healthz")
        except httpx.TransportError:
            return True

    with ThreadPoolExecutor(2) as threads, ExitStack() as running, held(site) as (begun, goes_on):
        client = running.enter_context(serving(site, **slack.variables()))
        url = client.base_url
        post_signed(client, message(slack, CHIEF, MAY_LEND))
        call = threads.submit(ask_the_api, site, url)
        wait_for(lambda: begun.call_count == 2)

        stopping = threads.submit(running.close)
        wait_for(is_closed)
        assert not stopping.done() and slack.posts == []
        goes_on.set()
        stopping.result()
        assert [ALLOWED in post.shown for post in slack.posts] == [True]
    assert call.result().json()["verdict"] == "yes"
    assert site.sql("SELECT id FROM procrastinate_jobs WHERE queue_name = 'slack'") == []
