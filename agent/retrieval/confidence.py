"""How likely it is that the best passage answers the question."""

import math

from agent.language.grammar import detect_language
from agent.language.words import closest, words
from agent.retrieval.evidence import Evidence, Hit
from agent.stores.snapshot import Snapshot
from agent.understanding.reading import Reading

# Log-odds; docs/evaluation.md says where they come from.
_BIAS = -4.2
_PER_RERANKER_LOGIT, _RERANKER_CEILING = 0.2, 4.0
_PER_MARGIN, _MARGIN_CEILING = 1.0, 5.0
_PER_COVERAGE = 2.5
# Words cannot be compared across languages, so there coverage is at least this.
_COVERAGE_ACROSS_LANGUAGES = 0.3
# One passage rarely settles a "may I", whose exception may stand elsewhere, or lists all of a class.
_FOR_GRAPH_QUESTION = -1.0
_CODE_WORDS = 4
_SAME_MEANING = 0.85


def passage_confidence(reading: Reading, evidence: Evidence, snapshot: Snapshot) -> float:
    best = evidence.hits[0]
    passage = best.window.passage
    present = words(f"{passage.heading} {' '.join(piece.shown for piece in passage.pieces)}")
    if evidence.is_first_hop:
        return 0.0
    known_codes = (each for each in reading.anchors if each.method == "identifier" and each.confidence == 1)
    codes = (*reading.unknown_codes, *(reading.question.written(each.span) for each in known_codes))
    if best.reranker is None or not all(_holds_code(best, code) for code in codes):
        return 0.0
    rivals = _rival_scores(evidence, snapshot)
    margin = best.reranker - max(rivals) if rivals else _MARGIN_CEILING / 2

    known = set(present)
    found = [
        closest(word, known, reading.language) for word in reading.question.grammar.content_words(reading.question.text)
    ]
    if not found:
        return 0.0
    coverage = sum(found) / len(found)
    if coverage < _COVERAGE_ACROSS_LANGUAGES and detect_language(passage.text, reading.language) != reading.language:
        coverage = _COVERAGE_ACROSS_LANGUAGES

    is_open_may = reading.question.modal is not None and not evidence.stating_rule
    odds = (
        _BIAS
        + _PER_RERANKER_LOGIT * min(best.reranker, _RERANKER_CEILING)
        + _PER_MARGIN * min(margin, _MARGIN_CEILING)
        + _PER_COVERAGE * coverage
        + (_FOR_GRAPH_QUESTION if is_open_may or reading.schema.wanted else 0)
    )
    return 1 / (1 + math.exp(-odds))


def _rival_scores(evidence: Evidence, snapshot: Snapshot) -> list[float]:
    """Of other passages. Not its rules and exceptions, nor a copy or translation with the same numbers."""
    best, *others = [hit for hit in evidence.hits[: evidence.stating_rule or None] if hit.reranker is not None]
    vectors = snapshot.vectors([hit.window.searchable for hit in (best, *others)])

    def numbers(hit: Hit) -> set[str]:
        return {word for piece in hit.window.pieces for word in words(piece.text) if word.isdigit()}

    return [
        hit.reranker or 0.0
        for hit, vector in zip(others, vectors[1:], strict=True)
        if hit.window.passage != best.window.passage
        and not evidence.provisos.cover(hit.window.passage)
        and not (vector @ vectors[0] >= _SAME_MEANING and numbers(hit) == numbers(best))
    ]


def _holds_code(hit: Hit, code: str) -> bool:
    """An identifier is answered only by words that hold it, never by those of its neighbour."""
    shown, wanted = words(hit.window.widened().searchable), "".join(words(code))
    return any("".join(shown[i : i + n]) == wanted for i in range(len(shown)) for n in range(1, _CODE_WORDS + 1))
