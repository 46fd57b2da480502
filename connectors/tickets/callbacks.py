"""The routes by which the desk reports a resolution: a Standard Webhooks callback, and Jira's own webhook."""

import hmac
import logging
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Header, HTTPException, Request
from pydantic import AfterValidator, BaseModel, Field, ValidationError
from standardwebhooks import Webhook, WebhookVerificationError

from agent.domain.tickets import Desk, Ticket
from agent.errors import DeliveryFailed, NotFound, Unavailable
from agent.settings import Settings
from agent.stores.database import Database
from agent.stores.tickets import (
    MAX_RESOLUTION_CHARACTERS,
    Ambiguous,
    NotYetKnown,
    readable,
    resolve,
    ticket_called,
    tickets_numbered,
)
from connectors.http import Shape, requiring
from connectors.tickets.description import shortened, trace_id_in
from connectors.tickets.jira import Issue, JiraDesk

_TRY_AGAIN = {"retry-after": "30"}

log = logging.getLogger("proviso.tickets")


class CallbackResult(BaseModel):
    result: Literal["resolved", "repeated", "ignored"]
    ticket: str | None = Field(default=None, description="Proviso's id of the ticket.")


class _ResolutionData(BaseModel):
    id: str = Field(
        max_length=100, coerce_numbers_to_str=True, description="Proviso's id, the desk's number or the trace id."
    )
    resolution: Annotated[
        str, Field(max_length=MAX_RESOLUTION_CHARACTERS), AfterValidator(readable), requiring(bool, "it is empty")
    ] = Field(description="Plain text, which the asker is shown.")


class _TicketResolved(BaseModel):
    type: Literal["ticket.resolved"]
    data: _ResolutionData


class _FieldChange(BaseModel):
    field: str
    to: str | None = Field(default=None, coerce_numbers_to_str=True)


class _Changelog(BaseModel):
    id: str = Field(coerce_numbers_to_str=True)
    items: list[_FieldChange] = []


class _JiraEvent(BaseModel):
    issue: Issue | None = None
    changelog: _Changelog | None = None


async def _raw_body(request: Request) -> bytes:
    return await request.body()


# A signature covers the exact bytes, and nothing is parsed before it is checked.
RawBody = Annotated[bytes, Depends(_raw_body)]


def router(database: Database, settings: Settings, desk: Desk | None) -> APIRouter:
    """A route without its secret does not exist."""
    routes = APIRouter(prefix="/v1/tickets", tags=["desk"], dependencies=[Depends(_errors_as_statuses)])
    if secret := settings.ticket_callback_secret or settings.ticket_webhook_secret:
        _add_signed_route(routes, database, secret.get_secret_value())
    if isinstance(desk, JiraDesk) and (secret := desk.settings.jira_webhook_secret):
        _add_jira_route(routes, database, desk, secret.get_secret_value())
    return routes


def _add_signed_route(routes: APIRouter, database: Database, secret: str) -> None:
    verifier = Webhook(secret)
    schema: dict[str, Any] = _TicketResolved.model_json_schema() | {"title": "TicketResolved"}
    # Within the OpenAPI document a reference to $defs would lead nowhere.
    schema["properties"]["data"] = schema.pop("$defs")[_ResolutionData.__name__] | {"title": "Resolution"}

    @routes.post(
        "/callback",
        openapi_extra={"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}},
        responses={
            401: {"description": "The signature is missing or wrong, or its timestamp is over five minutes off."},
            404: {"description": "There is no such ticket."},
            409: {"description": "Several tickets have this id or number."},
            422: {"description": "Another type of event, or an empty or over-long resolution."},
            503: {"description": "Postgres is unavailable, or the number is not known yet. Send it again."},
        },
    )
    def resolve_ticket(
        body: RawBody,
        webhook_id: Annotated[str, Header(description="A repeat has the same id, and changes nothing.")] = "",
        webhook_timestamp: Annotated[str, Header(description="Unix seconds.")] = "",
        webhook_signature: Annotated[str, Header(description="As Standard Webhooks specifies.")] = "",
    ) -> CallbackResult:
        """Marks the ticket as resolved and tells the asker."""
        signed = {"webhook-id": webhook_id, "webhook-timestamp": webhook_timestamp}
        try:
            verifier.verify(body, signed | {"webhook-signature": webhook_signature}, json_parse=False)
        except WebhookVerificationError as error:
            raise HTTPException(401, f"The signature is refused: {error}.") from None
        data = _parsed(body, _TicketResolved).data
        ticket = ticket_called(database, data.id)
        is_new = resolve(database, ticket, webhook_id, data.resolution)
        return CallbackResult(result="resolved" if is_new else "repeated", ticket=ticket.id)


def _add_jira_route(routes: APIRouter, database: Database, desk: JiraDesk, secret: str) -> None:
    """Jira's event only says which request to read; its comments are never used."""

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
        event = _parsed(body, _JiraEvent)
        issue, changelog = event.issue, event.changelog
        if not (issue and changelog and any(item.field == "resolution" and item.to for item in changelog.items)):
            return CallbackResult(result="ignored")
        if (ticket := _ticket_of(database, issue)) is None:
            return CallbackResult(result="ignored")
        receipt, reply = desk.last_public_reply(issue.key, ticket.content["asker"]["email"])
        text = shortened(readable(reply), MAX_RESOLUTION_CHARACTERS)
        # Jira signs neither a time nor its delivery id, so a replay is known by the change's own id.
        is_new = resolve(database, ticket, f"jira:{changelog.id}", text, receipt)
        return CallbackResult(result="resolved" if is_new else "repeated", ticket=ticket.id)


def _ticket_of(database: Database, issue: Issue) -> Ticket | None:
    """None for the desk's other requests."""
    if len(numbered := tickets_numbered(database, issue.key)) == 1:
        return numbered[0]
    if not (trace_id := trace_id_in(issue.description)):
        return None
    try:
        ticket = ticket_called(database, trace_id)
    except NotFound:
        return None
    # A clone has the same description, so that counts only while Jira's receipt is still to come.
    awaits_receipt = ticket.number is None and ticket.unconfirmed_since is not None
    return ticket if awaits_receipt or ticket.number == issue.key else None


def _parsed(body: bytes, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise HTTPException(422, f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}") from None


def _errors_as_statuses() -> Iterator[None]:
    try:
        yield
    except NotFound as refusal:
        raise HTTPException(404, str(refusal)) from None
    except Ambiguous as refusal:
        raise HTTPException(409, str(refusal)) from None
    except NotYetKnown as refusal:
        raise HTTPException(503, str(refusal), _TRY_AGAIN) from None
    except (Unavailable, DeliveryFailed) as failure:
        log.warning("A resolution was not stored: %s", failure)
        raise HTTPException(503, "The resolution cannot be stored now. Send it again.", _TRY_AGAIN) from None
