"""Puts the leading hits in order. The reranker alone follows a question's story rather than what it asks."""

import math
from collections.abc import Sequence

from agent.documents.passages import Passage
from agent.language.grammar import detect_language
from agent.models.kinds import Vectors
from agent.models.search_models import Models
from agent.retrieval.addressees import find_addressees
from agent.retrieval.coverage import Coverage
from agent.retrieval.hits import Hit
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon

RERANKED = 10
# Each search's own leaders are reranked too: BM25 cannot second a match in another language.
_LEADERS = 3
_UNRANKED = 40
# Log-odds; docs/evaluation.md says where they come from.
_PER_LOGIT, _PER_COSINE, _PER_COVERAGE, _FOR_BM25_LEADER = 0.55, 7.0, 5.5, 2.9
# A passage in another language loses on every signal.
_FOR_OTHER_LANGUAGE = 0.5
_FOR_OWN_ROLE, _FOR_STEPS = 1.0, 2.0


def rerank(text: str, hits: list[Hit], models: Models, count: int) -> list[Hit]:
    """In the reranker's order."""

    def is_leader(hit: Hit) -> bool:
        return min(hit.ranks.get(name, _UNRANKED) for name in ("dense", "bm25", "request")) <= _LEADERS

    chosen = sorted(hits, key=lambda hit: not is_leader(hit))[:count]
    for hit, logit in zip(chosen, models.rerank(text, [hit.window.searchable for hit in chosen]), strict=True):
        hit.reranker, hit.relevance = logit, _PER_LOGIT * logit
    return _in_order(hits)


def weigh_signals(
    hits: list[Hit],
    reading: Case,
    vector: Vectors,
    coverage: Coverage,
    snapshot: Snapshot,
    lexicon: Lexicon,
    reorder: bool,
) -> list[Hit]:
    chosen = [hit for hit in hits if hit.reranker is not None]
    vectors = snapshot.vectors([hit.window.searchable for hit in chosen])
    addressees = find_addressees([hit.window.passage for hit in chosen], reading, snapshot, lexicon)
    for hit, stored in zip(chosen, vectors, strict=True):
        passage = hit.window.passage
        hit.addressees = addressees[passage]
        hit.is_in_other_language = detect_language(passage.text, reading.language) != reading.language
        hit.relevance += (
            _PER_COSINE * float(stored @ vector)
            + _PER_COVERAGE * coverage.share_in(passage)
            + _FOR_BM25_LEADER / math.sqrt(1 + hit.ranks.get("bm25", _UNRANKED))
            + _FOR_OTHER_LANGUAGE * hit.is_in_other_language
            + _FOR_STEPS * (reading.question.asks_how_to and has_steps(passage))
            + _FOR_OWN_ROLE * hit.addressees.fit
        )
    return _in_order(hits) if reorder else hits


def has_steps(passage: Passage) -> bool:
    return any(piece.kind == "item" for piece in passage.pieces)


def _in_order(hits: Sequence[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: (hit.reranker is None, -hit.relevance))
