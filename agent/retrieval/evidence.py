"""Gathers passages from the graph's sources, dense search and BM25, fuses them, reranks, and follows links."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from agent.documents.chunking import cut_windows
from agent.documents.passages import Window
from agent.domain.answers import Strategy
from agent.language.terms import query_terms
from agent.models.kinds import Vectors
from agent.models.search_models import Models
from agent.retrieval.coverage import Coverage
from agent.retrieval.fusion import fuse, weights_for
from agent.retrieval.hits import Hit
from agent.retrieval.hops import leads_on
from agent.retrieval.links import Links
from agent.retrieval.neighbours import Neighbours
from agent.retrieval.permissions import states_permission
from agent.retrieval.provisos import Provisos, find_provisos
from agent.retrieval.ranking import RERANKED, rerank, weigh_signals
from agent.stores.snapshot import SEARCHED, Snapshot
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon

RETRIEVED_DOCUMENTS = 10
_PER_ENTITY = 3
_ENTITIES_SEARCHED = 5
# In the reranker's logits: how far behind the best passage one that states the rule may be.
_WITHIN_REACH = 3.0


@dataclass
class Evidence:
    hits: list[Hit] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    # Of the first hit, if it was chosen as the best passage. They are among the hits.
    provisos: Provisos = field(default_factory=Provisos)
    # So many of the first hits state the permission that was asked for. If any do, the others are not their rivals.
    stating_rule: int = 0
    # The question starts at the first hit, but needs another document too.
    is_first_hop: bool = False
    # There if a best passage was chosen.
    coverage: Coverage | None = None


def gather_evidence(
    reading: Case,
    fact_sources: Sequence[Window],
    strategy: Strategy,
    needs_best_passage: bool,
    snapshot: Snapshot,
    lexicon: Lexicon,
    models: Models,
) -> Evidence:
    """Without `needs_best_passage` the graph has the answer, so the entities' own searches and the links are spared."""
    text, language = reading.question.text, reading.language
    (vector,) = models.embed([text])
    rankings = {"dense": snapshot.nearest(vector)}
    if strategy != "vector":
        rankings["bm25"] = snapshot.matching(query_terms(text, language), SEARCHED)
    if strategy == "graph" and len(reading.question.sentences) > 1 and (asked := reading.question.asked):
        rankings["request"] = snapshot.matching(query_terms(reading.question.joined(asked), language), _PER_ENTITY)
    if reading.anchors and needs_best_passage:
        keys = list(dict.fromkeys(anchor.key for anchor in reading.anchors))[:_ENTITIES_SEARCHED]
        found = [snapshot.matching(query_terms(lexicon.called(key, language), language), _PER_ENTITY) for key in keys]
        rankings["entity"] = [window for row in zip_longest(*found) for window in row if window]
    if reading.anchors:
        rankings["graph"] = [_indexed(window) for window in fact_sources]

    weights = weights_for(reading.anchors)
    hits = _fused(rankings, weights)
    coverage = Coverage(reading.question, snapshot) if needs_best_passage else None
    if coverage:
        hits = rerank(text, hits, models, 1 if strategy == "vector" else RERANKED)
        hits = weigh_signals(hits, reading, vector, coverage, snapshot, lexicon, reorder=strategy == "graph")

    evidence = Evidence(hits, list(dict.fromkeys(hit.window.passage.document for hit in hits)))
    if strategy == "graph" and hits and needs_best_passage:
        evidence = _with_links(reading, vector, hits, rankings, Links(snapshot))
    documents = evidence.documents
    if len(documents) < RETRIEVED_DOCUMENTS and len(rankings["dense"]) == SEARCHED:
        documents = list(dict.fromkeys([*documents, *snapshot.nearest_documents(vector, RETRIEVED_DOCUMENTS)]))
    return replace(evidence, documents=documents[:RETRIEVED_DOCUMENTS], coverage=coverage)


def _with_links(
    reading: Case, vector: Vectors, hits: list[Hit], searches: Mapping[str, list[Window]], links: Links
) -> Evidence:
    """What links add is never reranked, so never the answer: it is about something else, however well it may fit."""
    contenders, provisos = _contenders(reading, hits, links)
    found = list(dict.fromkeys(hit.window for hit in (*contenders, *hits)))
    neighbours = Neighbours(reading.question, vector, found, links)
    named = neighbours.named()
    is_named = any(window.passage.document == found[0].passage.document for window in named)
    linked = {
        "title": named,
        "title_links": neighbours.of_named(named),
        "links": [] if is_named else neighbours.of_best_hits(1 if named else 2),
        "mentions": neighbours.mentioning([anchor.key for anchor in reading.anchors][:_ENTITIES_SEARCHED]),
        "provisos": [found[0], *provisos.windows] if provisos.windows else [],
    }
    weights = weights_for(reading.anchors)
    fused = {hit.window: hit for hit in _fused({**searches, **linked}, weights)}
    weighed = {hit.window: hit for hit in hits if hit.reranker is not None}
    again = (fused.pop(window) for window in found if window in weighed)
    reranked = [replace(weighed[hit.window], fused=hit.fused, ranks=hit.ranks) for hit in again]

    lists = {"text": found, "graph": searches.get("graph", []), **linked}
    documents = fuse({name: (w.passage.document for w in windows) for name, windows in lists.items()}, weights)
    is_first_hop = bool(reranked) and leads_on(reading.question, found[0].passage, [w.passage for w in named], links)
    return Evidence([*reranked, *fused.values()], list(documents), provisos, len(contenders), is_first_hop)


def _contenders(reading: Case, hits: list[Hit], links: Links) -> tuple[list[Hit], Provisos]:
    """The hits that alone may answer, if only some may, and the provisos of the best.

    The reranker knows a topic, but not a rule from its consequences. So a "may I" goes to the sentences that permit
    or forbid that very thing, where links show the best of them to be a rule with exceptions, or such an exception.
    """
    found = [hit.window for hit in hits]
    if (top := hits[0].reranker) is None:
        return [], Provisos()
    near = (hit for hit in hits if hit.reranker is not None and hit.reranker >= top - _WITHIN_REACH)
    if stating := [hit for hit in near if states_permission(hit.window, reading.question)]:
        provisos = find_provisos([stating[0].window, *found], links)
        if provisos.windows:
            return stating, provisos
    return [], find_provisos(found, links)


def _fused(rankings: Mapping[str, list[Window]], weights: Mapping[str, float]) -> list[Hit]:
    ranks = {name: {w: n for n, w in enumerate(dict.fromkeys(found), start=1)} for name, found in rankings.items()}
    return [
        Hit(window, score, {name: found[window] for name, found in ranks.items() if window in found})
        for window, score in fuse(rankings, weights).items()
    ]


def _indexed(window: Window) -> Window:
    """The search window around a fact's pieces, so that the rankings can agree on it."""
    return next(each for each in cut_windows(window.passage) if each.last >= window.first)
