"""The audit trail as one auditor may see it. Every reading is recorded before anything is shown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice
from typing import Any

from agent.audit.exporting import Format, csv_lines, json_lines
from agent.audit.records import AuditRecord, load_records
from agent.audit.searching import RecordFilter, RecordSummary, find
from agent.audit.visibility import Auditor, AuditorView
from agent.errors import Refusal
from agent.language.words import clean
from agent.stores.audit import chain
from agent.stores.audit.filing import NO_AUDIENCE
from agent.stores.database import Connection, Database

__all__ = ["AuditRecord", "Auditor", "Format", "RecordFilter", "RecordPage", "RecordSummary", "Trail"]

MAX_PAGE = 1000
_EXPORTED_AT_ONCE = 200
_LONGEST_CONVERSATION = 200


@dataclass(frozen=True)
class RecordPage:
    entries: list[RecordSummary]
    # The `before` of the next page, if there is one.
    older: int | None


class Trail:
    def __init__(self, database: Database, auditor: Auditor) -> None:
        self._database, self._auditor = database, auditor

    def search(self, wanted: RecordFilter, before: int | None = None, limit: int = 50) -> RecordPage:
        """Newest first."""
        _check_limit(limit)
        with self._database.connection() as connection:
            view = AuditorView(connection, self._auditor)
            found = list(islice(find(connection, view, wanted, before, limit + 1), limit + 1))
            shown = [each.sequence for each in found[:limit]]
            self._record_search(connection, "audit_searched", view, wanted, {"shown": shown})
        return RecordPage(found[:limit], shown[-1] if len(found) > limit else None)

    def open(self, trace_id: str) -> AuditRecord:
        """Raises NotFound."""
        with self._database.connection() as connection:
            row = chain.row_of(connection, trace_id)
            (record,) = load_records(connection, AuditorView(connection, self._auditor), [row["sequence"]])
            self._record(connection, "audit_read", {"summary": row["trace_id"], "withheld": record.withheld})
        return record

    def conversation(self, trace_id: str) -> list[AuditRecord]:
        """Oldest first: this record, and the other turns, feedback and resolutions of its conversation."""
        with self._database.connection() as connection:
            row = chain.row_of(connection, trace_id)
            rows = connection.execute(
                """SELECT sequence FROM audit_entries
                   WHERE thread = (SELECT thread FROM audit_entries WHERE sequence = %(own)s)
                   ORDER BY abs(sequence - %(own)s) LIMIT %(most)s""",
                {"own": row["sequence"], "most": _LONGEST_CONVERSATION},
            )
            sequences = sorted({row["sequence"], *(each["sequence"] for each in rows)})
            found = load_records(connection, AuditorView(connection, self._auditor), sequences)[::-1]
            read = {"summary": row["trace_id"], "conversation": [each.entry.trace_id for each in found]}
            self._record(connection, "audit_read", read)
        return found

    def unanswered(self, since: datetime | None = None, limit: int = 500) -> list[RecordSummary]:
        """Newest first, the questions that people asked and that were handed over, as far as the auditor may see."""
        _check_limit(limit)
        wanted = RecordFilter(since=since, outcomes=("escalated",), only_asked=True)
        with self._database.connection() as connection:
            view = AuditorView(connection, self._auditor)
            found = list(islice(find(connection, view, wanted, None, limit, only_shown=True), limit))
            self._record_search(connection, "audit_searched", view, wanted, {"shown": [e.sequence for e in found]})
        return found

    def export(self, wanted: RecordFilter, format: Format) -> Iterator[str]:
        """The file's lines, newest record first. It is recorded by this call, and holds what was recorded before."""
        records = self._stream(wanted, self._begin("audit_exported", wanted, {"format": format}))
        return csv_lines(records) if format == "csv" else json_lines(records)

    def affected(self, name: str, period: RecordFilter) -> Iterator[RecordSummary]:
        """Newest first, the answers that relied on the document with this id, or else on this fact."""
        if not clean(name):
            raise Refusal("Name a document or a fact.")
        wanted = replace(period, outcomes=("answered",), document=name)
        with self._database.connection() as connection:
            view = AuditorView(connection, self._auditor)
            if not next(find(connection, view, wanted, None, 1), None):
                wanted = replace(wanted, document="", fact=name)
            self._record_search(connection, "audit_searched", view, wanted, {})
            yield from find(connection, view, wanted, None, MAX_PAGE)

    def _begin(self, outcome: str, wanted: RecordFilter, more: Mapping[str, object]) -> int:
        with self._database.connection() as connection:
            own = self._record_search(connection, outcome, AuditorView(connection, self._auditor), wanted, more)
            return int(chain.row_of(connection, own)["sequence"])

    def _stream(self, wanted: RecordFilter, before: int) -> Iterator[AuditRecord]:
        while True:
            # No connection is held while a slow reader reads, and a revocation holds from the next batch on.
            with self._database.connection() as connection:
                view = AuditorView(connection, self._auditor)
                found = list(islice(find(connection, view, wanted, before, _EXPORTED_AT_ONCE), _EXPORTED_AT_ONCE))
                batch = load_records(connection, view, [each.sequence for each in found])
            yield from batch
            if len(found) < _EXPORTED_AT_ONCE:
                return
            before = found[-1].sequence

    def _record_search(
        self, connection: Connection, outcome: str, view: AuditorView, wanted: RecordFilter, more: Mapping[str, object]
    ) -> str:
        described = wanted.described()
        summary = "; ".join(f"{k}: {', '.join(v) if isinstance(v, tuple) else v}" for k, v in described.items())
        # The words, and which records have them, may tell of anything that this auditor can read.
        own = [NO_AUDIENCE] if view.audiences is None else view.audiences
        content = {"summary": summary or "all records", "filter": described, **more}
        return self._record(connection, outcome, content, own if wanted.text or wanted.fact else [])

    def _record(
        self, connection: Connection, outcome: str, content: Mapping[str, Any], audiences: list[int] | None = None
    ) -> str:
        auditor = self._auditor
        if auditor.via and auditor.person.email:
            content = {**content, "as": {"email": auditor.person.email}}
        if auditor.reveals:
            # An outcome of its own, so that every auditor sees the use of the right, and can search for it.
            outcome, content = "audit_revealed", {**content, "by": outcome, "reason": clean(auditor.reason)[:1000]}
        return chain.append_event(connection, outcome, content, actor=auditor.name, audiences=audiences or ())


def _check_limit(limit: int) -> None:
    if not 1 <= limit <= MAX_PAGE:
        raise Refusal(f"The limit must be between 1 and {MAX_PAGE:,}.")
