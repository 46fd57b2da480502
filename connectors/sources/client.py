"""GET requests to a source: patient with throttling, bounded in size, and with the credentials for one origin only."""

import base64
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from importlib import metadata
from time import sleep

import httpx
from pydantic import ValidationError

from agent.documents.readers.limits import MAX_DOCUMENT_BYTES, within_size
from agent.documents.report import BadFile
from agent.domain.sources import Denied, SourceDown
from agent.errors import DeliveryFailed
from agent.retries import TRANSIENT, RetryPolicy, failure_of
from connectors.http import Shape, reaching, tls_context

MAX_PAGES = 10_000

_RETRIES = RetryPolicy(attempts=10, pauses=(1, 2, 4, 8))
_LONGEST_WAIT_SECONDS = 300
_SILENT_SECONDS, _REPLY_SECONDS = 60, 600
_REDIRECTS = 5
_FAILURES_IN_A_ROW = 3


class Rejected(BadFile):
    def __init__(self, service: str, response: httpx.Response) -> None:
        super().__init__(f"{service} answered {response.status_code}")
        self.response = response


class Forbidden(Rejected, Denied):
    """403: Proviso lacks the right."""


class Missing(Rejected, Denied):
    """404: it is gone. Confluence and SharePoint also say so of a document that the caller may not see."""


def basic(user: str, password: str) -> str:
    return f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}"


def too_large(size: int) -> str:
    """The fault of a document of this size, if it has one."""
    return f"it is larger than the limit of {MAX_DOCUMENT_BYTES // 2**20} MB" if size > MAX_DOCUMENT_BYTES else ""


class SourceClient:
    """Safe to share between threads. No error repeats a URL, which can hold a token."""

    def __init__(self, service: str, home: str, authorization: Callable[[], str] | None, resources: ExitStack) -> None:
        self._service, self._home, self._authorization = service, httpx.URL(home), authorization
        # SharePoint throttles sooner without this form.
        agent = f"ISV|Proviso|Proviso/{metadata.version('proviso')}"
        self._http = httpx.Client(headers={"user-agent": agent}, timeout=_SILENT_SECONDS, verify=tls_context())
        resources.enter_context(self._http)
        self._failures, self._last_failure, self._resume_at = 0, "", 0.0

    def is_home(self, url: str | httpx.URL) -> bool:
        try:
            other = httpx.URL(url)
        except httpx.InvalidURL:
            return False
        return (other.scheme, other.netloc, other.userinfo) == (self._home.scheme, self._home.netloc, b"")

    def get(
        self, url: str, headers: Mapping[str, str] = {}, limit: int = MAX_DOCUMENT_BYTES, may_leave: bool = False
    ) -> httpx.Response:
        """A 2xx or 304 reply. With `may_leave`, a redirect to another host is followed, without credentials."""
        if not self.is_home(url):
            raise BadFile(f"{self._service} named an address on another host, which is not followed")
        target = httpx.URL(url)
        for _ in range(_REDIRECTS + 1):
            reply = self._persist(target, headers, limit)
            if reply.is_success or reply.status_code == httpx.codes.NOT_MODIFIED:
                return reply
            if not (reply.is_redirect and "location" in reply.headers):
                raise {403: Forbidden, 404: Missing}.get(reply.status_code, Rejected)(self._service, reply)
            try:
                target = target.join(reply.headers["location"])
            except httpx.InvalidURL:
                raise BadFile(f"{self._service} redirects to an address that is not valid") from None
            if not (self.is_home(target) or (may_leave and target.scheme in ("https", self._home.scheme))):
                raise Denied(f"{self._service} redirects to another host, which is not followed")
        raise BadFile(f"{self._service} redirects more than {_REDIRECTS} times")

    def json(self, url: str, shape: type[Shape], headers: Mapping[str, str] | None = None) -> Shape:
        try:
            return shape.model_validate_json(self.get(url, {"accept": "application/json", **(headers or {})}).content)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"])) or "its JSON"
            raise BadFile(f"{self._service} sent an incomplete reply (at {place})") from None

    def _persist(self, url: httpx.URL, headers: Mapping[str, str], limit: int) -> httpx.Response:
        """A failure costs only this document, until several in a row show that the source is down."""

        def attempt() -> httpx.Response:
            if self._failures >= _FAILURES_IN_A_ROW:
                raise SourceDown(self._last_failure)
            if (pause := self._resume_at - time.monotonic()) > 0:
                sleep(pause)
            try:
                return self._receive(url, headers if self.is_home(url) else {}, limit)
            except DeliveryFailed as failure:
                self._last_failure = str(failure)
                if failure.is_final or (failure.retry_after or 0) > _LONGEST_WAIT_SECONDS:
                    self._failures = _FAILURES_IN_A_ROW
                    raise SourceDown(self._last_failure) from None
                if failure.retry_after:
                    # For all threads: a rejected call counts against the quota too.
                    self._resume_at = time.monotonic() + failure.retry_after
                raise

        try:
            reply = _RETRIES.run(attempt)
        except DeliveryFailed as failure:
            self._failures += 1
            raise BadFile(str(failure)) from None
        self._failures = 0
        return reply

    def _receive(self, url: httpx.URL, headers: Mapping[str, str], limit: int) -> httpx.Response:
        credentials = {"authorization": self._authorization()} if self._authorization and self.is_home(url) else {}
        # Built apart from the client, whose cookies would not keep to the port.
        request = httpx.Request("GET", url, headers={**self._http.headers, **headers, **credentials})
        data, deadline = bytearray(), time.monotonic() + _REPLY_SECONDS
        with reaching(self._service), closing(self._http.send(request, stream=True)) as response:
            if response.status_code in TRANSIENT:
                raise failure_of(response, f"{self._service} answered {response.status_code}")
            for chunk in response.iter_bytes():
                data += chunk
                within_size(len(data), limit)
                if time.monotonic() > deadline:
                    raise BadFile(f"{self._service} took more than {_REPLY_SECONDS // 60} minutes to send it")
        # The data is unpacked already.
        response.headers.pop("content-encoding", None)
        return httpx.Response(response.status_code, headers=response.headers, content=bytes(data), request=request)
