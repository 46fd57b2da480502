"""Takes personal identifiers out of what is kept for long or leaves Proviso."""

import os
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator
from pydantic_settings import NoDecode
from stdnum import iban

from agent.settings import EnvironmentSettings, listed

Identifier = Literal["ahv", "iban"]

# Whatever the check digit, since a mistyped number still tells whose it is.
_AHV = re.compile(r"(?<!\d)756[.\s'’_-]{0,2}\d{4}[.\s'’_-]{0,2}\d{4}[.\s'’_-]{0,2}\d\d(?!\d)")
_SWISS_IBAN = re.compile(r"(?:CH|LI)(?:[\s.-]?\d){7}(?:[\s.-]?[\dA-Z]){12}(?![\dA-Z])", re.IGNORECASE)
_IBAN_START = re.compile(r"(?<![\dA-Z])(?=([A-Z]{2}\d\d(?:[\s.-]?[\dA-Z]){11,30}))", re.IGNORECASE)
_GROUP = re.compile(r"[\dA-Z]+", re.IGNORECASE)
_SHORTEST_IBAN = 15
_DIGITS = re.compile(r"\d")
# Proviso's own ids, which a pattern for numbers could hit by chance, and which must go on naming their records.
_OWN_IDS = {"filing", "spans", "versions", "audiences", "trace_id", "earlier", "follows", "thread", "hash", "email"}
_OWN_IDS |= {"document", "source", "retrieved", "documents"}
_TRACE_ID = re.compile("[0-9a-f]{32}")


def _identifiers(value: object) -> object:
    return () if str(value).strip().lower() == "none" else listed(value.lower() if isinstance(value, str) else value)


class AuditSettings(EnvironmentSettings):
    """What the audit trail leaves out, and for how long it keeps the rest."""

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


class Redactor(AuditSettings):
    def text(self, text: str) -> str:
        if _TRACE_ID.fullmatch(text):
            return text
        # First, since an account's number can hold the digits of an AHV number.
        has_digits = bool(_DIGITS.search(text))
        if has_digits and "iban" in self.redact:
            text = _without_ibans(_SWISS_IBAN.sub("[IBAN]", text))
        if has_digits and "ahv" in self.redact:
            text = _AHV.sub("[AHV]", text)
        pattern = self.redact_pattern
        return re.sub(pattern, lambda found: f"[{found.lastgroup or 'redacted'}]", text) if pattern else text

    def within(self, value: Any) -> Any:
        """Redacts all the texts in JSON-like data."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, (list, tuple)):
            return [self.within(each) for each in value]
        if value is None or isinstance(value, (int, float)) or not isinstance(value, Mapping):
            return value
        return {key: each if key in _OWN_IDS else self.within(each) for key, each in value.items()}


def redactor() -> Redactor:
    """By the environment, so that no writer of a record can forget to pass it on."""
    return _redactor(*(os.environ.get(Redactor.variable(name)) for name in ("redact", "redact_pattern")))


@lru_cache(maxsize=4)
def _redactor(*variables: str | None) -> Redactor:
    return Redactor.from_environment()


def _without_ibans(text: str) -> str:
    """Only its country and its check digits tell where an IBAN ends and the next word begins."""
    pieces, done = [], 0
    for start in _IBAN_START.finditer(text):
        groups = list(_GROUP.finditer(start[1])) if start.start() >= done else []
        for count, group in enumerate(groups, start=1):
            number = "".join(each[0] for each in groups[:count])
            if len(number) >= _SHORTEST_IBAN and iban.is_valid(number, check_country=False):
                pieces += [text[done : start.start()], "[IBAN]"]
                done = start.start() + group.end()
                break
    return "".join(pieces) + text[done:]
