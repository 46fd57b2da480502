"""Slack's Web API, one attempt a call. The SDK's client would repeat a post after a broken connection."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, Field, SecretStr, ValidationError

from agent.errors import DeliveryFailed
from connectors.http import TIMEOUT_SECONDS, Shape, reaching, refused_by, retry_after

_PAGE_SIZE = 500
_PASSING_ERRORS = {
    "fatal_error",
    "internal_error",
    "org_login_required",
    "rate_limited",
    "ratelimited",
    "request_timeout",
    "service_unavailable",
    "team_added_to_org",
}


class SlackRefused(DeliveryFailed):
    def __init__(self, method: str, code: str, wait: float | None) -> None:
        super().__init__(f"Slack refused {method}: {code}", wait, is_final=code not in _PASSING_ERRORS)
        self.code = code


class SlackReply(BaseModel):
    ok: bool
    error: str = Field(default="unknown_error", pattern=r"^\w{1,80}$")


class _Cursor(BaseModel):
    next_cursor: str | None = None


class SlackPage(BaseModel):
    response_metadata: _Cursor = _Cursor()


PagedReply = TypeVar("PagedReply", bound=SlackPage)


class WebApi:
    def __init__(self, url: str, token: SecretStr) -> None:
        self._client = httpx.Client(base_url=url, headers={"authorization": f"Bearer {token.get_secret_value()}"})

    def call(self, method: str, reply: type[Shape], timeout: float = TIMEOUT_SECONDS, **arguments: Any) -> Shape:
        # Every method takes a form, and only some take JSON.
        form = {name: value if isinstance(value, str) else json.dumps(value) for name, value in arguments.items()}
        with reaching("Slack"):
            response = self._client.post(method, data=form, timeout=timeout)
        if not response.is_success:
            is_passing = response.is_server_error or response.status_code in (408, 429)
            raise refused_by("Slack", response, is_final=not is_passing)
        outcome = _read(method, response, SlackReply, is_final=False)
        if not outcome.ok:
            raise SlackRefused(method, outcome.error, retry_after(response.headers.get("retry-after", "")))
        # Slack says that it has acted, so another attempt could act twice.
        return _read(method, response, reply, is_final=True)

    def pages(self, method: str, reply: type[PagedReply], **arguments: Any) -> Iterator[PagedReply]:
        seen: set[str] = set()
        while True:
            page = self.call(method, reply, limit=_PAGE_SIZE, **arguments)
            yield page
            if not (cursor := page.response_metadata.next_cursor):
                return
            if cursor in seen:
                raise DeliveryFailed(f"Slack's pages of {method} do not end")
            seen.add(cursor)
            arguments["cursor"] = cursor


def _read(method: str, response: httpx.Response, reply: type[Shape], is_final: bool) -> Shape:
    try:
        return reply.model_validate_json(response.content)
    except ValidationError:
        # The error would quote the reply.
        raise DeliveryFailed(f"Slack's reply to {method} is not as documented", is_final=is_final) from None
