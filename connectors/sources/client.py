"""GET requests to a source: patient with throttling, bounded in size, and with the credentials for one origin only."""

import base64
import datetime
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import metadata
from time import sleep
from typing import Self

import httpx
from pydantic import ValidationError

from agent.documents.readers.limits import MAX_DOCUMENT_BYTES
from agent.documents.report import BadFile
from agent.domain.sources import Denied, SourceDown
from agent.errors import DeliveryFailed
from connectors.http import Shape, reaching, refused_by, tls_context

MAX_PAGES = 10_000
REQUESTS_AT_ONCE = 4

_BACKOFF_SECONDS = (1, 2, 4, 8)
_THROTTLED_ATTEMPTS = 10
_LONGEST_WAIT_SECONDS = 300
_SILENT_SECONDS, _REPLY_SECONDS = 60, 600
_REDIRECTS = 5
_FAILURES_IN_A_ROW = 3


class Rejected(BadFile):
    def __init__(self, service: str, reply: "Received") -> None:
        super().__init__(f"{service} answered {reply.status}")
        self.reply = reply


class Forbidden(Rejected, Denied):
    """403 or 404. Confluence and SharePoint give the second for what the caller may not see."""


@dataclass(frozen=True)
class Received:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    data: bytes


def basic(user: str, password: str) -> str:
    return f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}"


def too_large(size: int, limit: int = MAX_DOCUMENT_BYTES) -> str:
    """The fault, if there is one."""
    return f"it is larger than the limit of {limit // 2**20} MB" if size > limit else ""


def day_of(moment: datetime.datetime | None) -> datetime.date | None:
    return moment.date() if moment else None


class Client:
    """Safe to share between threads. No error repeats a URL, which can hold a token."""

    def __init__(self, service: str, home: str, authorization: Callable[[], str] | None = None) -> None:
        self._service, self._home, self._authorization = service, httpx.URL(home), authorization
        # SharePoint throttles sooner without this form.
        agent = f"ISV|Proviso|Proviso/{metadata.version('proviso')}"
        self._http = httpx.Client(headers={"user-agent": agent}, timeout=_SILENT_SECONDS, verify=tls_context())
        self._failures, self._last_failure = 0, ""
        self._resume_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *ended: object) -> None:
        self._http.close()

    def is_home(self, url: str | httpx.URL) -> bool:
        try:
            other = httpx.URL(url)
        except httpx.InvalidURL:
            return False
        return (other.scheme, other.netloc, other.userinfo) == (self._home.scheme, self._home.netloc, b"")

    def get(
        self,
        url: str,
        headers: Mapping[str, str] | None = None,
        limit: int = MAX_DOCUMENT_BYTES,
        may_leave: bool = False,
    ) -> Received:
        """A 2xx or 304 reply. With `may_leave`, a redirect to another host is followed, without credentials."""
        if not self.is_home(url):
            raise BadFile(f"{self._service} named an address on another host, which is not followed")
        target = httpx.URL(url)
        for _ in range(_REDIRECTS + 1):
            reply = self._persist(target, headers or {}, limit)
            if httpx.codes.is_success(reply.status) or reply.status == httpx.codes.NOT_MODIFIED:
                return reply
            if not (httpx.codes.is_redirect(reply.status) and "location" in reply.headers):
                is_forbidden = reply.status in (httpx.codes.FORBIDDEN, httpx.codes.NOT_FOUND)
                raise (Forbidden if is_forbidden else Rejected)(self._service, reply)
            try:
                target = target.join(reply.headers["location"])
            except httpx.InvalidURL:
                raise BadFile(f"{self._service} redirects to an address that is not valid") from None
            if not (self.is_home(target) or (may_leave and target.scheme in ("https", self._home.scheme))):
                raise Denied(f"{self._service} redirects to another host, which is not followed")
        raise BadFile(f"{self._service} redirects more than {_REDIRECTS} times")

    def json(self, url: str, shape: type[Shape], headers: Mapping[str, str] | None = None) -> Shape:
        try:
            return shape.model_validate_json(self.get(url, {"accept": "application/json", **(headers or {})}).data)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"])) or "its JSON"
            raise BadFile(f"{self._service} sent an incomplete reply (at {place})") from None

    def _persist(self, url: httpx.URL, headers: Mapping[str, str], limit: int) -> Received:
        backoff = iter(_BACKOFF_SECONDS)
        for _ in range(_THROTTLED_ATTEMPTS):
            if self._failures >= _FAILURES_IN_A_ROW:
                raise SourceDown(self._last_failure)
            if (pause := self._resume_at - time.monotonic()) > 0:
                sleep(pause)
            try:
                reply = self._attempt(url, headers, limit)
            except DeliveryFailed as failure:
                self._last_failure, asked = str(failure), failure.retry_after
                if failure.is_final or (asked or 0) > _LONGEST_WAIT_SECONDS:
                    self._failures = _FAILURES_IN_A_ROW
                elif asked is not None:
                    # For all threads: a rejected call counts against the quota too.
                    self._resume_at = time.monotonic() + asked
                elif wait := next(backoff, None):
                    sleep(wait)
                else:
                    break
            else:
                self._failures = 0
                return reply
        self._failures += 1
        raise BadFile(self._last_failure)

    def _attempt(self, url: httpx.URL, headers: Mapping[str, str], limit: int) -> Received:
        sent = dict(headers) if self.is_home(url) else {}
        if self._authorization and self.is_home(url):
            sent["authorization"] = self._authorization()
        # Built apart from the client, whose cookies would not keep to the port.
        request = httpx.Request("GET", url, headers={**self._http.headers, **sent})
        request.extensions["timeout"] = self._http.timeout.as_dict()
        data, deadline = bytearray(), time.monotonic() + _REPLY_SECONDS
        with reaching(self._service):
            response = self._http.send(request, stream=True)
            try:
                if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                    raise refused_by(self._service, response)
                for chunk in response.iter_bytes():
                    data += chunk
                    if fault := too_large(len(data), limit):
                        raise BadFile(fault)
                    if time.monotonic() > deadline:
                        raise BadFile(f"{self._service} took more than {_REPLY_SECONDS // 60} minutes to send it")
            finally:
                response.close()
        return Received(url, response.status_code, response.headers, bytes(data))
