"""Decides whether the best passage may stand as the answer, and with what."""

from dataclasses import replace

from agent.drafting import passage_text
from agent.drafting.draft import Writer
from agent.drafting.proviso_text import select
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.tools import Tools
from agent.flow.withholding import quotes_withheld_permission
from agent.planning.restrictions import QuestionRestrictions
from agent.retrieval.best_passage import BestPassage, passage_confidence


def from_text(turn: Turn, found: Findings, least_confidence: float, writer: Writer, tools: Tools) -> Drafted:
    """Drafts an answer that quotes the best passage. The draft is empty if that may not stand as the answer."""
    case, evidence, coverage, lexicon = turn.case, found.evidence, found.evidence.coverage, tools.lexicon
    if not (evidence.hits and coverage and (best := BestPassage(case, evidence, coverage)).can_answer()):
        return Drafted()
    features = best.features(tools.snapshot, tools.models)
    scored = Drafted(confidence=passage_confidence(features), features=features)
    if scored.confidence < least_confidence:
        return scored
    window, further, exceptions = best.shown, best.further, []
    if turn.question.strategy == "graph":
        shown, _ = passage_text.excerpt(window)
        quoted = [shown, *filter(None, [further]), *select(evidence.provisos, shown).quoted]
        said = f"{shown.passage.heading} {shown.searchable}"
        left_out = found.candidates[0].unexplained if found.candidates else ()
        if (
            QuestionRestrictions(case, case.anchors, lexicon).are_ignored_by(said, left_out)
            # A quoted rule would read as the verdict that the graph did not give.
            or (case.question.expects_yes_or_no and any(passage_text.rules_in(each, lexicon) for each in quoted))
            or quotes_withheld_permission(quoted, coverage, case, tools)
        ):
            return replace(scored, confidence=0.0)
        exceptions = passage_text.exceptions_to(quoted, lexicon, tools.today)
        is_stale = any(passage_text.states_stale_rule(each, lexicon) for each in quoted)
        if is_stale or any(exception.flaw for exception in exceptions):
            return replace(scored, obstacle="doubtful")
    draft = passage_text.describe_passage(writer, case, window, further, evidence, exceptions)
    return replace(scored, draft=draft, exceptions=tuple(each.fact for each in exceptions))
