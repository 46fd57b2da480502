"""Events that arrive together."""

import asyncio
import secrets
from unittest import mock

from agent.chat.intake import Inbox
from agent.domain.chat_events import ChatAddress, Event, Said
from agent.errors import Unavailable


def said(number, account="ann"):
    return Event(
        id=number, platform="slack", account=account, address=ChatAddress(), setting="room", body=Said(text="Hi")
    )


def take_together(site, events, limit=60):
    """Returns whether each was acknowledged."""

    async def take():
        inbox = Inbox(site.runtime.database, {}, limit)
        with mock.patch.object(inbox._storer, "submit"):
            taking = asyncio.gather(*map(inbox.accept, events), return_exceptions=True)
            await asyncio.sleep(0)
        await asyncio.to_thread(inbox._store_pending)
        return await taking

    results = asyncio.run(take())
    assert all(each is None or isinstance(each, Unavailable) for each in results), results
    return [each is None for each in results]


def queued(site):
    jobs = "SELECT e.event FROM procrastinate_jobs j JOIN chat_events e ON e.id = j.args->>'key' ORDER BY j.id"
    return [(row["event"]["id"], row["event"]["body"]["kind"]) for row in site.sql(jobs)]


def test_they_keep_their_order_and_are_counted_once_each(new_site):
    site = new_site()
    assert take_together(site, [said("9")], limit=3) == [True]
    events = [said("9"), said("8"), said("8"), said("7", "bob"), said("6"), said("5"), said("4")]
    assert all(take_together(site, events, limit=3))
    assert queued(site) == [("9", "said"), ("8", "said"), ("7", "said"), ("6", "said"), ("5", "too_fast")]


def test_one_that_cannot_be_stored_or_does_not_fit_fails_alone(new_site, monkeypatch):
    monkeypatch.setattr("agent.stores.chat.MOST_QUEUED", 2)
    site, too_long_for_an_index = new_site(), said(secrets.token_hex(5000))
    assert take_together(site, [said("1"), too_long_for_an_index, said("2"), said("3")]) == [True, False, True, False]
    assert queued(site) == [("1", "said"), ("2", "said")]


def test_only_so_many_wait_in_memory(new_site, monkeypatch):
    monkeypatch.setattr("agent.chat.intake._MOST_ARRIVING", 2)
    assert take_together(new_site(), [said("1"), said("2"), said("3")]) == [True, True, False]
