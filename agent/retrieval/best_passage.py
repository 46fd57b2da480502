"""The best passage as an answer: what is shown with it, and how likely it is that this answers the question."""

import math
from collections.abc import Callable, Collection, Iterable

from agent.documents.passages import Passage, Window
from agent.language.words import words
from agent.models.weights import Scorer, Signals
from agent.retrieval.coverage import Coverage
from agent.retrieval.demands import Demands
from agent.retrieval.evidence import Evidence
from agent.retrieval.excerpts import excerpts, fits
from agent.retrieval.links import Links
from agent.retrieval.provisos import find_provisos
from agent.retrieval.ranking import FOR_OTHERS, Hit
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Case
from graph_schema import service_desk as desk

# Log-odds for cases that are too rare to be fitted.
_RARE = {
    # Another passage fits as well, and says the same with other numbers.
    "disputed": -5.0,
    "for_others": FOR_OTHERS,
    # It gives a minimum for a maximum, or the reverse.
    "contrary_extreme": -4.0,
    "missing_column": -1.5,
    "missing_kind_nearby": -1.0,
}
# A quote on a "may I" is read as a verdict, though its exception may stand elsewhere. So it must be surer than others.
_OPEN_PERMISSION = -2.0
# Beyond these, the reranker's logit and the lead over the next passage tell no more.
_LOWEST, _HIGHEST, _WIDEST_MARGIN = -6.0, 4.0, 8.0
_CODE_WORDS = 4
_LISTED, _LINKING = (desk.ERROR_CODE, desk.PROCEDURE, desk.ACTION), {desk.BLOCKS, desk.OWNS}
# A cosine, and a share of all the words of two windows.
_SAME_MEANING, _SAME_WORDS = 0.85, 0.6
# In the reranker's logits: how far behind the best a variant of it may be.
_AS_GOOD = 1.5
# In the ranking's log-odds: how far behind the best a second passage may be.
_CLOSE = 2.5


def passage_confidence(window: Window, features: Signals, scorer: Scorer) -> float:
    rare = sum(log_odds for name, log_odds in _RARE.items() if features[name])
    log_odds = scorer.score("passage", features) if rare else scorer.choose("passage", {window: features})[window]
    return 1 / (1 + math.exp(-log_odds - rare - _OPEN_PERMISSION * features["open_permission"]))


def holds_identifiers(case: Case, texts: Iterable[str]) -> bool:
    """An identifier is answered only by words that hold it, never by those of its neighbour."""
    known = (each for each in case.anchors if each.method == "identifier" and each.confidence == 1)
    codes = {"".join(words(code)) for code in (*case.unknown_codes, *(case.question.written(a.span) for a in known))}
    present = words(" ".join(texts)) if codes else []
    return codes <= {"".join(present[i : i + n]) for i in range(len(present)) for n in range(1, _CODE_WORDS + 1)}


class BestPassage:
    def __init__(
        self,
        case: Case,
        evidence: Evidence,
        coverage: Coverage,
        demands: Demands,
        snapshot: Snapshot,
        states_rule: Callable[[Window], object],
    ) -> None:
        self._case, self._evidence, self._coverage, self._demands = case, evidence, coverage, demands
        self._best, self._links, self._states_rule = evidence.hits[0], Links(snapshot), states_rule
        self._rivals, self._variants = self._competing(snapshot)
        self.shown, *self.further = excerpts(case.question, evidence, coverage, self._stands_alone, self._is_covered)
        self._second = next(filter(self._answers_too, self._rivals[:1]), None)
        second = self._second.window.widened() if self._second else None
        # One on another identifier is no rival, but no answer either.
        self.second = second if second and holds_identifiers(case, [second.searchable]) else None
        self._missing = demands.missing([self.shown.widened(), *self.further, *filter(None, [self.second])])

    def can_answer(self) -> bool:
        """False if it is not the answer, however well it matches."""
        case, text = self._case, self._best.window.widened().searchable
        # One passage may hold some of the codes or procedures that are asked for, and would seem to hold all.
        wants_all = case.schema.wanted in _LISTED and bool(case.schema.mentioned.keys() & _LINKING)
        is_partial = self._evidence.is_partial or wants_all
        # It would name the holder of another office.
        missing = self._demands.missing([self.shown.widened(), *self.further])
        lacks_office = not (self._best.is_in_other_language or missing.isdisjoint(self._demands.office))
        demands, window = self._demands, self._best.window
        is_other = demands.is_other_tier(window) or demands.is_other_member(window) or demands.is_other_place(window)
        is_beside = lacks_office or is_other
        return bool(self._coverage.asked) and not (is_partial or is_beside) and holds_identifiers(case, [text])

    def features(self, shown_beside: Collection[Passage]) -> dict[str, float]:
        question, coverage, demands, best = self._case.question, self._coverage, self._demands, self._best
        rivals = [hit for hit in self._rivals if hit is not self._second and hit.window.passage not in shown_beside]
        logit, passage = best.reranker or 0.0, best.window.passage
        as_good = (hit.window for hit in rivals if hit in self._variants and (hit.reranker or 0) > logit - _AS_GOOD)
        own, others = (_odds(hits, best) for hits in (filter(None, (best, self._second)), rivals))
        margin = min((best.relevance - hit.relevance for hit in rivals), default=_WIDEST_MARGIN / 2)
        # Words cannot be compared across languages.
        missing = set() if best.is_in_other_language else self._missing
        features = {
            "reranker": min(max(logit, _LOWEST), _HIGHEST),
            # Its lead over the next passage, and the part that what is shown has in the odds of all.
            "margin": min(margin, _WIDEST_MARGIN),
            "odds_share": own / (own + others),
            # Nothing is known then of the words that it lacks.
            "other_language": best.is_in_other_language,
            # Sentences around the question lower the reranker's score of the right passage.
            "story": len(question.sentences) > 1,
            "missing_name": bool(demands.names_among(missing)),
            "missing_noun": bool(demands.nouns_among(missing)),
            "missing_deed": demands.lacks_deed(missing),
            "missing_kind_nearby": demands.lacks_kind(best.window.widened()),
            "missing_group": demands.lacks_group(passage),
            "missing_column": best.window.pieces[0].kind == "row" and bool(demands.nouns_among(missing)),
            "open_permission": question.modal is not None and not self._evidence.stating_rule,
            "contrary_extreme": demands.has_contrary_extreme(self.shown.widened()),
            "for_others": demands.is_for_others(passage),
            "disputed": any(coverage.share_in(each) >= coverage.share_in(best.window) for each in as_good),
        }
        return {name: float(value) for name, value in features.items()}

    def _competing(self, snapshot: Snapshot) -> tuple[list[Hit], list[Hit]]:
        """Other passages, best first, and those of them that differ in little but their numbers.

        Its rules and exceptions are no rivals, nor is a copy or translation with the same numbers. Nor is the copy for
        another site, if the question names this one's.
        """
        evidence, best, coverage = self._evidence, self._best, self._coverage
        hits = [hit for hit in evidence.hits[: evidence.stating_rule or None] if hit.reranker is not None]
        vectors, rivals, variants = snapshot.vectors([hit.window.searchable for hit in hits]), [], []
        named = coverage.naming(best.window.passage)
        for hit, vector in zip(hits, vectors, strict=True):
            if hit.window.passage == best.window.passage or evidence.provisos.cover(hit.window.passage):
                continue
            is_alike = vector @ vectors[0] >= _SAME_MEANING and _is_reworded(hit, best)
            if not (is_alike or _wording(hit) == _wording(best)):
                rivals.append(hit)
            elif _numbers(hit) != _numbers(best) and named.isdisjoint(coverage.missing_in(hit.window)):
                rivals.append(hit)
                variants.append(hit)
        return rivals, variants

    def _answers_too(self, hit: Hit) -> bool:
        """Whether a reader would want it beside the best: it is nearly as likely, and for the same people and site."""
        best, passage = self._best, hit.window.passage
        is_close = best.relevance - hit.relevance < _CLOSE
        is_namesake = passage.document != best.window.passage.document and passage.title == best.window.passage.title
        is_apart = is_namesake or hit in self._variants or hit.for_other_roles or self._demands.is_for_others(passage)
        # The question names the best one's site or product, and this one does not.
        unnamed = self._coverage.naming(best.window.passage) & self._coverage.missing_in(hit.window)
        is_apart = is_apart or bool(self._demands.names_among(unnamed))
        # The baselines show one passage.
        is_wanted = bool(best.closeness) and is_close and not is_apart
        return is_wanted and fits(hit.window) and self._stands_alone(hit.window.widened())

    def _stands_alone(self, window: Window) -> bool:
        """It must bring neither a reviewed rule, nor a rule or exception that the answer does not go into."""
        return not self._states_rule(window) and self._is_covered(window)

    def _is_covered(self, window: Window) -> bool:
        return all(self._evidence.provisos.cover(each.passage) for each in find_provisos([window], self._links).windows)


def _odds(hits: Iterable[Hit], best: Hit) -> float:
    return sum(math.exp(hit.relevance - best.relevance) for hit in hits)


def _is_reworded(one: Hit, other: Hit) -> bool:
    """A long heading in common makes any two windows of a document alike, so there the words must agree too."""
    if one.window.passage.document != other.window.passage.document:
        return True
    own, others = _wording(one), _wording(other)
    return len(own & others) >= _SAME_WORDS * len(own | others)


def _numbers(hit: Hit) -> set[str]:
    return {word for piece in hit.window.pieces for word in words(piece.text) if word.isdigit()}


def _wording(hit: Hit) -> set[str]:
    """Without the headings, which move a short window's vector far."""
    return {word for piece in hit.window.pieces for word in words(piece.shown) if not word.isdigit()}
