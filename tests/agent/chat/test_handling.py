"""What is the same for every chat product, shown through Slack."""

from contextlib import ExitStack
from unittest import mock

import pytest

from agent.stores.chat import failed_events, forget_old_messages
from agent.stores.tickets import find_ticket, resolve
from tests.support.folders import BOARD, MAY_LEND, library
from tests.support.serving import hurry, serving, settle, wait_for
from tests.support.slack import FakeSlack, direct
from tests.support.slack_limits import rich_texts, source_buttons
from tests.support.slack_people import click, command, deliver, mention, message

CLERK, CHIEF, INSIDER, STRANGER, GUEST = "UCLERK", "UCHIEF", "UINSIDER", "USTRANGER", "UGUEST"
BUDGET = "What is the budget for new maps?"


class Workplace:
    def __init__(self, site, slack, client):
        self.site, self.slack, self.client = site, slack, client

    def send(self, payload):
        """Returns what was posted because of it."""
        before = len(self.slack.posts)
        deliver(self.slack, self.client, payload)
        settle(self.site)
        return self.slack.posts[before:]

    def write(self, user, text, **fields):
        return self.send(message(self.slack, user, text, **fields))

    def mention(self, user, channel, text, **fields):
        return self.send(mention(self.slack, user, channel, text, **fields))

    def click(self, user, post, label):
        return self.send(click(self.slack, user, post, label))


def library_with_a_board_exception():
    folder = library()
    folder.rule("exc.nod", "permit", BOARD, "For the board, a nod will do.", OVERRIDES="rule.ban")
    return folder


@pytest.fixture
def new_workplace(new_site):
    with ExitStack() as running:

        def create(**settings):
            site, slack = new_site(library_with_a_board_exception(), **settings), running.enter_context(FakeSlack())
            for account in (CLERK, CHIEF, INSIDER, STRANGER):
                slack.add_user(account, f"{account[1:].lower()}@example.org")
            slack.add_user(GUEST, "both@example.org", is_restricted=True)
            slack.add_channel("CSTAFF", CLERK, CHIEF, INSIDER)
            slack.add_channel("CMIXED", CLERK, STRANGER)
            return Workplace(site, slack, running.enter_context(serving(site, **slack.variables())))

        yield create


def test_a_message_goes_on_from_its_thread_or_from_the_last_answer(new_workplace):
    chat = new_workplace()
    question = message(chat.slack, CLERK, MAY_LEND)
    (first,) = chat.send(question)
    (flat,) = chat.write(CLERK, "yes")
    assert flat.thread is None and "only if “Deposit” applies" in flat.shown
    chat.write(CLERK, "What does LIB-101 mean?")

    (under_answer,) = chat.write(CLERK, "yes", thread_ts=flat.ts)
    (under_question,) = chat.write(CLERK, "no", thread_ts=question["event"]["ts"])
    (further,) = chat.write(CLERK, "and without a deposit?", thread_ts=flat.ts)
    assert (under_answer.thread, further.thread) == (flat.ts, flat.ts)
    assert "Yes, that is allowed" in under_answer.shown and "“Reader card” does not apply" in under_question.shown
    assert "No, that is not allowed" in further.shown and "“Reader card” applies" in further.shown

    (thanks,) = chat.write(CLERK, "Thanks!")
    assert thanks.buttons == {} and chat.site.sql("SELECT 1 FROM tickets") == []
    (wrong,) = chat.click(CLERK, first, "Wrong")
    assert chat.site.sql("SELECT rating FROM feedback") == [{"rating": "wrong"}]
    handed_over = [*chat.click(CLERK, wrong, "Ask a human"), *chat.click(CLERK, first, "Ask a human")]
    assert all("T-1" in post.shown for post in handed_over) and len(chat.site.sql("SELECT 1 FROM tickets")) == 1


def test_a_shared_answer_is_that_of_everyones_documents(new_workplace):
    chat = new_workplace()
    _, own = chat.mention(INSIDER, "CSTAFF", MAY_LEND)
    shared, note = chat.click(INSIDER, own, "Share")
    assert "a nod will do" in own.shown and "nod" not in str(shared.arguments) and "only if" in shared.shown
    assert (shared.channel, shared.buttons, note.channel) == ("CSTAFF", {}, direct(INSIDER))
    assert "differs from your answer" in note.shown
    assert [post.channel for post in chat.click(INSIDER, own, "Share")] == [direct(INSIDER)]

    _, own = chat.mention(CLERK, "CMIXED", MAY_LEND)
    (note,) = chat.click(CLERK, own, "Share")
    assert note.channel == direct(CLERK) and "Not shared: I cannot confirm" in note.shown


def test_a_source_opens_in_private_for_whoever_may_read_it_now(new_workplace):
    def highlighted(post):
        return [each["text"] for each in rich_texts(post.blocks) if "style" in each]

    chat = new_workplace()
    _, own = chat.mention(INSIDER, "CSTAFF", MAY_LEND)
    (section,) = chat.click(INSIDER, own, "Minutes")
    assert (section.channel, highlighted(section)) == (direct(INSIDER), ["For the board, a nod will do."])
    assert "7400 francs" in section.arguments["text"] and "/console/" not in str(own.arguments)
    assert not any(word in str(source_buttons(own.blocks).values()) for word in ("board", "minutes", "nod"))

    (forwarded,) = chat.click(CLERK, own, "Minutes")
    assert (forwarded.channel, forwarded.shown) == (direct(CLERK), "This document is gone, or you may not read it.")
    shared, _ = chat.click(INSIDER, own, "Share")
    (for_reader,) = chat.click(CLERK, shared, "Rules")
    assert for_reader.channel == direct(CLERK) and "Staff must not lend rare books." in highlighted(for_reader)
    assert chat.click(GUEST, shared, "Rules") == []

    chat.site.sql("""UPDATE people SET person = person || '{"groups": []}'""")
    assert chat.click(INSIDER, own, "Minutes")[0].shown == forwarded.shown


def test_a_channel_that_shares_by_default_shows_nobodys_private_matters(new_workplace):
    chat = new_workplace(sharing_channels="COTHER, CSTAFF")

    def in_channel(posts):
        return [post.shown for post in posts if post.channel == "CSTAFF"]

    assert in_channel(chat.mention(INSIDER, "CSTAFF", MAY_LEND)) == in_channel(chat.mention(CLERK, "CSTAFF", MAY_LEND))
    acknowledgement = [chat.site.runtime.settings.acknowledgement]
    assert in_channel(chat.mention(CHIEF, "CSTAFF", BUDGET)) == acknowledgement
    assert in_channel(chat.mention(CLERK, "CSTAFF", BUDGET)) == acknowledgement
    assert len(chat.site.sql("SELECT 1 FROM tickets")) == 1

    asked = mention(chat.slack, CLERK, "CSTAFF", MAY_LEND)
    _, own = chat.send(asked)
    private = "May I lend rare books to my cousin?"
    posts = [*chat.write(CLERK, private, thread_ts=own.ts), *chat.send(command(chat.slack, CLERK, "CSTAFF", private))]
    assert in_channel(posts) == []
    (public,) = in_channel(chat.mention(CLERK, "CSTAFF", "and as chief librarian?", thread_ts=asked["event"]["ts"]))
    assert "Yes, that is allowed" in public and "cousin" not in public
    thread = mention(chat.slack, CLERK, "CSTAFF", MAY_LEND)
    chat.click(CLERK, chat.send(thread)[1], "Yes")
    assert in_channel(chat.mention(CLERK, "CSTAFF", "no", thread_ts=thread["event"]["ts"])) == acknowledgement
    assert in_channel(chat.mention(CLERK, "CSTAFF", "Thanks")) == acknowledgement


def test_who_is_not_known_gets_no_answer_and_a_click_is_checked_again(new_workplace):
    chat = new_workplace(directory_cache_seconds=0)
    for account in (STRANGER, GUEST):
        (notice,) = chat.write(account, MAY_LEND)
        assert "not set up for this account" in notice.shown
    assert chat.mention(GUEST, "CSTAFF", MAY_LEND) == [] and chat.site.sql("SELECT 1 FROM replies") == []

    (answer,) = chat.write(CLERK, MAY_LEND)
    (notice,) = chat.click(CHIEF, answer, "Yes")
    assert notice.channel == direct(CHIEF) and "someone else's" in notice.shown
    chat.slack.users[CLERK]["profile"]["email"] = "chief@example.org"
    assert "someone else's" in chat.click(CLERK, answer, "Yes")[0].shown
    chat.slack.users[CLERK]["deleted"] = True
    assert chat.click(CLERK, answer, "Yes") == []


def test_limits_are_told_in_the_askers_language(new_workplace):
    chat = new_workplace(questions_per_minute=2)
    (too_long,) = chat.write(CLERK, "Darf ich das und das? " * 200)
    assert "länger als 4000 Zeichen" in too_long.shown
    _, too_fast, silence = (chat.write(CLERK, "Hello") for _ in range(3))
    assert "more than 2 messages in a minute" in too_fast[0].shown and silence == []
    assert "What would you like to know" in chat.write(CHIEF, "Hello")[0].shown


def test_what_finally_fails_is_told_listed_and_can_be_sent_again(new_workplace):
    chat = new_workplace()
    with mock.patch.object(chat.site.assistant, "ask", side_effect=KeyError(BUDGET)):
        (notice,) = chat.write(CHIEF, BUDGET)
    assert "unavailable" in notice.shown
    listed = chat.site.command("messages", "list").stdout
    assert "KeyError" in listed and "budget" not in listed
    assert chat.site.command("messages", "resend", listed.split()[0]).returncode == 0
    settle(chat.site)
    assert "7400" in chat.slack.posts[-1].shown


@pytest.mark.parametrize(
    ("path", "old", "new"), [("access.yaml", "group:board", "group:audit"), (BOARD, "7400", "900")]
)
def test_an_answer_that_waited_is_not_posted_after_a_change(new_workplace, path, old, new):
    chat = new_workplace()
    chat.slack.fail("chat.postMessage", 429, "ratelimited", retry_after="600")
    deliver(chat.slack, chat.client, message(chat.slack, CHIEF, BUDGET))
    wait_for(lambda: chat.site.sql("SELECT 1 FROM procrastinate_jobs WHERE scheduled_at > now() + interval '9 min'"))
    folder = library_with_a_board_exception()
    folder.files[path] = folder.files[path].replace(old, new)
    chat.site.ingest(folder)
    hurry(chat.site)
    settle(chat.site)
    assert ["Please ask again" in post.shown for post in chat.slack.posts] == [True]


def test_old_messages_are_forgotten_unless_they_led_to_a_ticket(new_workplace):
    chat = new_workplace()
    old = message(chat.slack, CLERK, MAY_LEND)
    chat.send(old)
    chat.write(CLERK, "Who owns the moon?")
    chat.site.sql("UPDATE chat_events SET received_at = received_at - interval '8 days'")
    chat.site.sql("UPDATE chat_posts SET posted_at = posted_at - interval '8 days'")
    with chat.site.runtime.database.connection() as connection:
        forget_old_messages(connection)
    kept = chat.site.sql("SELECT event->'body'->>'text' AS text FROM chat_events, chat_posts")
    assert kept == [{"text": "Who owns the moon?"}] and chat.send(old) == []


def test_a_resolution_that_cannot_be_told_stays_visible(new_workplace):
    chat = new_workplace(directory_cache_seconds=0)
    chat.write(CLERK, "Who owns the moon?")
    chat.slack.users[CLERK]["deleted"] = True
    database = chat.site.runtime.database
    resolve(database, find_ticket(database, "T-1"), "message", "Nobody.")
    settle(chat.site)
    assert [event.last_error for event in failed_events(database)] == ["the asker is no longer a known person"]
    assert len(chat.slack.posts) == 1


def test_the_server_goes_on_after_losing_all_its_connections(new_workplace):
    chat = new_workplace()
    chat.write(CLERK, "Hello")
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    assert len(chat.site.sql(f"SELECT pg_terminate_backend(pid) {others}")) > 2
    (answer,) = chat.write(CHIEF, MAY_LEND)
    assert "Yes, that is allowed" in answer.shown
