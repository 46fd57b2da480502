"""Keeps an answer from sounding certain where a sentence that nobody has reviewed may say otherwise."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from agent.documents.passages import Window
from agent.drafting import passage_text
from agent.drafting.draft import Writer
from agent.drafting.proviso_text import name_sections
from agent.drafting.unreviewed_text import MOST_QUOTED, unreviewed_lines
from agent.faults import OUTAGES, describe
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.tools import Tools
from agent.retrieval.provisos import overlap
from agent.retrieval.restrictions.quoted import against_quoted
from agent.retrieval.restrictions.unsettled import Unsettled, UnsettledSentences, is_for_other_roles
from agent.retrieval.shortlist import block_of
from agent.review.pending import PendingProposals, is_quoted

_MOST_NAMED = 2

_log = logging.getLogger(__name__)


def with_held_back(turn: Turn, found: Findings, tools: Tools) -> Findings:
    """With the sentences that keep a ruling from being a verdict. If they cannot be told, it is handed over."""
    permission, ruling = turn.case.permission, found.ruling
    if not (permission and ruling and found.adopted) or found.obstacle:
        return found
    with _contained(turn):
        proposed = PendingProposals(tools.snapshot, tools.rule_context(turn.case.day))
        changing = proposed.changing(permission, ruling)
        decisions = [*filter(None, [ruling.decision]), *ruling.by_role.values()]
        unsettled = _unsettled((unit.key for each in decisions for unit in each.all_units), tools)
        roles = (*permission.subject.roles, *permission.subject.candidates, *permission.subject.also)
        unsettled = [each for each in unsettled if not is_for_other_roles(each, roles, tools.lexicon)]
        if (stated := proposed.windows(changing)) or not changing:
            return replace(found, held_back=_distinct([*stated, *unsettled]))
    return replace(found, obstacle="unreviewed")


def not_dismissed(sentences: Sequence[Window], found: Findings, tools: Tools) -> list[Window]:
    """Without those that a reviewer has dismissed for one of the deciding rules."""
    units = found.ruling.decision.all_units if found.ruling and found.ruling.decision else ()
    rules = [tools.lexicon.stated_in(each.key, each.source) for each in units]
    pairs = [Unsettled(each, rule, 0) for each in sentences for rule in rules]
    left = UnsettledSentences(tools.snapshot, tools.lexicon, tools.today).not_dismissed(pairs)
    dismissed = {each.sentence for each in pairs if each not in left}
    return [each for each in sentences if each not in dismissed]


def with_unreviewed(turn: Turn, found: Findings, drafted: Drafted, writer: Writer, tools: Tools) -> Drafted:
    """For an answer from the text: a quoted rule goes with what may change it."""
    draft, quoted = drafted.draft, list(drafted.draft.passages.values())
    if turn.question.strategy != "graph" or not tools.lexicon.has_rules or not quoted:
        return drafted
    with _contained(turn):
        reviewed = [key for window in quoted for key in passage_text.rules_in(window, tools.lexicon)]
        proposed = _proposed_exceptions(quoted, reviewed, turn, found, tools)
        searched = [*_unsettled(reviewed, tools), *_against_the_answer(quoted, turn, tools)]
        searched = [each for each in searched if not any(overlap(each, window) for window in quoted)]
        if found.rounds and not (found.ruling or reviewed):
            # Between two unreviewed sentences, a chat model that has read both judges better than a search does.
            seen = set(found.shown)
            proposed, searched = ([w for w in each if block_of(w) not in seen] for each in (proposed, searched))
            if not searched:
                lines = name_sections(writer, "named_unreviewed", named := tuple(proposed[:_MOST_NAMED]))
                return replace(drafted, draft=writer.finish([draft.text, *lines]), unreviewed=named)
        elif len(proposed) > MOST_QUOTED:
            return replace(drafted, unreviewed=tuple(proposed), obstacle="unreviewed")
        unreviewed = _distinct([*proposed, *searched])
        # The first sentence quoted would else be read as the answer.
        warning = [writer.say("unreviewed")] if unreviewed and turn.case.asks_permission else []
        draft = writer.finish([*warning, draft.text, *unreviewed_lines(unreviewed, writer)])
        return replace(drafted, draft=draft, unreviewed=unreviewed)
    return replace(drafted, obstacle="unreviewed") if turn.case.asks_permission else drafted


def _unsettled(rules: Iterable[str], tools: Tools) -> list[Window]:
    found = UnsettledSentences(tools.snapshot, tools.lexicon, tools.today).of(rules)
    return [each.sentence for each in found if each.sentence.passage.document not in tools.snapshot.left_out]


def _against_the_answer(quoted: Sequence[Window], turn: Turn, tools: Tools) -> list[Window]:
    if not turn.case.asks_permission:
        return []
    found = against_quoted(quoted, turn.case.question.text, tools.snapshot, tools.models)
    # A reviewed rule is not to be cited without its verdict's guards.
    return [each for each in found if not passage_text.rules_in(each, tools.lexicon)][:MOST_QUOTED]


def _proposed_exceptions(
    quoted: Sequence[Window], reviewed: Sequence[str], turn: Turn, found: Findings, tools: Tools
) -> list[Window]:
    proposed = PendingProposals(tools.snapshot, tools.rule_context(turn.case.day))
    exceptions = proposed.exceptions_to([*reviewed, *proposed.rules_in(quoted)])
    if found.ruling and (permission := turn.case.permission):
        changing = proposed.changing(permission, found.ruling)
        exceptions += (each for each in changing if each.kind in ("rule", "exception"))
    return proposed.windows(each for each in exceptions if not any(is_quoted(window, each) for window in quoted))


def _distinct(windows: Sequence[Window]) -> tuple[Window, ...]:
    return tuple(each for n, each in enumerate(windows) if not any(overlap(each, other) for other in windows[:n]))


@contextmanager
def _contained(turn: Turn) -> Iterator[None]:
    """The code after the block says what is safe without the unreviewed text."""
    try:
        yield
    except OUTAGES:
        raise
    except Exception as error:
        _log.warning("The unreviewed text could not be weighed for the answer %s: %s", turn.trace_id, describe(error))
