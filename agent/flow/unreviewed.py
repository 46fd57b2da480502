"""Keeps an answer from sounding certain where a proposal that nobody has reviewed says otherwise."""

from agent.drafting import passage_text
from agent.drafting.draft import Draft, Writer
from agent.flow.state import Tools, Turn
from agent.review.bearing import Proposed, states
from agent.review.on_the_spot import extract_on_the_spot

# More than these beside a quoted passage are for a person to sort out.
_MOST_QUOTED = 4


def holds_verdict_back(turn: Turn, tools: Tools) -> bool:
    """For an answer from the graph."""
    if not (turn.ruling and (permission := turn.reading.permission)):
        return False
    proposed = _proposed(turn, tools)
    found = proposed.changing(permission, turn.ruling)
    turn.unreviewed = proposed.windows(found)
    return bool(found)


def with_unreviewed(draft: Draft, turn: Turn, tools: Tools, writer: Writer) -> Draft | None:
    """For an answer from the text: a quoted rule goes with its proposed exceptions. None if they are too many."""
    if turn.question.strategy != "graph" or not tools.lexicon.has_rules or not draft.passages:
        return draft
    proposed, quoted = _proposed(turn, tools), list(draft.passages.values())
    reviewed = [key for window in quoted for key in passage_text.rules_in(window, tools.lexicon)]
    found = proposed.exceptions_to([*reviewed, *proposed.rules_in(quoted)])
    if turn.ruling and (permission := turn.reading.permission):
        found += (each for each in proposed.changing(permission, turn.ruling) if each.kind in ("rule", "exception"))
    turn.unreviewed = proposed.windows(each for each in found if not any(states(window, each) for window in quoted))
    if len(turn.unreviewed) > _MOST_QUOTED:
        return None
    return writer.finish([draft.text, *unreviewed_lines(turn, writer)])


def unreviewed_lines(turn: Turn, writer: Writer) -> list[str]:
    quotes = [f"• {writer.quote(window)}" for window in list(turn.unreviewed)[:_MOST_QUOTED]]
    return ["", writer.say("not_reviewed"), *quotes] if quotes else []


def _proposed(turn: Turn, tools: Tools) -> Proposed:
    found = extract_on_the_spot(turn.evidence.documents, tools.snapshot, tools.lexicon, tools.models)
    return Proposed(tools.snapshot, tools.today, found)
