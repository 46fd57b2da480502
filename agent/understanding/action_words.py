"""Compares a question's words with those of an action's names and rules."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from agent.language.affixes import are_counterparts
from agent.language.grammar import grammar, key_words
from agent.language.words import COMPOUND, LANGUAGES, closest, fold, is_inflection, likeness, words
from agent.models.vectors import Vectors
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion

# How much a word counts that stands only in a rule's quote, or only in the passage around it.
_IN_QUOTE, _IN_PASSAGE = 0.9, 0.6
_MOSTLY = 0.6
_SHORTEST_ROOT = 4


class ActionWords:
    def __init__(self, asked: Sequence[str], language: str, lexicon: Lexicon) -> None:
        self._asked, self._language, self._lexicon = asked, language, lexicon

    def known_to(self, action: str) -> Vectors:
        """For each word, how closely it belongs to the action."""
        lexicon, rules = self._lexicon, self._lexicon.rules_of(action)
        conditions = lexicon.conditions_for(action)
        around = [passage.text for passage in lexicon.passages_on(action)]
        tiers = [
            self._spelled(lexicon.names(action)),
            _IN_QUOTE * self._spelled(text for rule in rules for text in (*lexicon.names(rule), *lexicon.quotes(rule))),
            _IN_PASSAGE * self._spelled([*around, *(name for key in conditions for name in lexicon.names(key))]),
        ]
        closest: Vectors = np.max(tiers, axis=0)
        return closest

    def best_name(self, action: str) -> tuple[int, float]:
        """The number of words of the longest name that is there whole, and how much of the best covered one is."""
        covers = [[self.cover(fold(word)) for word in key_words(name)] for name in self._lexicon.names(action)]
        scored = ((len(cover) if min(cover) >= COMPOUND else 0, float(np.mean(cover))) for cover in covers if cover)
        return max(scored, default=(0, 0.0))

    def lacks_detail(self, action: str, question: ParsedQuestion) -> bool:
        """Whether each name that the question mostly covers has a number, negation or bound that it leaves out."""
        said = question.grammar
        strict = said.negations | said.limiters | said.bounds
        covered = [
            name
            for name in self._lexicon.names(action)
            if key_words(name) and np.mean([self.cover(fold(word)) for word in key_words(name)]) >= _MOSTLY
        ]
        missing = (set(words(name)) - set(question.words) for name in covered)
        return bool(covered) and all(any(word.isdigit() or word in strict for word in each) for each in missing)

    def is_reversed(self, action: str, question: ParsedQuestion) -> bool:
        """Whether the request turns the action round: "unlock" or "lift the lock" for lock, import for export."""
        own = {fold(word) for name in self._lexicon.names(action) for word in key_words(name)}
        said = question.grammar

        def roots(word: str) -> set[str]:
            found = {word, *(word.removeprefix(prefix) for prefix in said.reversing)}
            return {root for root in found if len(root) >= _SHORTEST_ROOT}

        # "Not cleared" is "uncleared".
        plain = (
            i for i in question.content(question.request) if not question.has(question.before(i)[-2:], said.negations)
        )
        others = {question.words[i] for i in plain if not any(is_inflection(question.words[i], each) for each in own)}
        if others & said.undoing and self.best_name(action)[0] and not self._undoes(own):
            return True
        unsaid = [word for word in own if not closest(word, question.words, self._language)]
        if any(are_counterparts(word, each, self._language) for word in others for each in unsaid):
            return True
        own_roots = {root for word in own for root in roots(word)}
        return any(is_inflection(one, other) for word in others for one in roots(word) for other in own_roots)

    @staticmethod
    def _undoes(own: set[str]) -> bool:
        return any(own & grammar(language).undoing for language in LANGUAGES)

    def cover(self, word: str) -> float:
        """A compound of the name is covered only in part by one of its members."""
        scores = ((likeness(asked, word, self._language), asked) for asked in self._asked)
        return max(score / 2 if score == COMPOUND and len(asked) < len(word) - 3 else score for score, asked in scores)

    def _spelled(self, texts: Iterable[str]) -> Vectors:
        known = frozenset[str]().union(*map(_words_in, texts))
        return np.array([closest(asked, known, self._language) for asked in self._asked], np.float32)


@lru_cache(maxsize=10_000)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(words(text))
