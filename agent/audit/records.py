"""Whole records, as a view shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from agent.audit.searching import RecordSummary, entries
from agent.audit.visibility import AuditorView
from agent.stores.audit import chain
from agent.stores.audit.filing import Filing
from agent.stores.database import Connection


@dataclass(frozen=True)
class AuditRecord:
    entry: RecordSummary
    # Its place in the chain, with its digests.
    header: dict[str, Any]
    is_intact: bool
    # The parts that docs/audit.md lists. Any may be missing.
    content: dict[str, Any]
    # The parts that are left out or cut down, because the auditor may not read all that they come from.
    withheld: list[str]

    def as_json(self) -> dict[str, Any]:
        entry = self.entry
        top = self.header | {"intact": self.is_intact, "erased": entry.is_erased, "withheld": self.withheld}
        top |= {"person": entry.person, "documents": list(entry.documents)}
        return top | {key: value for key, value in self.content.items() if key not in top}


def load_records(connection: Connection, view: AuditorView, sequences: Sequence[int]) -> list[AuditRecord]:
    """Newest first."""
    rows = connection.execute(f"{chain.ROWS} WHERE sequence = ANY(%s::bigint[])", [list(sequences)]).fetchall()
    by_sequence = {row["sequence"]: row for row in rows}
    return [
        _record(connection, view, each, by_sequence[each.sequence]) for each in entries(connection, view, sequences)
    ]


def _record(connection: Connection, view: AuditorView, entry: RecordSummary, row: dict[str, Any]) -> AuditRecord:
    content = chain.content_of(row)
    if content and not chain.has_own_content(row):
        # What it says about its readers can no longer be trusted.
        shown, withheld = (content, []) if view.audiences is None else ({}, list(content))
    else:
        shown, withheld = view.shown(row["outcome"], content)
        filing = Filing.of(content)
        entry = replace(entry, person=filing.actor or filing.asker, documents=filing.documents)
    entry = replace(entry, is_erased=row["content"] is None)
    return AuditRecord(entry, chain.header(row), chain.is_intact(connection, row), shown, withheld)
