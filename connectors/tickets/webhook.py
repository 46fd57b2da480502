"""Sends a ticket to a webhook, signed as Standard Webhooks specifies."""

import json
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Self

import httpx
from standardwebhooks import Webhook

from agent.errors import DeliveryFailed
from agent.settings import Settings
from agent.tickets.store import Ticket

_TIMEOUT_SECONDS = 15


class TicketWebhook:
    def __init__(self, url: str, secret: str) -> None:
        self._url, self._signer = url, Webhook(secret)

    @classmethod
    def configured(cls, settings: Settings) -> Self | None:
        url, secret = settings.ticket_webhook_url, settings.ticket_webhook_secret
        return cls(str(url), secret.get_secret_value()) if url and secret else None

    def send(self, ticket: Ticket) -> None:
        data = {"id": ticket.id, "trace_id": ticket.trace_id, **ticket.content}
        opened = ticket.opened_at.astimezone(UTC).isoformat()
        body = json.dumps({"type": "ticket.created", "timestamp": opened, "data": data}, ensure_ascii=False)
        # The same on every attempt, and unique across homes, so that the receiver can drop repeats.
        message_id, now = f"msg_{ticket.trace_id}", datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message_id, now, body),
        }
        try:
            # Streamed, so that the reply's body is never read. Redirects are not followed.
            with httpx.stream("POST", self._url, content=body, headers=headers, timeout=_TIMEOUT_SECONDS) as response:
                if not response.is_success:
                    raise DeliveryFailed(
                        f"the webhook answered {response.status_code}",
                        retry_after=_seconds(response.headers.get("retry-after", "")),
                        is_final=response.status_code == httpx.codes.GONE,
                    )
        except httpx.HTTPError as error:
            # The error's text can hold the URL, and the URL a token.
            raise DeliveryFailed(f"the webhook cannot be reached ({type(error).__name__})") from error


def _seconds(retry_after: str) -> float | None:
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - datetime.now(UTC).timestamp()
    except ValueError:
        return None
