"""How close two short texts are in meaning, across languages. No model is asked the same thing twice."""

from collections.abc import Callable, Sequence

import numpy as np

from agent.models.vectors import Vectors

Embed = Callable[[Sequence[str]], Vectors]
Rerank = Callable[[str, Sequence[str]], list[float]]


class Meanings:
    def __init__(self, embed: Embed, rerank: Rerank) -> None:
        self._embed, self._rerank = embed, rerank
        self._vectors: dict[str, Vectors] = {}
        self._logits: dict[tuple[str, str], float] = {}

    def cosines(self, text: str, groups: Sequence[Sequence[str]]) -> list[list[float]]:
        self._learn(text, groups)
        return [[float(np.dot(self._vectors[text], self._vectors[each])) for each in group] for group in groups]

    def closeness(self, text: str, groups: Sequence[Sequence[str]]) -> list[float]:
        """For each group, the cosine with its nearest text."""
        return [max(group, default=0.0) for group in self.cosines(text, groups)]

    def contrasts(self, text: str, groups: Sequence[Sequence[str]]) -> list[float]:
        """The cosine with each group once what the groups share is taken away, so that none is near to everything."""
        self._learn(text, groups)
        centres = np.array([np.mean([self._vectors[each] for each in group], axis=0) for group in groups])
        # One more than there are, or a single group would be left with nothing.
        shared = centres.sum(axis=0) / (len(centres) + 1)
        centres, own = centres - shared, self._vectors[text] - shared
        return list(map(float, centres @ own / np.linalg.norm(centres, axis=1) / np.linalg.norm(own)))

    def relevance(self, text: str, passages: Sequence[str]) -> list[float]:
        """The reranker's logits."""
        if new := [each for each in dict.fromkeys(passages) if (text, each) not in self._logits]:
            self._logits.update(zip(((text, each) for each in new), self._rerank(text, new), strict=True))
        return [self._logits[text, each] for each in passages]

    def _learn(self, text: str, groups: Sequence[Sequence[str]]) -> None:
        texts = dict.fromkeys([text, *(each for group in groups for each in group)] if any(groups) else [])
        if new := [each for each in texts if each not in self._vectors]:
            self._vectors.update(zip(new, self._embed(new), strict=True))
