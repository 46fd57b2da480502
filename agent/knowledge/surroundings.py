"""The text that gives a fact its meaning: its section, the headings above that, and the document's opening."""

import hashlib
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile

from agent.knowledge.passages import Passage
from agent.knowledge.quotes import find_quote, fold_markup
from agent.language.grammar import detect_language
from agent.language.terms import index_terms

_STEP = " › "
# It shifts when another section is put in.
_NUMBER = re.compile(r"^\d{1,2}(?:[.)]|(?:\.\d{1,2})+\.?) ")

# Each section's headings, from the top down. None stands for the whole document.
Places = tuple[str, ...] | None


@dataclass(frozen=True)
class Surroundings:
    lines: tuple[str, ...]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256("".join("".join(self.lines).split()).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class _Section:
    place: str
    lines: tuple[str, ...]

    @cached_property
    def text(self) -> str:
        return " ".join((self.place.rpartition(_STEP)[2], *self.lines))

    def is_within(self, other: "_Section") -> bool:
        return bool(other.place) and f"{self.place}{_STEP}".startswith(f"{other.place}{_STEP}")


class Sections:
    """One version of a document."""

    def __init__(self, passages: Sequence[Passage], front_matter: str) -> None:
        self._passages = passages
        self._head = (*front_matter.splitlines(), *(f"# {fold_markup(each.title)}" for each in passages[:1]))
        runs = groupby(passages, _place)
        self._sections = [_Section(place, _lines(run)) for place, run in runs]
        self._cut: dict[Places, Surroundings] = {}

    def quoting(self, quote: str) -> Places:
        """The whole document if no one section holds it."""
        found = [_place(passage) for passage in self._passages if find_quote(quote, passage.folded)]
        found = found or [section.place for section in self._sections if find_quote(quote, section.text)]
        return tuple(dict.fromkeys(found)) or None

    def naming(self, *subjects: Collection[str]) -> tuple[str, ...]:
        """The sections that hold all the words of one name of each subject."""
        wanted = [[set(index_terms(name, self._language)) for name in names] for names in subjects]

        def holds(terms: set[str]) -> bool:
            return all(any(name and name <= terms for name in names) for names in wanted)

        return tuple(dict.fromkeys(place for place, terms in self._terms if holds(terms)))

    def has(self, places: Places) -> bool:
        return {section.place for section in self._sections}.issuperset(places or ())

    def around(self, places: Places) -> Surroundings:
        """With their subsections, and what the sections above them say before their first subsection."""
        if places not in self._cut:
            sections = self._sections
            chosen = set(range(len(sections)) if places is None else ())
            for at, own in enumerate(sections):
                if own.place in (places or ()):
                    below = takewhile(lambda n: sections[n].is_within(own), range(at + 1, len(sections)))  # noqa: B023
                    chosen.update([at], below, (n for n in range(at) if own.is_within(sections[n])))
            if sections and not sections[0].place:
                chosen.add(0)
            parts = [
                ((f"## {sections[n].place}",) * bool(sections[n].place), sections[n].lines) for n in sorted(chosen)
            ]
            self._cut[places] = Surroundings((*self._head, *(line for part in parts for each in part for line in each)))
        return self._cut[places]

    @cached_property
    def _language(self) -> str:
        return detect_language(" ".join(section.text for section in self._sections))

    @cached_property
    def _terms(self) -> list[tuple[str, set[str]]]:
        return [(section.place, set(index_terms(section.text, self._language))) for section in self._sections]


def _place(passage: Passage) -> str:
    return _STEP.join(_NUMBER.sub("", fold_markup(heading)) for heading in passage.section.split(_STEP))


def _lines(passages: Iterable[Passage]) -> tuple[str, ...]:
    lines: list[str] = []
    for passage in passages:
        # A row means nothing without its column headings.
        own = [fold_markup(piece.shown if piece.kind == "row" else piece.text) for piece in passage.pieces]
        # A passage may open with the last sentence of the one before.
        lines += own[own[:1] == lines[-1:] :]
    return tuple(lines)
