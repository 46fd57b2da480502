"""Fact files and old exports that still use names which the ontology has given up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from agent.documents.report import IngestReport
from agent.domain.written_facts import FactRecord
from graph_schema.migrating import migrate_records
from graph_schema.ontology import Ontology


def with_new_names(records: Sequence[FactRecord], ontology: Ontology | None, report: IngestReport) -> list[FactRecord]:
    """Warns once for each file and step, however many facts that touches."""
    if ontology is None or not ontology.migrations:
        return list(records)
    changed = migrate_records([(record.is_entity, record.fields) for record in records], ontology, {})
    kept, notes = [], Counter[tuple[str, str, str]]()
    for index, record in enumerate(records):
        if (migrated := changed.get(index)) is None:
            kept.append(record)
        elif migrated.removal:
            notes[record.file, "left out", migrated.removal] += 1
        else:
            kept.append(replace(record, fields=migrated.record))
            notes.update((record.file, "rewritten", change) for change in migrated.changes)
    for (file, outcome, reason), count in notes.items():
        report.warn(file, f"{count} {'fact is' if count == 1 else 'facts are'} {outcome}: {reason}")
    return kept
