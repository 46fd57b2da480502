"""Finds what the documents say on something that a question adds to its action."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.documents.passages import Passage, Window
from agent.documents.references.reference_words import reference_words
from agent.language.grammar import detect_language, grammar, key_words
from agent.language.quantities import names_approval, quantities
from agent.language.terms import query_terms
from agent.language.words import TYPO, closest, fold, words
from agent.models.search_models import Models
from agent.stores.snapshot import Snapshot
from agent.understanding.additions import Addition
from agent.understanding.fact_sources import states_quote
from agent.understanding.lexicon import Lexicon

_SEARCHED = 10


@dataclass(frozen=True)
class AdditionMention:
    """One sentence, row or item that speaks of an addition."""

    window: Window
    # The share of the addition's words that it has, with its heading.
    shared: float
    is_in_heading: bool
    names_action: bool
    restricts: bool
    permits: bool
    # In a document that states one of the action's rules.
    is_beside_rules: bool

    @property
    def concerns_action(self) -> bool:
        return sum((self.names_action, self.restricts, self.is_beside_rules, self.shared > 0.5)) >= 2


def mentions(
    addition: Addition, action: str, language: str, snapshot: Snapshot, lexicon: Lexicon
) -> list[AdditionMention]:
    """The most telling first. The action's own rules are not among them."""
    rules = lexicon.rules_of(action)
    own = {passage.document for passage in lexicon.passages_on(action)} - snapshot.left_out
    named = {fold(word) for name in lexicon.names(action) for word in key_words(name)}
    terms = query_terms(" ".join((*addition.terms, *named)), language)
    found = dict.fromkeys([*snapshot.passages(own), *(each.passage for each in snapshot.matching(terms, _SEARCHED))])
    said = (m for each in found for m in _mentions_in(each, addition, named, each.document in own, language))
    listed = [m for m in said if m.concerns_action and not any(states_quote(m.window, rule, lexicon) for rule in rules)]
    return sorted(listed, key=lambda m: (-m.shared, not m.restricts, not m.names_action, not m.is_beside_rules))


def nearest_in_meaning(text: str, action: str, snapshot: Snapshot, lexicon: Lexicon, models: Models) -> list[Window]:
    """For an addition that no sentence spells out: the closest windows beside the rules, best in their documents."""
    own = lexicon.passages_on(action)
    documents = {passage.document for passage in own}
    others = [window for window in snapshot.nearest(models.embed([text])[0]) if window.passage not in own]
    beside = [window for window in others if window.passage.document in documents]
    return list(dict.fromkeys([*beside[:1], *others[:1]]))


def _mentions_in(
    passage: Passage, addition: Addition, named: set[str], is_own: bool, language: str
) -> Iterator[AdditionMention]:
    def shared(present: Sequence[str] | frozenset[str]) -> set[str]:
        return {term for term in addition.terms if closest(term, present, language) >= TYPO and not term.isdigit()}

    in_heading = shared(words(passage.section or passage.title))
    for n, piece in enumerate(passage.pieces):
        names_action = any(closest(word, piece.words, language) for word in named)
        count = len(in_heading | shared(piece.words))
        if addition.amount and (names_action or is_own):
            count += any(addition.amount.is_like(each) for each in quantities(piece.shown))
        if count:
            said = grammar(detect_language(passage.text, language))
            denies = not piece.words.isdisjoint(said.negations | said.prohibitions)
            limits = not piece.words.isdisjoint(said.limiters | said.additions.reserving) or names_approval(piece.shown)
            restricts = denies or limits or any(each.is_bound for each in quantities(piece.shown))
            permits = not denies and reference_words().permits.search(" ".join(words(piece.shown))) is not None
            window, share = Window(passage, n, n), count / max(len(addition.terms), count)
            yield AdditionMention(window, share, bool(in_heading), names_action, restricts, permits, is_own)
