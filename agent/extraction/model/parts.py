"""The parts of a document that a chat model reads at once: whole sections, with what bears on them from elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agent.documents.passages import Passage, Window
from agent.grouping import runs

# A reply is some times as long as its part, and must end well within the output limit and the timeout.
_PART_CHARACTERS = 5000
_CONTEXT_CHARACTERS = 800
_NOTE_MARK = re.compile(r"\[\^[^\]\s]+\]")


@dataclass(frozen=True)
class DocumentPart:
    passages: tuple[Passage, ...]
    # The openings of the document and of the sections above, the footnotes, and the sentences that point to its notes.
    context: tuple[tuple[Passage, str], ...]

    @property
    def document(self) -> str:
        return self.passages[0].document

    @cached_property
    def _sentences(self) -> list[Window]:
        return [Window(passage, at, at) for passage in self.passages for at in range(len(passage.pieces))]

    @cached_property
    def material(self) -> dict[str, Any]:
        """Sentences, list items and table rows are numbered, so that every quote comes from the store."""
        sections: dict[int, dict[str, Any]] = {}
        for number, sentence in enumerate(self._sentences, start=1):
            own = sections.setdefault(sentence.passage.ordinal, {"heading": sentence.passage.heading, "sentences": {}})
            own["sentences"][number] = sentence.pieces[0].shown
        context = [{"heading": passage.heading, "text": text} for passage, text in self.context]
        return {"document": self.document, "context": context, "sections": list(sections.values())}

    def quoted(self, first: int, last: int) -> tuple[str, Passage]:
        """Empty unless the numbers name a run within one section."""
        if not 1 <= first <= last <= len(self._sentences):
            return "", self.passages[0]
        start, end = self._sentences[first - 1], self._sentences[last - 1]
        pieces = Window(start.passage, start.first, end.last).pieces if start.passage is end.passage else ()
        return " ".join(piece.text for piece in pieces), start.passage


def parts_of(passages: Sequence[Passage]) -> list[DocumentPart]:
    """Of one document."""
    groups = runs(
        (each for each in passages if each.pieces),
        lambda run, passage: sum(len(each.text) for each in (*run, passage)) <= _PART_CHARACTERS,
    )
    openings: dict[str, Passage] = {}
    for passage in passages:
        openings.setdefault(passage.section, passage)
    marked = [(each, piece.shown) for each in passages for piece in each.pieces if _NOTE_MARK.search(piece.text)]
    return [DocumentPart(tuple(group), _context(group, passages[0], openings, marked)) for group in groups]


def _context(
    own: Sequence[Passage], first: Passage, openings: dict[str, Passage], marked: Sequence[tuple[Passage, str]]
) -> tuple[tuple[Passage, str], ...]:
    steps = own[0].section.split(" › ")
    above = (openings.get(" › ".join(steps[:depth])) for depth in range(len(steps) + 1))
    found = [(each, each.text[:_CONTEXT_CHARACTERS]) for each in dict.fromkeys([first, *above]) if each]
    marks = {mark for passage in own for mark in _NOTE_MARK.findall(passage.text)}
    found += [(passage, text) for passage, text in marked if not marks.isdisjoint(_NOTE_MARK.findall(text))]
    return tuple((passage, text) for passage, text in found if passage not in own)
