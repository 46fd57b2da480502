"""What a passage refers to, as written. Which document that is depends on who asks, so it is not settled here."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from urllib.parse import unquote

from agent.documents.listing import DOCUMENTS
from agent.documents.passages import Passage
from agent.documents.references.phrases import Occurrence, runs_of_words
from agent.documents.references.reference_words import Stance, reference_words, stance_at
from agent.documents.references.sections import (
    Number,
    Reference,
    SectionReferences,
    anchor_key,
    heading_number,
    paragraph_numbers,
)
from agent.language.words import clean, fold

_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_PAGE_ENDING = re.compile(r"(/(index|readme))?(\.(md|markdown|html?))?$", re.IGNORECASE)
_ABBREVIATED = re.compile(r"\b(\w{1,6})\.$")
_HANDLE_CHARACTERS = 500


@dataclass(frozen=True)
class PhraseMention(Occurrence):
    piece: int
    stance: Stance
    is_capitalised: bool


def handles(document: str, title: str) -> list[str]:
    """What other documents reach this one by, apart from its title."""
    numbered = heading_number(title)
    beside = [_sibling(document, numbered.unit, numbered.number)] if numbered and numbered.unit else []
    return [_page(document), *beside]


class Referrer:
    """Finds the references in a passage, and the titles and names that it mentions."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._starts = list(accumulate((len(piece.text) + 1 for piece in passage.pieces), initial=0))
        self._text = "".join(piece.text + _joint(piece.text) for piece in passage.pieces)

    def references(self) -> list[Reference]:
        hyperlinks = list(self._hyperlinks())
        found = list(hyperlinks)
        for reference in self._sections():
            around = (h for h in hyperlinks if h.start < max(reference.stop, reference.name_start + 1))
            link = next((h for h in around if reference.start < h.stop), None)
            if link is None:
                found.append(reference)
            elif not link.anchor:
                # The link says which document, and the words say which section.
                found = [each for each in found if each != link]
                stance = reference.stance if link.stance == "refers" else link.stance
                found.append(replace(reference, handle=link.handle, is_hyperlink=True, stance=stance))
            elif link.stance == "refers" and link in found:
                found[found.index(link)] = replace(link, stance=reference.stance)
        return [each for each in dict.fromkeys(found) if each.handle or not each.is_hyperlink]

    def mentions(self, phrases: Container[str], beginnings: Container[str]) -> Iterator[PhraseMention]:
        for run in runs_of_words(self._text, beginnings):
            written = self._text[run.start : run.stop]
            if run.phrase in phrases and "\n" not in written:
                piece, stance = self._piece(run.start), stance_at(self._text, run.start, run.stop)
                yield PhraseMention(run.phrase, run.start, run.stop, piece, stance, not written.islower())

    def _hyperlinks(self) -> Iterator[Reference]:
        """One that leads out of the folder has no handle."""
        for index, piece in enumerate(self._passage.pieces):
            for link in piece.hyperlinks:
                start = self._starts[index] + max(piece.text.find(link.text), 0)
                stop = start + len(link.text)
                path, _, fragment = link.target.partition("#")
                handle = "" if _ELSEWHERE.match(path) else self._handle(clean(unquote(path.partition("?")[0])))
                stance = stance_at(self._text, start, stop)
                yield Reference(index, start, stop, stance, handle, is_hyperlink=True, anchor=anchor_key(fragment))

    def _handle(self, path: str) -> str:
        document = self._passage.document
        if path.startswith("/"):
            return _page(posixpath.normpath(DOCUMENTS + path.removeprefix(f"/{DOCUMENTS}")))
        return _page(posixpath.normpath(posixpath.join(posixpath.dirname(document), path)) if path else document)

    def _sections(self) -> Iterator[Reference]:
        numbers = paragraph_numbers(self._passage)
        for found in SectionReferences(self._text):
            piece = self._piece(found.start)
            if found.low:
                yield replace(found, piece=piece, handle=_sibling(self._passage.document, found.unit, found.low))
            else:
                own = () if (number := numbers[piece]) is None else ((number, number),)
                yield replace(found, piece=piece, paragraphs=found.paragraphs or own)

    def _piece(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1


def _joint(text: str) -> str:
    """A line break, unless the piece was cut after an abbreviation such as "Sec."."""
    known, last = reference_words(), _ABBREVIATED.search(text[-8:])
    word = fold(last[1]) if last else ""
    return " " if known.unit(word) or word in known.paragraphs | known.details else "\n"


def _page(path: str) -> str:
    """Published pages are often linked without their extension, or with another. No phrase starts with a slash."""
    return f"/{_PAGE_ENDING.sub('', path, count=1)}"[:_HANDLE_CHARACTERS]


def _sibling(document: str, unit: str, number: Number) -> str:
    return f"/{posixpath.dirname(document)[:_HANDLE_CHARACTERS]}#{unit}{list(number)}"
