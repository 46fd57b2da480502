"""Decides whether the best passage may stand as the answer, and with what."""

from agent.drafting import passage_text
from agent.drafting.draft import Draft, Writer
from agent.drafting.proviso_text import select
from agent.flow.state import Tools, Turn
from agent.retrieval.confidence import passage_confidence


def from_text(turn: Turn, tools: Tools, writer: Writer) -> Draft | None:
    if not turn.evidence.hits:
        return None
    best, reading = turn.evidence.hits[0], turn.reading
    turn.confidence = passage_confidence(reading, turn.evidence, tools.snapshot)
    if turn.confidence < tools.threshold:
        return None
    exceptions = []
    if turn.question.strategy == "graph":
        shown, _ = passage_text.excerpt(best.window)
        quoted = [shown, *select(turn.evidence.provisos, shown).quoted]
        # A quoted rule would read as the verdict that the graph did not give.
        if reading.question.expects_yes_or_no and any(passage_text.rules_in(each, tools.lexicon) for each in quoted):
            turn.confidence = 0.0
            return None
        exceptions = passage_text.exceptions_to(quoted, tools.lexicon, tools.today)
    if any(exception.flaw for exception in exceptions):
        turn.reason = "doubtful"
        return None
    turn.facts += [exception.fact for exception in exceptions]
    return passage_text.describe_passage(writer, reading, best.window, turn.evidence.provisos, exceptions)
