"""`POST /v1/tickets/jira`: Jira's own webhook. It only says which request to read; its comments are never used."""

import hmac
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException
from pydantic import BaseModel, Field

from agent.domain.tickets import Ticket
from agent.errors import NotFound
from agent.stores.database import Database
from agent.tickets.resolution import MAX_RESOLUTION_CHARACTERS, readable, resolve, ticket_called
from connectors.tickets.description import shortened, trace_id_in
from connectors.tickets.jira import Issue, JiraDesk
from connectors.tickets.replies import CallbackResult, RawBody, errors_as_statuses, parsed


class _Change(BaseModel):
    field: str
    to: str | None = Field(default=None, coerce_numbers_to_str=True)


class _Changelog(BaseModel):
    id: str = Field(coerce_numbers_to_str=True)
    items: list[_Change] = []


class _Event(BaseModel):
    issue: Issue | None = None
    changelog: _Changelog | None = None


def add_route(routes: APIRouter, database: Database, desk: JiraDesk, secret: str) -> None:
    @routes.post(
        "/jira",
        openapi_extra={"requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}},
        responses={
            401: {"description": "The signature is missing or wrong."},
            422: {"description": "The body is not a Jira event."},
            503: {"description": "Postgres or Jira's API is unavailable. Jira sends the event again."},
        },
    )
    def resolve_jira_request(
        body: RawBody, x_hub_signature: Annotated[str, Header(description="sha256= and the body's HMAC in hex.")] = ""
    ) -> CallbackResult:
        """When a request of Proviso's gets a resolution, tells the asker the desk's last public comment."""
        expected = f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}"
        if not hmac.compare_digest(expected.encode(), x_hub_signature.encode()):
            raise HTTPException(401, "The signature is missing or wrong.")
        event = parsed(body, _Event)
        issue, changelog = event.issue, event.changelog
        if not (issue and changelog and any(item.field == "resolution" and item.to for item in changelog.items)):
            return CallbackResult(result="ignored")
        with errors_as_statuses():
            if (ticket := _ticket_of(database, issue)) is None:
                return CallbackResult(result="ignored")
            receipt, reply = desk.last_public_reply(issue.key, ticket.content["asker"]["email"])
            text = shortened(readable(reply), MAX_RESOLUTION_CHARACTERS)
            # Jira signs neither a time nor its delivery id, so a replay is known by the change's own id.
            is_new = resolve(database, ticket, f"jira:{changelog.id}", text, receipt)
        return CallbackResult(result="resolved" if is_new else "repeated", ticket=ticket.id)


def _ticket_of(database: Database, issue: Issue) -> Ticket | None:
    """None for the desk's other requests."""
    with database.connection() as connection:
        numbered = connection.execute("SELECT * FROM tickets WHERE number = %s", [issue.key]).fetchall()
    if len(numbered) == 1:
        return Ticket(**numbered[0])
    if not (trace_id := trace_id_in(issue.fields.description)):
        return None
    try:
        ticket = ticket_called(database, trace_id)
    except NotFound:
        return None
    # A clone has the same description, so that counts only while Jira's receipt is still to come.
    awaits_receipt = ticket.number is None and ticket.unconfirmed_since is not None
    return ticket if awaits_receipt or ticket.number == issue.key else None
