"""One attempt at an outside HTTP service, with its failure put so that the queue knows what to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Annotated, TypeVar

import httpx
from pydantic import AfterValidator, BaseModel, ConfigDict, HttpUrl
from pydantic.alias_generators import to_camel

from agent.errors import DeliveryFailed

TIMEOUT_SECONDS = 15

# Loading the trusted certificates takes longer than most requests.
tls_context = cache(httpx.create_ssl_context)

Shape = TypeVar("Shape", bound=BaseModel)


class Reply(BaseModel):
    """Of a service that writes its fields in camel case."""

    model_config = ConfigDict(alias_generator=to_camel)


@contextmanager
def reaching(service: str) -> Iterator[None]:
    try:
        yield
    except httpx.HTTPError as error:
        # The error's text can hold the URL, and the URL a token.
        raise DeliveryFailed(f"{service} cannot be reached ({type(error).__name__})") from error


def may_carry_secrets(url: HttpUrl) -> bool:
    return url.scheme == "https" or url.host in ("localhost", "127.0.0.1", "[::1]")


def _is_encrypted(url: HttpUrl) -> HttpUrl:
    if not may_carry_secrets(url):
        raise ValueError("must start with https://")
    return url


SecureUrl = Annotated[HttpUrl, AfterValidator(_is_encrypted)]


def refused_by(service: str, response: httpx.Response, is_final: bool = False) -> DeliveryFailed:
    wait = retry_after(response.headers.get("retry-after", ""))
    return DeliveryFailed(f"{service} answered {response.status_code}", wait, is_final)


def retry_after(header: str) -> float | None:
    """In seconds."""
    if header.isdecimal():
        return float(header)
    try:
        return parsedate_to_datetime(header).timestamp() - datetime.now(UTC).timestamp()
    except ValueError:
        return None
