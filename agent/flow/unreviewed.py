"""Keeps an answer from sounding certain where a sentence that nobody has reviewed may say otherwise."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from agent.documents.passages import Window
from agent.drafting import passage_text
from agent.drafting.draft import Writer
from agent.drafting.proviso_text import name_sections
from agent.extraction.reading.prose import restricting_sentences
from agent.faults import OUTAGES, Fault, describe
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.tools import Tools
from agent.language.grammar import share_in
from agent.retrieval.shortlist import block_of
from agent.review.on_demand import Extracted, extract_on_demand
from agent.review.pending import PendingProposals, is_quoted
from agent.understanding.fact_sources import states_quote
from agent.understanding.lexicon import Lexicon

# More than these beside a quoted passage are for a person to sort out.
_MOST_QUOTED, _MOST_NAMED = 4, 2
_BEST_PASSAGES = 3
# The share of its name's words.
_NAMES_THE_ACTION = 0.6

_log = logging.getLogger(__name__)


def against_verdict(turn: Turn, found: Findings, tools: Tools) -> tuple[Window, ...] | None:
    """None if the verdict may be given. Else the sentences that hold it back, of which there may be none to show."""
    permission, ruling = turn.case.permission, found.ruling
    assert permission and ruling
    may_permit = not (ruling.decision and ruling.decision.stance(permission.kind) == "no")
    with _contained(turn):
        extracted = found.extracted or _extracted(found, tools)
        proposed = PendingProposals(tools.snapshot, tools.rule_context(turn.case.day), extracted.candidates)
        if changing := proposed.changing(permission, ruling):
            return tuple(proposed.windows(changing))
        if extracted.unread and may_permit:
            return tuple(_unread_restrictions(extracted.unread, permission.action.key, found, tools)) or None
        return None
    return () if may_permit else None


def extracted_for_all(turn: Turn, findings: Sequence[Findings], tools: Tools) -> Extracted | None:
    """For many verdicts at once, so that the question waits for extraction only once."""
    documents = sorted({document for found in findings for document in found.evidence.documents})
    with _contained(turn):
        return extract_on_demand(documents, tools.snapshot, tools.lexicon, tools.models)
    return None


def with_unreviewed(turn: Turn, found: Findings, drafted: Drafted, writer: Writer, tools: Tools) -> Drafted:
    """For an answer from the text: a quoted rule goes with its proposed exceptions, unless they are too many."""
    draft = drafted.draft
    if turn.question.strategy != "graph" or not tools.lexicon.has_rules or not draft.passages:
        return drafted
    with _contained(turn):
        unreviewed = _exceptions_to(list(draft.passages.values()), turn, found, tools)
        if found.rounds and not (found.ruling or _reviewed_in(draft.passages.values(), tools)):
            return _with_unseen(unreviewed, found, drafted, writer)
        if len(unreviewed) > _MOST_QUOTED:
            return replace(drafted, unreviewed=unreviewed, obstacle="unreviewed")
        draft = writer.finish([draft.text, *unreviewed_lines(unreviewed, writer)])
        return replace(drafted, draft=draft, unreviewed=unreviewed)
    return replace(drafted, obstacle="unreviewed") if turn.case.asks_permission else drafted


def unreviewed_lines(unreviewed: Sequence[Window], writer: Writer) -> list[str]:
    quotes = [f"• {writer.quote(window)}" for window in unreviewed[:_MOST_QUOTED]]
    return ["", writer.say("not_reviewed"), *quotes] if quotes else []


def names_action(text: str, action: str, lexicon: Lexicon) -> bool:
    return any(share_in(name, text) >= _NAMES_THE_ACTION for name in lexicon.names(action))


def _with_unseen(proposed: Sequence[Window], found: Findings, drafted: Drafted, writer: Writer) -> Drafted:
    """Between two unreviewed sentences, a chat model that has read both judges better than extraction does."""
    seen = set(found.shown)
    unseen = tuple(each for each in proposed if block_of(each) not in seen)[:_MOST_NAMED]
    lines = name_sections(writer, "named_unreviewed", unseen)
    return replace(drafted, draft=writer.finish([drafted.draft.text, *lines]), unreviewed=unseen)


def _reviewed_in(quoted: Iterable[Window], tools: Tools) -> list[str]:
    return [key for window in quoted for key in passage_text.rules_in(window, tools.lexicon)]


def _exceptions_to(quoted: Sequence[Window], turn: Turn, found: Findings, tools: Tools) -> tuple[Window, ...]:
    proposed = PendingProposals(tools.snapshot, tools.rule_context(turn.case.day), _extracted(found, tools).candidates)
    exceptions = proposed.exceptions_to([*_reviewed_in(quoted, tools), *proposed.rules_in(quoted)])
    if found.ruling and (permission := turn.case.permission):
        changing = proposed.changing(permission, found.ruling)
        exceptions += (each for each in changing if each.kind in ("rule", "exception"))
    return tuple(proposed.windows(each for each in exceptions if not any(is_quoted(window, each) for window in quoted)))


@contextmanager
def _contained(turn: Turn) -> Iterator[None]:
    """The code after the block says what is safe without the proposals."""
    try:
        yield
    except OUTAGES:
        raise
    except Exception as error:
        _log.warning("The proposals could not be weighed for the answer %s: %s", turn.trace_id, describe(error))


def _extracted(found: Findings, tools: Tools) -> Extracted:
    picked = (window.passage.document for last in found.rounds[-1:] for window in last.shown.picked(last.reply.picks))
    return extract_on_demand(
        dict.fromkeys([*picked, *found.evidence.documents]), tools.snapshot, tools.lexicon, tools.models
    )


def _unread_restrictions(unread: Sequence[Fault], action: str, found: Findings, tools: Tools) -> Iterator[Window]:
    """The sentences in which extraction, had it got through them, might have found a prohibition of the action."""
    lexicon = tools.lexicon
    best = list(dict.fromkeys(hit.window.passage for hit in found.evidence.hits))[:_BEST_PASSAGES]
    for passage in tools.snapshot.passages({fault.document for fault in unread}):
        for window, is_plain in restricting_sentences(passage):
            (piece,) = window.pieces
            faults = [fault for fault in unread if fault.covers(passage.document, passage.heading, piece.text)]
            is_named = names_action(piece.shown, action, lexicon)
            # Whole documents are full of "not", so more is asked of them than of the one sentence that failed.
            bears = (is_named or passage in best) if any(fault.quote for fault in faults) else (is_named and is_plain)
            if faults and bears and not any(states_quote(window, rule, lexicon) for rule in lexicon.rule_passages):
                yield window
