"""Compares a question with an action's names word by word, in meaning, which carries across languages."""

from collections.abc import Sequence

import numpy as np

from agent.language.grammar import key_words
from agent.language.words import fold
from agent.models.search_models import Models
from agent.understanding.action_words import ActionWords
from agent.understanding.lexicon import Lexicon


class WordMeanings:
    def __init__(
        self, written: Sequence[str], actions: Sequence[str], spelled: ActionWords, lexicon: Lexicon, models: Models
    ) -> None:
        """`written` are the words that `spelled` compares, as they stand in the question."""
        self._spelled, self._lexicon = spelled, lexicon
        new = sorted({word for action in actions for word in self._words(action)} - lexicon.word_vectors.keys())
        vectors = models.embed([*written, *new])
        self._asked = vectors[: len(written)]
        lexicon.word_vectors.update(zip(new, vectors[len(written) :], strict=True))

    def name_covered(self, action: str) -> float:
        """Of the best covered name: how close the question comes to the word that it misses most."""

        def cover(word: str) -> float:
            return max(float((self._asked @ self._lexicon.word_vectors[word]).max()), self._spelled.cover(fold(word)))

        return max(min(map(cover, key_words(name)), default=0.0) for name in self._lexicon.names(action))

    def explained(self, action: str, counts: Sequence[bool]) -> float:
        """How close the words that count come to the action's, on average."""
        lexicon = self._lexicon
        own = [lexicon.vectors[name] for name in lexicon.names(action)]
        own += [lexicon.word_vectors[word] for word in self._words(action)]
        closest = np.maximum((self._asked @ np.array(own).T).max(axis=1), self._spelled.known_to(action))
        return float(np.average(closest, weights=counts if any(counts) else None))

    def _words(self, action: str) -> set[str]:
        return {word for name in self._lexicon.names(action) for word in key_words(name)}
