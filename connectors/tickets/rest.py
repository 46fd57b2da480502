"""Calls to a desk's JSON API, with each failure sorted by whether the desk may have acted and whether to try again."""

from collections.abc import Mapping

import httpx
from pydantic import ValidationError

from agent.domain.tickets import NotTaken
from agent.errors import DeliveryFailed
from connectors.http import Shape, retry_after, tls_context

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout)
_PASSING = (408, 409, 425, 429)


class TicketRejected(NotTaken):
    """The same call would be refused again."""

    def __init__(self, reason: str, status: int) -> None:
        super().__init__(reason, is_final=True)
        self.status = status


class RestApi:
    def __init__(self, name: str, url: str, login: tuple[str, str], advice: Mapping[int, str], timeout: float) -> None:
        """`advice` says what to fix, by status. The desk's own message is left out: it can repeat the ticket."""
        self.url = url.rstrip("/")
        self._name, self._login, self._advice, self._timeout = name, login, advice, timeout

    def get(self, path: str, shape: type[Shape], **query: str | int) -> Shape:
        try:
            return self._call("GET", path, shape, query, None)
        except NotTaken:
            raise
        except DeliveryFailed as failure:
            # Reading creates nothing, however it ends.
            raise NotTaken(str(failure), failure.retry_after) from None

    def post(self, path: str, shape: type[Shape], body: Mapping[str, object], **query: str | int) -> Shape:
        return self._call("POST", path, shape, query, body)

    def _call(self, method: str, path: str, shape: type[Shape], query: Mapping[str, str | int], body: object) -> Shape:
        try:
            response = httpx.request(
                method,
                self.url + path,
                params=query,
                json=body,
                headers={"accept": "application/json"},
                auth=self._login,
                timeout=self._timeout,
                verify=tls_context(),
            )
        except httpx.HTTPError as error:
            kind = NotTaken if isinstance(error, _NEVER_SENT) else DeliveryFailed
            raise kind(f"{self._name} cannot be reached ({type(error).__name__})") from None
        if not response.is_success:
            raise self._failure(response, f"{method} {path}")
        try:
            return shape.model_validate_json(response.content)
        except ValidationError:
            raise DeliveryFailed(f"{self._name} gave an unexpected reply to {method} {path}") from None

    def _failure(self, response: httpx.Response, call: str) -> DeliveryFailed:
        status, wait = response.status_code, retry_after(response.headers.get("retry-after", ""))
        reason = f"{self._name} answered {status} to {call}"
        if response.is_server_error:
            return DeliveryFailed(reason, wait)
        if status in _PASSING:
            return NotTaken(reason, wait)
        # A redirect, or a method that is not allowed, has the same cause as a 404: a wrong URL.
        return TicketRejected(f"{reason}: {self._advice.get(status, self._advice[404])}", status)
