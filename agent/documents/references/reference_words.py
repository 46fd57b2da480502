"""The words by which texts refer to each other, and those that make a reference an exception."""

import re
from functools import cache
from importlib import resources
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict

from agent.language.grammar import Words, grammar
from agent.language.words import LANGUAGES, words

# A text departs from its target if it is the exception, and yields to it if the target is.
Stance = Literal["refers", "departs", "yields"]

_CUE_CHARACTERS = 200
_CLAUSE_END = re.compile(r"[\n;]")


class ReferenceWords(BaseModel):
    """Patterns are matched against folded words joined by single spaces, up to the reference or from its end."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    units: dict[str, Words]  # stand before a section's number, by the kind of section
    paragraphs: Words  # stand before the number of a paragraph within a section
    sentences: Words
    details: Words  # stand before anything smaller
    singular: Words  # units that no list with commas follows
    lists: Words
    ranges: Words
    fillers: Words  # may stand between a cue and its reference, and between references
    measures: Words  # show that the number before them is no section
    of: re.Pattern[str]  # after a reference, leads to another document
    maybe_of: re.Pattern[str]  # does so only before a title or a genre
    this: Words
    genres: Words  # kinds of document, also as the end of a compound
    permits: re.Pattern[str]  # or forbids; matched anywhere in a sentence
    departs_before: re.Pattern[str]
    departs_after: re.Pattern[str]
    yields_before: re.Pattern[str]
    yields_after: re.Pattern[str]

    def unit(self, word: str) -> str | None:
        return next((unit for unit, spellings in self.units.items() if word in spellings), None)


@cache
def reference_words() -> ReferenceWords:
    """Of all languages at once: a document's language is a guess, and documents quote those of other languages."""
    folder = resources.files("agent.language") / "references"
    files = [yaml.safe_load((folder / f"{language}.yaml").read_text(encoding="utf-8")) for language in LANGUAGES]
    merged = {name: " ".join(file[name] for file in files) for name in files[0] if name != "units"}
    fillers = "|".join(merged["fillers"].split())
    for name in ("of", "maybe_of", "permits"):
        merged[name] = rf"\b(?:{'|'.join(file[name] for file in files)})\b"
    for stance in ("departs", "yields"):
        before, after = ("|".join(file[f"{stance}_{side}"] for file in files) for side in ("before", "after"))
        merged[f"{stance}_before"] = rf"\b(?:{before})(?: (?:{fillers})){{0,3}}$"
        merged[f"{stance}_after"] = rf"(?:{after})\b"
    units = {unit: " ".join(file["units"][unit] for file in files) for unit in files[0]["units"]}
    return ReferenceWords.model_validate({**merged, "units": units})


@cache
def function_words() -> frozenset[str]:
    return frozenset[str]().union(*(grammar(language).function_words for language in LANGUAGES))


def stance_at(text: str, start: int, stop: int) -> Stance:
    """Of the reference that fills this span."""
    known = reference_words()
    before = " ".join(words(_CLAUSE_END.split(text[max(0, start - _CUE_CHARACTERS) : start])[-1]))
    after = " ".join(words(_CLAUSE_END.split(text[stop : stop + _CUE_CHARACTERS])[0]))
    if known.departs_before.search(before):
        return "departs"
    if known.yields_before.search(before) or known.yields_after.match(after):
        return "yields"
    return "departs" if known.departs_after.match(after) else "refers"
