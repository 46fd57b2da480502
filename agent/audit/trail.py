"""The audit trail as one auditor may see it. Every reading is recorded before anything is shown."""

import csv
import io
import itertools
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Literal

from agent.audit.records import AuditRecord, load_records
from agent.errors import Refusal
from agent.language.words import clean
from agent.stores.audit import chain
from agent.stores.audit.index import NO_AUDIENCE, QUESTIONS
from agent.stores.audit.search import Auditor, AuditorView, RecordFilter, RecordSummary
from agent.stores.database import Database

Format = Literal["jsonl", "csv"]

MAX_PAGE = 1000
_EXPORTED_AT_ONCE = 200
_COLUMNS = ["sequence", "recorded_at", "trace_id", "person", "outcome", "documents", "question", "answer", "verdict"]
_COLUMNS += ["reason", "summary", "withheld", "erased", "intact", "hash"]
# Also after a semicolon, a tab or a line break: where a spreadsheet splits at those, quotes do not hold a cell.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


@dataclass(frozen=True)
class RecordPage:
    entries: list[RecordSummary]
    # The `before` of the next page, if there is one.
    older: int | None


class Trail:
    def __init__(self, database: Database, auditor: Auditor) -> None:
        self._database, self._auditor = database, auditor

    def search(
        self, wanted: RecordFilter, before: int | None = None, limit: int = 50, only_shown: bool = False
    ) -> RecordPage:
        """Newest first."""
        if not 1 <= limit <= MAX_PAGE:
            raise Refusal(f"The limit must be between 1 and {MAX_PAGE:,}.")
        with self._view() as view:
            found = list(view.find(wanted, before, limit + 1, only_shown))
            shown = [each.sequence for each in found[:limit]]
            self._record_search(view, "audit_searched", wanted, shown=shown)
        return RecordPage(found[:limit], shown[-1] if len(found) > limit else None)

    def open(self, trace_id: str) -> AuditRecord:
        """Raises NotFound."""
        with self._view() as view:
            own = chain.by_trace_id(view.connection, trace_id)
            (record,) = load_records(view, list(view.summaries([own.sequence])))
            self._record(view, "audit_read", {"summary": own.trace_id, "withheld": record.withheld})
        return record

    def conversation(self, trace_id: str) -> list[AuditRecord]:
        """Oldest first: this record, and the other turns, feedback and resolutions of its conversation."""
        with self._view() as view:
            own = chain.by_trace_id(view.connection, trace_id)
            found = load_records(view, view.conversation(own.sequence))
            read: dict[str, object] = {"summary": own.trace_id, "conversation": [each.entry.trace_id for each in found]}
            self._record(view, "audit_read", read)
        return found

    def export(self, wanted: RecordFilter, format: Format) -> Iterator[str]:
        """The file's lines, newest record first. It is recorded by this call, and holds what was recorded before."""
        with self._view() as view:
            own = chain.by_trace_id(view.connection, self._record_search(view, "audit_exported", wanted, format=format))
        records = self._stream(wanted, before=own.sequence)
        if format == "jsonl":
            return (json.dumps(record.as_json(), ensure_ascii=False) + "\n" for record in records)
        # With a byte order mark, without which Excel does not read UTF-8.
        return itertools.chain(["\ufeff" + ",".join(_COLUMNS) + "\r\n"], map(_csv_line, records))

    def affected(self, name: str, period: RecordFilter) -> Iterator[RecordSummary]:
        """Newest first, the answers that relied on the document with this id, or else on this fact."""
        if not clean(name):
            raise Refusal("Name a document or a fact.")
        wanted = replace(period, outcomes=("answered",), document=name)
        with self._view() as view:
            if not any(view.find(wanted, limit=1)):
                wanted = replace(wanted, document="", fact=name)
            self._record_search(view, "audit_searched", wanted)
            yield from view.find(wanted)

    @contextmanager
    def _view(self) -> Iterator[AuditorView]:
        with self._database.connection() as connection:
            yield AuditorView(connection, self._auditor)

    def _stream(self, wanted: RecordFilter, before: int) -> Iterator[AuditRecord]:
        while True:
            # No connection is held while a slow reader reads, and a revocation holds from the next batch on.
            with self._view() as view:
                batch = load_records(view, list(view.find(wanted, before, _EXPORTED_AT_ONCE)))
            yield from batch
            if len(batch) < _EXPORTED_AT_ONCE:
                return
            before = batch[-1].entry.sequence

    def _record_search(self, view: AuditorView, outcome: str, wanted: RecordFilter, **more: object) -> str:
        described = {k: v.isoformat() if isinstance(v, datetime) else v for k, v in asdict(wanted).items() if v}
        summary = "; ".join(f"{k}: {', '.join(v) if isinstance(v, tuple) else v}" for k, v in described.items())
        # The words, and which records have them, may tell of anything that this auditor can read.
        own = [NO_AUDIENCE] if view.audiences is None else view.audiences
        content = {"summary": summary or "all records", "filter": described, **more}
        return self._record(view, outcome, content, own if wanted.text or wanted.fact else ())

    def _record(
        self, view: AuditorView, outcome: str, content: dict[str, object], audiences: Sequence[int] = ()
    ) -> str:
        auditor = self._auditor
        if auditor.via and auditor.person.email:
            content = {**content, "as": {"email": auditor.person.email}}
        if auditor.reveals:
            # An outcome of its own, so that every auditor sees the use of the right, and can search for it.
            outcome, content = "audit_revealed", {**content, "by": outcome, "reason": clean(auditor.reason)[:1000]}
        return chain.append_event(view.connection, outcome, content, actor=auditor.name, audiences=audiences)


def _csv_line(record: AuditRecord) -> str:
    entry, cells, line = record.entry, record.as_json(), io.StringIO()
    is_question = entry.outcome in QUESTIONS
    cells |= {
        "documents": "|".join(entry.documents),
        "answer": cells.get("answer", {}).get("text") if is_question else None,
        "verdict": entry.verdict,
        "reason": entry.reason or cells.get("reason"),
        "summary": None if is_question else entry.summary,
        "withheld": "|".join(record.withheld),
    }
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(_as_text(cells.get(name)) for name in _COLUMNS)
    return line.getvalue()


def _as_text(cell: object) -> object:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
