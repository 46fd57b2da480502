"""Gathers passages from the graph's sources, dense search and BM25, fuses them, reranks, and follows links."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent.documents.chunking import cut_windows
from agent.documents.passages import Window
from agent.documents.references.reference_words import reference_words
from agent.domain.answers import Strategy
from agent.language.terms import query_terms
from agent.language.words import closest, words
from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.retrieval.coverage import Coverage
from agent.retrieval.demands import Demands
from agent.retrieval.links import Links
from agent.retrieval.members import is_one_of_several
from agent.retrieval.neighbours import Neighbours
from agent.retrieval.provisos import Provisos, find_provisos
from agent.retrieval.ranking import K_FOR_LEADERS, Hit, Rankings, Reranking, fuse, fused_hits, in_turns, weights_for
from agent.stores.snapshot import SEARCHED, Snapshot
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.sets import SetQuestion

RETRIEVED_DOCUMENTS = 10
_PER_ENTITY = 3
_ENTITIES_SEARCHED = 5
# In the reranker's logits: how far behind the best passage one that states the rule may be.
_WITHIN_REACH = 3.0
_FEWEST_WORDS = 2


@dataclass
class Evidence:
    hits: list[Hit] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    # Of the first hit, if it was chosen as the best passage. They are among the hits.
    provisos: Provisos = field(default_factory=Provisos)
    # So many of the first hits state the permission that was asked for. If any do, the others are not their rivals.
    stating_rule: int = 0
    # The question needs more than the first hit: a further hop, or the other members of a set.
    is_partial: bool = False
    # There if a best passage was chosen.
    coverage: Coverage | None = None
    demands: Demands | None = None


def gather_evidence(
    case: Case,
    fact_sources: Sequence[Window],
    strategy: Strategy,
    needs_best_passage: bool,
    snapshot: Snapshot,
    lexicon: Lexicon,
    models: Models,
) -> Evidence:
    """Without `needs_best_passage` the graph has the answer, so the entities' own searches and the links are spared."""
    question, language = case.question, case.language
    (vector,) = models.embed([question.text])
    rankings = {"dense": snapshot.nearest(vector)}
    if strategy != "vector":
        rankings["bm25"] = snapshot.matching(query_terms(question.text, language), SEARCHED)
    if strategy == "graph" and len(question.sentences) > 1 and question.asked:
        rankings["request"] = snapshot.matching(query_terms(question.joined(question.asked), language), _PER_ENTITY)
    if case.anchors and needs_best_passage:
        keys = list(dict.fromkeys(anchor.key for anchor in case.anchors))[:_ENTITIES_SEARCHED]
        names = (lexicon.called(key, language) for key in keys)
        rankings["entity"] = in_turns(snapshot.matching(query_terms(name, language), _PER_ENTITY) for name in names)
    if case.anchors:
        # The search window around each fact's pieces, so that the rankings can agree on it.
        rankings["graph"] = [next(w for w in cut_windows(s.passage) if w.last >= s.first) for s in fact_sources]

    weights = weights_for(case.anchors)
    hits, coverage, demands = fused_hits(rankings, weights), None, None
    if needs_best_passage:
        reranking = Reranking(case, vector, snapshot, lexicon)
        hits, coverage, demands = reranking.run(hits, strategy, models), reranking.coverage, reranking.demands
    ranked = [hit.window for hit in hits] if needs_best_passage else fuse(rankings, weights, K_FOR_LEADERS)
    evidence = Evidence(hits, list(dict.fromkeys(window.passage.document for window in ranked)))
    if strategy == "graph" and hits and needs_best_passage:
        evidence = _with_links(case, vector, hits, rankings, Links(snapshot))
    documents = evidence.documents
    if len(documents) < RETRIEVED_DOCUMENTS and len(rankings["dense"]) == SEARCHED:
        documents = list(dict.fromkeys([*documents, *snapshot.nearest_documents(vector, RETRIEVED_DOCUMENTS)]))
    return replace(evidence, documents=documents[:RETRIEVED_DOCUMENTS], coverage=coverage, demands=demands)


def _with_links(case: Case, vector: Vectors, hits: list[Hit], searches: Rankings, links: Links) -> Evidence:
    """What links add is never reranked, so never the answer: it is about something else, however well it may fit."""
    contenders, provisos = _contenders(case.question, hits, links)
    found = {hit.window: hit for hit in (*contenders, *hits)}
    windows, weights = list(found), weights_for(case.anchors)
    neighbours = Neighbours(case.question, vector, windows, links)
    linked = neighbours.rankings([anchor.key for anchor in case.anchors][:_ENTITIES_SEARCHED])
    linked["provisos"] = [windows[0], *provisos.windows] if provisos.windows else []
    fused = {hit.window: hit for hit in fused_hits(searches | linked, weights)}
    for window, hit in found.items():
        fused[window].closeness = hit.closeness
    again = (fused.pop(window) for window, hit in found.items() if hit.reranker is not None)
    reranked = [replace(found[hit.window], fused=hit.fused, ranks=hit.ranks) for hit in again]

    lists = {"text": windows, "graph": searches.get("graph", []), **linked}
    documents = fuse({name: (w.passage.document for w in each) for name, each in lists.items()}, weights)
    is_partial = neighbours.leads_on() or is_one_of_several(SetQuestion(case.question), reranked)
    return Evidence([*reranked, *fused.values()], list(documents), provisos, len(contenders), is_partial)


def _contenders(question: ParsedQuestion, hits: list[Hit], links: Links) -> tuple[list[Hit], Provisos]:
    """The hits that alone may answer, if only some may, and the provisos of the best.

    The reranker knows a topic, but not a rule from its consequences. So a "may I" goes to the sentences that permit
    or forbid that very thing, where links show the best of them to be a rule with exceptions, or such an exception.
    """
    found, least = [hit.window for hit in hits], (hits[0].reranker or 0.0) - _WITHIN_REACH
    near = (hit for hit in hits if hit.reranker is not None and hit.reranker >= least)
    stating = [hit for hit in near if _states_permission(hit.window, question)]
    if stating and (provisos := find_provisos([stating[0].window, *found], links)).windows:
        return stating, provisos
    return [], find_provisos(found, links)


def _states_permission(window: Window, question: ParsedQuestion) -> bool:
    """One sentence must hold a word that permits or forbids, and every content word of the question."""
    asked = question.grammar.content_words(question.text)
    if question.modal is None or len(asked) < _FEWEST_WORDS:
        return False
    sentences = (words(piece.shown) for piece in window.pieces)
    ruling = (each for each in sentences if reference_words().permits.search(" ".join(each)))
    return any(all(closest(word, each, question.language) for word in asked) for each in ruling)
