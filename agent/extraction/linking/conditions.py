"""The conditions and insurance types that a norm names. A sure one that is unknown becomes a new entity."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from agent.domain.findings import ConditionWording, Thing
from agent.extraction.linking.collection import EntityMatch
from agent.extraction.linking.meanings import Meanings
from agent.extraction.linking.vocabulary import EntityNames, is_negated
from agent.language.cues import cues
from agent.language.grammar import grammar, share_in
from agent.language.numbers import numbers
from agent.language.spans import TokenSpan
from graph_schema import service_desk as desk

# Of the cosine plus a part of the share of the name's words.
_SURE_TERM, _ANY_TERM, _WORDS_WEIGHT = 0.66, 0.9, 0.5
_NAMES_THE_ACTION = 0.6


class ConditionLinker:
    def __init__(self, vocabulary: EntityNames, meanings: Meanings) -> None:
        self._vocabulary, self._meanings = vocabulary, meanings

    def insurance_types(self, text: str, document: str) -> list[str]:
        hits = self._vocabulary.named(text, desk.INSURANCE_TYPE, document, literally=True)
        # In lower case, an abbreviation is an ordinary word.
        return [hit.key for hit in hits if not hit.name.isupper() or re.search(rf"\b{re.escape(hit.name)}\b", text)]

    def named(self, text: str, document: str) -> list[str]:
        hits = self._vocabulary.named(text, desk.CONDITION, document)
        return [hit.key for hit in hits if _agree(hit.name, text)]

    def of(
        self, terms: Iterable[ConditionWording], action_names: Sequence[str], document: str, language: str
    ) -> list[EntityMatch]:
        matches: list[EntityMatch] = []
        for term in terms:
            if not any(share_in(term.text, name) >= _NAMES_THE_ACTION for name in action_names):
                matches += self._term(term, document, language)
        return list({match.key or match.new.name if match.new else match.key: match for match in matches}.values())

    def _term(self, term: ConditionWording, document: str, language: str) -> list[EntityMatch]:
        said, own = TokenSpan.of(term.text), cues(language)
        # "Only in cases" is the opening of a condition, and says nothing itself.
        if not grammar(language).content_words(said.without(own.terms, own.only, own.lists_conditions).text):
            return []
        has_types = bool(self.insurance_types(term.text, document))
        # With "or", the one name that is there would demand too much or too little.
        is_choice = not has_types and not grammar(language).alternatives.isdisjoint(said.words)
        if (named := self.named(term.text, document)) and not is_choice:
            return [EntityMatch(key) for key in named]
        if has_types:
            return []
        if not is_choice and (match := self._nearest(term, document)):
            return [match]
        if not term.is_sure:
            return []
        return [EntityMatch(new=Thing(type=desk.CONDITION, name=term.text), confidence=0.85)]

    def _nearest(self, term: ConditionWording, document: str) -> EntityMatch | None:
        shares = {hit.key: hit.share for hit in self._vocabulary.hits(term.text, desk.CONDITION, document)}
        names = self._vocabulary.names(desk.CONDITION, document)
        names = {key: [name for name in each if _agree(name, term.text)] for key, each in names.items()}
        if not (term.is_sure or shares):
            return None
        cosines = self._meanings.closeness(term.text, list(names.values()))
        scores = [
            (cosine + _WORDS_WEIGHT * shares.get(key, 0), key) for key, cosine in zip(names, cosines, strict=True)
        ]
        score, key = max((each for each in scores if names[each[1]]), default=(0.0, ""))
        if score < (_SURE_TERM if term.is_sure else _ANY_TERM):
            return None
        doubt = f'"{term.text}" is taken for the condition "{self._vocabulary.name(key, document)}".'
        return EntityMatch(key, confidence=min(score, 0.9), doubt=doubt)


def _agree(name: str, text: str) -> bool:
    """An embedder hardly tells a statement from its negation, or one amount from another."""
    ours, theirs = _figures(name), _figures(text)
    return is_negated(name) == is_negated(text) and (not ours or not theirs or ours <= theirs)


@lru_cache(maxsize=100_000)
def _figures(text: str) -> frozenset[object]:
    """Kept, since each condition is compared with every other."""
    in_digits = (each for each in numbers(text, None) if text[each.start].isdigit())
    return frozenset(each.values or text[each.start : each.end] for each in in_digits)
