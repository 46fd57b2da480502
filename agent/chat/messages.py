"""Answers, ticket news and notices as chat messages."""

import textwrap
from collections.abc import Callable, Sequence

from agent.chat.excerpts import source_button
from agent.chat.platform import Button, ChatMessage, SourceLink
from agent.domain.answers import ASK_A_HUMAN, Answer, Citation
from agent.domain.chat_events import Event, Said, TicketNews
from agent.drafting.citations import by_document, whereabouts
from agent.drafting.wording import Wording
from agent.language.grammar import detect_language

SHARE = "share"
# Gives an answer's citations their `console_url`, where employees can sign in.
Linking = Callable[[Answer], Answer]

_CHOICES_SHOWN = 20
_HEADING_CHARACTERS = 300


def private_message(answer: Answer, shows_question: bool, can_share: bool) -> ChatMessage:
    # Small talk is nothing to rate.
    if answer.outcome == "clarify" and not answer.options:
        return ChatMessage(answer.text)
    actions = ["helpful", "wrong", ASK_A_HUMAN, *([SHARE] if can_share and answer.outcome == "answered" else [])]
    actions = [action for action in actions if all(action != each.key for each in answer.options)]
    return ChatMessage(
        answer.text,
        heading=_shortened(answer.question) if shows_question else "",
        sources=_sources(answer),
        prompt=answer.prompt or "",
        # By number, so that a button's value names nothing.
        choices=[Button(each.name, f"{answer.trace_id}:{n}") for n, each in enumerate(answer.options[:_CHOICES_SHOWN])],
        actions=[action_button(answer, action) for action in actions],
    )


def public_message(answer: Answer) -> ChatMessage:
    heading = Wording(answer.language).say("shared_heading", question=_shortened(answer.question))
    return ChatMessage(answer.text, heading=heading, sources=_sources(answer))


def news_message(news: TicketNews, language: str, question: str) -> ChatMessage:
    text = Wording(language).say(f"ticket_{news.status}", id=news.ticket, number=news.number)
    sources = [SourceLink("", news.number or news.ticket, news.url)] if news.url else []
    return ChatMessage(f"{text}\n\n{news.resolution}".strip(), heading=_shortened(question), sources=sources)


def notice_language(event: Event, preferred: str | None = None) -> str:
    fallback = preferred or event.language or "en"
    return detect_language(event.body.text, fallback) if isinstance(event.body, Said) else fallback


def action_button(answer: Answer, action: str) -> Button:
    return Button(Wording(answer.language).say(f"choice_{action}"), f"{answer.trace_id}:{action}")


def _sources(answer: Answer) -> list[SourceLink]:
    return [_source(own, answer.language) for document, own in by_document(answer.citations).items() if document]


def _source(own: Sequence[Citation], language: str) -> SourceLink:
    title = next((each.title for each in own if each.title), own[0].document)
    longest = max(own, key=lambda each: len(each.quote))
    tags, line = "".join(f"[{each.tag}]" for each in own), " · ".join([title, *whereabouts(own, language)])
    return SourceLink(tags, line, longest.url, longest.console_url, source_button(own, language))


def _shortened(question: str) -> str:
    return textwrap.shorten(question, _HEADING_CHARACTERS, placeholder=" …")
