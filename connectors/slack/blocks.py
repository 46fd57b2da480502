"""A message as Block Kit posts. Text goes into `plain_text`, since mrkdwn has no escape for `*`, `_` and backticks."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from agent.chat.platform import Button, ChatMessage, SourceLink, Stretch
from agent.language.splitting import split_text
from connectors.lengths import packed, utf16_length

_MAX_TEXT = 3000
_MAX_LABEL = 75
_MAX_FALLBACK = 4000
_MAX_BLOCKS = 50
# Not documented, but posts of about 13,000 characters have been refused.
_MAX_POST = 12_000
# Escaped, each character can become five.
_STRETCH_CHARACTERS, _MAX_STRETCHES = _MAX_TEXT // 5, 100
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
    yield from _excerpt(message.excerpt)
    for number, source in enumerate(message.sources):
        yield from _source(source, number)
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


def _excerpt(paragraphs: Sequence[Sequence[Stretch]]) -> Iterator[_Piece]:
    """Rich text is never read as markup, and is the only kind that can set some words apart."""
    lines = ([*paragraph, Stretch("\n")] for paragraph in paragraphs)
    stretches = ([part] for line in lines for each in line for part in each.parts(_STRETCH_CHARACTERS))
    for own in packed(stretches, _fit_a_quote):
        if text := "".join(each.text for each in own).strip():
            elements = [_rich(each) for each in own[: -1 if own[-1].text == "\n" else None]]
            yield _Piece([{"type": "rich_text", "elements": [{"type": "rich_text_quote", "elements": elements}]}], text)


def _fit_a_quote(stretches: Sequence[Stretch]) -> bool:
    return len(stretches) <= _MAX_STRETCHES and _escaped_length("".join(each.text for each in stretches)) <= _MAX_TEXT


def _rich(stretch: Stretch) -> Block:
    return {"type": "text", "text": stretch.text} | ({"style": {"bold": True}} if stretch.is_highlighted else {})


def _source(source: SourceLink, number: int) -> Iterator[_Piece]:
    line, urls = " ".join(f"{source.tags} {source.title}".split()), [*filter(None, (source.console_url, source.url))]
    link = _link(urls[0], line) if urls and line and not _COULD_FORMAT.search(line) else []
    arrows = [arrow for url in urls[bool(link) :] for arrow in _link(url, "↗")]
    if source.button is None:
        linked = [_Piece([{"type": "context", "elements": link + arrows}], line)]
        yield from linked if link else _small_print(line, *arrows)
        return
    # Only a section can have a button beside it, and it has a single text.
    (button,) = _buttons(f"source-{number}", [source.button])
    joined = " ".join(each["text"] for each in link + arrows)
    if link and utf16_length(joined) <= _MAX_TEXT:
        text, arrows = link[0] | {"text": joined}, []
    else:
        line = split_text(line, _MAX_TEXT, _escaped_length)[0]
        text = link[0] if link else _plain(line)
    below = [{"type": "context", "elements": arrows}] if arrows else []
    yield _Piece([{"type": "section", "text": text, "accessory": button}, *below], line)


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
