"""Postgres refuses writes for a while, as on a full disk, and the worker lives on."""

from contextlib import contextmanager

import pytest

from tests.support.desks import SECRET
from tests.support.folders import MAY_LEND, library
from tests.support.serving import hurry, serving, wait_for
from tests.support.slack import FakeSlack
from tests.support.slack_people import message, post_signed

CHIEF = "UCHIEF"
JOB_ENDS = "UPDATE OR DELETE ON procrastinate_jobs FOR EACH ROW WHEN (OLD.status = 'doing')"


@contextmanager
def refusing(site, write, times):
    """Leaves once the write has been refused so many times."""
    site.sql(f"""CREATE SEQUENCE refusals MINVALUE 0; SELECT nextval('refusals');
                 CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$
                 BEGIN PERFORM nextval('refusals'); RAISE disk_full; END $$;
                 CREATE TRIGGER refuse BEFORE {write} EXECUTE FUNCTION refuse()""")
    yield
    wait_for(lambda: hurry(site) or site.sql("SELECT last_value FROM refusals")[0]["last_value"] >= times)
    site.sql("DROP FUNCTION refuse CASCADE")


def work_off(site, queue):
    wait_for(lambda: hurry(site) or not site.sql("SELECT 1 FROM procrastinate_jobs WHERE queue_name = %s", queue))


@pytest.mark.parametrize(
    ("write", "times"),
    [(JOB_ENDS, 1), ("INSERT ON chat_posts", 3), ("UPDATE ON chat_events", 2), ("INSERT ON replies", 2)],
    ids=["job", "post", "event", "reply"],
)
def test_each_message_of_a_sender_gets_its_reply_once_and_in_order(site, write, times):
    with FakeSlack() as slack:
        slack.add_user(CHIEF, "chief@example.org")
        with serving(site, **slack.variables()) as client:
            with refusing(site, write, times):
                for text in (MAY_LEND, "When does the reading room close?"):
                    assert post_signed(client, message(slack, CHIEF, text)).status_code == 200
            work_off(site, "slack")
    first, *notices, second = sorted((post.shown for post in slack.posts), key=lambda text: "allowed" not in text)
    assert "Yes, that is allowed" in first and "18:30" in second == slack.posts[-1].shown
    assert len(notices) <= 1 and not any("allowed" in each or "18:30" in each for each in notices)
    assert site.sql("SELECT status FROM chat_events") == [{"status": "done"}] * 2


def test_a_tickets_job_ends_too_and_sends_nothing_twice(new_site, receiver):
    site = new_site(library(), ticket_webhook_url=receiver.url, ticket_webhook_secret=SECRET)
    with serving(site):
        with refusing(site, JOB_ENDS, 1):
            assert site.ask("May I keep bees here?", "clerk").ticket
        work_off(site, "tickets")
    assert len(receiver.requests) == 1
