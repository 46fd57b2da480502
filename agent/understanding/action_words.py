"""Compares some of a question's words with those of an action's names and rules, by spelling and by listed sense."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product

import numpy as np

from agent.language.grammar import any_language, key_words, telling_words
from agent.language.morphology import are_counterparts, is_inflection
from agent.language.nouns import SAME_SENSE, is_among, nouns_by_word, nouns_in, of_like_sense, senses_in, share_among
from agent.language.words import COMPOUND, TYPO, closest, fold, likeness, words
from agent.models.vectors import Vectors
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion

# How much a word counts that stands only in a rule's quote, or only in the passage around it.
_IN_QUOTE, _IN_PASSAGE = 0.9, 0.6
_MOSTLY = 0.6
_SHORTEST_ROOT = 4
# The shares of a word's runs of three letters that are chance, and that make it the same word.
_SHARED_TRIGRAMS = (0.3, 0.9)


class ActionWords:
    def __init__(self, question: ParsedQuestion, positions: Iterable[int], lexicon: Lexicon) -> None:
        self._question, self._language, self._lexicon = question, question.language, lexicon
        read, nouns = list(positions), nouns_in(question)
        self._asked, self._nouns = [question.words[i] for i in read], [nouns.get(i, ()) for i in read]
        # A compound with a member that is not listed may be quite another thing.
        self._senses = frozenset[str]().union(*(member for each in self._nouns if all(each) for member in each))
        self._trigrams = frozenset[str]().union(*map(_trigrams, self._asked))
        self._spelling = cache(self._cover_by_spelling)

    def known_to(self, action: str) -> Vectors:
        """For each word, how closely it belongs to the action."""
        lexicon = self._lexicon
        rules = (text for rule in lexicon.rules_of(action) for text in (*lexicon.names(rule), *lexicon.quotes(rule)))
        around = [passage.text for passage in lexicon.passages_on(action)]
        around += [name for key in lexicon.conditions_for(action) for name in lexicon.names(key)]
        tiers = ((1.0, lexicon.names(action)), (_IN_QUOTE, rules), (_IN_PASSAGE, around))
        return np.asarray(np.max([weight * self._found_in(list(texts)) for weight, texts in tiers], axis=0))

    def longest_name(self, action: str) -> int:
        """The number of words of the longest of its names that is there whole."""
        return max((len(each) for each in self._covers(action).values() if min(each) >= COMPOUND), default=0)

    def is_verb_of(self, action: str, verb: int | None) -> bool:
        """Whether this word says all that one of its names does, so that any object fits: "order" a drill."""
        own = (
            [w for w in telling_words(name) if w not in any_language().light_verbs]
            for name in self._lexicon.names(action)
        )
        said = [] if verb is None else [self._question.words[verb]]
        return any(len(each) == 1 and closest(each[0], said, self._language) >= TYPO for each in own)

    def touches_name(self, action: str) -> bool:
        """The sense of one member of a compound is too little."""
        own = ((word, name) for name in self._lexicon.names(action) for word in key_words(name))
        return any(self._spelling(word) or self.cover(word, name) >= SAME_SENSE for word, name in own)

    def lacks_detail(self, action: str) -> bool:
        """Whether each name that the question mostly covers has a number, negation or bound that it leaves out."""
        grammar, said = self._question.grammar, set(self._question.words)
        strict = grammar.negations | grammar.limiters | grammar.bounds
        missing = [set(words(name)) - said for name, each in self._covers(action).items() if np.mean(each) >= _MOSTLY]
        return bool(missing) and all(any(word.isdigit() or word in strict for word in each) for each in missing)

    def is_reversed(self, action: str) -> bool:
        """Whether the request turns the action round: "unlock" or "lift the lock" for lock, import for export."""
        question, grammar, own = self._question, self._question.grammar, self._lexicon.name_words(action)

        def roots(whole: set[str]) -> set[str]:
            found = whole | {word.removeprefix(prefix) for word in whole for prefix in grammar.reversing}
            return {root for root in found if len(root) >= _SHORTEST_ROOT}

        # "Not cleared" is "uncleared".
        plain = (i for i in question.content(question.request) if not question.follows(i, grammar.negations, within=2))
        others = {question.words[i] for i in plain if not any(is_inflection(question.words[i], each) for each in own)}
        if others & grammar.undoing and self.longest_name(action) and not own & any_language().undoing:
            return True
        unsaid = [word for word in own if not closest(word, question.words, self._language)]
        if any(are_counterparts(word, each, self._language) for word in others for each in unsaid):
            return True
        return any(is_inflection(one, other) for one, other in product(roots(others), roots(own)))

    def resembles(self, written: str, name: str) -> float:
        """How well a word of a name is covered, also by a cognate, a slip, or a compound's members as words apart."""
        own = _trigrams(fold(written))
        shared = len(own & self._trigrams) / max(len(own), 1)
        return max(self.cover(written, name), float(np.interp(shared, _SHARED_TRIGRAMS, (0, 1))))

    def cover(self, written: str, name: str) -> float:
        """How well a word of this name is covered."""
        by_sense = share_among(nouns_by_word(name).get(fold(written), ()), self._senses)
        return max(self._spelling(written), SAME_SENSE * by_sense)

    def whole_names(self, action: str) -> Iterator[str]:
        """Those that are there word for word, but for endings and slips."""
        return (name for name, each in self._covers(action).items() if min(each) >= TYPO)

    def _covers(self, action: str) -> dict[str, list[float]]:
        """Of each of its names, for each key word."""
        names = filter(key_words, self._lexicon.names(action))
        return {name: [self.cover(word, name) for word in key_words(name)] for name in names}

    def _cover_by_spelling(self, written: str) -> float:
        """A compound of the name is covered only in part by one of its members."""
        word = fold(written)
        scores = ((likeness(asked, word, self._language), len(asked) < len(word) - 3) for asked in self._asked)
        return max((score / 2 if score == COMPOUND and is_member else score for score, is_member in scores), default=0)

    def _found_in(self, texts: list[str]) -> Vectors:
        known, senses = frozenset[str]().union(*map(_words_in, texts)), senses_in(texts)
        by_sense = [SAME_SENSE * is_among(each, senses) for each in self._nouns]
        by_spelling = [closest(asked, known, self._language) for asked in self._asked]
        return np.maximum(by_spelling, by_sense, dtype=np.float32)


def words_for(action: str, question: ParsedQuestion, lexicon: Lexicon) -> set[int]:
    """The positions of the words that name it, by their spelling or their sense."""
    by_sense = set(question.content(of_like_sense(question, lexicon.names(action))))
    return lexicon.words_naming(action, question) | (by_sense and by_sense - lexicon.words_of(action, question))


@lru_cache(maxsize=10_000)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(words(text))


@lru_cache(maxsize=50_000)
def _trigrams(word: str) -> frozenset[str]:
    return frozenset(f" {word}"[at : at + 3] for at in range(len(word) - 1))
