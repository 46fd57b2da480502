"""The words by which texts refer to each other, and those that make a reference an exception."""

import re
from typing import Literal

from agent.language.lists import Phrases, WordLists, Words
from agent.language.words import words

# A text departs from its target if it is the exception, and yields to it if the target is.
Stance = Literal["refers", "departs", "yields"]

_CUE_CHARACTERS = 200
_CLAUSE_END = re.compile(r"[\n;]")


class ReferenceWords(WordLists):
    """Read in all languages at once: a document's language is a guess, and documents quote those of others."""

    section = "references"

    units: dict[str, Words]  # stand before a section's number, by the kind of section
    paragraphs: Words  # stand before the number of a paragraph within a section
    sentences: Words
    details: Words  # stand before anything smaller
    singular: Words  # units that no list with commas follows
    lists: Words
    ranges: Words
    fillers: Words  # may stand between a cue and its reference, and between references
    measures: Words  # show that the number before them is no section
    of: Phrases  # after a reference, leads to another document
    maybe_of: Phrases  # does so only before a title or a genre
    this: Words
    genres: Words  # kinds of document, also as the end of a compound
    permits: Phrases  # or forbids; matched anywhere in a sentence
    departs_before: Phrases
    departs_after: Phrases
    yields_before: Phrases
    yields_after: Phrases

    def unit(self, word: str) -> str | None:
        return next((unit for unit, spellings in self.units.items() if word in spellings), None)


reference_words = ReferenceWords.load


def stance_at(text: str, start: int, stop: int) -> Stance:
    """Of the reference that fills this span."""
    known = reference_words()
    before = " ".join(words(_CLAUSE_END.split(text[max(0, start - _CUE_CHARACTERS) : start])[-1]))
    after = " ".join(words(_CLAUSE_END.split(text[stop : stop + _CUE_CHARACTERS])[0]))
    fillers = rf"(?: (?:{'|'.join(known.fillers)})){{0,3}}$"
    if re.search(known.departs_before.pattern + fillers, before):
        return "departs"
    if re.search(known.yields_before.pattern + fillers, before) or known.yields_after.match(after):
        return "yields"
    return "departs" if known.departs_after.match(after) else "refers"
