"""Answers from the text alone: the best passage, never cut off from its conditions or its known exceptions."""

from collections.abc import Iterator
from datetime import date

from agent.drafting.draft import Draft, Writer
from agent.knowledge.assertions import EntityAssertion
from agent.knowledge.passages import Window
from agent.retrieval.sources import quoted_window
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import Reading
from agent.verdicts.rules import in_force

_EXCERPT_CHARACTERS = 1500


def excerpt(window: Window) -> tuple[Window, bool]:
    """The window with all that is bound to it, and whether that was too long and had to be cut."""
    wide = window.widened()
    if sum(len(piece.shown) for piece in wide.pieces) <= _EXCERPT_CHARACTERS:
        return wide, False
    return window, True


def rules_in(window: Window, lexicon: Lexicon) -> list[str]:
    """The rules and exceptions whose quotes the window touches."""
    return [
        key
        for key, passages in lexicon.rule_passages.items()
        if window.passage in passages
        for quote in lexicon.quotes(key)
        if (place := quoted_window(quote, window.passage)) and place.first <= window.last and window.first <= place.last
    ]


def exceptions_to(window: Window, lexicon: Lexicon, today: date) -> list[EntityAssertion]:
    """What overrides the rules in the window, and what overrides that."""
    quoted = rules_in(window, lexicon)

    def overriding(key: str) -> Iterator[EntityAssertion]:
        return (a for other in sorted(lexicon.overridden_by.get(key, ())) for a in lexicon.entities[other])

    found: list[EntityAssertion] = []
    for key in quoted:
        for assertion in overriding(key):
            if assertion.fact.key not in quoted and in_force(assertion, today):
                quoted.append(assertion.fact.key)
                found.append(assertion)
    return found


def describe_passage(writer: Writer, reading: Reading, window: Window, exceptions: list[EntityAssertion]) -> Draft:
    shown, is_cut = excerpt(window)
    lines = [writer.say("passage" if reading.question.modal is None else "passage_no_rule"), writer.quote(shown)]
    lines += [writer.say("excerpt_cut")] if is_cut else []
    for fact in (exception.fact for exception in exceptions):
        lines.append(writer.supported(writer.say("has_exception", name=writer.names([fact.key])), fact))
    return writer.finish(lines)
