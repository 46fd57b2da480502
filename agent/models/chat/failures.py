"""Why a call to the chat model gave no reply."""

from collections.abc import Mapping

from pydantic import SecretStr

# The model replied in full, and not in the shape asked for. No other failure says anything about its ability.
MALFORMED = "malformed output"
CUT_OFF = "cut off"
EMPTY = "empty reply"
REFUSED = "refused"
FILTERED = "content filter"
TIMEOUT = "timeout"
# The provider has worked on these.
PAID_FOR = (MALFORMED, CUT_OFF, EMPTY, REFUSED, FILTERED)

_DETAIL_CHARACTERS = 500


def is_about_the_prompt(failure: str) -> bool:
    """Whether another prompt may fare better. Else the model is out of reach."""
    return failure in (*PAID_FOR, "HTTP 400", "HTTP 413", "HTTP 422")


def status_of(error: Exception) -> int | None:
    status = getattr(error, "status_code", None)
    # Ollama's library gives -1 for an error in the middle of a reply.
    return status if isinstance(status, int) and status > 0 else None


def name_of(error: Exception) -> str:
    """Without the error's text, which can quote the prompt or the key."""
    if isinstance(error, TimeoutError):
        return TIMEOUT
    # Azure turns a prompt away with a 400 that has this code.
    if getattr(error, "code", None) == "content_filter":
        return FILTERED
    return f"HTTP {status}" if (status := status_of(error)) else type(error).__name__


def message_of(error: BaseException) -> str:
    """The provider's own words, or else the first cause, such as a certificate that is not trusted."""
    said = getattr(error, "body", None) or getattr(error, "error", None)
    while isinstance(said, Mapping) and (inner := said.get("error") or said.get("message")):
        said = inner
    return str(said or (error.__cause__ and message_of(error.__cause__)) or error)


def presentable(message: str, key: SecretStr | None) -> str | None:
    """On one line, short, and without the key."""
    message = message.replace(key.get_secret_value(), "[key]") if key else message
    printable = "".join(character if character.isprintable() else " " for character in message)
    return " ".join(printable.split())[:_DETAIL_CHARACTERS] or None
