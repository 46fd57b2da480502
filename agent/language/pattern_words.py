"""The words with which a question on the graph nests, denies and compares."""

import re
from functools import cached_property
from typing import NamedTuple

from pydantic import BaseModel

from agent.language.lists import Phrases, WordLists, Words


class Scale(BaseModel):
    # The stems of the adjectives for much and for little of it.
    up: str
    down: str
    nouns: Words


class Grade(NamedTuple):
    scale: str
    is_up: bool


class PatternWords(WordLists):
    section = "patterns"

    asking: Phrases  # lead up to a question, or to what is wanted
    asides: Phrases
    linking: Words  # say that two things belong together, and not how
    naming: Words  # "the name of" a thing is that thing
    kinds: Words
    any: Phrases  # ask whether there are some, and so which
    possessive: Words  # follows the owner
    genitives: Words  # stand before the owner
    personal: Words  # stand for an owner who is not named
    earlier: Words
    whose: Words
    relatives: Words
    as_: Words
    doubling: Words  # prefixes that take a step twice
    finite: Words  # auxiliary verbs
    denying: Phrases
    denying_noun: Phrases
    without: Phrases
    excepting: Phrases
    nor: Words  # goes on from "neither"
    year: Words
    years: Words
    locative: Words  # a relation whose phrase ends in one answers "where"
    meaningful: Words  # small words that carry meaning in an ontology's phrase
    further: Words  # ask for others than the one that is named
    universal: Words
    grouping: Words  # before a noun, ask for an answer for each of its entities
    liking: Words  # small words that, like the wishes, say something else than a fact
    participles: Words  # their endings
    someone: Words  # add nothing to a denial
    than: Words
    between: Words
    more: Words
    less: Words
    least: Words
    # The endings of adjectives: of two degrees, and all.
    comparative: str
    superlative: str
    endings: str
    infinitive: str  # its ending
    scales: dict[str, Scale]

    def grade(self, word: str) -> Grade | None:
        """Of an adjective in any degree."""
        found = self._adjectives.fullmatch(word)
        name = next(name for name, stem in found.groupdict().items() if stem) if found else None
        return Grade(name.rpartition("_")[0], name.endswith("_up")) if name else None

    @cached_property
    def _adjectives(self) -> re.Pattern[str]:
        sides = (
            (f"{name}_{side}", getattr(each, side)) for name, each in self.scales.items() for side in ("up", "down")
        )
        return re.compile(f"(?:{'|'.join(f'(?P<{name}>{stems})' for name, stems in sides if stems)}){self.endings}")
