"""Whose a record is, what it rests on, and so who may see its content. The record holds this, under its digest."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

QUESTIONS = ("answered", "clarify", "escalated")
# An audience that nobody is in.
NO_AUDIENCE = 0


class Filing(BaseModel, frozen=True):
    # Who did it, where that is not the asker.
    actor: str | None = None
    # Whose words it holds, and so with whose content it is erased.
    asker: str | None = None
    thread: str | None = None
    # What it relied on.
    documents: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    # To see the content, an auditor must be in these audiences, and be able to read these documents as they are now.
    audiences: tuple[int, ...] = ()
    grounds: tuple[str, ...] = ()
    # A catalogue's question, a try-out, a remark, or an answer that is worked out again for a room.
    is_aside: bool = False

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> "Filing":
        if "filing" in content:
            return cls.model_validate(content["filing"])
        return cls(asker=content.get("asker", {}).get("email"), audiences=(NO_AUDIENCE,))
