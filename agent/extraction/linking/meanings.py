"""How close two short texts are in meaning, across languages. No model is asked the same thing twice."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Protocol

import numpy as np

from agent.models.vectors import Vectors


class TextModels(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors: ...
    def rerank(self, question: str, passages: Sequence[str]) -> list[float]: ...


class Meanings:
    def __init__(self, models: TextModels, known_vectors: Mapping[str, Vectors] | None = None) -> None:
        self._models, self._vectors = models, dict(known_vectors or {})
        self._logits: dict[tuple[str, str], float] = {}

    def closeness(self, text: str, others: Sequence[str]) -> float:
        """The cosine with the nearest of the others."""
        self._learn([text, *others] if others else [])
        return max((float(np.dot(self._vectors[text], self._vectors[each])) for each in others), default=0.0)

    def closeness_by_key(self, text: str, names: Mapping[str, Sequence[str]]) -> list[tuple[float, str]]:
        self._learn(chain([text], *names.values()) if any(names.values()) else [])
        return [(self.closeness(text, own), key) for key, own in names.items() if own]

    def contrasts(self, text: str, groups: Sequence[Sequence[str]]) -> list[float]:
        """The cosine with each group once what the groups share is taken away, so that none is near to everything."""
        self._learn(chain([text], *groups))
        centres = np.array([np.mean([self._vectors[each] for each in group], axis=0) for group in groups])
        # One more than there are, or a single group would be left with nothing.
        shared = centres.sum(axis=0) / (len(centres) + 1)
        centres, own = centres - shared, self._vectors[text] - shared
        return list(map(float, centres @ own / np.linalg.norm(centres, axis=1) / np.linalg.norm(own)))

    def relevance(self, text: str, passages: Sequence[str]) -> list[float]:
        """The reranker's logits."""
        if new := [each for each in dict.fromkeys(passages) if (text, each) not in self._logits]:
            logits = self._models.rerank(text, new)
            self._logits.update(zip(((text, each) for each in new), logits, strict=True))
        return [self._logits[text, each] for each in passages]

    def _learn(self, texts: Iterable[str]) -> None:
        if new := [each for each in dict.fromkeys(texts) if each not in self._vectors]:
            self._vectors.update(zip(new, self._models.embed(new), strict=True))
