"""Whole conversations, through the real server."""

import base64
import json
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from tests.support.folders import library
from tests.support.foundry import foundry_of
from tests.support.serving import hurry, serve_command, serving, settle, wait_for
from tests.support.slack import MIA, NORA, TOM, direct
from tests.support.slack_people import click, command, deliver, envelope, mention, message

DISPENSE = "Darf ich Hilfsmittel abgeben und verrechnen?"
UNKNOWN_CODE = "Was bedeutet Fehler E-4013?"
PAY_BAND, PAY = "Wie hoch ist das Lohnband für MPA?", "61'340"
SECRET = "whsec_" + base64.b64encode(b"made up, for signing tickets").decode()


class Chat:
    def __init__(self, slack, site, client, socket=False):
        self._slack, self._site, self._client, self._socket = slack, site, client, socket

    def send(self, *payloads):
        """Returns the posts that they led to."""
        before = len(self._slack.posts)
        for payload in payloads:
            self.acknowledgement = deliver(self._slack, self._client, payload, self._socket)
        settle(self._site)
        return self._slack.posts[before:]

    def click(self, user, post, label):
        return self.send(click(self._slack, user, post, label))


def verdict(site):
    (row,) = site.sql(
        "SELECT answer FROM replies r JOIN chat_events e ON e.id = event_id ORDER BY received_at DESC LIMIT 1"
    )
    return row["answer"]["verdict"]


@pytest.mark.parametrize("socket", [False, True], ids=["events api", "socket mode"])
def test_the_therapist_gets_from_conditional_to_yes_in_two_clicks(slack, new_clinic, socket):
    clinic = new_clinic(document_url="https://docs.example.org/")
    with serving(clinic, **slack.variables(socket)) as client:
        chat = Chat(slack, clinic, client, socket)
        (post,) = chat.send(message(slack, MIA, DISPENSE))
        assert "<https://docs.example.org/" in json.dumps(post.blocks)
        for _ in range(2):
            assert verdict(clinic) == "conditional"
            (post,) = chat.click(MIA, post, "Ja")

        assert verdict(clinic) == "yes"
        assert post.shown.startswith("Ja")
        assert list(post.buttons) == ["Warum?", "Hilfreich", "Falsch", "Einen Menschen fragen"]
        assert {each.channel for each in slack.posts} == {direct(MIA)}
        assert "reactions.add" in slack.calls
        assert slack.reactions == set()

        (post,) = chat.send(command(slack, MIA, "D0COLLEAGUE", DISPENSE))
        assert chat.acknowledgement == {"response_type": "ephemeral", "text": "Die Antwort folgt als Direktnachricht."}
        assert (post.channel, verdict(clinic)) == (direct(MIA), "conditional")
        assert "response_url" not in slack.calls


def test_a_repeated_question_opens_one_ticket_whose_resolution_arrives_in_the_thread(slack, new_clinic, receiver):
    clinic = new_clinic(ticket_webhook_url=receiver.url, ticket_webhook_secret=SECRET)
    slack.add_channel("C1", MIA, TOM)
    with serving(clinic, **slack.variables()) as client:
        chat, asked = Chat(slack, clinic, client), message(slack, MIA, UNKNOWN_CODE)
        (answer,) = chat.send(asked, asked, asked)
        assert "T-1" in answer.shown

        mentioned = mention(slack, TOM, "C1", UNKNOWN_CODE)
        edited = envelope(mentioned["event"] | {"text": mentioned["event"]["text"] + "?", "edited": {"user": TOM}})
        assert [post.channel for post in chat.send(mentioned, edited)] == ["C1", direct(TOM)]
        wait_for(lambda: len(receiver.requests) == 2)
        assert len(clinic.sql("SELECT 1 FROM tickets")) == 2

        resolution = "<!channel> Drucker *neu* starten & warten."
        body, now = (
            json.dumps({"type": "ticket.resolved", "data": {"id": "T-1", "resolution": resolution}}),
            datetime.now(UTC),
        )
        headers = {"webhook-id": "m1", "webhook-timestamp": str(int(now.timestamp()))}
        headers["webhook-signature"] = Webhook(SECRET).sign("m1", now, body)
        assert client.post("/v1/tickets/callback", content=body, headers=headers).status_code == 200
        settle(clinic)

    (news,) = slack.posts_in(direct(MIA))[1:]
    assert news.thread == answer.ts
    assert resolution in news.shown
    assert "<!channel>" not in json.dumps(news.arguments)


def test_nothing_restricted_reaches_a_channel(slack, clinic):
    slack.add_user("U0GUEST", "guest@example.org", is_restricted=True)
    slack.add_channel("C1", MIA, TOM)
    slack.add_channel("C0GUEST", MIA, "U0GUEST")
    slack.add_channel("C0SHARED", MIA, is_ext_shared=True)
    with serving(clinic, **slack.variables()) as client:
        chat, asked = Chat(slack, clinic, client), mention(slack, TOM, "C1", PAY_BAND)
        for_tom, toms = chat.send(asked)
        for_mia, mias = chat.send(mention(slack, MIA, "C1", PAY_BAND))
        assert (toms.channel, PAY in toms.shown, PAY in mias.shown) == (direct(TOM), True, False)
        assert (for_tom.channel, for_tom.thread) == ("C1", asked["event"]["ts"])
        assert for_tom.arguments | {"thread_ts": for_mia.thread} == for_mia.arguments

        (refusal,) = chat.click(TOM, toms, "Teilen")
        assert (refusal.channel, refusal.shown[:13]) == (direct(TOM), "Nicht geteilt")

        (answer,) = chat.send(command(slack, MIA, "C1", DISPENSE))
        (refusal,) = chat.click(NORA, answer, "Teilen")
        assert "jemand anderem" in refusal.shown
        shared, _ = chat.click(MIA, answer, "Teilen")
        assert (shared.channel, shared.buttons) == ("C1", {})
        assert "Hilfsmittel" in shared.shown

        flagged = mention(slack, MIA, "C1", DISPENSE) | {"is_ext_shared_channel": True}
        for payload in (flagged, *(mention(slack, MIA, each, DISPENSE) for each in ("C0GUEST", "C0SHARED"))):
            (answer,) = chat.send(payload)
            (refusal,) = chat.click(MIA, answer, "Teilen")
            assert answer.channel == refusal.channel == direct(MIA)
        assert chat.send(mention(slack, "U0GUEST", "C0GUEST", DISPENSE)) == []

    assert [post for post in slack.posts if post.channel.startswith("C")] == [for_tom, for_mia, shared]


def test_a_user_group_opens_documents_and_an_outage_gives_nothing(slack, new_site):
    folder = library()
    folder.files["groups.csv"] = "group,slack_id\nboard,S1\n"
    site = new_site(folder, directory="slack", directory_cache_seconds=0)
    slack.user_groups["S1"] = [MIA]
    question = "What is the budget for new maps?"
    with serving(site, **slack.variables()) as client:
        chat = Chat(slack, site, client)
        assert "7400" in chat.send(message(slack, MIA, question))[0].shown
        slack.fail("usergroups.users.list", error="missing_scope")
        assert ["unavailable" in post.shown for post in chat.send(message(slack, MIA, question))] == [True]
        slack.user_groups["S1"] = []
        assert "7400" not in chat.send(message(slack, MIA, question))[0].shown


def test_throttling_and_an_outage_only_delay_the_answer(slack, clinic):
    slack.fail("chat.postMessage", 429, "ratelimited", retry_after="900")
    slack.fail("chat.postMessage", 503)
    with serving(clinic, **slack.variables()) as client:
        deliver(slack, client, message(slack, MIA, DISPENSE))
        wait_for(lambda: clinic.sql("SELECT 1 FROM procrastinate_jobs WHERE scheduled_at > now() + '10 minutes'"))
        wait_for(lambda: hurry(clinic) or slack.posts)
        settle(clinic)

    assert slack.calls.count("chat.postMessage") == 3
    assert ["Ja" in post.buttons for post in slack.posts] == [True]


def test_an_acknowledged_question_is_answered_after_a_kill(slack, clinic):
    # Holds the first server back, so that it cannot have answered.
    slack.fail("users.info", 429, "ratelimited", retry_after="900")
    with serve_command(clinic, **slack.variables()) as (process, client):
        deliver(slack, client, message(slack, MIA, DISPENSE))
        process.kill()
        process.wait()
    assert slack.posts == []

    slack.replies.clear()
    # Spares the wait until the dead worker's heartbeat is missed.
    clinic.sql("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '20 seconds'")
    with serving(clinic, **slack.variables()):
        wait_for(lambda: hurry(clinic) or slack.posts)
        settle(clinic)
    assert ["Ja" in post.buttons for post in slack.posts] == [True]


def test_a_site_is_chosen_and_an_amount_is_typed(slack, new_site):
    site = new_site(foundry_of("mia.steiner@example.org"))
    with serving(site, **slack.variables()) as client:
        chat = Chat(slack, site, client)
        (sites,) = chat.send(message(slack, MIA, "May I park in the yard?"))
        assert chat.click(MIA, sites, "Lille")[0].shown.startswith("No")
        (tiers,) = chat.send(message(slack, MIA, "May I order materials?"))
        assert "Please type the number (EUR)" in tiers.shown
        assert chat.send(message(slack, MIA, "€ 750"))[0].shown.startswith("Yes, that is allowed")
