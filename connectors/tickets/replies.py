"""What the callback routes share: their raw body, their reply and their errors."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, TypeVar

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel, Field, ValidationError

from agent.errors import DeliveryFailed, NotFound, Unavailable
from agent.tickets.resolution import Ambiguous, NotYetKnown

Body = TypeVar("Body", bound=BaseModel)

_TRY_AGAIN = {"retry-after": "30"}

log = logging.getLogger("proviso.tickets")


class CallbackResult(BaseModel):
    result: Literal["resolved", "repeated", "ignored"]
    ticket: str | None = Field(default=None, description="Proviso's id of the ticket.")


async def _raw_body(request: Request) -> bytes:
    return await request.body()


# A signature covers the exact bytes, and nothing is parsed before it is checked.
RawBody = Annotated[bytes, Depends(_raw_body)]


def parsed(body: bytes, shape: type[Body]) -> Body:
    try:
        return shape.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise HTTPException(422, f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}") from None


@contextmanager
def errors_as_statuses() -> Iterator[None]:
    try:
        yield
    except NotFound as refusal:
        raise HTTPException(404, str(refusal)) from None
    except Ambiguous as refusal:
        raise HTTPException(409, str(refusal)) from None
    except NotYetKnown as refusal:
        raise HTTPException(503, str(refusal), _TRY_AGAIN) from None
    except (Unavailable, DeliveryFailed) as failure:
        log.warning("A resolution was not stored: %s", failure)
        raise HTTPException(503, "The resolution cannot be stored now. Send it again.", _TRY_AGAIN) from None
