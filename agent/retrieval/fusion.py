"""Weighted reciprocal rank fusion."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

_T = TypeVar("_T", bound=Hashable)

K = 60
GRAPH_WEIGHT_FOR_IDENTIFIER, GRAPH_WEIGHT_FOR_NAME = 2.0, 1.2


def fuse(rankings: Iterable[tuple[float, Sequence[_T]]]) -> dict[_T, float]:
    """Scores, best first. Among equals, what was listed earlier comes first."""
    scores: dict[_T, float] = defaultdict(float)
    for weight, ranking in rankings:
        for rank, item in enumerate(dict.fromkeys(ranking), start=1):
            scores[item] += weight / (K + rank)
    return dict(sorted(((item, score) for item, score in scores.items() if score), key=lambda pair: -pair[1]))
