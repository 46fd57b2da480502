"""Puts hits in order: weighted reciprocal rank fusion, then the reranker and further signals for the leading ones.

The reranker alone follows a question's story rather than what it asks.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from agent.documents.passages import Passage, Window
from agent.language.grammar import detect_language, grammar, key_words
from agent.language.words import LANGUAGES, fold, is_inflection, words
from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.retrieval.coverage import Coverage
from agent.stores.links import LinkStore, Place
from agent.stores.snapshot import Snapshot
from agent.understanding.anchors import Anchor
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from graph_schema.service_desk import ROLE

_T = TypeVar("_T", bound=Hashable)

# The weights of fusion are held by tests/agent/retrieval/fusion_cases.yaml.
_K = 60
_GRAPH_WEIGHT_FOR_IDENTIFIER = 2.0
_GRAPH_WEIGHT_FOR_NAME = 1.2
_RANKING_WEIGHTS = {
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
RERANKED = 10
# Each search's own leaders are reranked too: BM25 cannot second a match in another language.
_LEADERS = 3
_UNRANKED = 40
# Log-odds; docs/evaluation.md says where they come from.
_SIGNAL_WEIGHTS = {
    "reranker": 0.55,
    "cosine": 7.0,
    "coverage": 5.5,
    "bm25_lead": 2.9,
    # A passage in another language loses on every other signal.
    "other_language": 0.5,
    "steps": 2.0,
    "own_role": 1.0,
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
    return _RANKING_WEIGHTS | {"graph": graph}


def fuse(rankings: Mapping[str, Iterable[_T]], weights: Mapping[str, float]) -> dict[_T, float]:
    """Scores, best first. Among equals, what was listed earlier comes first."""
    scores: dict[_T, float] = defaultdict(float)
    for name, ranking in rankings.items():
        for rank, item in enumerate(dict.fromkeys(ranking), start=1):
            scores[item] += weights[name] / (_K + rank)
    return dict(sorted(((item, score) for item, score in scores.items() if score), key=lambda pair: -pair[1]))


def fused_hits(rankings: Mapping[str, list[Window]], weights: Mapping[str, float]) -> list[Hit]:
    ranks = {name: {w: n for n, w in enumerate(dict.fromkeys(found), start=1)} for name, found in rankings.items()}
    scores = fuse(rankings, weights)
    return [Hit(w, score, {name: own[w] for name, own in ranks.items() if w in own}) for w, score in scores.items()]


def in_turns(rankings: Iterable[Sequence[Window]]) -> list[Window]:
    """The first of each, then the second of each, and so on."""
    return list(dict.fromkeys(window for row in zip_longest(*rankings) for window in row if window))


def rerank(text: str, hits: list[Hit], models: Models, count: int) -> list[Hit]:
    """In the reranker's order."""

    def is_leader(hit: Hit) -> bool:
        return min(hit.ranks.get(name, _UNRANKED) for name in ("dense", "bm25", "request")) <= _LEADERS

    chosen = sorted(hits, key=lambda hit: not is_leader(hit))[:count]
    for hit, logit in zip(chosen, models.rerank(text, [hit.window.searchable for hit in chosen]), strict=True):
        hit.reranker = hit.relevance = logit
    return by_relevance(hits)


def weigh_signals(
    hits: list[Hit], case: Case, vector: Vectors, coverage: Coverage, snapshot: Snapshot, lexicon: Lexicon
) -> None:
    """Gives the reranked hits their addressees and their relevance."""
    chosen = [hit for hit in hits if hit.reranker is not None]
    vectors = snapshot.vectors([hit.window.searchable for hit in chosen])
    addressees = _addressees([hit.window.passage for hit in chosen], snapshot, lexicon)
    subject = lexicon.lineage([each.key for each in case.anchors if each.type == ROLE] or snapshot.person.roles)
    for hit, stored in zip(chosen, vectors, strict=True):
        passage = hit.window.passage
        roles = addressees.get(passage, ()) if subject else ()
        hit.for_other_roles = roles if subject.isdisjoint(roles) else ()
        hit.is_in_other_language = detect_language(passage.text, case.language) != case.language
        signals = {
            "reranker": hit.reranker or 0.0,
            "cosine": float(stored @ vector),
            "coverage": coverage.share_in(passage),
            "bm25_lead": 1 / math.sqrt(1 + hit.ranks.get("bm25", _UNRANKED)),
            "other_language": hit.is_in_other_language,
            "steps": case.question.asks_how_to and any(piece.kind == "item" for piece in passage.pieces),
            "own_role": -1 if hit.for_other_roles else bool(roles),
        }
        hit.relevance = sum(weight * signals[name] for name, weight in _SIGNAL_WEIGHTS.items())


def by_relevance(hits: Sequence[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: (hit.reranker is None, -hit.relevance))


def _addressees(passages: Sequence[Passage], snapshot: Snapshot, lexicon: Lexicon) -> dict[Passage, tuple[str, ...]]:
    """The roles that each passage is written for, as its heading or its document's opening says."""
    if not lexicon.keys(ROLE):
        return {}
    firsts = LinkStore(snapshot).openings({Place(passage.document, 0) for passage in passages})
    openings = {each.passage.document: _addressing(each.pieces[0].text) for each in firsts}
    places = {each: (each.section, each.title, openings[each.document]) for each in passages}
    return {each: next(filter(None, (_roles_in(text, lexicon) for text in places[each])), ()) for each in passages}


def _addressing(sentence: str) -> str:
    """What follows "this applies to" or the like."""
    said = " ".join(words(sentence))
    found = next(filter(None, (grammar(language).addresses.search(said) for language in LANGUAGES)), None)
    return said[found.end() :] if found else ""


def _roles_in(text: str, lexicon: Lexicon) -> tuple[str, ...]:
    """A name that lies inside a longer one does not count."""
    present = words(text)

    def positions(name: str) -> Iterable[int]:
        found = [{i for i, word in enumerate(present) if is_inflection(word, fold(own))} for own in key_words(name)]
        return set[int]().union(*found) if all(found) else ()

    places = {key: {i for name in lexicon.names(key) for i in positions(name)} for key in lexicon.keys(ROLE)}
    return tuple(key for key, at in places.items() if at and not any(at < other for other in places.values()))
