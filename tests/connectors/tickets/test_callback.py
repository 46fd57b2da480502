"""`POST /v1/tickets/callback`, through the real server."""

import base64
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent.stores import tickets
from tests.support.audit import read_record
from tests.support.desks import FakeWebhook, Fault, resolved, signed
from tests.support.desks_office import ASKER
from tests.support.serving import serving, wait_for

pytestmark = pytest.mark.parametrize("office", [FakeWebhook], indirect=True)

PATH = "/v1/tickets/callback"


def resolutions_audited(office):
    records = office.site.sql("SELECT trace_id FROM audit_records WHERE outcome = 'resolution' ORDER BY sequence")
    with office.database.connection() as connection:
        return [read_record(connection, record["trace_id"]) for record in records]


def test_each_resolution_is_stored_audited_and_told_once(office):
    ticket = office.open()
    office.deliver()
    first = signed(resolved("CASE-1", "Nobody\0 did.\r\nSorry."))
    with serving(office.site) as client, ThreadPoolExecutor() as pool:
        results = pool.map(lambda _: client.post(PATH, **first).json()["result"], range(3))
        assert sorted(results) == ["repeated", "repeated", "resolved"]
        again = client.post(PATH, **signed(resolved("T-1", "Reopened: the porters did.")))
        assert again.json() == {"result": "resolved", "ticket": "T-1"}
        assert client.post(PATH, **first).json()["result"] == "repeated"
        described = client.get("/openapi.json").json()["paths"][PATH]["post"]["requestBody"]["content"]
    assert set(described["application/json"]["schema"]["properties"]["data"]["required"]) == {"id", "resolution"}
    texts = ["Nobody did.\nSorry.", "Reopened: the porters did."]
    assert (office.ticket().status, office.ticket().resolution) == ("resolved", texts[1])
    assert office.news("status", "resolution") == [("delivered", ""), *(("resolved", text) for text in texts)]
    audited = [(r["intact"], r["answer"], r["asker"]["email"], r["resolution"]) for r in resolutions_audited(office)]
    assert audited == [(True, ticket.trace_id, ASKER, text) for text in texts]


def test_a_bad_callback_is_refused_and_changes_nothing(office):
    office.open()
    office.deliver()
    good, (created,) = resolved("T-1", "Done."), office.fake.calls
    headers = signed(good)["headers"]
    refused = [
        (401, "signature", {"json": good}),
        (401, "signature", signed(good, key=b"another key")),
        (401, "signature", signed(resolved("T-1", "Altered.")) | {"headers": headers}),
        (401, "signature", signed(good) | {"headers": headers | {"webhook-signature": b"v1,\xe9 nonsense"}}),
        (401, "signature", signed(good) | {"headers": headers | {"webhook-timestamp": "1e999"}}),
        (401, "too old", signed(good, age=3600)),
        (401, "too new", signed(good, age=-3600)),
        (422, "ticket.resolved", {"content": created.body, "headers": created.headers}),
        (422, "JSON", signed(b"\xff")),
        (422, "empty", signed(resolved("T-1", " \0\n"))),
        (422, "10000", signed(resolved("T-1", "x" * 10_001))),
        (404, "no ticket", signed(resolved("T-2\0", "Done."))),
        (404, "no ticket", signed(resolved(17, "Done."))),
    ]
    with serving(office.site) as client:
        for status, words, request in refused:
            response = client.post(PATH, **request)
            assert (response.status_code, words in response.text) == (status, True), response.text
    assert (office.ticket().status, resolutions_audited(office)) == ("delivered", [])


def test_a_callback_secret_replaces_the_webhooks(office, new_site):
    office.open()
    key = b"a second key, only for callbacks"
    site = new_site(**office.site.settings, ticket_callback_secret=f"whsec_{base64.b64encode(key).decode()}")
    with serving(site) as client:
        assert client.post(PATH, **signed(resolved("T-1", "Done."))).status_code == 401
        assert client.post(PATH, **signed(resolved("T-1", "Done."), key=key)).status_code == 200


def test_a_number_that_fits_two_tickets_resolves_neither(office):
    office.fake.fail(office.fake.CREATE, Fault(200, body=b'{"number": "T-2"}'))
    first, _ = office.open(), office.open(email="bob@example.org")
    office.deliver("T-1")
    office.deliver("T-2")
    with serving(office.site) as client:
        assert client.post(PATH, **signed(resolved("T-2", "For Ann."))).status_code == 409
        assert client.post(PATH, **signed(resolved(first.trace_id, "For Ann."))).json()["ticket"] == "T-1"
    assert office.ticket("T-2").status == "delivered"


def test_a_resolution_that_overtakes_the_receipt_is_not_lost(office):
    release = office.fake.stall()
    office.open()
    with serving(office.site) as client:
        wait_for(lambda: office.fake.tickets)
        by_number = signed(resolved("CASE-1", "By number."))
        early = client.post(PATH, **by_number)
        assert (early.status_code, "retry-after" in early.headers) == (503, True)
        assert client.post(PATH, **signed(resolved("T-9", "Unknown."))).status_code == 404
        assert client.post(PATH, **signed(resolved("T-1", "By id."))).status_code == 200
        release.set()
        assert wait_for(lambda: office.ticket().number) and office.ticket().status == "resolved"
        assert client.post(PATH, **by_number).status_code == 200
    assert office.news("resolution") == [("By id.",), ("By number.",)]


def test_a_resolution_that_postgres_drops_halfway_is_asked_for_again(office, monkeypatch):
    def lose_the_connection(connection, *news):
        connection.execute("SELECT pg_terminate_backend(pg_backend_pid())")

    office.open()
    office.deliver()
    request = signed(resolved("T-1", "Done."))
    with serving(office.site) as client:
        with monkeypatch.context() as patch:
            patch.setattr(tickets, "tell_asker", lose_the_connection)
            assert client.post(PATH, **request).status_code == 503
        assert (office.ticket().status, resolutions_audited(office)) == ("delivered", [])
        assert client.post(PATH, **request).json()["result"] == "resolved"
