"""The best passage as an answer: which of its sentences to show, and how likely it is that they answer the question."""

import math
from collections.abc import Collection, Iterable, Mapping

from agent.documents.passages import Passage, Window
from agent.language.grammar import detect_language, grammar
from agent.language.words import words
from agent.models.search_models import Models
from agent.retrieval.coverage import Coverage
from agent.retrieval.evidence import Evidence
from agent.retrieval.ranking import Hit
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Case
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
# In the reranker's logits: how far behind the best a variant of it may be, and another window of its passage.
_AS_GOOD, _ALSO_ANSWERS = 1.5, 3.0
_CHARACTERS = 750
_MOSTLY, _SEVERAL = 0.5, 2


def passage_confidence(features: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-_BIAS - sum(weight * features[name] for name, weight in _WEIGHTS.items())))


def holds_identifiers(case: Case, texts: Iterable[str]) -> bool:
    """An identifier is answered only by words that hold it, never by those of its neighbour."""
    known = (each for each in case.anchors if each.method == "identifier" and each.confidence == 1)
    codes = {"".join(words(code)) for code in (*case.unknown_codes, *(case.question.written(a.span) for a in known))}
    present = words(" ".join(texts)) if codes else []
    return codes <= {"".join(present[i : i + n]) for i in range(len(present)) for n in range(1, _CODE_WORDS + 1)}


class BestPassage:
    def __init__(self, case: Case, evidence: Evidence, coverage: Coverage) -> None:
        self._case, self._evidence, self._coverage, self._best = case, evidence, coverage, evidence.hits[0]
        # Rules and exceptions were looked up for these very words, so with them nothing is added.
        self.shown = self._best.window if evidence.provisos.windows else self._answering()
        self.further = None if evidence.provisos.windows else self._completing()

    def can_answer(self) -> bool:
        """False if it is not the answer, however well it matches."""
        case, text = self._case, self._best.window.widened().searchable
        # One passage may hold some of the codes or procedures that are asked for, and would seem to hold all.
        wants_all = case.schema.wanted in _LISTED and bool(case.schema.mentioned.keys() & _LINKING)
        is_partial = self._evidence.is_first_hop or wants_all
        return bool(self._coverage.asked) and not is_partial and holds_identifiers(case, [text])

    def features(self, snapshot: Snapshot, models: Models, shown_beside: Collection[Passage]) -> dict[str, float]:
        question, coverage, best, wide = self._case.question, self._coverage, self._best, self.shown.widened()
        rivals, variants = self._rivals(snapshot, shown_beside)
        logit, missing, gain = best.reranker or 0.0, coverage.missing_in(wide), 0.0
        as_good = (hit.window for hit in variants if (hit.reranker or 0) > logit - _AS_GOOD)
        if 0 < len(missing) < len(coverage.asked):
            rest = " ".join(question.written(range(i, i + 1)) for i in question.whole if i not in missing)
            gain = models.rerank(f"{rest}?", [best.window.searchable])[0] - logit
        asks_number = question.grammar.amount.search(question.joined(question.whole)) is not None
        is_capital = (i > 0 and question.text[question.spans[i][0]].isupper() for i in missing)
        unrivalled = {name: ceiling / 2 for name, ceiling in _CEILINGS.items()}
        features = {
            "reranker": logit,
            "reranker_margin": min((logit - (h.reranker or 0) for h in rivals), default=unrivalled["reranker_margin"]),
            "joint_margin": min((best.relevance - h.relevance for h in rivals), default=unrivalled["joint_margin"]),
            "agreement": sum(1 / best.ranks[name] for name in ("dense", "bm25") if name in best.ranks) / 2,
            "story": len(question.sentences) > 1,
            "coverage": coverage.share_in(wide.passage),
            "gain_without_missing": max(gain, 0.0),
            "missing_name": not best.is_in_other_language and any(is_capital),
            "missing_number": asks_number and not any(c.isdigit() for piece in wide.pieces for c in piece.text),
            "missing_column": best.window.pieces[0].kind == "row" and bool(missing),
            "open_permission": question.modal is not None and not self._evidence.stating_rule,
            "disputed": any(coverage.share_in(each) >= coverage.share_in(best.window) for each in as_good),
        }
        return {name: min(float(value), _CEILINGS.get(name, math.inf)) for name, value in features.items()}

    def _rivals(self, snapshot: Snapshot, shown_beside: Collection[Passage]) -> tuple[list[Hit], list[Hit]]:
        """Other passages, and those of them that differ in little but their numbers.

        Its rules and exceptions are no rivals, nor is a copy or translation with the same numbers.
        """
        evidence, best = self._evidence, self._best
        hits = [hit for hit in evidence.hits[: evidence.stating_rule or None] if hit.reranker is not None]
        vectors, rivals, variants = snapshot.vectors([hit.window.searchable for hit in hits]), [], []
        for hit, vector in zip(hits, vectors, strict=True):
            if hit.window.passage in (best.window.passage, *shown_beside) or evidence.provisos.cover(
                hit.window.passage
            ):
                continue
            if vector @ vectors[0] < _SAME_MEANING and _wording(hit) != _wording(best):
                rivals.append(hit)
            elif _numbers(hit) != _numbers(best):
                variants.append(hit)
        return rivals + variants, variants

    def _answering(self) -> Window:
        """The best window, with the sentences that it refers back to, that go on from it, or that fit as well."""
        shown, passage, pieces = self._best.window, self._best.window.passage, self._best.window.passage.pieces
        refers_back = grammar(detect_language(passage.text)).refers_back

        def grown(first: int, last: int) -> Window:
            wider = Window(passage, min(first, shown.first), max(last, shown.last))
            return wider if _fits(wider) else shown

        def goes_on(position: int) -> bool:
            return 0 < position < len(pieces) and bool(refers_back.search(" ".join(words(pieces[position].text))))

        steps = [n for n, piece in enumerate(pieces) if piece.kind == "item"]
        if self._case.question.asks_how_to and steps:
            return Window(passage, min(steps[0], shown.first), max(steps[0], shown.last))
        if goes_on(shown.first):
            shown = grown(shown.first - 1, shown.last)
        for hit in (hit for hit in self._evidence.hits[1:] if hit.window.passage == passage):
            if hit.reranker is not None and hit.reranker >= (self._best.reranker or 0) - _ALSO_ANSWERS:
                shown = grown(hit.window.first, hit.window.last)
        is_alone, following = shown.first == shown.last and self._coverage.share_in(shown) < _MOSTLY, shown.last + 1
        return grown(shown.first, following) if goes_on(following) or (is_alone and following < len(pieces)) else shown

    def _completing(self) -> Window | None:
        """The sentence elsewhere in the passage that holds most of the asked words that are not shown, if several."""
        lacking, passage = self._coverage.missing_in(self.shown.widened()), self.shown.passage
        others = [Window(passage, n, n) for n, piece in enumerate(passage.pieces) if piece.kind == "text"]
        counts = {each: len(lacking - self._coverage.missing_in(each)) for each in others}
        best = max(counts, key=counts.__getitem__, default=None)
        return best.widened() if best and counts[best] >= _SEVERAL and _fits(best) else None


def _fits(window: Window) -> bool:
    wide = window.widened()
    return wide.characters <= _CHARACTERS and all(piece.kind != "row" for piece in wide.pieces)


def _numbers(hit: Hit) -> set[str]:
    return {word for piece in hit.window.pieces for word in words(piece.text) if word.isdigit()}


def _wording(hit: Hit) -> set[str]:
    """Without the headings, which move a short window's vector far."""
    return {word for piece in hit.window.pieces for word in words(piece.shown) if not word.isdigit()}
