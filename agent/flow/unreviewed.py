"""Keeps an answer from sounding certain where a sentence that nobody has reviewed may say otherwise."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from agent.documents.passages import Window
from agent.drafting import passage_text
from agent.drafting.draft import Draft, Writer
from agent.extraction.reading.prose import restricting_sentences
from agent.extraction.roots import share_in
from agent.faults import OUTAGES, Fault, describe
from agent.flow.state import Tools, Turn
from agent.review.on_demand import Extracted, extract_on_demand
from agent.review.pending import PendingProposals, is_quoted
from agent.understanding.fact_sources import states_quote

# More than these beside a quoted passage are for a person to sort out.
_MOST_QUOTED = 4
_BEST_PASSAGES = 3
# The share of its name's words.
_NAMES_THE_ACTION = 0.6

_log = logging.getLogger(__name__)


def holds_verdict_back(turn: Turn, tools: Tools) -> bool:
    """For an answer from the graph."""
    if not (turn.ruling and (permission := turn.reading.permission)):
        return False
    with _contained(turn):
        extracted = _extracted(turn, tools)
        proposed = PendingProposals(tools.snapshot, tools.today, extracted.candidates)
        if found := proposed.changing(permission, turn.ruling):
            turn.unreviewed = list(proposed.windows(found))
            return True
        if extracted.unread and _may_permit(turn):
            turn.unreviewed = list(_unread_restrictions(extracted.unread, permission.action.key, turn, tools))
        return bool(turn.unreviewed)
    return _may_permit(turn)


def with_unreviewed(draft: Draft, turn: Turn, tools: Tools, writer: Writer) -> Draft | None:
    """For an answer from the text: a quoted rule goes with its proposed exceptions. None if they are too many."""
    if turn.question.strategy != "graph" or not tools.lexicon.has_rules or not draft.passages:
        return draft
    with _contained(turn):
        turn.unreviewed = _exceptions_to(list(draft.passages.values()), turn, tools)
        if len(turn.unreviewed) > _MOST_QUOTED:
            return None
        return writer.finish([draft.text, *unreviewed_lines(turn, writer)])
    return draft if turn.reading.question.modal is None else None


def unreviewed_lines(turn: Turn, writer: Writer) -> list[str]:
    quotes = [f"• {writer.quote(window)}" for window in turn.unreviewed[:_MOST_QUOTED]]
    return ["", writer.say("not_reviewed"), *quotes] if quotes else []


def _exceptions_to(quoted: Sequence[Window], turn: Turn, tools: Tools) -> list[Window]:
    proposed = PendingProposals(tools.snapshot, tools.today, _extracted(turn, tools).candidates)
    reviewed = [key for window in quoted for key in passage_text.rules_in(window, tools.lexicon)]
    found = proposed.exceptions_to([*reviewed, *proposed.rules_in(quoted)])
    if turn.ruling and (permission := turn.reading.permission):
        found += (each for each in proposed.changing(permission, turn.ruling) if each.kind in ("rule", "exception"))
    return list(proposed.windows(each for each in found if not any(is_quoted(window, each) for window in quoted)))


@contextmanager
def _contained(turn: Turn) -> Iterator[None]:
    """The code after the block says what is safe without the proposals."""
    try:
        yield
    except OUTAGES:
        raise
    except Exception as error:
        _log.warning("The proposals could not be weighed for the answer %s: %s", turn.trace_id, describe(error))


def _extracted(turn: Turn, tools: Tools) -> Extracted:
    return extract_on_demand(turn.evidence.documents, tools.snapshot, tools.lexicon, tools.models)


def _may_permit(turn: Turn) -> bool:
    return not (turn.ruling and turn.ruling.decision and turn.ruling.decision.result == "no")


def _unread_restrictions(unread: Sequence[Fault], action: str, turn: Turn, tools: Tools) -> Iterator[Window]:
    """The sentences in which extraction, had it got through them, might have found a prohibition of the action."""
    lexicon = tools.lexicon
    best = list(dict.fromkeys(hit.window.passage for hit in turn.evidence.hits))[:_BEST_PASSAGES]
    for passage in tools.snapshot.passages({fault.document for fault in unread}):
        for window, is_plain in restricting_sentences(passage):
            (piece,) = window.pieces
            faults = [fault for fault in unread if fault.covers(passage.document, passage.heading, piece.text)]
            is_named = any(share_in(name, piece.shown) >= _NAMES_THE_ACTION for name in lexicon.names(action))
            # Whole documents are full of "not", so more is asked of them than of the one sentence that failed.
            bears = (is_named or passage in best) if any(fault.quote for fault in faults) else (is_named and is_plain)
            if faults and bears and not any(states_quote(window, rule, lexicon) for rule in lexicon.rule_passages):
                yield window
