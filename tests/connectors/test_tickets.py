import base64
import hashlib
import hmac
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent.answers import Question
from agent.stores.embedded.server import free_port
from agent.tickets import store as tickets
from connectors.cli.asking import ask_and_deliver
from connectors.tickets.webhook import TicketWebhook
from connectors.tickets.worker import RETRY_SECONDS, run_worker
from tests.support.folders import BOARD, library

KEY = b"a key of thirty-two bytes, tests"
SECRET = "whsec_" + base64.b64encode(KEY).decode()
QUESTION = 'Wer hat den Mond "gekauft"?'


@pytest.fixture
def desk(new_site, receiver):
    return new_site(library(), ticket_webhook_url=f"{receiver.url}/tickets", ticket_webhook_secret=SECRET)


def escalate(site, text=QUESTION, person="clerk"):
    return ask_and_deliver(site.assistant, Question(text, f"{person}@example.org"))


def drain(site):
    site.sql("UPDATE procrastinate_jobs SET scheduled_at = now() WHERE status = 'todo'")
    run_worker(site.runtime.database, TicketWebhook.configured(site.runtime.settings), once=True)
    return [ticket.status for ticket in tickets.list_tickets(site.runtime.database)]


def test_a_ticket_is_signed_and_sent_once(desk, receiver):
    answer, delivery = escalate(desk)
    assert (delivery, answer.ticket.status, drain(desk)) == ("delivered", "delivered", ["delivered"])
    assert answer.text.endswith("Ich habe das Ticket T-1 für den Service Desk eröffnet.")
    ((path, headers, body),) = receiver.requests
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    assert headers["webhook-signature"] == "v1," + base64.b64encode(hmac.digest(KEY, signed, hashlib.sha256)).decode()
    event = json.loads(body)
    assert (path, event["type"], event["data"]["question"]) == ("/tickets", "ticket.created", QUESTION)
    assert (event["data"]["trace_id"], event["data"]["asker"]["email"]) == (answer.trace_id, "clerk@example.org")


def test_a_ticket_quotes_nothing_restricted(desk, receiver):
    answer, _ = escalate(desk, "Who stole the budget for old globes?", "chief")
    assert BOARD in {citation.document for citation in answer.citations}
    body = receiver.requests[0][2].decode()
    assert json.loads(body)["data"]["passages"] and "7400" not in body and "minutes" not in body.lower()


def test_a_failed_attempt_is_retried_under_the_same_id(desk, receiver):
    receiver.replies += [(500, {}), (307, {"location": f"{receiver.url}/elsewhere"}), (429, {"retry-after": "7200"})]
    answer, delivery = escalate(desk)
    assert answer.ticket.status == "queued" and "answered 500" in delivery
    assert drain(desk) == drain(desk) == ["queued"]
    (job,) = desk.sql("SELECT scheduled_at - now() AS wait FROM procrastinate_jobs WHERE task_name = 'deliver_ticket'")
    assert job["wait"].total_seconds() > 7000
    assert drain(desk) == ["delivered"]
    assert len(receiver.requests) == 4
    assert len({(path, headers["webhook-id"], body) for path, headers, body in receiver.requests}) == 1


@pytest.mark.parametrize(("status", "attempts"), [(410, 1), (503, len(RETRY_SECONDS) + 1)])
def test_what_finally_fails_is_kept_and_can_be_sent_again(desk, receiver, status, attempts):
    receiver.replies += [(status, {})] * attempts
    desk.ask(QUESTION, "clerk")
    assert [drain(desk) for _ in range(attempts)] == [["queued"]] * (attempts - 1) + [["failed"]]
    assert f"T-1  failed (the webhook answered {status})" in desk.command("tickets", "list").stdout
    assert desk.command("tickets", "resend", "T-1").returncode == 0
    assert drain(desk) == ["delivered"]


def test_a_job_that_a_dead_worker_had_taken_is_delivered(desk):
    desk.ask(QUESTION, "clerk")
    desk.sql("INSERT INTO procrastinate_workers (last_heartbeat) VALUES (now() - interval '1 hour')")
    desk.sql("UPDATE procrastinate_jobs SET status = 'doing', worker_id = (SELECT id FROM procrastinate_workers)")
    assert drain(desk) == ["delivered"]


def test_two_senders_at_once_send_one_ticket(desk, receiver):
    desk.ask(QUESTION, "clerk")
    webhook = TicketWebhook.configured(desk.runtime.settings)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: tickets.deliver(desk.runtime.database, "T-1", webhook.send), range(4)))
    assert len(receiver.requests) == 1


def test_an_unreachable_webhook_leaves_the_ticket_queued_and_its_url_unsaid(new_site):
    site = new_site(
        library(), ticket_webhook_url=f"http://127.0.0.1:{free_port()}/?token=abc", ticket_webhook_secret=SECRET
    )
    _, delivery = escalate(site)
    assert delivery.startswith("queued, since the webhook cannot be reached") and "abc" not in delivery


def test_a_ticket_from_before_the_webhook_was_set_is_delivered_by_the_worker(site, new_site, receiver):
    assert escalate(site)[1].startswith("stored, not sent")
    assert site.command("worker", "--once").returncode == 2
    connected = new_site(**site.settings, ticket_webhook_url=receiver.url, ticket_webhook_secret=SECRET)
    result = connected.command("worker", "--once")
    assert (result.returncode, len(receiver.requests)) == (0, 1)
    assert "T-1 is delivered" in result.stderr
