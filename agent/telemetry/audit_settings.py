"""What the audit trail leaves out, and for how long it keeps the rest."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator
from pydantic_settings import NoDecode

from agent.settings import EnvironmentSettings, listed

Identifier = Literal["ahv", "iban"]


def _identifiers(value: object) -> object:
    return () if str(value).strip().lower() == "none" else listed(value.lower() if isinstance(value, str) else value)


class AuditSettings(EnvironmentSettings):
    redact: Annotated[tuple[Identifier, ...], NoDecode, BeforeValidator(_identifiers)] = ("ahv", "iban")
    redact_pattern: str | None = None
    retention_days: int | None = Field(default=None, ge=1, le=36_500)
    audit_key: Path | None = None

    @field_validator("redact_pattern")
    @classmethod
    def _is_a_pattern(cls, pattern: str | None) -> str | None:
        try:
            if pattern and re.compile(pattern).fullmatch(""):
                raise ValueError("must not match the empty text")
        except re.error as error:
            raise ValueError(f"is not a regular expression: {error}") from None
        return pattern
