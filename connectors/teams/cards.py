"""Messages as Adaptive Cards. Text goes into text runs, which Teams does not read as Markdown."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from agent.chat.platform import Button, ChatMessage, SourceLink, Stretch
from agent.language.splitting import split_text
from connectors.lengths import packed, utf16_length

BUTTON_FIELD = "proviso"

# In UTF-16 units. With its envelope a card stays below 40 KB, the lower of the two documented limits.
_CARD_SIZE = 18_000
# Leaves room on the card for a heading or a link.
_PART_SIZE = 14_000
_STRETCH_CHARACTERS = 1000
_URL_LENGTH = 2048
# Teams hides a seventh.
_ACTIONS_PER_SET = 6
_LABEL_LENGTH = 50
_SUMMARY_LENGTH = 120
_CARD_TYPE = "application/vnd.microsoft.card.adaptive"
_CARD = {"type": "AdaptiveCard", "version": "1.5", "msteams": {"width": "Full"}}
_SMALL = {"size": "Small", "isSubtle": True}
# Even in a text run, a client may replace {{DATE(…)}} and {{TIME(…)}}. It cannot if the braces are in two runs.
_BETWEEN_BRACES = re.compile(r"(?<=\{)(?=\{(?:DATE|TIME))")
_LINK = re.compile(r"https?://\S+", re.IGNORECASE)

Element = dict[str, Any]


def render(message: ChatMessage) -> list[dict[str, Any]]:
    # For notifications. How a client reads it is not documented, so it has nothing that could be markup.
    summary = _shortened(
        re.sub(r"[<>\[\]*_`~]", " ", message.text or message.prompt or message.heading), _SUMMARY_LENGTH
    )
    bodies = packed(_sections(message), lambda body: _size(body) <= _CARD_SIZE)
    attachments = [{"contentType": _CARD_TYPE, "content": _CARD | {"body": body}} for body in bodies]
    return [{"type": "message", "summary": summary, "attachments": [each]} for each in attachments]


def _sections(message: ChatMessage) -> Iterator[list[Element]]:
    """Each stays together on one card."""
    yield from _parts(message.heading, _SMALL)
    yield from _parts(message.text)
    for paragraph in message.excerpt:
        yield from _paragraph(paragraph)
    for position, source in enumerate(message.sources):
        yield from _source(source, spacing="None" if position else "Medium")
    yield from _parts(message.prompt, {"weight": "Bolder"})
    choices = message.choices
    if any(len(choice.label) > _LABEL_LENGTH for choice in choices):
        # A button cuts its label off, and two choices may differ only at the end.
        choices = [Button(f"{number}. {choice.label}", choice.value) for number, choice in enumerate(choices, 1)]
        yield from _parts("\n".join(choice.label for choice in choices))
    yield _action_sets(choices) + _action_sets(message.actions)


def _parts(text: str, style: Element | None = None, spacing: str = "Medium") -> Iterator[list[Element]]:
    for part in split_text(text, _PART_SIZE, lambda part: _size(_lines(part, style or {}, spacing))):
        yield _lines(part, style or {}, spacing)


def _lines(text: str, style: Element, spacing: str) -> list[Element]:
    """A block for each line, since clients disagree about line breaks within one."""
    blocks = []
    for line in text.splitlines():
        if words := line.strip():
            indented = "\N{NO-BREAK SPACE}" * min(8, len(line) - len(line.lstrip())) + words
            runs = [{"type": "TextRun", "text": piece, **style} for piece in _BETWEEN_BRACES.split(indented)]
            blocks.append({"type": "RichTextBlock", "spacing": spacing, "inlines": runs})
        spacing = "None" if words else "Medium"
    return blocks


def _paragraph(stretches: Sequence[Stretch]) -> Iterator[list[Element]]:
    # Bold too, for a client that does not highlight.
    runs = (
        [{"type": "TextRun", "text": piece} | ({"highlight": True, "weight": "Bolder"} if part.is_highlighted else {})]
        for stretch in stretches
        for part in stretch.parts(_STRETCH_CHARACTERS)
        for piece in _BETWEEN_BRACES.split(part.text)
    )
    for inlines in packed(runs, lambda inlines: _size(inlines) <= _PART_SIZE):
        yield [{"type": "RichTextBlock", "spacing": "Small", "inlines": inlines}]


def _source(source: SourceLink, spacing: str) -> Iterator[list[Element]]:
    urls = (url for url in (source.console_url, source.url) if url and len(url) <= _URL_LENGTH and _LINK.fullmatch(url))
    links = [
        {"size": "Small", "color": "Accent", "selectAction": {"type": "Action.OpenUrl", "url": url}} for url in urls
    ]
    parts = list(_parts(" ".join(f"{source.tags} {source.title}".split()), links[0] if links else _SMALL, spacing))
    if parts:
        parts[-1][-1]["inlines"] += [{"type": "TextRun", "text": " ↗", **link} for link in links[1:]]
    if parts and source.button:
        title = {"type": "Column", "width": "stretch", "verticalContentAlignment": "Center", "items": parts[-1]}
        button = {"type": "Column", "width": "auto", "items": _action_sets([source.button])}
        parts[-1] = [{"type": "ColumnSet", "spacing": "Small", "columns": [title, button]}]
    return iter(parts)


def _action_sets(buttons: Sequence[Button]) -> list[Element]:
    actions, starts = list(map(_action, buttons)), range(0, len(buttons), _ACTIONS_PER_SET)
    return [{"type": "ActionSet", "actions": actions[start : start + _ACTIONS_PER_SET]} for start in starts]


def _action(button: Button) -> Element:
    shared = {"title": _shortened(button.label, _LABEL_LENGTH), "data": {BUTTON_FIELD: button.value}}
    return {"type": "Action.Execute", "verb": "choose", **shared, "fallback": {"type": "Action.Submit", **shared}}


def _shortened(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def _size(elements: list[Element]) -> int:
    return utf16_length(json.dumps(elements, ensure_ascii=False))
