"""The passages that a question may go on to: they share a rare name with the last, and hold its unused words."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from agent.documents.passages import Passage, Window
from agent.grouping import first_of_each
from agent.language.grammar import detect_language
from agent.language.names import names_in
from agent.language.terms import query_terms
from agent.language.text import ParsedText
from agent.language.words import closest, words
from agent.models.vectors import Vectors
from agent.stores.links import LinkStore, Place, Target, place_of

FURTHER_HOPS = 3
# So many names of a passage are followed, and so many of the passages that they lead to are compared with the question.
_NAMES, _COMPARED = 30, 40
# A word that more windows hold joins nothing.
_COMMON = 300
# What speaks for a next hop, each from 0 to 1. The name's rarity and the likeness to the question count 1.
_UNUSED_WORDS, _IN_TITLE, _NAMED_EARLY, _LINKED = 0.4, 0.2, 0.2, 0.3

_Name = tuple[str, ...]


@dataclass(frozen=True)
class Hop:
    window: Window
    # The positions of the question's words that no passage on the way here holds.
    unused: frozenset[int]
    score: float = 0.0


def held_in(text: Passage | Collection[str], question: ParsedText, among: Iterable[int]) -> frozenset[int]:
    """Those of the question's words that a passage has, or a list of words."""
    if isinstance(text, Passage):
        text = set(words(text.heading)).union(*(piece.words for piece in text.pieces))
    return frozenset(i for i in among if closest(question.words[i], text, question.language))


class NextHops:
    def __init__(self, question: ParsedText, vector: Vectors, store: LinkStore) -> None:
        self._question, self._vector, self._store = question, vector, store

    def after(self, origins: Sequence[Hop], known: Collection[str], linked: Sequence[Window] = ()) -> list[Hop]:
        """One in each of a few documents that are not known, best first. `linked` are what links lead to."""
        ways = {place: way for place, way in self._ways(origins).items() if place.document not in known}
        bonus = {each.passage.document: _LINKED / n for n, each in reversed(list(enumerate(linked, start=1)))}
        leaders = sorted(ways, key=lambda place: (-ways[place][0] - bonus.get(place.document, 0), place))[:_COMPARED]
        targets, hops = [Target(each.document, (each.ordinal,), 1.0) for each in leaders], []
        for _, window, likeness in self._store.nearest_within(targets, self._vector):
            passage, (score, name, origin) = window.passage, ways[place_of(window.passage)]
            score += likeness + _IN_TITLE * (set(name) <= set(words(passage.title))) + bonus.get(passage.document, 0)
            hops.append(Hop(window, origin.unused, score))
        hops.sort(key=lambda each: (-each.score, each.window.place))
        best = first_of_each(hops, lambda each: each.window.passage.document)[:FURTHER_HOPS]
        return [replace(h, unused=h.unused - held_in(h.window.passage, self._question, h.unused)) for h in best]

    def _ways(self, origins: Sequence[Hop]) -> dict[Place, tuple[float, _Name, Hop]]:
        """The best way to each passage, as far as the search index tells."""
        question = self._question
        names = [list(dict.fromkeys(self._new_names(each.window.passage)))[:_NAMES] for each in origins]
        spoken = {question.words[i] for each in origins for i in each.unused}.union(*(n for own in names for n in own))
        terms = {word: query_terms(word, question.language) for word in spoken}
        size, holding = self._store.holding((term for each in terms.values() for term in each), _COMMON)
        places = {word: set[Place]().union(*(holding.get(term, ()) for term in each)) for word, each in terms.items()}

        def rarity(found: Collection[Place]) -> float:
            return 1 - math.log(len(found)) / math.log(size + 1) if found else 0.0

        ways: dict[Place, tuple[float, _Name, Hop]] = {}
        for origin, own in zip(origins, names, strict=True):
            unused = [places[question.words[i]] for i in sorted(origin.unused)]
            whole = sum(map(rarity, unused)) or 1.0
            for order, name in enumerate(own, start=1):
                bearing = [places[word] for word in name if places[word]]
                shared = set.intersection(*bearing) - {place_of(origin.window.passage)} if bearing else set()
                for place in shared:
                    share = sum(rarity(each) for each in unused if place in each) / whole
                    score = rarity(shared) + _UNUSED_WORDS * share + _NAMED_EARLY / order
                    if place not in ways or score > ways[place][0]:
                        ways[place] = score, name, origin
        return ways

    def _new_names(self, passage: Passage) -> Iterator[_Name]:
        language = detect_language(passage.text, self._question.language)
        for text in (ParsedText(piece.text, language) for piece in passage.pieces):
            names = (tuple(text.words[i] for i in span) for span in names_in(text))
            yield from (name for name in names if not set(name) <= set(self._question.words))
