"""The conditions and scopes that a statement names. A sure one that is unknown becomes a new entity."""

import re
from collections.abc import Sequence
from functools import lru_cache

from agent.domain.findings import ConditionText, Thing
from agent.extraction.linking.drafts import RuleDraft
from agent.extraction.linking.proposer import Proposer
from agent.extraction.linking.vocabulary import EntityMatch, is_negated
from agent.language.cues import cues
from agent.language.grammar import grammar, share_in
from agent.language.numbers import numbers
from agent.language.spans import TokenSpan
from graph_schema import service_desk as desk

# Of the cosine plus a part of the share of the name's words.
_SURE_TERM, _ANY_TERM, _WORDS_WEIGHT = 0.66, 0.9, 0.5
_NAMES_THE_ACTION = 0.6


class ConditionLinker:
    def __init__(self, proposer: Proposer) -> None:
        self._vocabulary, self._meanings = proposer.vocabulary, proposer.meanings

    def scopes(self, text: str) -> list[str]:
        hits = self._vocabulary.scopes(text)
        # In lower case, an abbreviation is an ordinary word.
        return [hit.key for hit in hits if not hit.name.isupper() or re.search(rf"\b{re.escape(hit.name)}\b", text)]

    def named(self, text: str) -> list[str]:
        return [hit.key for hit in self._vocabulary.named(text, desk.CONDITION) if _agree(hit.name, text)]

    def qualify(self, draft: RuleDraft, terms: Sequence[ConditionText]) -> None:
        """Gives the draft the conditions and scopes of these terms, but for those that name its action."""
        names = self._vocabulary.names_of(each.key for each in draft.actions)
        setting = (term for term in terms if not any(share_in(term.text, name) >= _NAMES_THE_ACTION for name in names))
        matches = (match for term in setting for match in self._matches(term, draft.finding.language))
        draft.conditions = list({each.new.name if each.new else each.key: each for each in matches}.values())
        draft.types = self.scopes(" ".join([draft.wording.action, *(term.text for term in terms)]))

    def _matches(self, term: ConditionText, language: str) -> list[EntityMatch]:
        said, own = TokenSpan.of(term.text), cues(language)
        # "Only in cases" is the opening of a condition, and says nothing itself.
        if not grammar(language).content_words(said.without(own.terms, own.only, own.lists_conditions).text):
            return []
        named = [EntityMatch(key) for key in self.named(term.text)]
        if self.scopes(term.text):
            return named
        new = [EntityMatch(new=Thing(type=desk.CONDITION, name=term.text), confidence=0.85)] if term.is_sure else []
        # With "or", the one name that is there would demand too much or too little.
        is_choice = not grammar(language).alternatives.isdisjoint(said.words)
        return new if is_choice else named or self._nearest(term) or new

    def _nearest(self, term: ConditionText) -> list[EntityMatch]:
        shares = {hit.key: hit.share for hit in self._vocabulary.hits(term.text, desk.CONDITION)}
        if not (term.is_sure or shares):
            return []
        known = self._vocabulary.names(desk.CONDITION)
        names = {key: [name for name in known[key] if _agree(name, term.text)] for key in known}
        cosines = self._meanings.closeness_by_key(term.text, names)
        score, key = max(((c + _WORDS_WEIGHT * shares.get(key, 0), key) for c, key in cosines), default=(0.0, ""))
        is_near = score >= (_SURE_TERM if term.is_sure else _ANY_TERM)
        return [self._vocabulary.guess(term.text, key, score, "the condition")] if is_near else []


def _agree(name: str, text: str) -> bool:
    """An embedder hardly tells a statement from its negation, or one amount from another."""
    ours, theirs = _figures(name), _figures(text)
    return is_negated(name) == is_negated(text) and (not ours or not theirs or ours <= theirs)


@lru_cache(maxsize=100_000)
def _figures(text: str) -> frozenset[object]:
    """Kept, since each condition is compared with every other."""
    in_digits = (each for each in numbers(text, None) if text[each.start].isdigit())
    return frozenset(each.values or text[each.start : each.end] for each in in_digits)
