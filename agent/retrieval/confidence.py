"""How likely it is that the best passage answers the question."""

import math
from collections.abc import Mapping, Sequence

from agent.documents.passages import Window
from agent.language.words import words
from agent.models.search_models import Models
from agent.retrieval.coverage import Coverage
from agent.retrieval.evidence import Evidence
from agent.retrieval.fusion import Hit
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Case
from agent.understanding.parsing import ParsedQuestion
from graph_schema import service_desk as desk

# Log-odds; docs/evaluation.md says where they come from.
_BIAS = -1.95
_WEIGHTS = {
    "reranker": 0.32,
    # Its lead over the next passage: by the reranker, and by all retrievers together.
    "reranker_margin": 0.29,
    "joint_margin": 0.25,
    # The mean of 1 / rank in dense search and in BM25.
    "agreement": 1.6,
    # Sentences around the question lower the reranker's score of the right passage.
    "story": 1.5,
    # The share of the question's words that the passage holds, rare ones counting more.
    "coverage": 2.05,
    # How much better it fits the question without the words that it lacks: then it answers another one.
    "gain_without_missing": -0.24,
    "missing_name": -0.6,
    "missing_number": -1.8,
    # A table row that lacks a word of the question mostly lacks the column that is asked for.
    "missing_column": -1.6,
    # One passage rarely settles a "may I", whose exception may stand elsewhere.
    "open_permission": -2.0,
    # Another passage fits as well and says the same with other numbers. Chosen, as the catalogues have no such case.
    "disputed": -5.0,
}
_CEILINGS = {"reranker": 4.0, "reranker_margin": 6.0, "joint_margin": 8.0, "gain_without_missing": 6.0}
_CODE_WORDS = 4
_LISTED, _LINKING = (desk.ERROR_CODE, desk.PROCEDURE, desk.ACTION), {desk.BLOCKS, desk.OWNS}
_SAME_MEANING = 0.85
# In the reranker's logits.
_AS_GOOD = 1.5


def passage_confidence(features: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-_BIAS - sum(weight * features[name] for name, weight in _WEIGHTS.items())))


def can_answer(case: Case, evidence: Evidence) -> bool:
    """False if the best passage is not the answer, however well it matches."""
    known_codes = (each for each in case.anchors if each.method == "identifier" and each.confidence == 1)
    codes = (*case.unknown_codes, *(case.question.written(each.span) for each in known_codes))
    # One passage may hold some of the codes or procedures that are asked for, and would seem to hold all.
    wants_all = case.schema.wanted in _LISTED and bool(case.schema.mentioned.keys() & _LINKING)
    return not (evidence.is_first_hop or wants_all) and all(_holds_code(evidence.hits[0], code) for code in codes)


def passage_features(
    question: ParsedQuestion, evidence: Evidence, shown: Window, coverage: Coverage, snapshot: Snapshot, models: Models
) -> dict[str, float]:
    best, wide = evidence.hits[0], shown.widened()
    rivals, variants = _rivals(evidence, snapshot)
    logit, covered = best.reranker or 0.0, coverage.share_in(best.window)
    disputing = [h for h in variants if (h.reranker or 0) > logit - _AS_GOOD and coverage.share_in(h.window) >= covered]
    missing = coverage.missing_in(wide)
    gain = 0.0
    if 0 < len(missing) < len(coverage.asked):
        rest = " ".join(question.written(range(i, i + 1)) for i in question.whole if i not in missing)
        gain = models.rerank(f"{rest}?", [best.window.searchable])[0] - logit
    asks_number = question.grammar.amount.search(question.joined(question.whole)) is not None
    is_capital = (i > 0 and question.text[question.spans[i][0]].isupper() for i in missing)
    return {
        "reranker": min(logit, _CEILINGS["reranker"]),
        "reranker_margin": _lead(logit, [each.reranker or 0.0 for each in rivals], _CEILINGS["reranker_margin"]),
        "joint_margin": _lead(best.relevance, [each.relevance for each in rivals], _CEILINGS["joint_margin"]),
        "agreement": sum(1 / best.ranks[name] for name in ("dense", "bm25") if name in best.ranks) / 2,
        "story": float(len(question.sentences) > 1),
        "coverage": coverage.share_in(shown.passage),
        "gain_without_missing": min(max(gain, 0.0), _CEILINGS["gain_without_missing"]),
        "missing_name": float(not best.is_in_other_language and any(is_capital)),
        "missing_number": float(asks_number and not any(c.isdigit() for piece in wide.pieces for c in piece.text)),
        "missing_column": float(best.window.pieces[0].kind == "row" and bool(missing)),
        "open_permission": float(question.modal is not None and not evidence.stating_rule),
        "disputed": float(bool(disputing)),
    }


def _lead(score: float, others: Sequence[float], ceiling: float) -> float:
    return min(score - max(others), ceiling) if others else ceiling / 2


def _rivals(evidence: Evidence, snapshot: Snapshot) -> tuple[list[Hit], list[Hit]]:
    """Other passages, and those of them that differ in little but their numbers.

    Its rules and exceptions are no rivals, nor is a copy or translation with the same numbers.
    """
    best, *others = [hit for hit in evidence.hits[: evidence.stating_rule or None] if hit.reranker is not None]
    vectors = snapshot.vectors([hit.window.searchable for hit in (best, *others)])
    rivals, variants = [], []
    for hit, vector in zip(others, vectors[1:], strict=True):
        if hit.window.passage == best.window.passage or evidence.provisos.cover(hit.window.passage):
            continue
        if vector @ vectors[0] < _SAME_MEANING and _wording(hit) != _wording(best):
            rivals.append(hit)
        elif _numbers(hit) != _numbers(best):
            rivals.append(hit)
            variants.append(hit)
    return rivals, variants


def _numbers(hit: Hit) -> set[str]:
    return {word for piece in hit.window.pieces for word in words(piece.text) if word.isdigit()}


def _wording(hit: Hit) -> set[str]:
    """Without the headings, which move a short window's vector far."""
    return {word for piece in hit.window.pieces for word in words(piece.shown) if not word.isdigit()}


def _holds_code(hit: Hit, code: str) -> bool:
    """An identifier is answered only by words that hold it, never by those of its neighbour."""
    shown, wanted = words(hit.window.widened().searchable), "".join(words(code))
    return any("".join(shown[i : i + n]) == wanted for i in range(len(shown)) for n in range(1, _CODE_WORDS + 1))
