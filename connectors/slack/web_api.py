"""Slack's Web API, one attempt a call. The SDK's client would repeat a post after a broken connection."""

import json
from collections.abc import Container, Iterator
from functools import partial
from typing import Any, Generic

import httpx
from pydantic import BaseModel, Field, HttpUrl, SecretStr

from agent.errors import DeliveryFailed
from agent.retries import retry_after
from connectors.http import TIMEOUT_SECONDS, Flattened, Item, OneField, Shape, at, checked, parsed, reaching

_PAGE_SIZE = 500
# Slack's transient errors, which come with the status 200: it is busy or failing, or the workspace is joining a Grid.
_BUSY = {"fatal_error", "internal_error", "rate_limited", "ratelimited", "request_timeout", "service_unavailable"}
_MIGRATING = {"org_login_required", "team_added_to_org"}


class SlackRefused(DeliveryFailed):
    def __init__(self, method: str, code: str, wait: float | None) -> None:
        super().__init__(f"Slack refused {method}: {code}", wait, is_final=code not in _BUSY | _MIGRATING)
        self.code = code


class SlackReply(BaseModel):
    ok: bool
    error: str = Field(default="unknown_error", pattern=r"^\w{1,80}$")


class MemberPage(Flattened, Generic[Item]):
    members: list[Item]
    cursor: str | None = at("response_metadata", "next_cursor", default=None)


class WebApi:
    def __init__(self, url: HttpUrl, token: SecretStr) -> None:
        self._client = httpx.Client(base_url=str(url), headers={"authorization": f"Bearer {token.get_secret_value()}"})

    def call(self, method: str, reply: type[Shape], timeout: float = TIMEOUT_SECONDS, **arguments: Any) -> Shape:
        # Every method takes a form, and only some take JSON.
        form = {name: value if isinstance(value, str) else json.dumps(value) for name, value in arguments.items()}
        with reaching("Slack"):
            response = checked("Slack", self._client.post(method, data=form, timeout=timeout))
        unreadable = partial(DeliveryFailed, f"Slack's reply to {method} is not as documented")
        if not (outcome := parsed(response, SlackReply, unreadable())).ok:
            raise SlackRefused(method, outcome.error, retry_after(response))
        # Slack says that it has acted, so another attempt could act twice.
        return parsed(response, reply, unreadable(is_final=True))

    def find(self, method: str, reply: type[OneField[Item]], absent: Container[str], **arguments: Any) -> Item | None:
        """None after one of the errors in `absent`, by which Slack says that there is no such thing."""
        try:
            return self.call(method, reply, **arguments).value
        except SlackRefused as refusal:
            if refusal.code in absent:
                return None
            raise

    def members(self, method: str, reply: type[MemberPage[Item]], **arguments: Any) -> Iterator[Item]:
        cursors: set[str] = set()
        while True:
            page = self.call(method, reply, limit=_PAGE_SIZE, **arguments)
            yield from page.members
            if not page.cursor:
                return
            if page.cursor in cursors:
                raise DeliveryFailed(f"Slack's pages of {method} do not end")
            cursors.add(page.cursor)
            arguments["cursor"] = page.cursor
