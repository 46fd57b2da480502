"""What of a desk's reply is kept, and so shown to the asker."""

from contextlib import suppress

from pydantic import HttpUrl, ValidationError

from agent.domain.tickets import Receipt

_MAX_NUMBER_CHARACTERS = 100


def receipt(number: object, url: object) -> Receipt:
    return Receipt(_number(number), _web_address(url))


def _number(given: object) -> str | None:
    text = " ".join(str(given).split()) if type(given) in (str, int) else ""
    return text if 0 < len(text) <= _MAX_NUMBER_CHARACTERS and text.isprintable() else None


def _web_address(given: object) -> str | None:
    if isinstance(given, str) and given.isprintable():
        with suppress(ValidationError):
            url = HttpUrl(given)
            return None if url.username or url.password else str(url)
    return None
