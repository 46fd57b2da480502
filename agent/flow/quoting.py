"""Decides whether the best passage may stand as the answer, and with what."""

from agent.drafting import passage_text
from agent.drafting.draft import Draft, Writer
from agent.drafting.proviso_text import select
from agent.flow.state import Tools, Turn
from agent.flow.withholding import quotes_withheld_permission
from agent.planning.restrictions import is_about_a_neighbour
from agent.retrieval.confidence import can_answer, passage_confidence, passage_features
from agent.retrieval.excerpts import answering, completing


def from_text(turn: Turn, tools: Tools, writer: Writer) -> Draft | None:
    if not turn.evidence.hits or (coverage := turn.evidence.coverage) is None:
        return None
    window, reading = answering(turn.reading.question, turn.evidence, coverage), turn.reading
    if not coverage.asked or not can_answer(reading, turn.evidence):
        turn.confidence = 0.0
        return None
    turn.features = passage_features(reading.question, turn.evidence, window, coverage, tools.snapshot, tools.models)
    turn.confidence = passage_confidence(turn.features)
    if turn.confidence < tools.threshold:
        return None
    further = None if turn.evidence.provisos.windows else completing(window, coverage)
    exceptions = []
    if turn.question.strategy == "graph":
        shown, _ = passage_text.excerpt(window)
        quoted = [shown, *filter(None, [further]), *select(turn.evidence.provisos, shown).quoted]
        left_out = turn.candidates[0].unexplained if turn.candidates else ()
        if is_about_a_neighbour(f"{shown.passage.heading} {shown.searchable}", reading, left_out, tools.lexicon):
            turn.confidence = 0.0
            return None
        # A quoted rule would read as the verdict that the graph did not give.
        if reading.question.expects_yes_or_no and any(passage_text.rules_in(each, tools.lexicon) for each in quoted):
            turn.confidence = 0.0
            return None
        if quotes_withheld_permission(quoted, coverage, turn, tools):
            turn.confidence = 0.0
            return None
        if any(passage_text.states_stale_rule(each, tools.lexicon) for each in quoted):
            turn.reason = "doubtful"
            return None
        exceptions = passage_text.exceptions_to(quoted, tools.lexicon, tools.today)
    if any(exception.flaw for exception in exceptions):
        turn.reason = "doubtful"
        return None
    turn.facts += [exception.fact for exception in exceptions]
    return passage_text.describe_passage(writer, reading, window, further, turn.evidence, exceptions)
