"""A message as Block Kit posts. Text goes into `plain_text`, since mrkdwn has no escape for `*`, `_` and backticks."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from agent.chat.platform import Button, ChatMessage, SourceLink
from agent.language.splitting import split_text
from connectors.lengths import packed, utf16_length

_MAX_TEXT = 3000
_MAX_LABEL = 75
_MAX_FALLBACK = 4000
_MAX_BLOCKS = 50
# Not documented, but posts of about 13,000 characters have been refused.
_MAX_POST = 12_000
_COULD_FORMAT = re.compile(r"([*_~`]).*\1|:\S+:")

_escape = partial(html.escape, quote=False)

Block = dict[str, Any]


class _Piece(NamedTuple):
    """Blocks that stay in one post, and what notifications and screen readers give for them."""

    blocks: list[Block]
    fallback: str = ""


def render(message: ChatMessage) -> list[dict[str, Any]]:
    return [_post(pieces) for pieces in packed(([piece] for piece in _pieces(message)), _fits)]


def _post(pieces: Sequence[_Piece]) -> dict[str, Any]:
    text = _escape("\n".join(piece.fallback for piece in pieces if piece.fallback))
    return {"text": text or "…", "blocks": [block for piece in pieces for block in piece.blocks]}


def _fits(pieces: Sequence[_Piece]) -> bool:
    size = utf16_length(json.dumps(post := _post(pieces), ensure_ascii=False))
    return len(post["blocks"]) <= _MAX_BLOCKS and utf16_length(post["text"]) <= _MAX_FALLBACK and size <= _MAX_POST


def _pieces(message: ChatMessage) -> Iterator[_Piece]:
    yield from _small_print(message.heading)
    yield from _sections(message.text)
    for source in message.sources:
        yield from _source(source)
    yield from _sections(message.prompt)
    choices = message.choices
    if any(_escaped_length(choice.label) > _MAX_LABEL for choice in choices):
        # Cut labels can look alike, so the choices are also listed in full.
        choices = [Button(f"{number}. {choice.label}", choice.value) for number, choice in enumerate(choices, 1)]
        yield from _sections("\n".join(choice.label for choice in choices))
    rows = {"choice": choices, "action": message.actions}
    if blocks := [{"type": "actions", "elements": list(_buttons(kind, row))} for kind, row in rows.items() if row]:
        yield _Piece(blocks)


def _sections(text: str) -> Iterator[_Piece]:
    for part in split_text(text, _MAX_TEXT, _escaped_length):
        # Unless it is expanded, Slack folds a long section away, and a condition with it.
        yield _Piece([{"type": "section", "text": _plain(part), "expand": True}], part)


def _small_print(text: str, *beside: Block) -> Iterator[_Piece]:
    for part in split_text(text, _MAX_TEXT, _escaped_length):
        yield _Piece([{"type": "context", "elements": [_plain(part), *beside]}], part)


def _source(source: SourceLink) -> Iterable[_Piece]:
    line, url = " ".join(f"{source.tags} {source.title}".split()), source.url or ""
    if line and not _COULD_FORMAT.search(line) and (link := _link(url, line)):
        return [_Piece([{"type": "context", "elements": link}], line)]
    return _small_print(line, *_link(url, "↗"))


def _link(url: str, label: str) -> list[Block]:
    """Nothing unless it is a web address, and fits. Whatever could end the link is percent-encoded."""
    target = quote(url, safe="%/:?#[]@!$&'()+,;=") if re.match(r"https?://", url, re.IGNORECASE) else ""
    text = f"<{_escape(target)}|{_escape(label)}>"
    return [{"type": "mrkdwn", "text": text, "verbatim": True}] if target and utf16_length(text) <= _MAX_TEXT else []


def _buttons(kind: str, buttons: Sequence[Button]) -> Iterator[Block]:
    for number, button in enumerate(buttons):
        if _escaped_length(label := button.label) > _MAX_LABEL:
            label = split_text(label, _MAX_LABEL - 1, _escaped_length)[0] + "…"
        yield {"type": "button", "action_id": f"{kind}-{number}", "text": _plain(label), "value": button.value}


def _plain(text: str) -> Block:
    return {"type": "plain_text", "text": _escape(text), "emoji": False}


def _escaped_length(text: str) -> int:
    return utf16_length(_escape(text))
