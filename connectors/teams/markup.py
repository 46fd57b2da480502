"""From the text of an activity back to what the person typed."""

import html
import re
from collections.abc import Iterable

# Teams leaves typed angle brackets as they are in plain text, so only its own tags may go.
_OWN_TAG = re.compile(r"</?(?:at|attachment|quoted)(?: (?:id|messageId)=[^<>]*)?>")
_LINE_END = re.compile(r"<br\s*/?>|</(?:p|div|li)>")
_ANY_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# Only with the semicolon: `html.unescape` alone would make a sign of the "&para" in a URL.
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});")


def as_typed(text: str, mentions: Iterable[tuple[str, bool]], is_html: bool) -> str:
    """`mentions` has, in order, each mention's markup and whether it is the bot's. Others keep their names."""
    for markup, is_own in mentions:
        if markup:
            text = text.replace(markup, "" if is_own else _OWN_TAG.sub("", markup), 1)
    text = _ANY_TAG.sub("", _LINE_END.sub("\n", text)) if is_html else _OWN_TAG.sub("", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text.replace("\N{NO-BREAK SPACE}", " ").replace("\r\n", "\n").strip()
