"""A document as the editor shows it: each sentence with the rules that quote it, or as a starting point for one."""

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby

from cachetools import LRUCache, cached

from agent.documents.lines import document_lines
from agent.documents.passages import Passage, Piece
from agent.documents.quotes import find_quote, fold_markup
from agent.errors import Refusal
from agent.extraction.reading.starting_points import rule_like_sentences
from agent.review.known_facts import WholeRule
from graph_schema.facts import MAX_QUOTE_LENGTH


@dataclass
class Sentence:
    """Or a list item, or a table row."""

    number: int
    passage: Passage
    piece: Piece
    is_quoted: bool = False
    # Those whose quotes end here.
    rules: list[WholeRule] = field(default_factory=list)


class MarkedDocument:
    def __init__(self, passages: Sequence[Passage], rules: Iterable[WholeRule] = ()) -> None:
        self._passages = passages
        # By identity, since a passage can repeat the sentence before it, which the document's lines have once.
        read = {id(line.piece) for line in document_lines(passages) if line.text == line.piece.text}
        pieces = ((passage, piece) for passage in passages for piece in passage.pieces if id(piece) in read)
        self.sentences = [Sentence(number, *each) for number, each in enumerate(pieces)]
        folded = [fold_markup(each.piece.text) for each in self.sentences]
        self._text = " ".join(filter(None, folded))
        self._starts = [0, *accumulate(len(each) + bool(each) for each in folded)]
        for rule in rules:
            for each in (quoted := self.quoting(rule.head.quote or "")):
                each.is_quoted = True
                each.rules += [rule] * (each is quoted[-1])

    def quoting(self, quote: str) -> list[Sentence]:
        if not (span := find_quote(quote, self._text)):
            return []
        return self.sentences[bisect_right(self._starts, span[0]) - 1 : bisect_left(self._starts, span[1])]

    def sections(self) -> list[tuple[str, list[Sentence]]]:
        return [(name, list(own)) for name, own in groupby(self.sentences, lambda each: each.passage.section)]

    def starting_points(self) -> dict[int, range]:
        """The runs of sentences that read like a rule and that no rule quotes, by their last."""
        found, numbers = {}, {id(each.piece): each.number for each in self.sentences}
        for passage in self._passages:
            for first, last in _rule_like(passage):
                if (end := numbers.get(id(passage.pieces[last]))) is not None:
                    run = range(end - (last - first), end + 1)
                    if not any(self.sentences[at].is_quoted for at in run):
                        found[end] = run
        return found

    def selection(self, numbers: Sequence[int], folded_text: str) -> str:
        """The words from the first of these sentences to the last."""
        if not numbers or not 0 <= min(numbers) <= max(numbers) < len(self.sentences):
            raise Refusal("Tick the sentence that states the rule, or the first and the last of several.")
        quote = " ".join(each.piece.text for each in self.sentences[min(numbers) : max(numbers) + 1])
        if len(quote) > MAX_QUOTE_LENGTH and len(set(numbers)) > 1:
            raise Refusal(f"That is {len(quote):,} characters, and a rule can quote {MAX_QUOTE_LENGTH:,}. Tick less.")
        if not find_quote(quote, folded_text):
            raise Refusal("A rule quotes one unbroken run of text. Tick sentences that have no heading between them.")
        return quote


# The key is the text, so what one reviewer has left here tells another nothing.
@cached(LRUCache(100_000), key=lambda passage: hash((passage.heading, passage.pieces)), lock=threading.Lock())
def _rule_like(passage: Passage) -> list[tuple[int, int]]:
    return [(each.first, each.last) for each in rule_like_sentences(passage)]
