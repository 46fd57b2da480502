"""Weighted reciprocal rank fusion. The weights are held by tests/agent/retrieval/fusion_cases.yaml."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from agent.understanding.anchors import Anchor

_T = TypeVar("_T", bound=Hashable)

K = 60
GRAPH_WEIGHT_FOR_IDENTIFIER, GRAPH_WEIGHT_FOR_NAME = 2.0, 1.2
WEIGHTS = {
    "dense": 1.0,
    "bm25": 1.0,
    "entity": 1.0,
    # BM25 for the sentence that asks, without the story before it.
    "request": 0.2,
    # All of the above and the graph as one list, after reranking.
    "text": 1.0,
    # The documents that the question names, and what links join to them.
    "title": 4.0,
    "title_links": 2.0,
    # The best hits with what links join to them, and the passages that mention the question's entities.
    "links": 1.0,
    "mentions": 0.2,
    # The best passage with its rules and exceptions.
    "provisos": 4.0,
}


def weights_for(anchors: Sequence[Anchor]) -> dict[str, float]:
    has_identifier = any(anchor.method == "identifier" for anchor in anchors)
    graph = GRAPH_WEIGHT_FOR_IDENTIFIER if has_identifier else GRAPH_WEIGHT_FOR_NAME if anchors else 0.0
    return WEIGHTS | {"graph": graph}


def fuse(rankings: Mapping[str, Iterable[_T]], weights: Mapping[str, float]) -> dict[_T, float]:
    """Scores, best first. Among equals, what was listed earlier comes first."""
    scores: dict[_T, float] = defaultdict(float)
    for name, ranking in rankings.items():
        for rank, item in enumerate(dict.fromkeys(ranking), start=1):
            scores[item] += weights[name] / (K + rank)
    return dict(sorted(((item, score) for item, score in scores.items() if score), key=lambda pair: -pair[1]))
