import base64

import pytest

from agent.domain.answers import Question
from agent.stores.tickets import list_tickets
from connectors.cli.asking import ask_and_deliver
from connectors.server.wiring import Wiring
from connectors.server.worker import Worker
from tests.support.folders import library

SECRET = "whsec_" + base64.b64encode(b"a key of thirty-two bytes, tests").decode()
QUESTION = Question("Who owns the moon?", "clerk@example.org")


@pytest.fixture
def desk(new_site, receiver):
    return new_site(library(), ticket_webhook_url=receiver.url, ticket_webhook_secret=SECRET)


def test_asking_says_what_became_of_the_ticket_and_the_commands_finish_the_job(desk, receiver):
    receiver.replies += [(200, {}), (500, {}), (410, {})]
    asked = [ask_and_deliver(desk.assistant, QUESTION) for _ in range(3)]
    statuses = ["delivered", "queued", "failed"]
    assert [answer.ticket.status for answer, _ in asked] == [line.partition(",")[0] for _, line in asked] == statuses
    assert "T-3  failed (the webhook answered 410" in desk.command("tickets", "list").stdout
    assert desk.command("tickets", "resend", "T-3").returncode == desk.command("worker", "--once").returncode == 0
    assert [ticket.status for ticket in list_tickets(desk.runtime.database)] == ["delivered"] * 3
    assert len(receiver.requests) == 5


@pytest.mark.parametrize(
    ("heartbeat", "started", "sent"), [("1 hour", "0", 1), ("0", "1 hour", 1), ("-1 hour", "0", 0)]
)
def test_a_job_is_taken_over_only_if_it_was_abandoned(desk, receiver, heartbeat, started, sent):
    desk.assistant.ask(QUESTION)
    desk.sql("INSERT INTO procrastinate_workers (last_heartbeat) VALUES (now() - %s::interval)", heartbeat)
    desk.sql("UPDATE procrastinate_jobs SET status = 'doing', worker_id = (SELECT id FROM procrastinate_workers)")
    desk.sql("UPDATE procrastinate_events SET at = at - %s::interval", started)
    Worker(Wiring(desk.assistant)).drain()
    assert len(receiver.requests) == sent
