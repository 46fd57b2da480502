"""Puts hits in order: weighted reciprocal rank fusion, then the reranker and further signals for the leading ones.

The reranker alone follows a question's story rather than what it asks.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from agent.documents.passages import Window
from agent.domain.answers import Strategy
from agent.language.grammar import detect_language, grammar, key_words
from agent.language.morphology import is_inflection
from agent.language.words import LANGUAGES, fold, words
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
# By the names in `_RANKING_WEIGHTS`, each best first.
Rankings = dict[str, list[Window]]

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
_RERANKED = 10
# Each search's own leaders are reranked too: BM25 cannot second a match in another language.
_SEARCHES, _LEADERS = ("dense", "bm25", "request"), 3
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


def fused_hits(rankings: Rankings, weights: Mapping[str, float]) -> list[Hit]:
    ranks = {name: {w: n for n, w in enumerate(dict.fromkeys(found), start=1)} for name, found in rankings.items()}
    scores = fuse(rankings, weights)
    return [Hit(w, score, {name: own[w] for name, own in ranks.items() if w in own}) for w, score in scores.items()]


def in_turns(rankings: Iterable[Sequence[Window]]) -> list[Window]:
    """The first of each, then the second of each, and so on."""
    return list(dict.fromkeys(window for row in zip_longest(*rankings) for window in row if window))


class Reranking:
    def __init__(self, case: Case, vector: Vectors, snapshot: Snapshot, lexicon: Lexicon) -> None:
        self._case, self._vector, self._snapshot, self._lexicon = case, vector, snapshot, lexicon
        self.coverage = Coverage(case.question, snapshot)

    def run(self, hits: list[Hit], strategy: Strategy, models: Models) -> list[Hit]:
        """The strategies that serve as baselines go by the reranker alone."""
        leaders_first = sorted(hits, key=lambda hit: min(hit.ranks.get(n, _UNRANKED) for n in _SEARCHES) > _LEADERS)
        chosen = leaders_first[: 1 if strategy == "vector" else _RERANKED]
        texts, addressees = [hit.window.searchable for hit in chosen], self._addressees(chosen)
        logits, vectors = models.rerank(self._case.question.text, texts), self._snapshot.vectors(texts)
        for hit, logit, vector, roles in zip(chosen, logits, vectors, addressees, strict=True):
            self._weigh(hit, logit, float(vector @ self._vector), roles)
        hits = sorted(hits, key=lambda hit: (hit.reranker is None, -(hit.reranker or 0)))
        return sorted(hits, key=lambda hit: (hit.reranker is None, -hit.relevance)) if strategy == "graph" else hits

    def _weigh(self, hit: Hit, logit: float, cosine: float, addressees: tuple[str, ...]) -> None:
        case, passage = self._case, hit.window.passage
        subject = self._lexicon.lineage([a.key for a in case.anchors if a.type == ROLE] or self._snapshot.person.roles)
        hit.reranker, hit.for_other_roles = logit, addressees if subject and subject.isdisjoint(addressees) else ()
        hit.is_in_other_language = detect_language(passage.text, case.language) != case.language
        signals = {
            "reranker": logit,
            "cosine": cosine,
            "coverage": self.coverage.share_in(passage),
            "bm25_lead": 1 / math.sqrt(1 + hit.ranks.get("bm25", _UNRANKED)),
            "other_language": hit.is_in_other_language,
            "steps": case.question.asks_how_to and any(piece.kind == "item" for piece in passage.pieces),
            "own_role": -1 if hit.for_other_roles else bool(subject and addressees),
        }
        hit.relevance = sum(weight * signals[name] for name, weight in _SIGNAL_WEIGHTS.items())

    def _addressees(self, hits: Sequence[Hit]) -> list[tuple[str, ...]]:
        """The roles that each hit's passage is written for, as its heading or its document's opening says."""
        if not self._lexicon.keys(ROLE):
            return [()] * len(hits)
        passages = [hit.window.passage for hit in hits]
        openings = LinkStore(self._snapshot).openings(Place(each.document, 0) for each in passages)
        places = ((p.section, p.title, _addressing(o.pieces[0].text)) for p, o in zip(passages, openings, strict=True))
        return [next(filter(None, (_roles_in(text, self._lexicon) for text in texts)), ()) for texts in places]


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
