"""Identifiers, and abbreviations that a text introduces: "European Central Bank (ECB)"."""

import re
from collections.abc import Iterator

from agent.domain.findings import EntityMention, Thing
from agent.extraction.reading.schema_words import SchemaHeadings
from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan
from agent.language.words import fold
from graph_schema import service_desk as desk

CODE = re.compile(r"(?<![\w-])(?:[A-Z]{1,6}(?:[-_][A-Z]{1,6})?[-_]?\d{2,6}|0x[0-9A-Fa-f]{2,16})(?![\w-])")

_SHORT_FORM = re.compile(r" \((?=[^)]*[A-ZÄÖÜÉ][^)]*[A-ZÄÖÜÉ])([^\W\d_][\w&.-]{1,9})\)")
_WORDS_BEFORE_CODE = 2


def identifiers(text: str, schema: SchemaHeadings) -> Iterator[EntityMention]:
    found = [
        (kind, match[0])
        for kind, pattern in schema.identifiers.items()
        for match in pattern.finditer(text)
        if not (text[match.start() - 1 : match.start()].isalnum() or text[match.end() : match.end() + 1].isalnum())
    ]
    for match in CODE.finditer(text) if schema.has_rules else ():
        if TokenSpan.of(text[: match.start()])[-_WORDS_BEFORE_CODE:].has(schema.class_words[desk.ERROR_CODE]):
            found.append((desk.ERROR_CODE, match[0]))
    for kind, name in dict.fromkeys(found):
        yield EntityMention(quote=text, extractor="identifier", confidence=0.9, thing=Thing(type=kind, name=name))


def abbreviations(text: str, language: str, schema: SchemaHeadings) -> Iterator[EntityMention]:
    for match in _SHORT_FORM.finditer(text):
        before = TokenSpan.of(text[: match.start()]).split(",;:()")
        if before and (long := _long_form(match[1], before[-1], language)):
            kind = desk.INSURANCE_TYPE if schema.has_rules and long.has(cues(language).insurance) else ""
            thing = Thing(type=kind, name=long.text, aliases=(match[1],))
            yield EntityMention(quote=text, extractor="abbreviation", confidence=0.9, thing=thing)


def _long_form(short: str, before: TokenSpan, language: str) -> TokenSpan | None:
    """The fewest words that hold the short form's letters in order, the first at their start (Schwartz and Hearst)."""
    letters = [letter for letter in fold(short).removesuffix("s" if short[-1] == "s" else "") if letter.isalnum()]
    options = [before[-size:] for size in range(1, min(len(before), len(letters) + 3) + 1)]
    options = [each for each in options if each.words[0] not in grammar(language).function_words]
    initials = (each for each in options if [word[0] for word in grammar(language).content_words(each.text)] == letters)
    spelled = (each for each in options if len(each.folded) > 2 * len(letters) and _holds(each.folded, letters))
    return next(initials, None) or next(spelled, None)


def _holds(text: str, letters: list[str]) -> bool:
    rest = iter(text)
    return text[0] == letters[0] and all(letter in rest for letter in letters)
