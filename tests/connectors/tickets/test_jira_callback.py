"""`POST /v1/tickets/jira`, through the real server."""

import pytest

from tests.support.desks import FakeJira, Fault
from tests.support.desks_office import ASKER
from tests.support.serving import serving, wait_for

pytestmark = pytest.mark.parametrize("office", [FakeJira], indirect=True)

PATH = "/v1/tickets/jira"


def raised(office):
    office.deliver(office.open().id)
    return office.fake.tickets[-1]


def told(office):
    return [text for status, text in office.news("status", "resolution") if status == "resolved"]


def test_the_asker_is_told_the_desks_last_public_comment_and_never_a_note(office):
    jira = office.fake
    ann = jira.add_user(ASKER)
    request = raised(office)
    ann["hides_email"], jira.heeds_comment_filter = True, False
    jira.comment(request, "Internal: she is on notice.", public=False)
    with serving(office.site) as client:
        assert client.post(PATH, **jira.event(request, change=1)).json() == {"result": "resolved", "ticket": "T-1"}
        for number in range(60):
            jira.comment(request, f"Reply {number}")
        jira.comment(request, "Internal: do not tell her.", public=False)
        jira.comment(request, "Thanks!", ann)
        results = [client.post(PATH, **jira.event(request, change=2)).json()["result"] for _ in range(2)]
    assert (results, told(office)) == (["resolved", "repeated"], ["", "Reply 59"])
    assert "Internal" not in str(office.site.sql("SELECT content FROM audit_contents"))


def test_if_provisos_own_account_is_the_reporter_its_reply_counts_and_is_cut_to_size(office):
    jira, request = office.fake, raised(office)
    jira.comment(request, "Yes. " * 5000, jira.own_account)
    jira.comment(request, "Thanks!", jira.add_user(ASKER))
    with serving(office.site) as client:
        client.post(PATH, **jira.event(request))
    (text,) = told(office)
    assert text.startswith("Yes.") and text.endswith("(shortened)") and len(text) <= 10_000


def test_nothing_else_resolves_a_ticket(office):
    jira, request = office.fake, raised(office)
    ignored = [
        jira.event(request, item={"field": "status", "from": "1", "to": "3"}),
        jira.event(request, item={"field": "resolution", "from": "10000", "to": None}),
        jira.event(jira.add_request(None)),
        jira.event(jira.add_request(request["description"])),
        jira.event(jira.add_request(f"Opened by Proviso with trace id {'0' * 32} as ticket T-1.")),
    ]
    with serving(office.site) as client:
        assert client.post(PATH, **jira.event(request, secret="another")).status_code == 401
        assert client.post(PATH, content=jira.event(request)["content"]).status_code == 401
        assert {client.post(PATH, **event).json()["result"] for event in ignored} == {"ignored"}
        jira.fail(("GET", "/rest/servicedeskapi/request/HELP-1/comment"), Fault(500))
        assert client.post(PATH, **jira.event(request)).status_code == 503
    assert (office.ticket().status, told(office)) == ("delivered", [])


def test_a_request_is_known_by_its_trace_id_until_its_key_is(office):
    release = office.fake.stall()
    office.open()
    with serving(office.site) as client:
        (request,) = wait_for(lambda: office.fake.tickets)
        office.fake.comment(request, "Nobody did.")
        assert client.post(PATH, **office.fake.event(request)).json()["result"] == "resolved"
        release.set()
        wait_for(lambda: office.ticket().unconfirmed_since is None)
    assert office.ticket().status == "resolved"
    assert office.news("number", "resolution") == [("HELP-1", "Nobody did.")]
