"""Sends a ticket to a webhook, signed as Standard Webhooks specifies."""

import json
import time
from datetime import UTC, datetime

import httpx
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from standardwebhooks import Webhook

from agent.domain.tickets import Receipt, Ticket
from agent.errors import DeliveryFailed
from agent.retries import retry_after
from connectors.http import TIMEOUT_SECONDS, reaching, tls_context
from connectors.tickets.rest import receipt

MAX_REPLY_BYTES = 16_384
_NAME = "the webhook"


class TicketWebhook:
    lag_seconds = 0.0

    def __init__(self, url: str, secret: str, timeout: float = TIMEOUT_SECONDS) -> None:
        self._url, self._signer, self._timeout = url, Webhook(secret), timeout

    def find(self, ticket: Ticket) -> None:
        """There is no look-up: the receiver knows a repeat by its webhook-id."""

    def send(self, ticket: Ticket) -> Receipt:
        data = {"id": ticket.id, "trace_id": ticket.trace_id, **ticket.content}
        opened = ticket.opened_at.astimezone(UTC).isoformat()
        body = json.dumps({"type": "ticket.created", "timestamp": opened, "data": data}, ensure_ascii=False)
        # The same on every attempt, and unique across homes.
        message_id, now = f"msg_{ticket.trace_id}", datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "accept-encoding": "identity",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message_id, now, body),
        }
        TraceContextTextMapPropagator().inject(headers)
        client = httpx.Client(timeout=self._timeout, verify=tls_context())
        with client, reaching(_NAME), client.stream("POST", self._url, content=body, headers=headers) as response:
            if response.status_code == httpx.codes.GONE:
                raise DeliveryFailed(f"{_NAME} answered 410: check PROVISO_TICKET_WEBHOOK_URL", is_final=True)
            if not response.is_success:
                # Standard Webhooks has every other status tried again, and the receiver knows a repeat by its id.
                raise DeliveryFailed(f"{_NAME} answered {response.status_code}", retry_after(response))
            return self._receipt(response)

    def _receipt(self, response: httpx.Response) -> Receipt:
        """The status has confirmed the delivery, so no body can undo it."""
        body, deadline = b"", time.monotonic() + self._timeout
        try:
            for chunk in response.iter_raw():
                body += chunk
                if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                    return Receipt()
            reply = json.loads(body)
        except (httpx.HTTPError, ValueError, RecursionError):
            return Receipt()
        return receipt(reply.get("number"), reply.get("url")) if isinstance(reply, dict) else Receipt()
