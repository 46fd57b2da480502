"""`POST /v1/tickets/callback`: a resolution, signed as Standard Webhooks specifies."""

from typing import Annotated, Literal

from fastapi import APIRouter, Header, HTTPException
from pydantic import AfterValidator, BaseModel, Field
from standardwebhooks import Webhook, WebhookVerificationError

from agent.stores.database import Database
from agent.tickets.resolution import MAX_RESOLUTION_CHARACTERS, readable, resolve, ticket_called
from connectors.tickets.replies import CallbackResult, RawBody, errors_as_statuses, parsed


def _not_blank(resolution: str) -> str:
    if not (text := readable(resolution)):
        raise ValueError("it is empty")
    return text


class _Data(BaseModel):
    id: str = Field(
        max_length=100, coerce_numbers_to_str=True, description="Proviso's id, the desk's number or the trace id."
    )
    resolution: Annotated[str, Field(max_length=MAX_RESOLUTION_CHARACTERS), AfterValidator(_not_blank)] = Field(
        description="Plain text, which the asker is shown."
    )


class _Resolved(BaseModel):
    type: Literal["ticket.resolved"]
    data: _Data


def _body_schema() -> dict[str, object]:
    schema = _Resolved.model_json_schema()
    # Within the OpenAPI document a reference to $defs would lead nowhere.
    schema["properties"]["data"] = schema.pop("$defs")["_Data"] | {"title": "Resolution"}
    return schema | {"title": "TicketResolved"}


def add_route(routes: APIRouter, database: Database, secret: str) -> None:
    verifier = Webhook(secret)

    @routes.post(
        "/callback",
        openapi_extra={"requestBody": {"required": True, "content": {"application/json": {"schema": _body_schema()}}}},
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
        data = parsed(body, _Resolved).data
        with errors_as_statuses():
            ticket = ticket_called(database, data.id)
            is_new = resolve(database, ticket, webhook_id, data.resolution)
        return CallbackResult(result="resolved" if is_new else "repeated", ticket=ticket.id)
