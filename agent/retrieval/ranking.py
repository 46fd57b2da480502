"""Puts the leading hits in order. The reranker alone follows a question's story rather than what it asks."""

import math
from collections.abc import Iterable, Sequence

from agent.documents.passages import Passage
from agent.language.grammar import detect_language, grammar, key_words
from agent.language.words import LANGUAGES, fold, is_inflection, words
from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.retrieval.coverage import Coverage
from agent.retrieval.fusion import Hit
from agent.stores.links import LinkStore, Place
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from graph_schema.service_desk import ROLE

RERANKED = 10
# Each search's own leaders are reranked too: BM25 cannot second a match in another language.
_LEADERS = 3
_UNRANKED = 40
# Log-odds; docs/evaluation.md says where they come from.
_WEIGHTS = {
    "reranker": 0.55,
    "cosine": 7.0,
    "coverage": 5.5,
    "bm25_lead": 2.9,
    # A passage in another language loses on every other signal.
    "other_language": 0.5,
    "steps": 2.0,
    "own_role": 1.0,
}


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
        hit.relevance = sum(weight * signals[name] for name, weight in _WEIGHTS.items())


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
