"""How much of a question's wording a passage holds, with rare words counting more."""

import math
from dataclasses import dataclass

from agent.documents.passages import Passage, Window
from agent.language.terms import query_terms
from agent.language.words import closest, words
from agent.stores.snapshot import Snapshot
from agent.stores.terms import spreads
from agent.understanding.parsing import ParsedQuestion


@dataclass(frozen=True)
class AskedWord:
    position: int
    # From 0, for a word in every window, to 1.
    rarity: float


class Coverage:
    def __init__(self, question: ParsedQuestion, snapshot: Snapshot) -> None:
        self._question = question
        terms = {i: query_terms(question.words[i], question.language) for i in question.content(question.whole)}
        size, spread = spreads(snapshot, sorted({term for each in terms.values() for term in each}))
        counts = {i: max((spread.get(term, 0) for term in each), default=0) for i, each in terms.items()}
        self.asked = [
            AskedWord(i, math.log((size + 1) / max(count, 1)) / math.log(size + 2)) for i, count in counts.items()
        ]

    def found_in(self, text: Passage | Window) -> list[tuple[AskedWord, float]]:
        present = set(words(text.searchable)) if isinstance(text, Window) else words_of(text)
        question = self._question
        return [(each, closest(question.words[each.position], present, question.language)) for each in self.asked]

    def share_in(self, text: Passage | Window) -> float:
        whole = sum(each.rarity for each in self.asked)
        return sum(each.rarity * found for each, found in self.found_in(text)) / whole if whole else 0.0


def words_of(passage: Passage) -> set[str]:
    return set(words(f"{passage.heading} {' '.join(piece.shown for piece in passage.pieces)}"))
