"""Calls to a desk's JSON API, and the receipt that is made of a desk's reply."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import httpx
from pydantic import HttpUrl, ValidationError

from agent.domain.tickets import NotTaken, Receipt
from agent.errors import DeliveryFailed
from agent.retries import TRANSIENT, retry_after
from connectors.http import Shape, parsed, tls_context

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout)
# A final failure needs an operator, so a conflict and a request that came too early are worth waiting out too.
_DESK_TRANSIENT = TRANSIENT | {409, 425}
_MAX_NUMBER_CHARACTERS = 100


class TicketRejected(NotTaken):
    """The same call would be refused again."""

    def __init__(self, reason: str, status: int) -> None:
        super().__init__(reason, is_final=True)
        self.status = status


@dataclass(frozen=True)
class RestApi:
    name: str
    url: str
    login: tuple[str, str] = field(repr=False)
    # What to fix, by status. The desk's own message is left out: it can repeat the ticket.
    advice: Mapping[int, str]
    timeout: float

    def call(self, method: str, path: str, shape: type[Shape], body: object = None, **query: str | int) -> Shape:
        # Reading creates nothing, however it ends. A ticket that may have been created must not be sent twice.
        in_doubt = NotTaken if method == "GET" else DeliveryFailed
        try:
            with httpx.Client(auth=self.login, timeout=self.timeout, verify=tls_context()) as client:
                headers = {"accept": "application/json"}
                response = client.request(method, self.url + path, params=query, json=body, headers=headers)
        except httpx.HTTPError as error:
            kind = NotTaken if isinstance(error, _NEVER_SENT) else in_doubt
            raise kind(f"{self.name} cannot be reached ({type(error).__name__})") from None
        if response.is_success:
            return parsed(response, shape, in_doubt(f"{self.name} gave an unexpected reply to {method} {path}"))
        status, reason = response.status_code, f"{self.name} answered {response.status_code} to {method} {path}"
        if status in _DESK_TRANSIENT:
            raise (in_doubt if response.is_server_error else NotTaken)(reason, retry_after(response))
        # A redirect, or a method that is not allowed, has the same cause as a 404: a wrong URL.
        raise TicketRejected(f"{reason}: {self.advice.get(status, self.advice[404])}", status)


def receipt(number: object, url: object) -> Receipt:
    """Only a sound number and web address are kept, since they are shown to the asker."""
    text = " ".join(str(number).split()) if type(number) in (str, int) else ""
    return Receipt(text if 0 < len(text) <= _MAX_NUMBER_CHARACTERS and text.isprintable() else None, _web_address(url))


def _web_address(given: object) -> str | None:
    if isinstance(given, str) and given.isprintable():
        with suppress(ValidationError):
            url = HttpUrl(given)
            return None if url.username or url.password else str(url)
    return None
