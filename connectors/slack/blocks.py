"""A message as Block Kit posts. Text goes into `plain_text`, since mrkdwn has no escape for `*`, `_` and backticks."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from agent.chat.platform import Button, ChatMessage, SourceLink
from agent.language.splitting import split_text
from connectors.lengths import packed, utf16_length
from connectors.slack.markup import escape

_MAX_TEXT = 3000
_MAX_LABEL = 75
_MAX_FALLBACK = 4000
_MAX_BLOCKS = 50
# Not documented, but posts of about 13,000 characters have been refused.
_MAX_POST = 12_000
_COULD_FORMAT = re.compile(r"([*_~`]).*\1|:\S+:")

Block = dict[str, Any]


class _Piece(NamedTuple):
    """Blocks that stay in one post, and what notifications and screen readers give for them."""

    blocks: list[Block]
    fallback: str = ""


def render(message: ChatMessage) -> list[dict[str, Any]]:
    return [_post(pieces) for pieces in packed(([piece] for piece in _pieces(message)), _fits)]


def _post(pieces: Sequence[_Piece]) -> dict[str, Any]:
    return {
        "text": escape("\n".join(piece.fallback for piece in pieces if piece.fallback)) or "…",
        "blocks": [block for piece in pieces for block in piece.blocks],
    }


def _fits(pieces: Sequence[_Piece]) -> bool:
    size = utf16_length(json.dumps(post := _post(pieces), ensure_ascii=False))
    return len(post["blocks"]) <= _MAX_BLOCKS and utf16_length(post["text"]) <= _MAX_FALLBACK and size <= _MAX_POST


def _pieces(message: ChatMessage) -> Iterator[_Piece]:
    for part in _parts(message.heading):
        yield _Piece([_context(_plain(part))], part)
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
    if blocks := [_row(kind, buttons) for kind, buttons in rows.items() if buttons]:
        yield _Piece(blocks)


def _sections(text: str) -> Iterator[_Piece]:
    for part in _parts(text):
        # Unless it is expanded, Slack folds a long section away, and a condition with it.
        yield _Piece([{"type": "section", "text": _plain(part), "expand": True}], part)


def _source(source: SourceLink) -> Iterator[_Piece]:
    line = " ".join(f"{source.tags} {source.title}".split())
    url = _link_target(source.url or "")
    if url and line and not _COULD_FORMAT.search(line) and (link := _link(url, line)):
        yield _Piece([_context(link)], line)
        return
    beside = [link] if url and (link := _link(url, "↗")) else []
    for part in _parts(line):
        yield _Piece([_context(_plain(part), *beside)], part)


def _link_target(url: str) -> str:
    """Empty unless it is a web address. Whatever could end the link is percent-encoded."""
    return quote(url, safe="%/:?#[]@!$&'()+,;=") if re.match(r"https?://", url, re.IGNORECASE) else ""


def _link(url: str, label: str) -> Block | None:
    text = f"<{escape(url)}|{escape(label)}>"
    return {"type": "mrkdwn", "text": text, "verbatim": True} if utf16_length(text) <= _MAX_TEXT else None


def _row(kind: str, buttons: Sequence[Button]) -> Block:
    elements = [
        {"type": "button", "action_id": f"{kind}-{number}", "text": _plain(_cut(button.label)), "value": button.value}
        for number, button in enumerate(buttons)
    ]
    return {"type": "actions", "elements": elements}


def _cut(label: str) -> str:
    if _escaped_length(label) <= _MAX_LABEL:
        return label
    return split_text(label, _MAX_LABEL - 1, _escaped_length)[0] + "…"


def _context(*elements: Block) -> Block:
    return {"type": "context", "elements": list(elements)}


def _plain(text: str) -> Block:
    return {"type": "plain_text", "text": escape(text), "emoji": False}


def _parts(text: str) -> list[str]:
    return split_text(text, _MAX_TEXT, _escaped_length)


def _escaped_length(text: str) -> int:
    return utf16_length(escape(text))
