"""What holds for every desk."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent.errors import DeliveryFailed
from agent.stores import tickets as store
from agent.stores.tickets import resolve
from tests.support.desks import FakeJira, FakeServiceNow, FakeWebhook, Fault
from tests.support.serving import wait_for

pytestmark = pytest.mark.parametrize("office", [FakeWebhook, FakeJira, FakeServiceNow], indirect=True)


def test_a_ticket_arrives_once_and_the_asker_gets_its_number(office):
    opened, fake = office.open(), office.fake
    assert office.deliver() == office.deliver() == "delivered"
    (call,) = fake.called(fake.CREATE)
    for part in (opened.trace_id, "gekauft", "Ann Abt", "Clerk", "lend maps", "Deposit", "No loans.", "Porters"):
        assert part in call.body.decode()
    ticket = office.ticket()
    assert (ticket.number, ticket.attempts, ticket.url.startswith(fake.url)) == (fake.FIRST_NUMBER, 1, True)
    assert office.news("status", "number", "url") == [("delivered", ticket.number, ticket.url)]


@pytest.mark.parametrize("fault", ["timeout", "502"])
def test_a_ticket_whose_receipt_was_lost_is_not_created_twice(office, fault):
    office.open()
    if fault == "timeout":
        office.fake.stall()
    else:
        office.fake.fail(office.fake.CREATE, Fault(502, acts=True))

    def has_lost_an_attempt():
        # On a busy machine the short timeout can also end a call that comes before the stalled one.
        with pytest.raises(DeliveryFailed):
            office.deliver(timeout=0.2 if fault == "timeout" else 90)
        return office.ticket().unconfirmed_since

    wait_for(has_lost_an_attempt)
    wait_for(lambda: office.fake.tickets)
    assert office.ticket().status == "queued"
    office.let_the_lag_pass()
    assert office.deliver() == "delivered"
    assert (len(office.fake.tickets), office.news("number")) == (1, [(office.fake.FIRST_NUMBER,)])


def test_the_queue_retries_and_waits_as_long_as_the_desk_asks(office):
    office.open()
    office.fake.fail(office.fake.CREATE, Fault(429, {"retry-after": "7200"}))
    assert office.drain() == "queued"
    (job,) = office.site.sql("SELECT scheduled_at - now() AS wait FROM procrastinate_jobs WHERE queue_name = 'tickets'")
    assert job["wait"].total_seconds() > 7000
    assert (office.drain(), office.ticket().last_error, len(office.fake.tickets)) == ("delivered", None, 1)


def test_a_permanent_refusal_fails_at_once_and_can_be_sent_again(office):
    office.open()
    office.fake.fail(office.fake.CREATE, Fault(410, body=b'{"message": "gekauft"}'))
    with pytest.raises(DeliveryFailed):
        office.deliver()
    failed = office.ticket()
    assert failed.status == office.deliver() == "failed"
    assert "410" in failed.last_error and "check PROVISO_" in failed.last_error and "gekauft" not in failed.last_error
    store.resend(office.database, "T-1")
    assert (office.deliver(), office.news("status")) == ("delivered", [("failed",), ("delivered",)])


def test_an_unreachable_desk_leaves_the_ticket_queued_and_its_secrets_unsaid(office):
    office.open()
    office.fake.shutdown()
    office.fake.server_close()
    with pytest.raises(DeliveryFailed, match="cannot be reached") as failure:
        office.deliver()
    assert (office.ticket().status, office.news("status")) == ("queued", [])
    assert "hush" not in str(failure.value)


def test_a_redirect_is_not_followed(office):
    office.open()
    office.fake.fail(office.fake.CREATE, Fault(307, {"location": f"{office.fake.url}/elsewhere"}))
    with pytest.raises(DeliveryFailed, match="307"):
        office.deliver()
    assert not office.fake.called(("POST", "/elsewhere"))


def test_a_second_sender_waits_for_the_first(office):
    office.open()
    release = office.fake.stall()
    waiting = """SELECT 1 FROM pg_locks l JOIN pg_database d ON d.oid = l.database
                 WHERE NOT granted AND datname = current_database()"""
    with ThreadPoolExecutor() as pool:
        senders = [pool.submit(office.deliver) for _ in range(2)]
        wait_for(lambda: office.site.sql(waiting) or any(sender.done() for sender in senders))
        had_to_wait = office.site.sql(waiting)
        release.set()
    assert had_to_wait
    assert [sender.result() for sender in senders] == ["delivered"] * 2
    assert len(office.fake.called(office.fake.CREATE)) == 1


@pytest.mark.parametrize("status", [None, 410])
def test_a_resolution_in_mid_send_stands_however_the_attempt_ends(office, status):
    ticket, release = office.open(), threading.Event()
    office.fake.fail(office.fake.CREATE, Fault(status, acts=True, release=release))
    with ThreadPoolExecutor() as pool:
        sender = pool.submit(office.deliver)
        wait_for(lambda: office.fake.tickets)
        resolve(office.database, ticket, "msg_1", "Nobody did.")
        assert not sender.done()
        release.set()
    ticket = office.ticket()
    assert (ticket.status, ticket.number) == ("resolved", None if status else office.fake.FIRST_NUMBER)
    assert office.news("status") == [("resolved",)]
