"""Where in the documents employees' recent questions have led. It holds no asker's name or words."""

import threading
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from cachetools import LRUCache

from agent.domain.people import Person
from agent.stores.audit import chain
from agent.stores.audit.search import Auditor, AuditorView, RecordFilter
from agent.stores.database import Connection

DAYS, MOST_QUESTIONS = 90, 500
# Besides those that are cited. No passage has answered a hand-over, so it is less sure which one was meant.
_BEST_OF_AN_ANSWER, _BEST_OF_A_HAND_OVER = 1, 3
_HELD_BACK = ("unreviewed", "doubtful")


class RecentQuestion(NamedTuple):
    is_handed_over: bool
    # It asked for a verdict, and reviewed facts could have given one.
    lacks_verdict: bool
    # Each with its document and its text.
    passages: tuple[tuple[str, str], ...]


# By trace id. A record never changes, and an erased one is no longer found.
_read: LRUCache[str, RecentQuestion] = LRUCache(4 * MOST_QUESTIONS)
_lock = threading.Lock()


def recent_questions(connection: Connection, viewer: Person) -> list[RecentQuestion]:
    """The newest of those whose record the viewer may read, without catalogues, batches and try-outs."""
    wanted = RecordFilter(since=datetime.now(UTC) - timedelta(DAYS), only_asked=True)
    found = AuditorView(connection, Auditor(viewer)).find(wanted, limit=MOST_QUESTIONS, only_shown=True)
    records = [each for each in found if not each.is_erased]
    with _lock:
        known = {each.trace_id: _read[each.trace_id] for each in records if each.trace_id in _read}
    unread = chain.by_sequence(connection, (each.sequence for each in records if each.trace_id not in known))
    known |= {each.trace_id: _question(each.content, each.outcome) for each in unread.values()}
    with _lock:
        _read.update(known)
    return list(known.values())


def _question(content: Mapping[str, Any], outcome: str) -> RecentQuestion:
    answer, is_handed_over = content.get("answer", {}), outcome == "escalated"
    is_text_only = outcome == "answered" and not any(map(answer.get, ("verdict", "value", "entities")))
    lacks_verdict = answer.get("reason") in _HELD_BACK or (is_text_only and bool(content.get("case")))
    best = _BEST_OF_A_HAND_OVER if is_handed_over else _BEST_OF_AN_ANSWER
    passages = (each for rank, each in enumerate(content.get("passages", ())) if each.get("tag") or rank < best)
    quoted = (each for each in answer.get("citations", ()) if each.get("document"))
    found = [*((p["document"], p["text"]) for p in passages), *((c["document"], c.get("quote", "")) for c in quoted)]
    return RecentQuestion(is_handed_over, lacks_verdict, tuple(dict.fromkeys(found)))
