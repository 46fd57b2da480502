"""Takes personal identifiers out of what is kept for long or leaves Proviso."""

import os
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from stdnum import iban

from agent.telemetry.audit_settings import AuditSettings

_Value = TypeVar("_Value")

# Whatever the check digit, since a mistyped number still tells whose it is.
_AHV = re.compile(r"(?<!\d)756[.\s'’_-]{0,2}\d{4}[.\s'’_-]{0,2}\d{4}[.\s'’_-]{0,2}\d\d(?!\d)")
_SWISS_IBAN = re.compile(r"(?:CH|LI)(?:[\s.-]?\d){7}(?:[\s.-]?[\dA-Z]){12}(?![\dA-Z])", re.IGNORECASE)
_IBAN_START = re.compile(r"(?<![\dA-Z])(?=([A-Z]{2}\d\d(?:[\s.-]?[\dA-Z]){11,30}))", re.IGNORECASE)
_GROUP = re.compile(r"[\dA-Z]+", re.IGNORECASE)
_SHORTEST_IBAN = 15
# Proviso's own ids, which a pattern for numbers could hit by chance, and which must go on naming their records.
_KEPT = {"filing", "spans", "versions", "audiences", "trace_id", "earlier", "follows", "thread", "hash", "email"}
_KEPT |= {"document", "source", "retrieved", "documents"}
_TRACE_ID = re.compile("[0-9a-f]{32}")


class Redactor:
    def __init__(self, settings: AuditSettings) -> None:
        self._identifiers = settings.redact
        self._own = re.compile(settings.redact_pattern) if settings.redact_pattern else None

    def text(self, text: str) -> str:
        if _TRACE_ID.fullmatch(text):
            return text
        # First, since an account's number can hold the digits of an AHV number.
        if "iban" in self._identifiers:
            text = _without_ibans(_SWISS_IBAN.sub("[IBAN]", text))
        if "ahv" in self._identifiers:
            text = _AHV.sub("[AHV]", text)
        return self._own.sub(lambda found: f"[{found.lastgroup or 'redacted'}]", text) if self._own else text

    def within(self, value: _Value) -> _Value:
        """Of all the texts in JSON-like data."""
        redacted: Any = value
        if isinstance(value, str):
            redacted = self.text(value)
        elif isinstance(value, Mapping):
            redacted = {key: each if key in _KEPT else self.within(each) for key, each in value.items()}
        elif isinstance(value, list | tuple):
            redacted = [self.within(each) for each in value]
        return cast(_Value, redacted)


def redactor() -> Redactor:
    """By the environment, so that no writer of a record can forget to pass it on."""
    return _redactor(*(os.environ.get(AuditSettings.variable(name)) for name in ("redact", "redact_pattern")))


@lru_cache(maxsize=4)
def _redactor(*variables: str | None) -> Redactor:
    return Redactor(AuditSettings.from_environment())


def _without_ibans(text: str) -> str:
    """Only its country and its check digits tell where an IBAN ends and the next word begins."""
    kept, done = [], 0
    for start in _IBAN_START.finditer(text):
        groups = list(_GROUP.finditer(start[1])) if start.start() >= done else []
        for count, group in enumerate(groups, start=1):
            number = "".join(each[0] for each in groups[:count])
            if len(number) >= _SHORTEST_IBAN and iban.is_valid(number, check_country=False):
                kept += [text[done : start.start()], "[IBAN]"]
                done = start.start() + group.end()
                break
    return "".join(kept) + text[done:]
