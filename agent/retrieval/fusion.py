"""Weighted reciprocal rank fusion. The weights are held by tests/agent/retrieval/fusion_cases.yaml."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from agent.documents.passages import Window
from agent.understanding.anchors import Anchor

_T = TypeVar("_T", bound=Hashable)

K = 60
_GRAPH_WEIGHT_FOR_IDENTIFIER = 2.0
_GRAPH_WEIGHT_FOR_NAME = 1.2
_WEIGHTS = {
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


@dataclass
class Hit:
    window: Window
    fused: float
    ranks: dict[str, int]
    # The rest is known only of the few that are reranked.
    reranker: float | None = None
    is_in_other_language: bool = False
    # In log-odds against the other hits.
    relevance: float = 0.0
    # The roles that its passage is written for, if the question is for someone else.
    for_other_roles: tuple[str, ...] = ()


def weights_for(anchors: Sequence[Anchor]) -> dict[str, float]:
    has_identifier = any(anchor.method == "identifier" for anchor in anchors)
    graph = _GRAPH_WEIGHT_FOR_IDENTIFIER if has_identifier else _GRAPH_WEIGHT_FOR_NAME if anchors else 0.0
    return _WEIGHTS | {"graph": graph}


def fuse(rankings: Mapping[str, Iterable[_T]], weights: Mapping[str, float]) -> dict[_T, float]:
    """Scores, best first. Among equals, what was listed earlier comes first."""
    scores: dict[_T, float] = defaultdict(float)
    for name, ranking in rankings.items():
        for rank, item in enumerate(dict.fromkeys(ranking), start=1):
            scores[item] += weights[name] / (K + rank)
    return dict(sorted(((item, score) for item, score in scores.items() if score), key=lambda pair: -pair[1]))


def fused_hits(rankings: Mapping[str, list[Window]], weights: Mapping[str, float]) -> list[Hit]:
    ranks = {name: {w: n for n, w in enumerate(dict.fromkeys(found), start=1)} for name, found in rankings.items()}
    return [
        Hit(window, score, {name: found[window] for name, found in ranks.items() if window in found})
        for window, score in fuse(rankings, weights).items()
    ]


def in_turns(rankings: Iterable[Sequence[Window]]) -> list[Window]:
    """The first of each, then the second of each, and so on."""
    return list(dict.fromkeys(window for row in zip_longest(*rankings) for window in row if window))
