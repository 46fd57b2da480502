"""How alike the embedder takes two single words to be.

All words that it hardly knows get nearly one vector, that of "something". So they are compared without their share
in that vector, and not at all where little else is left.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.understanding.lexicon import Lexicon

_VAGUE_WORDS = ("it", "etwas", "cela", "xyz")
# The cosine with them above which a word's nearest neighbours are mostly unrelated.
_VAGUEST = 0.72


@dataclass(frozen=True)
class WordMeanings:
    lexicon: Lexicon
    models: Models

    def cosine(self, said: str, known: str) -> float | None:
        """Of a question's word and a name's. None if the embedder cannot tell."""
        other = self._telling(self.lexicon.embedded([known], self.models)[0])
        one = None if other is None else self._telling(self.models.embed([said])[0])
        return None if one is None or other is None else float(one @ other)

    def cosines(self, said: Sequence[str], known: Sequence[str]) -> Vectors:
        """The same of each with each, and 0 where the embedder cannot tell."""
        sides = (self.models.embed(said), self.lexicon.embedded(known, self.models))
        one, other = (np.array([v * 0 if (own := self._telling(v)) is None else own for v in each]) for each in sides)
        return np.asarray(one @ other.T)

    def _telling(self, vector: Vectors) -> Vectors | None:
        share = float(vector @ self._vague)
        return None if share > _VAGUEST else _unit(vector - share * self._vague)

    @cached_property
    def _vague(self) -> Vectors:
        return _unit(self.models.embed_schema(_VAGUE_WORDS).mean(axis=0))


def _unit(vector: Vectors) -> Vectors:
    scaled: Vectors = vector / np.linalg.norm(vector)
    return scaled
