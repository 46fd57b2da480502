"""Puts hits in order: weighted reciprocal rank fusion, then the reranker and further signals for the leading ones.

The reranker alone follows a question's story rather than what it asks.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TypeVar

from agent.documents.passages import Passage, Window
from agent.domain.answers import Strategy
from agent.language.grammar import grammar, key_words
from agent.language.morphology import is_inflection
from agent.language.words import LANGUAGES, closest, fold, words
from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.models.weights import Signals
from agent.retrieval.coverage import Coverage
from agent.retrieval.demands import Demands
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
# Where no reranker follows, a search's leaders must beat what two searches both find far down.
K_FOR_LEADERS = 5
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
    # The passages that a question of several hops leads through.
    "hops": 3.0,
    # The best hits with what links join to them, and the passages that mention the question's entities.
    "links": 1.0,
    "mentions": 0.2,
    # The best passage with its rules and exceptions.
    "provisos": 4.0,
}
# Of one passage the closest window is reranked, or of a table several rows; then some more of the passage that leads.
_RERANKED, _ROWS, _MORE_OF_LEADER = 8, 4, 2
# Each search's own leaders are reranked too: BM25 cannot second a match in another language.
_SEARCHES, _LEADERS = ("dense", "bm25", "request"), 3
_UNRANKED = 40
# What BM25's first place, and a document that the question names, add to a cosine.
_BM25_LEAD, _NAMED = 0.15, 0.05
# How fast a window's support for its document falls with its closeness.
_SUPPORT_DECAY = 10
# Log-odds, for a passage that is written for the asker's role, and one for a group of people that the question is not
# about. Too rare to be fitted.
_OWN_ROLE, FOR_OTHERS = 2.0, -3.0


@dataclass
class Hit:
    window: Window
    fused: float
    ranks: dict[str, int]
    # Its cosine, with a little for its words. Known only if a best passage is chosen.
    closeness: float = 0.0
    # The rest is known only of the few that are reranked.
    reranker: float | None = None
    is_in_other_language: bool = False
    # In log-odds against the other hits.
    relevance: float = 0.0
    signals: Signals = field(default_factory=dict)
    # The roles that its passage is written for, if the question is for someone else.
    for_other_roles: tuple[str, ...] = ()


def weights_for(anchors: Sequence[Anchor]) -> dict[str, float]:
    has_identifier = any(anchor.method == "identifier" for anchor in anchors)
    graph = _GRAPH_WEIGHT_FOR_IDENTIFIER if has_identifier else _GRAPH_WEIGHT_FOR_NAME if anchors else 0.0
    return _RANKING_WEIGHTS | {"graph": graph}


def fuse(rankings: Mapping[str, Iterable[_T]], weights: Mapping[str, float], k: int = _K) -> dict[_T, float]:
    """Scores, best first. Among equals, what was listed earlier comes first."""
    scores: dict[_T, float] = defaultdict(float)
    for name, ranking in rankings.items():
        for rank, item in enumerate(dict.fromkeys(ranking), start=1):
            scores[item] += weights[name] / (k + rank)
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
        roles = (name for key in snapshot.person.roles if lexicon.knows(key) for name in lexicon.names(key))
        self.demands = Demands(case.question, self.coverage, roles)

    def run(self, hits: list[Hit], strategy: Strategy, models: Models) -> list[Hit]:
        """The strategies that serve as baselines go by fusion and the reranker alone."""
        if not hits:
            return hits
        vectors = self._snapshot.vectors([hit.window.searchable for hit in hits])
        cosines = {hit.window: float(cosine) for hit, cosine in zip(hits, vectors @ self._vector, strict=True)}
        if strategy == "graph":
            chosen = self._closest(hits, cosines)
        else:
            leaders_first = sorted(hits, key=lambda h: min(h.ranks.get(n, _UNRANKED) for n in _SEARCHES) > _LEADERS)
            chosen = leaders_first[: 1 if strategy == "vector" else _RERANKED + _MORE_OF_LEADER]
        openings = LinkStore(self._snapshot).openings({Place(hit.window.passage.document, 0): 0 for hit in chosen})
        self.coverage.applies_to = {each.passage.document: _addressing(each.pieces[0].text) for each in openings}

        # Such an opening has the site's name, and draws the question away from the section with the figure.
        chosen = [hit for hit in chosen if not self._only_addresses(hit.window.passage)] or chosen

        def weigh(some: Sequence[Hit]) -> None:
            logits = models.rerank(self._case.question.text, [hit.window.searchable for hit in some])
            for hit, logit in zip(some, logits, strict=True):
                hit.reranker, hit.signals = logit, self._signals(hit, logit, cosines[hit.window], hits)
                hit.relevance = models.scorer.score("ranking", hit.signals) + self._for_whom(hit)
                hit.is_in_other_language = self.demands.language_of(hit.window.passage) != self._case.language

        weigh(chosen)
        leading = max(chosen, key=lambda hit: hit.relevance).window.passage
        # The closest window of a passage is often not the one that answers.
        rest = (hit for hit in hits if hit.window.passage == leading and hit.reranker is None and hit.closeness)
        weigh(sorted(rest, key=lambda hit: -hit.closeness)[:_MORE_OF_LEADER])
        models.scorer.choose("ranking", {hit.window: hit.signals for hit in hits if hit.reranker is not None})
        hits = sorted(hits, key=lambda hit: (hit.reranker is None, -(hit.reranker or 0)))
        return sorted(hits, key=lambda hit: (hit.reranker is None, -hit.relevance)) if strategy == "graph" else hits

    def _closest(self, hits: Sequence[Hit], cosines: Mapping[Window, float]) -> list[Hit]:
        """Those that are worth reranking. Fusion would favour what both searches find, however far down."""
        asked = {self._case.question.words[i] for i in self.coverage.asked}
        for hit in hits:
            is_named = not asked.isdisjoint(words(hit.window.passage.document.rpartition("/")[0]))
            lead = _BM25_LEAD / math.sqrt(hit.ranks.get("bm25", _UNRANKED))
            hit.closeness = cosines[hit.window] + lead + _NAMED * is_named
        chosen, taken = [], Counter[Passage]()
        for hit in sorted(hits, key=lambda hit: -hit.closeness):
            taken[hit.window.passage] += 1
            if taken[hit.window.passage] <= (_ROWS if hit.window.pieces[0].kind == "row" else 1):
                chosen.append(hit)
        # The graph and the rarest words can find what the embedder does not.
        leaders = (hits[0].window.passage, *(hit.window.passage for hit in hits if hit.ranks.get("bm25") == 1))
        return sorted(chosen, key=lambda hit: hit.window.passage not in leaders)[:_RERANKED]

    def _only_addresses(self, passage: Passage) -> bool:
        return (
            not passage.ordinal
            and bool(self.coverage.applies_to[passage.document])
            and self.demands.lacks_kind(passage)
        )

    def _signals(self, hit: Hit, logit: float, cosine: float, hits: Sequence[Hit]) -> Signals:
        passage, coverage, closest_of_all = hit.window.passage, self.coverage, max(each.closeness for each in hits)
        beside = (each.closeness for each in hits if each.window.passage.document == passage.document)
        return {
            "reranker": logit,
            "cosine": cosine,
            "coverage": coverage.share_in(passage),
            "asking_coverage": coverage.share_in(passage, coverage.asking),
            "heading_asked": self._heading_asked(passage),
            # How much else of its document comes close to the question.
            "document": math.log(sum(math.exp(_SUPPORT_DECAY * (each - closest_of_all)) for each in beside)),
            "missing_kind": self.demands.lacks_kind(passage),
            "other_group": bool(self.demands.headed_groups(passage)),
        }

    def _heading_asked(self, passage: Passage) -> float:
        """A heading with words that the question lacks is on something narrower, or on something else."""
        question, heading = self._case.question, passage.section.rpartition(" › ")[2] or passage.title
        own = [word for word in grammar(self.demands.language_of(passage)).content_words(heading) if word.isalpha()]
        return sum(closest(word, question.words, question.language) > 0 for word in own) / max(len(own), 1)

    def _for_whom(self, hit: Hit) -> float:
        """Log-odds, by the roles or the group that its headings or its document's opening address."""
        passage, lexicon = hit.window.passage, self._lexicon
        subject = lexicon.lineage([a.key for a in self._case.anchors if a.type == ROLE] or self._snapshot.person.roles)
        places = (passage.section, passage.title, self.coverage.applies_to[passage.document]) if subject else ()
        addressees = next(filter(None, (_roles_in(text, lexicon) for text in places)), ())
        hit.for_other_roles = addressees if subject.isdisjoint(addressees) else ()
        by_role = -_OWN_ROLE if hit.for_other_roles else _OWN_ROLE * bool(addressees)
        return by_role + FOR_OTHERS * self.demands.is_for_others(passage)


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
