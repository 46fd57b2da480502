"""Finds audit records, as far as one auditor may see them. Nothing here is recorded: people go through `Trail`."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from agent.domain.people import Person
from agent.errors import Refusal
from agent.language.words import clean
from agent.stores.audit import chain, index
from agent.stores.audit.index import QUESTIONS
from agent.stores.database import Connection, one
from agent.stores.snapshot import Snapshot

MAX_FILTER_CHARACTERS = 1000
MAX_SEARCH_WORDS = 12
_READ_AT_ONCE = 1000
_LONGEST_CONVERSATION = 200


@dataclass(frozen=True)
class Auditor:
    person: Person
    # Whether they hold the separate right to restricted content, and are using it. Each use is recorded.
    reveals: bool = False
    # Why they use it, for that record.
    reason: str = ""
    # The operator who looks at the trail as this person.
    via: str | None = None

    @classmethod
    def operator(cls) -> "Auditor":
        """Whoever runs a command has the database's password, and so could read everything anyway."""
        return cls(Person(), reveals=True, via=chain.operator())

    @property
    def name(self) -> str:
        return self.via or self.person.email or self.person.name or "anonymous"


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


class AuditorView:
    """One auditor's permissions at one moment."""

    def __init__(self, connection: Connection, auditor: Auditor) -> None:
        self.connection = connection
        # None: all.
        self.audiences: list[int] | None = None
        if not auditor.reveals:
            has_knowledge = one(connection.execute("SELECT ontology IS NOT NULL AS has FROM published"))["has"]
            self.audiences = list(Snapshot(connection, auditor.person).audiences) if has_knowledge else []
        self._own = set(self.audiences or ())

    def closed(self, documents: Collection[str]) -> set[str]:
        """Those that exist today and that the auditor may not read."""
        if self.audiences is None or not documents:
            return set()
        text = "SELECT id FROM documents WHERE id = ANY(%s) AND audience <> ALL(%s)"
        return {row["id"] for row in self.connection.execute(text, [list(documents), self.audiences])}

    def allows(self, audiences: Collection[int], grounds: Collection[str], closed: set[str]) -> bool:
        return self.audiences is None or (self._own.issuperset(audiences) and closed.isdisjoint(grounds))

    def find(
        self, wanted: RecordFilter, before: int | None = None, limit: int | None = None, only_shown: bool = False
    ) -> Iterator[RecordSummary]:
        """Newest first. A search for text or a fact passes over every record whose content is withheld."""
        named = {"fact": clean(wanted.fact), "person": clean(wanted.person).lower(), "document": clean(wanted.document)}
        terms = [[index.term(kind, name)] for kind, name in named.items() if name]
        if wanted.outcomes or wanted.only_asked:
            kind = "asked" if wanted.only_asked else "outcome"
            terms.append([index.term(kind, clean(each)) for each in wanted.outcomes or QUESTIONS])
        words, within = index.search_words(wanted.text), self._sequences_of(wanted, before)
        only_shown = only_shown or bool(words or named["fact"])
        sequences = index.matching(self.connection, within, terms, words, self.audiences if only_shown else None)
        batches = iter(lambda: list(islice(sequences, limit or _READ_AT_ONCE)), [])
        found = (each for batch in batches for each in self.summaries(batch))
        return islice((each for each in found if not (only_shown and each.is_withheld)), limit)

    def conversation(self, sequence: int) -> list[RecordSummary]:
        """Oldest first: this record, and those nearest to it in its conversation."""
        rows = self.connection.execute(
            """SELECT sequence FROM audit_entries WHERE thread = (SELECT thread FROM audit_entries WHERE sequence = %s)
               ORDER BY abs(sequence - %s) LIMIT %s""",
            [sequence, sequence, _LONGEST_CONVERSATION],
        )
        return list(self.summaries([sequence, *(row["sequence"] for row in rows)]))[::-1]

    def summaries(self, sequences: Sequence[int]) -> Iterator[RecordSummary]:
        """Newest first."""
        rows = self.connection.execute(
            """SELECT r.sequence, trace_id, recorded_at, outcome,
                      person, documents, grounds, audiences, summary, verdict, reason, language
               FROM audit_records r
               LEFT JOIN LATERAL (SELECT * FROM audit_entries WHERE sequence = r.sequence LIMIT 1) e ON true
               WHERE r.sequence = ANY(%s::bigint[]) ORDER BY r.sequence DESC""",
            [list(sequences)],
            binary=True,
        ).fetchall()
        closed = self.closed({document for row in rows for document in row["grounds"] or ()})
        for row in rows:
            is_erased = row["summary"] is None
            is_withheld = not is_erased and not self.allows(row["audiences"], row["grounds"], closed)
            content = () if is_erased or is_withheld else ("summary", "verdict", "reason", "language")
            shown = {key: row[key] for key in ("sequence", "trace_id", "recorded_at", "outcome", "person", *content)}
            documents = tuple(row["documents"] or ())
            yield RecordSummary(documents=documents, is_erased=is_erased, is_withheld=is_withheld, **shown)

    def _sequences_of(self, wanted: RecordFilter, before: int | None) -> range:
        """Times never go backwards along the chain, so two look-ups turn them into sequence numbers."""
        first = "(SELECT sequence FROM audit_records WHERE recorded_at >= %s ORDER BY recorded_at, sequence LIMIT 1)"
        times = [each and (each if each.tzinfo else each.replace(tzinfo=UTC)) for each in (wanted.since, wanted.until)]
        text = f"SELECT {first} AS start, {first} AS stop, coalesce(max(sequence), 0) + 1 AS next FROM audit_records"
        row = one(self.connection.execute(text, times))
        start = (row["start"] or row["next"]) if wanted.since else 1
        return range(start, min(row["stop"] or row["next"], row["next"] if before is None else before))
