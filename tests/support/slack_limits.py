"""Slack's documented limits on a message, and what a person sees of one."""

import html
import json
import re


def fault(text, blocks):
    """The error that chat.postMessage gives, if any."""
    if not text and not blocks:
        return "no_text"
    if len(text) > 4000:
        return "msg_too_long"
    if len(blocks) > 50 or not all(map(_is_valid, blocks)):
        return "invalid_blocks"
    return "msg_blocks_too_long" if len(json.dumps(blocks, ensure_ascii=False)) > 13_000 else None


def _is_valid(block):
    elements = block.get("elements", [])
    match block.get("type"):
        case "section":
            return _is_text(block.get("text", {}), 3000) and (
                "accessory" not in block or _is_button(block["accessory"])
            )
        case "rich_text":
            return bool(rich_texts([block])) and all(
                each["type"] == "text" and each["text"] for each in rich_texts([block])
            )
        case "context":
            return 1 <= len(elements) <= 10 and all(_is_text(element, 3000) for element in elements)
        case "actions":
            ids = {element.get("action_id") for element in elements}
            return 1 <= len(elements) == len(ids) <= 25 and all(map(_is_button, elements))
    return False


def _is_button(button):
    label = button.get("text", {})
    return (
        (button.get("type"), label.get("type")) == ("button", "plain_text")
        and _is_text(label, 75)
        and 1 <= len(button.get("value", "")) <= 2000
        and 1 <= len(button.get("action_id", "")) <= 255
    )


def _is_text(text, limit):
    option = {"plain_text": "emoji", "mrkdwn": "verbatim"}.get(text.get("type"))
    return option and set(text) <= {"type", "text", option} and 1 <= len(text.get("text", "")) <= limit


def text_objects(blocks):
    """Without the buttons' labels."""
    sections = (block.get("elements") or [block["text"]] for block in blocks if block["type"] in ("section", "context"))
    return [text for texts in sections for text in texts]


def rich_texts(blocks):
    quotes = (quote for block in blocks if block["type"] == "rich_text" for quote in block["elements"])
    return [each for quote in quotes for each in quote["elements"]]


def shown(blocks):
    return "\n".join(html.unescape(re.sub(r"<[^|>]*\|([^>]*)>", r"\1", each["text"])) for each in text_objects(blocks))


def buttons(blocks):
    rows = (block["elements"] for block in blocks if block["type"] == "actions")
    return {html.unescape(button["text"]["text"]): button for row in rows for button in row}


def source_buttons(blocks):
    """By what stands beside each."""
    return {shown([block]): block["accessory"] for block in blocks if "accessory" in block}
