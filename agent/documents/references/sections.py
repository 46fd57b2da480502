"""What a section can be referred to by: its number and its anchors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from agent.documents.passages import Passage
from agent.documents.readers.conventions import counted
from agent.documents.references.reference_words import reference_words
from agent.language.words import fold, words

# Sorts as sections do: 9 before 9a before 10, and 3 before 3.2.
Number = tuple[int, ...]

_SUFFIXES = ["", *"abcdefghijklmnopqrstuvwxyz", "bis", "ter", "quater", "quinquies"]
NUMBER = re.compile(rf"(\d{{1,5}}(?:\.\d{{1,3}}){{0,5}})({'|'.join(reversed(_SUFFIXES))})(?!\w)")
_ROMAN = {counted(number, "I"): str(number) for number in range(1, 40)}
_NUMBERED_HEADING = re.compile(r"(§+|[^\W\d]+\b)?\.? ?(\w+(?:\.\w+)*)")
_RUN_IN = re.compile(r"(?:§|[^\W\d]+)?\.? ?\d\w*(?:\.\d+)*(?:[.:]?$|[.:]? (?:[-–] )?(?:\(1\) )?([^\W\d]+))")
_OWN_ANCHOR = re.compile(r"\{:? ?#([^\s}]+) ?\}$")
_PARAGRAPH = re.compile(r"\((\d{1,3}[a-z]?)\) ")
_ANCHOR_CHARACTERS = 200


@dataclass(frozen=True)
class SectionAddress:
    """Either an anchor, or a number. The unit is empty where a heading gives only the number."""

    anchor: str = ""
    unit: str = ""
    number: Number = ()


def read_number(written: str) -> Number:
    """Empty if this is no section's number."""
    if arabic := NUMBER.fullmatch(_ROMAN.get(written, written)):
        *upper, last = (int(level) * len(_SUFFIXES) for level in arabic[1].split("."))
        return (*upper, last + _SUFFIXES.index(arabic[2]))
    return ()


def heading_number(heading: str) -> SectionAddress | None:
    if bare := NUMBER.match(heading):
        following = words(heading[bare.end() :])[:1]
        unit = reference_words().unit(following[0]) if following and heading[bare.end()] == "." else None
        return SectionAddress(unit=unit or "", number=read_number(bare[0]))
    found = _NUMBERED_HEADING.match(heading)
    if found and (unit := reference_words().unit(fold(found[1] or ""))) and (number := read_number(found[2])):
        return SectionAddress(unit=unit, number=number)
    return None


def anchor_key(text: str) -> str:
    """Site generators differ in what they make of a heading's spaces, accents and punctuation."""
    return "".join(words(unquote(text)))[:_ANCHOR_CHARACTERS]


def addresses(passage: Passage) -> Iterator[SectionAddress]:
    """A passage is at the addresses of all the headings above it."""
    anchors = [anchor for piece in passage.pieces for anchor in piece.ids]
    for heading in passage.headings:
        anchors += [heading.text, *heading.ids, *_OWN_ANCHOR.findall(heading.text)]
        if numbered := heading_number(heading.text):
            yield numbered
    yield from filter(None, (_run_in_heading(piece.text) for piece in passage.pieces))
    yield from (SectionAddress(anchor=key) for key in map(anchor_key, anchors) if key)


def _run_in_heading(text: str) -> SectionAddress | None:
    """Many regulations open a paragraph with "Art. 3" or "3.2" and give it no heading."""
    known, opening, address = reference_words(), _RUN_IN.match(text), heading_number(text)
    if not (opening and address and (address.unit or len(address.number) > 1)):
        return None
    word = opening[1] or ""
    is_reference = fold(word) in known.paragraphs | known.sentences | known.details or word != word.capitalize()
    return None if is_reference else address


def paragraph_numbers(passage: Passage) -> list[int | None]:
    """For each piece, the numbered paragraph such as "(2)" that it stands in."""
    numbers: list[int | None] = [None]
    for piece in passage.pieces:
        numbers.append(read_number(opening[1])[0] if (opening := _PARAGRAPH.match(piece.text)) else numbers[-1])
    return numbers[1:]
