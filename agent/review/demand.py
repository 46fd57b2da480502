"""How much employees have asked about an item's sentence and its document."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from agent.domain.review_items import Item
from agent.grouping import grouped
from agent.language.words import words
from agent.stores.audit.recent import RecentQuestion

# A question that was answered weighs 1.
HAND_OVER, _HELD_BACK = 3, 5
# A quote can be longer than a passage that was found, so either of its ends is enough.
_WORDS_AT_AN_END = 12


class Interest(NamedTuple):
    weight: int
    questions: int


class Demand:
    def __init__(self, questions: Sequence[RecentQuestion]) -> None:
        self._weights = [_HELD_BACK if q.lacks_verdict else HAND_OVER if q.is_handed_over else 1 for q in questions]
        led_to = grouped((passage, number) for number, each in enumerate(questions) for passage in each.passages)
        self._askers = list(led_to.values())
        # By document and word, the passages that have it. A table's row is shown with more words than are quoted.
        self._having: dict[tuple[str, str], set[int]] = defaultdict(set)
        by_document: dict[str, set[int]] = defaultdict(set)
        for place, ((document, text), numbers) in enumerate(led_to.items()):
            by_document[document].update(numbers)
            for word in words(text):
                self._having[document, word].add(place)
        self._of_document = {document: self._interest(numbers) for document, numbers in by_document.items()}

    def of_document(self, item: Item) -> Interest:
        return self._of_document.get(next(iter(item.documents), ""), Interest(0, 0))

    def of_sentence(self, item: Item) -> Interest:
        if not self.of_document(item).questions or not (quoted := words(item.new_quote or item.quote)):
            return Interest(0, 0)
        places = set[int]()
        for end in (quoted[:_WORDS_AT_AN_END], quoted[-_WORDS_AT_AN_END:]):
            places |= set.intersection(*(self._having.get((item.documents[0], word), set()) for word in end))
        return self._interest({number for place in places for number in self._askers[place]})

    def _interest(self, questions: Collection[int]) -> Interest:
        return Interest(sum(self._weights[each] for each in questions), len(questions))
