"""How much of a question's wording a passage holds, with rare words counting more."""

import math
import posixpath
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from agent.documents.passages import Passage, Window
from agent.language.compounds import compound_parts
from agent.language.sought import SoughtWords
from agent.language.terms import query_terms
from agent.language.words import COMPOUND, closest, words
from agent.stores.snapshot import Snapshot
from agent.understanding.parsing import ParsedQuestion


class Coverage:
    def __init__(self, question: ParsedQuestion, snapshot: Snapshot) -> None:
        self._question, self._found_among = question, cache(self._likenesses)
        # By document, what its opening says that it applies to.
        self.applies_to: Mapping[str, str] = {}
        content, sought = question.content(question.whole), SoughtWords.load(question.language)
        # "How long" and "maximum" say what kind of answer is sought. The answer need not repeat them.
        framing = question.fillers | {i for i in question.positions(sought.least, sought.most) if i in question.asking}
        framing |= {i for span in question.matches(question.grammar.amount) for i in span if len(span) > 1}
        telling = [i for i in content if i not in framing] or content
        terms = {i: query_terms(question.words[i], question.language) for i in telling}
        size, spread = snapshot.spreads(sorted({term for each in terms.values() for term in each}))
        counts = {i: max((spread.get(term, 0) for term in each), default=0) for i, each in terms.items()}
        # By a word's position, its rarity: from 0, for a word in every window, to 1.
        self.asked = {i: math.log((size + 1) / max(count, 1)) / math.log(size + 2) for i, count in counts.items()}
        # Those of the sentence that asks, without the story around it.
        self.asking = [i for i in self.asked if i in question.asking] or list(self.asked)

    def missing_in(self, *texts: Window) -> set[int]:
        """From all of them."""
        return {i for i in self.asked if not any(self._found_in(text)[i] for text in texts)}

    def share_in(self, text: Passage | Window, among: Collection[int] | None = None) -> float:
        counted, found = self.asked if among is None else among, self._found_in(text)
        whole = sum(self.asked[i] for i in counted)
        return sum(self.asked[i] * found[i] for i in counted) / whole if whole else 0.0

    def naming(self, passage: Passage) -> set[int]:
        """The words that stand in its document's title or path, or in what that applies to."""
        found = self._found_among(frozenset((*words(passage.title), *self._label(passage.document))))
        return {i for i, likeness in found.items() if likeness > COMPOUND}

    def _label(self, document: str) -> Iterable[str]:
        return filter(str.isalpha, words(f"{posixpath.splitext(document)[0]} {self.applies_to.get(document, '')}"))

    def _found_in(self, text: Passage | Window) -> dict[int, float]:
        passage = text.passage if isinstance(text, Window) else text
        own = (piece.words for piece in text.pieces)
        return self._found_among(frozenset(words(passage.heading)).union(self._label(passage.document), *own))

    def _likenesses(self, present: frozenset[str]) -> dict[int, float]:
        return {i: _likeness(self._question.words[i], present, self._question.language) for i in self.asked}


def _likeness(word: str, present: Collection[str], language: str) -> float:
    """A compound that is not there as a whole counts by its parts: "Sonderurlaub" is only half found in "Urlaub"."""
    whole = closest(word, present, language)
    if whole > COMPOUND or any(word in each for each in present) or not (parts := compound_parts(word, language)):
        return whole
    return sum(closest(part, present, language) for part in parts) / len(parts)


def words_of(passage: Passage) -> set[str]:
    return set(words(f"{passage.heading} {' '.join(piece.shown for piece in passage.pieces)}"))
