"""What the calls to outside HTTP services share: one attempt, its failure, reading its reply and keeping it."""

import logging
import threading
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

import httpx
from cachetools import TTLCache, cached, keys
from pydantic import (
    AfterValidator,
    AliasPath,
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    ValidationError,
    create_model,
    model_validator,
)
from pydantic.alias_generators import to_camel

from agent.errors import DeliveryFailed, Refusal
from agent.retries import TRANSIENT, failure_of
from graph_schema.figures import written_figure

TIMEOUT_SECONDS = 15

# Loading the trusted certificates takes longer than most requests.
tls_context = cache(httpx.create_ssl_context)

Shape = TypeVar("Shape", bound=BaseModel)
Item = TypeVar("Item")
_Asked = TypeVar("_Asked")


class CamelCased(BaseModel):
    """Base of the replies of a service that writes its fields in camel case."""

    model_config = ConfigDict(alias_generator=to_camel)


class Flattened(BaseModel):
    """Base of a reply with optional fields that lie `at` a path. A malformed object must not pass for an absent one."""

    @model_validator(mode="before")
    @classmethod
    def _has_objects_on_its_paths(cls, reply: object) -> object:
        for field in cls.model_fields.values():
            if isinstance(field.validation_alias, AliasPath) and not field.is_required():
                inner = reply
                for name in field.validation_alias.path[:-1]:
                    inner = inner.get(name) if isinstance(inner, dict) else None
                    if not isinstance(inner, dict | None):
                        raise ValueError(f"{name} must be an object")
        return reply


class OneField(BaseModel, Generic[Item]):
    value: Item


def at(*path: str | int, **options: Any) -> Any:
    """A field from deeper in a reply, so that the objects around it need no models. With a default, see `Flattened`."""
    return Field(validation_alias=AliasPath(str(path[0]), *path[1:]), **options)


def one_field(kind: type[Item], *path: str, **options: Any) -> type[OneField[Item]]:
    """The model of a reply of which only the field at `path` is read, as `value`."""
    return create_model("OneField", __base__=OneField, value=(kind, at(*path, **options)))


def requiring(holds: Callable[[Any], object], problem: str) -> AfterValidator:
    def check(value: object) -> object:
        if not holds(value):
            raise ValueError(problem)
        return value

    return AfterValidator(check)


def may_carry_secrets(url: HttpUrl) -> bool:
    return url.scheme == "https" or url.host in ("localhost", "127.0.0.1", "[::1]")


SecureUrl = Annotated[HttpUrl, requiring(may_carry_secrets, "must start with https://")]


@contextmanager
def reaching(service: str) -> Iterator[None]:
    try:
        yield
    except httpx.HTTPError as error:
        # The error's text can hold the URL, and the URL a token.
        raise DeliveryFailed(f"{service} cannot be reached ({type(error).__name__})") from error


def checked(service: str, response: httpx.Response, transient: Container[int] = TRANSIENT) -> httpx.Response:
    if not response.is_success:
        raise failure_of(response, f"{service} answered {response.status_code}", transient)
    return response


def parsed(response: httpx.Response, shape: type[Shape], failure: DeliveryFailed) -> Shape:
    try:
        return shape.model_validate_json(response.content)
    except ValidationError:
        # Not chained, since the error quotes the reply.
        raise failure from None


def text_at(reply: object, path: Iterable[str]) -> str:
    """The text or number under these names, in any letter case. Empty if there is none."""
    for name in path:
        members = reply.items() if isinstance(reply, dict) else ()
        reply = next((value for key, value in members if key.casefold() == name.casefold()), None)
    if isinstance(reply, int | float) and not isinstance(reply, bool):
        return str(written_figure(reply))
    return reply if isinstance(reply, str) else ""


def remembered(
    look_up: Callable[[_Asked], Item], seconds: int, key: Callable[[_Asked], Hashable] = keys.hashkey
) -> Callable[[_Asked], Item]:
    """An expired answer is gone, so it cannot stand in when the service fails."""
    return cached(TTLCache(10_000, ttl=seconds), key, threading.Lock())(look_up)


@contextmanager
def checking_credentials(refusal: str, log: logging.Logger, warning: str) -> Iterator[None]:
    """Wrong ones stop the server's start, and an outage does not. Both messages have %s for the failure."""
    try:
        yield
    except DeliveryFailed as failure:
        if failure.is_final:
            raise Refusal(refusal % failure) from None
        log.warning(warning, failure)
