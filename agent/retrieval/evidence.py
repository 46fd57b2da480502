"""Gathers passages from the graph's sources, dense search and BM25, fuses them, and reranks the best."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal

from agent.knowledge.chunking import cut_windows
from agent.knowledge.passages import Window
from agent.language.terms import query_terms
from agent.models.local import Models
from agent.retrieval.fusion import GRAPH_WEIGHT_FOR_IDENTIFIER, GRAPH_WEIGHT_FOR_NAME, fuse
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import Reading

Strategy = Literal["graph", "hybrid", "vector"]

RETRIEVED_DOCUMENTS = 10
_SEARCHED = 30
_PER_ENTITY = 3
_ENTITIES_SEARCHED = 5
_RERANKED = 10
# Each search's own leaders are reranked too: BM25 cannot second a match in another language.
_LEADERS = 3


@dataclass
class Hit:
    window: Window
    fused: float
    ranks: dict[str, int]
    reranker: float | None = None


@dataclass
class Evidence:
    hits: list[Hit] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)


def gather_evidence(
    reading: Reading,
    fact_sources: Sequence[Window],
    strategy: Strategy,
    needs_best_passage: bool,
    snapshot: Snapshot,
    lexicon: Lexicon,
    models: Models,
) -> Evidence:
    text, language = reading.question.text, reading.language
    (vector,) = models.embed([text])
    rankings = {"dense": snapshot.nearest(vector, _SEARCHED)}
    if strategy != "vector":
        rankings["bm25"] = snapshot.matching(query_terms(text, language), _SEARCHED)
    if reading.anchors:
        keys = list(dict.fromkeys(anchor.key for anchor in reading.anchors))[:_ENTITIES_SEARCHED]
        found = [snapshot.matching(query_terms(lexicon.called(key, language), language), _PER_ENTITY) for key in keys]
        rankings["entity"] = [window for row in zip_longest(*found) for window in row if window]
        rankings["graph"] = [_indexed(window) for window in fact_sources]

    has_identifier = any(anchor.method == "identifier" for anchor in reading.anchors)
    weights = {"graph": GRAPH_WEIGHT_FOR_IDENTIFIER if has_identifier else GRAPH_WEIGHT_FOR_NAME}
    scores = fuse((weights.get(name, 1.0), ranking) for name, ranking in rankings.items())
    hits = [
        Hit(window, score, {name: found.index(window) + 1 for name, found in rankings.items() if window in found})
        for window, score in scores.items()
    ]
    if needs_best_passage:
        hits = _rerank(text, hits, models, reorder=strategy != "vector")

    documents = list(dict.fromkeys(hit.window.passage.document for hit in hits))
    if len(documents) < RETRIEVED_DOCUMENTS and len(rankings["dense"]) == _SEARCHED:
        documents = list(dict.fromkeys([*documents, *snapshot.nearest_documents(vector, RETRIEVED_DOCUMENTS)]))
    return Evidence(hits, documents[:RETRIEVED_DOCUMENTS])


def _indexed(window: Window) -> Window:
    """The search window around a fact's pieces, so that the rankings can agree on it."""
    return next(each for each in cut_windows(window.passage) if each.last >= window.first)


def _rerank(text: str, hits: list[Hit], models: Models, reorder: bool) -> list[Hit]:
    def is_leader(hit: Hit) -> bool:
        return min(hit.ranks.get(name, _SEARCHED) for name in ("dense", "bm25")) <= _LEADERS

    chosen = sorted(hits, key=lambda hit: not is_leader(hit))[:_RERANKED] if reorder else hits[:1]
    for hit, logit in zip(chosen, models.rerank(text, [hit.window.searchable for hit in chosen]), strict=True):
        hit.reranker = logit
    return sorted(hits, key=lambda hit: (hit.reranker is None, -(hit.reranker or 0)))
