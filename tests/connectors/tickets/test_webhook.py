import json
import logging

import pytest

from agent.errors import DeliveryFailed
from agent.tickets.delivery import RETRY_SECONDS
from connectors.tickets.webhook import MAX_REPLY_BYTES, TicketWebhook
from tests.support.desks import FakeWebhook, Fault
from tests.support.desks_office import content

pytestmark = pytest.mark.parametrize("office", [FakeWebhook], indirect=True)


def test_every_attempt_has_the_same_id_and_body(office):
    ticket = office.open()
    office.fake.fail(office.fake.CREATE, Fault(500), Fault(404))
    for _ in range(2):
        with pytest.raises(DeliveryFailed):
            office.deliver()
    assert (office.deliver(), len(office.fake.calls)) == ("delivered", 3)
    ((_, body),) = {(call.headers["webhook-id"], call.body) for call in office.fake.calls}
    event = json.loads(body)
    assert (event["type"], event["data"]) == ("ticket.created", {"id": "T-1", "trace_id": ticket.trace_id, **content()})


def test_any_reply_will_do_and_only_a_sound_number_and_url_are_kept(office):
    kept_of = {
        b"": (None, None),
        b"OK \xff": (None, None),
        b"[" * 5000: (None, None),
        b'["number"]': (None, None),
        b'{"number": 17, "url": "javascript:alert(1)"}': ("17", None),
        b'{"number": true, "url": "https://me:hush@desk.example.org/"}': (None, None),
        b'{"number": "A\\u0000", "url": "https://desk.example.org/a b"}': (None, "https://desk.example.org/a%20b"),
        b'{"number": "18"}' + b" " * MAX_REPLY_BYTES: (None, None),
    }
    for body, kept in kept_of.items():
        ticket_id = office.open().id
        office.fake.fail(office.fake.CREATE, Fault(202, body=body))
        assert office.deliver(ticket_id) == "delivered"
        assert (office.ticket(ticket_id).number, office.ticket(ticket_id).url) == kept
    assert office.news("number") == [("17",)]


def test_a_reply_that_breaks_off_after_its_status_is_a_delivery(office):
    office.open()
    office.fake.fail(office.fake.CREATE, Fault(200, {"content-length": "99"}))
    assert office.deliver() == "delivered"


def skip_to_the_last_retry(office):
    office.site.sql("UPDATE procrastinate_jobs SET attempts = %s", len(RETRY_SECONDS) - 1)


def test_after_the_last_attempt_the_ticket_has_failed_and_the_asker_knows(office):
    office.open()
    office.fake.fail(office.fake.CREATE, Fault(503), Fault(503))
    skip_to_the_last_retry(office)
    assert (office.drain(), office.news("status")) == ("queued", [])
    assert (office.drain(), office.news("status")) == ("failed", [("failed",)])
    assert office.ticket().last_error == "the webhook answered 503"


def test_an_unforeseen_error_ends_as_a_failed_ticket_and_logs_none_of_it(office, monkeypatch, caplog):
    def send(self, ticket):
        raise ValueError(ticket.content["question"])

    monkeypatch.setattr(TicketWebhook, "send", send)
    caplog.set_level(logging.INFO)
    office.open()
    skip_to_the_last_retry(office)
    assert (office.drain(), office.drain()) == ("queued", "failed")
    assert "ValueError" in caplog.text and "gekauft" not in caplog.text
