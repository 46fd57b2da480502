"""What a passage must not be quoted without: the exceptions to it, and the rules that it is an exception to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from agent.documents.passages import Passage, Window
from agent.documents.references.sections import paragraph_numbers
from agent.retrieval.links import Link, Links
from agent.stores.links import Place, place_of

# So many exceptions may be quoted, and so need their own exceptions looked up. The rest are named.
QUOTED_EXCEPTIONS = 2


@dataclass(frozen=True)
class Provisos:
    """Each list has what is closest to the question first. Only the first rule may be quoted."""

    rules: list[Window] = field(default_factory=list)
    exceptions: list[Window] = field(default_factory=list)
    # Exceptions to the exceptions that may be quoted.
    further: list[Window] = field(default_factory=list)

    @property
    def windows(self) -> list[Window]:
        return [*self.rules, *self.exceptions, *self.further]

    def cover(self, passage: Passage) -> bool:
        return any(section_of(window.passage) == section_of(passage) for window in self.windows)


def section_of(passage: Passage) -> tuple[str, str | int]:
    return passage.document, passage.section or passage.ordinal


def find_provisos(found: Sequence[Window], links: Links) -> Provisos:
    """Of the first of the windows that the search has found, best first."""
    best, finder = found[0], _ProvisoFinder(found, links)
    # What the passage itself departs from is its rule more surely than what names it as an exception.
    rules = finder.in_order(list(finder.targets(finder.departures(best))) or finder.sources(best, "yields"), [best])
    exceptions = finder.in_order(finder.exceptions([best, *rules[:1]]), [best, *rules[:1]])
    further = finder.in_order(finder.exceptions(exceptions[:QUOTED_EXCEPTIONS]), [best, *rules[:1], *exceptions])
    return Provisos(rules, exceptions, further)


def linked_exceptions(windows: Iterable[Window], links: Links) -> list[Window]:
    """What says that it departs from these windows, and what they say that they yield to."""
    return list(_ProvisoFinder((), links).exceptions(windows))


class _ProvisoFinder:
    def __init__(self, found: Sequence[Window], links: Links) -> None:
        self._found, self._links = found, links

    def departures(self, window: Window) -> list[Link]:
        leaving = self._links.leaving([place_of(window.passage)])
        return [link for link in leaving if link.stance == "departs" and _in_paragraph(link, window)]

    def exceptions(self, windows: Iterable[Window]) -> Iterator[Window]:
        for window in windows:
            yield from self.sources(window, "departs")
            place = place_of(window.passage)
            # A reservation at the end of a section holds for all of it, unless it is between its own paragraphs.
            leaving = self._links.leaving(Place(place.document, ordinal) for ordinal in self._links.same_section(place))
            yielding = (link for link in leaving if link.stance == "yields")
            yield from self.targets(link for link in yielding if not link.reaches(place) or _in_paragraph(link, window))

    def sources(self, window: Window, stance: str) -> list[Window]:
        """The pieces that take this stance towards the window."""
        own, qualifying = _paragraphs_of(window), self._links.qualifying(place_of(window.passage))
        links = [link for link in qualifying if link.stance == stance and any(_is_among(n, link) for n in own)]
        openings = self._links.store.openings(link.source for link in links)
        return [Window(each.passage, link.piece, link.piece) for link, each in zip(links, openings, strict=True)]

    def targets(self, links: Iterable[Link]) -> Iterator[Window]:
        """For each section that a link leads to, the paragraph that it names, or the best hit, or the opening."""
        for link in links:
            hits = [window for window in self._found if link.reaches(place_of(window.passage))]
            if not link.passages:
                yield from hits[:1] or self._links.store.openings([Place(link.document, 0)])
                continue
            openings = self._links.store.openings(Place(link.document, ordinal) for ordinal in link.passages)
            named = [
                Window(opening.passage, piece, piece)
                for opening in openings
                for piece, number in enumerate(paragraph_numbers(opening.passage))
                if link.paragraphs and number is not None and _is_among(number, link)
            ]
            sections: dict[object, Window] = {}
            for window in (*named, *hits, *openings):
                sections.setdefault(section_of(window.passage), window)
            yield from sections.values()

    def in_order(self, windows: Iterable[Window], known: Sequence[Window]) -> list[Window]:
        """One for each section, without what is known. A section that is known keeps all its other pieces."""
        own = {section_of(each.passage) for each in known}
        chosen: dict[object, Window] = {}
        for window in sorted(set(windows), key=self._rank):
            if not any(overlap(window, each) for each in known):
                section = section_of(window.passage)
                chosen.setdefault(window if section in own else section, window)
        return list(chosen.values())

    def _rank(self, window: Window) -> tuple[int, tuple[str, int, int], int]:
        """Within a section the first exception is the main one, more often than not."""
        ranks = (rank for rank, hit in enumerate(self._found) if section_of(hit.passage) == section_of(window.passage))
        return next(ranks, len(self._found)), window.place, window.last


def overlap(one: Window, other: Window) -> bool:
    return one.passage == other.passage and one.first <= other.last and other.first <= one.last


def _paragraphs_of(window: Window) -> list[int | None]:
    wide = window.widened()
    return paragraph_numbers(window.passage)[wide.first : wide.last + 1]


def _is_among(paragraph: int | None, link: Link) -> bool:
    """A paragraph without a number may be any."""
    return paragraph is None or not link.paragraphs or any(low <= paragraph <= high for low, high in link.paragraphs)


def _in_paragraph(link: Link, window: Window) -> bool:
    is_in_passage = link.source == place_of(window.passage)
    return is_in_passage and paragraph_numbers(window.passage)[link.piece] in _paragraphs_of(window)
