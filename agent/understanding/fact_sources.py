"""Finds where in its source a fact is stated."""

from collections.abc import Iterable, Sequence

from agent.documents.passages import Passage, Window
from agent.documents.quotes import find_quote, fold_markup
from agent.language.grammar import telling_words
from agent.language.words import words
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from graph_schema.facts import Fact, keys_in

# A place that holds less of a fact's names than this is not taken for its source.
_LEAST_SHARE = 0.5


class SourceFinder:
    def __init__(self, snapshot: Snapshot, lexicon: Lexicon) -> None:
        self._snapshot, self._lexicon = snapshot, lexicon
        self._passages: dict[str, list[Passage]] = {}

    def load(self, facts: Iterable[Fact]) -> None:
        wanted = {fact.source for fact in facts if fact.source} - self._passages.keys()
        self._passages |= {document: [] for document in wanted}
        for passage in self._snapshot.passages(wanted) if wanted else ():
            self._passages[passage.document].append(passage)

    def locate(self, fact: Fact) -> Window | None:
        """The pieces that hold its quote; without one, the piece that holds most of its names."""
        self.load([fact])
        passages = self._passages[fact.source] if fact.source else []
        if fact.quote and (window := first_quoted(fact.quote, fact.source, passages)):
            return window
        ends = [[fact.quote]] if fact.quote else [self._lexicon.names(key) for key in sorted(keys_in([fact]))]
        return _best_piece(passages, ends)


def quoted_window(quote: str, passage: Passage) -> Window | None:
    if (span := find_quote(quote, passage.folded)) is None:
        return None
    covered, start = [], 0
    for index, piece in enumerate(passage.pieces):
        length = len(fold_markup(piece.text))
        if start < span[1] and span[0] < start + length:
            covered.append(index)
        start += length + bool(length)
    return Window(passage, covered[0], covered[-1])


def _best_piece(passages: Sequence[Passage], ends: Sequence[Sequence[str]]) -> Window | None:
    """`ends` holds the names of each entity that the fact is about."""
    wanted = [[set(telling_words(name)) for name in names] for names in ends]

    def share(found: set[str]) -> float:
        return sum(max((len(n & found) / len(n) for n in names if n), default=0) for names in wanted) / len(wanted)

    any_name = set[str]().union(*(name for names in wanted for name in names))
    best, most = None, (_LEAST_SHARE, 0.0)
    for passage in passages:
        heading = any_name.intersection(words(passage.section))
        in_heading = share(heading)
        for index, piece in enumerate(passage.pieces):
            own = any_name & piece.words
            if (score := (share(heading | own) if own else in_heading, in_heading)) > most:
                best, most = Window(passage, index, index), score
    return best


def states_quote(window: Window, rule: str, lexicon: Lexicon) -> bool:
    """Whether the window holds some of the words that are quoted for a rule or an exception."""
    if window.passage not in lexicon.rule_passages.get(rule, ()):
        return False
    return any(holds_quote(window, quote) for quote in lexicon.quotes(rule))


def holds_quote(window: Window, quote: str) -> bool:
    """Or some of it."""
    place = quoted_window(quote, window.passage)
    return place is not None and place.first <= window.last and window.first <= place.last


def first_quoted(quote: str, document: str | None, passages: Iterable[Passage]) -> Window | None:
    places = (quoted_window(quote, passage) for passage in passages if passage.document == document)
    return next(filter(None, places), None)
