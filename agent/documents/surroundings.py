"""The text that gives a fact its meaning: its section, the headings above that, and the document's opening."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby

from agent.documents.passages import Passage
from agent.documents.quotes import find_quote, fold_markup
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


class Sections:
    """Finds the sections that a fact rests on, and their text, in one version of a document."""

    def __init__(self, passages: Sequence[Passage], front_matter: str) -> None:
        self._passages = passages
        self._head = (*front_matter.splitlines(), *(f"# {fold_markup(each.title)}" for each in passages[:1]))
        sections = [(place, _lines(run)) for place, run in groupby(passages, _place)]
        self._places, self._lines = [place for place, _ in sections], [lines for _, lines in sections]
        self._texts = [" ".join((place.rpartition(_STEP)[2], *lines)) for place, lines in sections]
        self._positions: dict[str, list[int]] = defaultdict(list)
        for at, place in enumerate(self._places):
            self._positions[place].append(at)
        self._by_places: dict[Places, Surroundings] = {}

    def quoting(self, quote: str) -> Places:
        """The whole document if no one section holds it."""
        found = [_place(passage) for passage in self._passages if find_quote(quote, passage.folded)]
        found = found or [self._places[at] for at, text in enumerate(self._texts) if find_quote(quote, text)]
        return tuple(dict.fromkeys(found)) or None

    def naming(self, *subjects: Collection[str]) -> tuple[str, ...]:
        """The sections that hold all the words of one name of each subject."""
        found = set.intersection(*(set[int]().union(*map(self._holding, names)) for names in subjects))
        return tuple(dict.fromkeys(self._places[at] for at in sorted(found)))

    def has(self, places: Places) -> bool:
        return all(place in self._positions for place in places or ())

    def around(self, places: Places) -> Surroundings:
        """With their subsections, and what the sections above them say before their first subsection."""
        if places not in self._by_places:
            lines = list(self._head)
            for at in range(len(self._places)) if places is None else sorted(set(self._context(places))):
                lines += (f"## {self._places[at]}", *self._lines[at]) if self._places[at] else self._lines[at]
            self._by_places[places] = Surroundings(tuple(lines))
        return self._by_places[places]

    def _context(self, places: tuple[str, ...]) -> Iterator[int]:
        if self._places[:1] == [""]:
            yield 0
        for place in places:
            above = list(accumulate(place.split(_STEP), lambda path, heading: path + _STEP + heading))
            for at in self._positions.get(place, ()):
                yield from (n for path in above if path for n in self._positions.get(path, ()) if n < at)
                yield at
                for below in range(at + 1, len(self._places)) if place else ():
                    if not (self._places[below] + _STEP).startswith(place + _STEP):
                        break
                    yield below

    def _holding(self, name: str) -> set[int]:
        each = sorted((self._by_term.get(term, set()) for term in index_terms(name, self._language)), key=len)
        return set.intersection(*each) if each else set()

    @cached_property
    def _language(self) -> str:
        return detect_language(" ".join(self._texts))

    @cached_property
    def _by_term(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for at, text in enumerate(self._texts):
            for term in index_terms(text, self._language):
                found[term].add(at)
        return found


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
