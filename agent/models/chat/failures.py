"""Why a call to the chat model gave no reply."""

import re
from collections.abc import Mapping

from pydantic import SecretStr, ValidationError

# The model replied in full, and not in the shape asked for. No other failure says anything about its ability.
MALFORMED = "malformed output"
CUT_OFF = "cut off"
EMPTY = "empty reply"
REFUSED = "refused"
FILTERED = "content filter"
TIMEOUT = "timeout"

_ERRORS = {"LengthFinishReasonError": CUT_OFF, "ContentFilterFinishReasonError": FILTERED}
_DETAIL_CHARACTERS = 500


def failure_of(error: Exception) -> str:
    """Without the error's text, which can quote the prompt or the key."""
    if isinstance(error, ValidationError):
        return MALFORMED
    if isinstance(error, TimeoutError):
        return TIMEOUT
    status, name = getattr(error, "status_code", None), type(error).__name__
    return f"HTTP {status}" if status else _ERRORS.get(name, name)


def detail_of(error: Exception, key: SecretStr | None) -> str | None:
    """The provider's own words, on one line and without the key."""
    said = getattr(error, "body", None) or getattr(error, "error", None) or error
    while isinstance(said, Mapping) and (inner := said.get("error") or said.get("message")):
        said = inner
    text = str(said).replace(key.get_secret_value(), "[key]") if key else str(said)
    text = "".join(character if character.isprintable() else " " for character in text)
    return re.sub(" +", " ", text).strip()[:_DETAIL_CHARACTERS] or None
