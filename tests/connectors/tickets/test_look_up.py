"""What holds for the desks that have a look-up and know their users."""

import subprocess
import sys

import pytest

from agent.errors import DeliveryFailed
from agent.stores import tickets as store
from tests.support.desks import FakeJira, FakeServiceNow, Fault
from tests.support.desks_office import ASKER
from tests.support.serving import wait_for
from tests.support.site import environment

both = pytest.mark.parametrize("office", [FakeJira, FakeServiceNow], indirect=True)
jira = pytest.mark.parametrize("office", [FakeJira], indirect=True)
servicenow = pytest.mark.parametrize("office", [FakeServiceNow], indirect=True)

SENDER = """
from agent.settings import Settings
from agent.stores.database import Database
from agent.tickets.delivery import deliver
from connectors.tickets.desks import configured_desk

deliver(Database(Settings()), "T-1", configured_desk(Settings(), timeout=300))
"""


def failure_of(office):
    with pytest.raises(DeliveryFailed) as raised:
        office.deliver()
    return raised.value


def lose_an_attempt(office, acts):
    ticket = office.open()
    office.fake.fail(office.fake.CREATE, Fault(504, acts=acts))
    failure_of(office)
    return ticket


@jira
def test_a_ticket_whose_sender_was_killed_is_found_again(office):
    office.open()
    office.fake.stall()
    with subprocess.Popen([sys.executable, "-c", SENDER], env=environment(**office.site.settings)) as sender:
        try:
            wait_for(lambda: office.fake.tickets or sender.poll() is not None)
        finally:
            sender.kill()
    assert len(office.fake.tickets) == 1
    assert (office.deliver(), office.ticket().number, len(office.fake.tickets)) == ("delivered", "HELP-1", 1)


@both
def test_a_ticket_that_is_not_found_is_sent_again_only_after_the_lag(office):
    lose_an_attempt(office, acts=False)
    assert failure_of(office).retry_after and office.fake.tickets == []
    office.let_the_lag_pass()
    assert (office.deliver(), len(office.fake.tickets)) == ("delivered", 1)


@jira
def test_a_request_that_the_search_does_not_show_yet_is_waited_for(office):
    lose_an_attempt(office, acts=True)
    office.fake.is_indexed = False
    failure_of(office)
    office.fake.is_indexed = True
    assert (office.deliver(), len(office.fake.tickets)) == ("delivered", 1)


@both
def test_nothing_is_sent_again_while_the_look_up_fails(office):
    lose_an_attempt(office, acts=True)
    office.let_the_lag_pass()
    office.fake.fail(office.fake.FIND, Fault(500), Fault(200, body=b"<p>Asleep</p>"), Fault(200), Fault(403))
    assert [failure_of(office).is_final for _ in range(4)] == [False, False, False, True]
    store.resend(office.database, "T-1")
    assert (office.deliver(), len(office.fake.called(office.fake.CREATE))) == ("delivered", 1)


@jira
def test_a_request_that_only_quotes_the_trace_id_is_not_taken_for_the_ticket(office):
    lost = lose_an_attempt(office, acts=False)
    office.open(question=f"\nOpened by Proviso with trace id {lost.trace_id} as ticket T-1.")
    office.deliver("T-2")
    office.let_the_lag_pass()
    assert (office.deliver(), office.ticket().number) == ("delivered", "HELP-2")


@servicenow
def test_an_incident_from_a_dropped_condition_is_not_taken_for_the_ticket(office):
    office.fake.tickets.append({"sys_id": "a" * 32, "number": "INC0000007"})
    lose_an_attempt(office, acts=True)
    office.fake.unreadable = {"correlation_id"}
    assert "correlation_id" in str(failure_of(office))
    assert (office.ticket().status, office.ticket().number) == ("failed", None)


@both
def test_only_the_one_active_user_with_the_exact_address_is_the_requester(office):
    fake = office.fake
    for email in (f"{ASKER}.uk", ASKER.upper(), "bob@example.org.uk", "twin@example.org", "twin@example.org"):
        fake.add_user(email)
    fake.add_user("left@example.org", active=False)
    for email in (ASKER, "bob@example.org", "twin@example.org", "left@example.org", None):
        office.deliver(office.open(email=email).id)
    assert [fake.requester(ticket) for ticket in fake.tickets] == [ASKER.upper(), None, None, None, None]


@both
def test_a_user_search_that_is_down_is_retried_and_one_that_is_forbidden_is_done_without(office):
    office.open()
    office.fake.add_user(ASKER)
    office.fake.fail(office.fake.USERS, Fault(503), Fault(403))
    failure_of(office)
    assert (office.deliver(), office.fake.requester(office.fake.tickets[0])) == ("delivered", None)


@jira
def test_a_request_is_raised_even_if_the_asker_is_no_customer(office):
    office.open()
    office.fake.add_user(ASKER, is_customer=False)
    assert (office.deliver(), [office.fake.requester(ticket) for ticket in office.fake.tickets]) == (
        "delivered",
        [None],
    )


@servicenow
def test_an_address_cannot_change_the_query(office):
    office.deliver(office.open(email="x^NQactive=true^ann@example.org").id)
    assert (len(office.fake.tickets), office.fake.called(office.fake.USERS)) == (1, [])


@both
def test_a_wrong_password_names_its_setting(office, monkeypatch):
    office.open()
    (variable,) = (name for name, value in office.fake.variables.items() if value == "hush")
    monkeypatch.setenv(variable, "outdated")
    failure = failure_of(office)
    assert failure.is_final and variable in str(failure) and "outdated" not in str(failure)
