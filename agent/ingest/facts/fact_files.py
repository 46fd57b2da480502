"""Reads facts/*.yaml and facts/*.csv into records, which are not yet checked against the ontology."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from agent.documents.csv_files import read_csv
from agent.documents.listing import document_id
from agent.documents.report import BadFile, IngestReport
from agent.documents.yaml_files import read_yaml
from agent.domain.written_facts import FactRecord
from agent.language.words import clean
from graph_schema.fact_migration import migrate_records
from graph_schema.ontology import Ontology

FACT_SUFFIXES = (".yaml", ".yml", ".csv")


def read_facts(path: str, text: str) -> list[FactRecord]:
    name = PurePosixPath(path).name.lower()
    if not name.endswith(".csv"):
        return _from_yaml(path, text)
    if not name.startswith(("entities", "relations")):
        raise BadFile("the name of a CSV file of facts must start with `entities` or `relations`")
    is_entity = name.startswith("entities")
    rows = read_csv(text, ["key", "type", "name"] if is_entity else ["from", "type", "to"])
    return [FactRecord(path, f"line {row.line}", is_entity, _tidy(row.cells), row.fault) for row in rows]


def _from_yaml(path: str, text: str) -> list[FactRecord]:
    content = read_yaml(text)
    if not isinstance(content, dict) or not content:
        # An empty file is more often a failed save than a wish to drop its rules.
        raise BadFile("it must hold `entities:` or `relations:`; to drop its facts, delete the file")
    records = []
    for section, entries in content.items():
        if section not in ("entities", "relations"):
            raise BadFile(f"unknown section `{section}`; the sections are `entities` and `relations`")
        if not isinstance(entries, list | None):
            raise BadFile(f"`{section}` must be a list")
        for number, entry in enumerate(entries or [], start=1):
            if not isinstance(entry, dict):
                raise BadFile(f"entry {number} of `{section}` must be a mapping of fields")
            records.append(FactRecord(path, f"entry {number} of {section}", section == "entities", _tidy(entry)))
    return records


def _tidy(entry: dict[str, Any]) -> dict[str, object]:
    fields = {str(field): value if field == "quote" else _cleaned(value) for field, value in entry.items()}
    if isinstance(source := fields.get("source"), str):
        fields["source"] = document_id(source)
    if isinstance(quote := fields.get("quote"), str):
        # Lines are kept, since the quote may be a Markdown list or table.
        fields["quote"] = "\n".join(clean(line) for line in quote.strip().splitlines())
    return fields


def _cleaned(value: object) -> object:
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(item) for key, item in value.items()}
    return clean(value) if isinstance(value, str) else value


def with_new_names(records: Sequence[FactRecord], ontology: Ontology, report: IngestReport) -> list[FactRecord]:
    """Rewrites those that use names which the ontology has given up. Warns once for each file and step."""
    changed = migrate_records([(record.is_entity, record.fields) for record in records], ontology, {})
    rewritten, notes = [], Counter[tuple[str, str]]()
    for index, record in enumerate(records):
        if (migrated := changed.get(index)) is None:
            rewritten.append(record)
        elif migrated.removal:
            notes[record.file, f"left out: {migrated.removal}"] += 1
        else:
            rewritten.append(replace(record, fields=migrated.record))
            notes.update((record.file, f"rewritten: {change}") for change in migrated.changes)
    for (file, outcome), count in notes.items():
        report.warn(file, f"{count} {'fact is' if count == 1 else 'facts are'} {outcome}")
    return rewritten
