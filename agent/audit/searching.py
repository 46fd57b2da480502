"""Finds records for a view. Nothing here is recorded: people go through `Trail`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from agent.audit.visibility import AuditorView
from agent.errors import Refusal
from agent.language.words import clean
from agent.stores.audit import index
from agent.stores.audit.filing import QUESTIONS
from agent.stores.database import Connection, one

MAX_FILTER_CHARACTERS = 1000
MAX_SEARCH_WORDS = 12


@dataclass(frozen=True)
class RecordFilter:
    """All that is given must hold."""

    # An email address: the asker, or whoever else acted.
    person: str = ""
    # From `since` to just before `until`. A time without a zone is UTC.
    since: datetime | None = None
    until: datetime | None = None
    # Any one of them.
    outcomes: tuple[str, ...] = ()
    # The id of a document that was cited, or was the source of a fact that was used.
    document: str = ""
    # An entity's key, or a relation as in "rule.a GOVERNS act.b".
    fact: str = ""
    # Words that all stand in the question or the answer. One of four letters or more also finds what begins with it.
    text: str = ""
    # Without catalogues' questions, try-outs and remarks.
    only_asked: bool = False

    def __post_init__(self) -> None:
        if max(map(len, (self.person, self.document, self.fact, self.text, *self.outcomes))) > MAX_FILTER_CHARACTERS:
            raise Refusal(f"A filter may have {MAX_FILTER_CHARACTERS:,} characters at most.")
        if self.text.strip() and not 0 < len(index.search_words(self.text)) <= MAX_SEARCH_WORDS:
            raise Refusal(f"The text to search for needs at least one word, and at most {MAX_SEARCH_WORDS}.")

    def described(self) -> dict[str, object]:
        given = {key: value for key, value in asdict(self).items() if value}
        return {key: value.isoformat() if isinstance(value, datetime) else value for key, value in given.items()}


@dataclass(frozen=True)
class RecordSummary:
    """A record as a list shows it."""

    sequence: int
    trace_id: str
    recorded_at: datetime
    outcome: str
    # None for an anonymous asker, for Proviso itself, and once erased.
    person: str | None
    documents: tuple[str, ...]
    is_erased: bool
    # The auditor may not see its content, so what follows is empty.
    is_withheld: bool
    # The question, or a line on the event.
    summary: str = ""
    verdict: str | None = None
    # Why it was handed over, or the rating of feedback.
    reason: str | None = None
    language: str | None = None


def find(
    connection: Connection,
    view: AuditorView,
    wanted: RecordFilter,
    before: int | None,
    batch: int,
    only_shown: bool = False,
) -> Iterator[RecordSummary]:
    """Newest first. A search for text or a fact passes over every record whose content is withheld."""
    named = {"fact": clean(wanted.fact), "person": clean(wanted.person).lower(), "document": clean(wanted.document)}
    terms = [[index.term(kind, name)] for kind, name in named.items() if name]
    if wanted.outcomes or wanted.only_asked:
        kind = "asked" if wanted.only_asked else "outcome"
        terms.append([index.term(kind, clean(each)) for each in wanted.outcomes or QUESTIONS])
    words = index.search_words(wanted.text)
    only_shown = only_shown or bool(words or named["fact"])
    within = _span(connection, wanted, before)
    sequences = index.matching(connection, within, terms, words, view.audiences if only_shown else None)
    while found := list(islice(sequences, batch)):
        yield from (each for each in entries(connection, view, found) if not (only_shown and each.is_withheld))


def entries(connection: Connection, view: AuditorView, sequences: Sequence[int]) -> list[RecordSummary]:
    """Newest first."""
    rows = connection.execute(
        f"""SELECT r.sequence, trace_id, recorded_at, outcome, {index.ENTRY_COLUMNS}
            FROM audit_records r LEFT JOIN LATERAL (SELECT * FROM audit_entries WHERE sequence = r.sequence LIMIT 1) e
            ON true WHERE r.sequence = ANY(%s::bigint[]) ORDER BY r.sequence DESC""",
        [list(sequences)],
        binary=True,
    ).fetchall()
    closed = view.closed({document for row in rows for document in row["grounds"] or ()})
    return [_entry(row, view, closed) for row in rows]


def _entry(row: dict[str, Any], view: AuditorView, closed: set[str]) -> RecordSummary:
    is_erased = row["summary"] is None
    is_withheld = not is_erased and not view.allows(row["audiences"], row["grounds"], closed)
    content = () if is_erased or is_withheld else (row["summary"], row["verdict"], row["reason"], row["language"])
    known = (row["sequence"], row["trace_id"], row["recorded_at"], row["outcome"], row["person"])
    return RecordSummary(*known, tuple(row["documents"] or ()), is_erased, is_withheld, *content)


def _span(connection: Connection, wanted: RecordFilter, before: int | None) -> range:
    """Times never go backwards along the chain, so two look-ups turn them into sequence numbers."""
    first_from = "(SELECT sequence FROM audit_records WHERE recorded_at >= %s ORDER BY recorded_at, sequence LIMIT 1)"
    times = [each and (each if each.tzinfo else each.replace(tzinfo=UTC)) for each in (wanted.since, wanted.until)]
    text = (
        f"SELECT {first_from} AS start, {first_from} AS stop, coalesce(max(sequence), 0) + 1 AS next FROM audit_records"
    )
    row = one(connection.execute(text, times))
    start = (row["start"] or row["next"]) if wanted.since else 1
    return range(start, min(row["stop"] or row["next"], row["next"] if before is None else before))
