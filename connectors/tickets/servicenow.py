"""ServiceNow's incident table as the desk."""

import logging
import re

from pydantic import BaseModel, Field, SecretStr

from agent.domain.tickets import Receipt, Ticket
from agent.errors import DeliveryFailed
from agent.settings import EnvironmentSettings
from connectors.http import one_field
from connectors.tickets.description import Markup, content_of, description, summary
from connectors.tickets.rest import RestApi, TicketRejected, receipt

_SUMMARY_LIMIT, _DESCRIPTION_LIMIT = 160, 4000
_INCIDENTS = "/api/now/table/incident"
_INCIDENT_FIELDS = "sys_id,number,correlation_id"
# An encoded query has no quoting, so an address with ^, = or : is not looked up.
_PLAIN_ADDRESS = re.compile(r"[\w.+'-]+@[\w.-]+")
_ADVICE = {
    400: "check that an incident needs no fields but short description, description and assignment group",
    401: "check PROVISO_SERVICENOW_USER and PROVISO_SERVICENOW_PASSWORD",
    403: "let PROVISO_SERVICENOW_USER create and read incidents, and check that no data policy demands more fields",
    404: "check PROVISO_SERVICENOW_URL",
}

log = logging.getLogger("proviso.tickets")


class ServiceNowSettings(EnvironmentSettings):
    servicenow_user: str
    servicenow_password: SecretStr
    servicenow_assignment_group: str | None = Field(default=None, pattern="^[0-9a-f]{32}$")


class _TableRecord(BaseModel):
    # The API leaves out the fields that the account may not read.
    sys_id: str | None = Field(default=None, pattern="^[0-9a-f]{32}$")
    number: str | None = None
    correlation_id: str | None = None
    email: str = ""


def _defuse(text: str) -> str:
    """Business rules copy these fields into journals, which render [code] as HTML. The length stays the same."""
    return re.sub(r"(?i)(?<=javascript):", "：", re.sub(r"(?i)\[(?=/?code)", "［", text))


_RECORD, _RECORDS = one_field(_TableRecord, "result"), one_field(list[_TableRecord], "result")
_PLAIN = Markup("== {heading} ==\n{text}", _defuse)


class ServiceNowDesk:
    # An insert can go on after Proviso has stopped waiting for it.
    lag_seconds = 120.0

    def __init__(self, url: str, settings: ServiceNowSettings, timeout: float) -> None:
        self._group = settings.servicenow_assignment_group
        login = (settings.servicenow_user, settings.servicenow_password.get_secret_value())
        self._api = RestApi("ServiceNow", url, login, _ADVICE, timeout)

    def send(self, ticket: Ticket) -> Receipt:
        incident = {
            "short_description": _defuse(summary(ticket, _SUMMARY_LIMIT)),
            "description": description(ticket, _PLAIN, _DESCRIPTION_LIMIT),
            "correlation_id": ticket.trace_id,
            "correlation_display": "Proviso",
            "caller_id": self._caller(ticket),
            "assignment_group": self._group,
        }
        given = {field: value for field, value in incident.items() if value}
        return self._receipt(self._api.call("POST", _INCIDENTS, _RECORD, given, sysparm_fields=_INCIDENT_FIELDS).value)

    def find(self, ticket: Ticket) -> Receipt | None:
        found = self._query(_INCIDENTS, f"correlation_id={ticket.trace_id}^ORDERBYsys_created_on", _INCIDENT_FIELDS, 1)
        if not found:
            return None
        # ServiceNow drops a condition that it cannot use, and then gives any incident.
        if found[0].correlation_id != ticket.trace_id:
            advice = "let PROVISO_SERVICENOW_USER read and query the correlation_id of incidents"
            raise DeliveryFailed(f"ServiceNow cannot look the ticket up: {advice}", is_final=True)
        return self._receipt(found[0])

    def _caller(self, ticket: Ticket) -> str | None:
        email = content_of(ticket).asker.email
        if not email or not _PLAIN_ADDRESS.fullmatch(email):
            return None
        try:
            users = self._query("/api/now/table/sys_user", f"email={email}^active=true", "sys_id,email", 2)
        except TicketRejected as refusal:
            log.warning("%s gets no caller: ServiceNow answered %s", ticket.id, refusal.status)
            return None
        return users[0].sys_id if [user.email.lower() for user in users] == [email.lower()] else None

    def _query(self, table: str, query: str, fields: str, limit: int) -> list[_TableRecord]:
        found = self._api.call("GET", table, _RECORDS, sysparm_query=query, sysparm_fields=fields, sysparm_limit=limit)
        return found.value

    def _receipt(self, incident: _TableRecord) -> Receipt:
        return receipt(incident.number, incident.sys_id and f"{self._api.url}/incident.do?sys_id={incident.sys_id}")
