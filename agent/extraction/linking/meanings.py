"""How close two short texts are in meaning, across languages. No model is asked the same thing twice."""

from collections.abc import Callable, Sequence

import numpy as np

from agent.models.local import Vectors

Embed = Callable[[Sequence[str]], Vectors]
Rerank = Callable[[str, Sequence[str]], list[float]]


class Meanings:
    def __init__(self, embed: Embed, rerank: Rerank) -> None:
        self._embed, self._rerank = embed, rerank
        self._vectors: dict[str, Vectors] = {}
        self._logits: dict[tuple[str, str], float] = {}

    def cosines(self, text: str, groups: Sequence[Sequence[str]]) -> list[list[float]]:
        texts = dict.fromkeys([text, *(each for group in groups for each in group)] if any(groups) else [])
        if new := [each for each in texts if each not in self._vectors]:
            self._vectors.update(zip(new, self._embed(new), strict=True))
        return [[float(np.dot(self._vectors[text], self._vectors[each])) for each in group] for group in groups]

    def closeness(self, text: str, groups: Sequence[Sequence[str]]) -> list[float]:
        """For each group, the cosine with its nearest text."""
        return [max(group, default=0.0) for group in self.cosines(text, groups)]

    def relevance(self, text: str, passages: Sequence[str]) -> list[float]:
        """The reranker's logits."""
        if new := [each for each in dict.fromkeys(passages) if (text, each) not in self._logits]:
            self._logits.update(zip(((text, each) for each in new), self._rerank(text, new), strict=True))
        return [self._logits[text, each] for each in passages]
