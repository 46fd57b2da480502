"""Between plain text and Slack's markup."""

import html
import re

from rich.emoji import Emoji

_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ENTITY = re.compile("|".join(_ENTITIES))
_MARKUP = re.compile(
    r"<(?P<target>(?:[@#!]|[a-zA-Z][\w+.-]*:)[^<>|\s]+)(?:\|(?P<label>[^<>]*))?>"
    # Not between digits, as in the ratio 1:100:5.
    r"|(?P<emoji>(?<!\d):[a-z0-9_+-]+:(?!\d))(?::skin-tone-\d:)?"
)


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def as_typed(text: str, own_account: str) -> str:
    """Without the mention of Proviso."""
    mention = rf"<@{re.escape(own_account)}(?:\|[^<>]*)?>"
    text = re.sub(rf"^\s*{mention}[,:](?=\s)|{mention} ?", "", text)
    return _ENTITY.sub(lambda found: _ENTITIES[found[0]], _MARKUP.sub(_shown, text)).strip()


def _shown(found: re.Match[str]) -> str:
    if found["emoji"]:
        return Emoji.replace(found["emoji"])
    target, label = found["target"], found["label"]
    if target[0] in "@#":
        return target[0] + (label or target[1:])
    if target[0] == "!":
        return label or f"@{target[1:]}"
    return label or target.removeprefix("mailto:")
