"""How much of a question's wording a passage holds, with rare words counting more."""

import math

from agent.documents.passages import Passage, Window
from agent.language.terms import query_terms
from agent.language.words import closest, words
from agent.stores.snapshot import Snapshot
from agent.understanding.parsing import ParsedQuestion


class Coverage:
    def __init__(self, question: ParsedQuestion, snapshot: Snapshot) -> None:
        self._question = question
        terms = {i: query_terms(question.words[i], question.language) for i in question.content(question.whole)}
        size, spread = snapshot.spreads(sorted({term for each in terms.values() for term in each}))
        counts = {i: max((spread.get(term, 0) for term in each), default=0) for i, each in terms.items()}
        # By a word's position, its rarity: from 0, for a word in every window, to 1.
        self.asked = {i: math.log((size + 1) / max(count, 1)) / math.log(size + 2) for i, count in counts.items()}

    def missing_in(self, text: Window) -> set[int]:
        return {i for i, likeness in self._found_in(text).items() if not likeness}

    def share_in(self, text: Passage | Window) -> float:
        whole = sum(self.asked.values())
        return sum(self.asked[i] * likeness for i, likeness in self._found_in(text).items()) / whole if whole else 0.0

    def _found_in(self, text: Passage | Window) -> dict[int, float]:
        present = set(words(text.searchable)) if isinstance(text, Window) else words_of(text)
        return {i: closest(self._question.words[i], present, self._question.language) for i in self.asked}


def words_of(passage: Passage) -> set[str]:
    return set(words(f"{passage.heading} {' '.join(piece.shown for piece in passage.pieces)}"))
