"""Answers from the text alone: the best passage, never cut off from its conditions or its known exceptions."""

import math
from collections.abc import Iterator
from datetime import date

from agent.drafting.draft import Draft, Writer
from agent.knowledge.assertions import EntityAssertion
from agent.knowledge.passages import Window
from agent.language.grammar import detect_language
from agent.language.words import closest, words
from agent.retrieval.evidence import Hit
from agent.retrieval.sources import quoted_window
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import Reading
from agent.verdicts.rules import in_force

_EXCERPT_CHARACTERS = 1500

# Log-odds that the best passage answers the question.
_BIAS = -2.0
_PER_RERANKER_LOGIT = 0.6
_PER_COVERAGE = 4.0
# Words cannot be compared across languages; this is what a right passage typically covers.
_COVERAGE_ACROSS_LANGUAGES = 0.5
# A passage on the topic rarely settles a "may I", and its exception may stand elsewhere.
_FOR_PERMISSION = -1.0


def passage_confidence(reading: Reading, hit: Hit) -> float:
    passage = hit.window.passage
    present = words(f"{passage.heading} {' '.join(piece.shown for piece in passage.pieces)}")
    runs = {"".join(present[i : i + n]) for i in range(len(present)) for n in range(1, 5)}
    if hit.reranker is None or any("".join(words(code)) not in runs for code in reading.unknown_codes):
        return 0.0
    asked = reading.question.grammar.content_words(reading.question.text)
    known = set(present)
    found = [closest(word, known, reading.language) for word in asked]
    coverage = sum(found) / len(found) if found else 0.0
    if detect_language(passage.text, reading.language) != reading.language:
        coverage = max(coverage, _COVERAGE_ACROSS_LANGUAGES)
    odds = _BIAS + _PER_RERANKER_LOGIT * hit.reranker + _PER_COVERAGE * coverage
    return 1 / (1 + math.exp(-odds - (_FOR_PERMISSION if reading.question.modal is not None else 0)))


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
