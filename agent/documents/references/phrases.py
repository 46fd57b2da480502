"""Titles and names as phrases that can be looked up, and the places where a text holds them."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from agent.documents.references.sections import is_abbreviation
from agent.grouping import runs
from agent.language.grammar import any_language
from agent.language.morphology import title_forms, title_stem
from agent.language.terms import index_terms
from agent.language.words import LANGUAGES, WORD, fold

LONGEST_PHRASE = 20
_PHRASE_CHARACTERS = 300
_QUALIFIED = re.compile(r"(.+?) ?\(([^()]+)\)")


@dataclass(frozen=True)
class Occurrence:
    phrase: str
    start: int
    stop: int


_O = TypeVar("_O", bound=Occurrence)


def longest(found: Sequence[_O]) -> list[_O]:
    """Those that lie within no other, in the order of the text."""
    ordered = sorted(found, key=lambda each: (each.start, -each.stop))
    return [run[0] for run in runs(ordered, lambda run, each: each.stop <= run[0].stop)]


def phrase_of(name: str) -> str | None:
    """None for a name that could not be told from ordinary words or numbers."""
    bases = [title_stem(fold(word)) for word in WORD.findall(name)]
    phrase = " ".join(bases)
    is_distinct = len(bases) > 2 or any(len(base) > 1 and not base.isdigit() and _is_indexed(base) for base in bases)
    return phrase if is_distinct and len(bases) <= LONGEST_PHRASE and len(phrase) <= _PHRASE_CHARACTERS else None


def title_phrases(title: str) -> dict[str, bool]:
    """Each with whether it is a whole title. "Name (XY)" is also called "Name", and "XY" if that is an abbreviation."""
    found = {phrase_of(title): True}
    if qualified := _QUALIFIED.fullmatch(title):
        found.setdefault(phrase_of(qualified[1]), False)
        first, *rest = qualified[2].split() or [""]
        if is_abbreviation(first) and all(map(str.isdigit, rest)):
            found.setdefault(phrase_of(first), False)
    return {phrase: is_whole for phrase, is_whole in found.items() if phrase}


def beginnings(phrases: Iterable[str]) -> set[str]:
    return {phrase[: gap.start()] for phrase in phrases for gap in re.finditer(" ", phrase)}


def runs_of_words(text: str, worth_extending: Container[str] | None = None) -> Iterator[Occurrence]:
    """Every run that could be a phrase, overlapping ones too: which of them counts depends on who asks."""
    found = [(title_stem(fold(word[0])), *word.span()) for word in WORD.finditer(text)]
    for first, (_, start, _) in enumerate(found):
        phrase = ""
        for base, _, stop in found[first : first + LONGEST_PHRASE]:
            phrase = f"{phrase} {base}" if phrase else base
            yield Occurrence(phrase, start, stop)
            if worth_extending is not None and phrase not in worth_extending:
                break


def telltale_terms(phrase: str) -> set[str] | None:
    """Search terms of which any text with the phrase has one. None if its words are not indexed."""
    base = max(filter(_is_indexed, phrase.split()), key=len, default=None)
    if base is None:
        return None
    return {term for form in title_forms(base) for language in LANGUAGES for term in index_terms(form, language)}


def _is_indexed(base: str) -> bool:
    return base.isalnum() and any_language().function_words.isdisjoint(title_forms(base))
