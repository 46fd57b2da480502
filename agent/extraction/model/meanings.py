"""Which texts are near in meaning, across languages."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from agent.models.vectors import Vectors


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors: ...


class Meanings:
    """No text is embedded twice."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder, self._vectors = embedder, dict[str, Vectors]()

    def nearest(self, texts: Sequence[str], others: Sequence[str], count: int) -> list[list[int]]:
        """For each text, the places of the nearest among the others, the nearest first."""
        if not (texts and others):
            return [[] for _ in texts]
        return [np.argsort(-each, kind="stable")[:count].tolist() for each in self.cosines(texts, others)]

    def cosines(self, texts: Sequence[str], others: Sequence[str]) -> list[Vectors]:
        """For each text, with each of the others."""
        if new := [each for each in dict.fromkeys([*texts, *others]) if each not in self._vectors]:
            self._vectors.update(zip(new, self._embedder.embed(new), strict=True))
        theirs = np.stack([self._vectors[each] for each in others])
        return [theirs @ self._vectors[text] for text in texts]
