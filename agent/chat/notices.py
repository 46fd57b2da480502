"""The language of a fixed notice."""

from agent.domain.chat_events import Event, Said
from agent.language.grammar import detect_language


def notice_language(event: Event, preferred: str | None = None) -> str:
    fallback = preferred or event.language or "en"
    return detect_language(event.body.text, fallback) if isinstance(event.body, Said) else fallback
