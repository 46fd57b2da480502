"""Reads facts/ into records, which are not yet checked against the ontology.

Of a file that is broken, misnamed or misplaced it makes out stand-ins: records that leave markers, and never facts.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from agent.documents.csv_files import read_csv
from agent.documents.listing import DOCUMENTS, FACTS, Listing, decode, document_id
from agent.documents.report import BadFile, IngestReport
from agent.documents.yaml_files import read_yaml
from agent.domain.sources import FactBatch
from agent.domain.written_facts import FactRecord
from agent.ingest.facts.markers import MEANWHILE
from agent.language.words import clean
from graph_schema import service_desk as desk
from graph_schema.fact_migration import migrate_records
from graph_schema.facts import MAX_NAME_LENGTH
from graph_schema.ontology import Ontology

FACT_SUFFIXES = (".yaml", ".yml", ".csv")
_SUFFIX = re.compile(r"\.(?:ya?ml|csv)", re.IGNORECASE)
_PLAIN_SUFFIXES = ("", ".txt", ".bak", ".old", ".orig")
_TYPES = ", ".join(FACT_SUFFIXES)
_MEND = f"give it a name in {FACTS} that ends in one of {_TYPES}, or take it out of the knowledge folder"
_UNREAD = f"it holds facts, but is not read; {_MEND} ({MEANWHILE})"
_FRAME = re.compile(r"(?m)^(?:[ \t]*#.*|---|[ \t]*(?:entities|relations)[ \t]*:?)[ \t\r]*$")
_OPENING = re.compile(r"""\A(?:[ \t\r]*(?:#.*|---)?\n)*+\W*(?:entities|relations)["']?[ \t]*:\s*(?:[-\[#&]|\w+:|\Z)""")
_ENTRY = re.compile(r"(?m)^[ \t]*-[ \t]*(?=\{|[\w-]+:)")
_FIELD = re.compile(r"""(?<![\w.-])(key|type|from|to|source|effect):[ \t]*["']?([^,{}"'\r\n]*)""")
_OF_FACTS = re.compile(r"""(?im)\b(?:entities|relations|key|effect)["']?[ \t]*:|[,;\t](?:forbid|require|waive)\b""")
_RELATION = re.compile("|".join((*desk.RULE_RELATIONS, *desk.TERM_RELATIONS, desk.INHERITS, desk.BLOCKS)))
_EFFECT = re.compile(r"""forbid|(?:effect["']?:[ \t"']*|[,;\t])(?:require|waive|set)\b""")
_NAMES_OF_NOTES = ("readme", "notes", "notizen", "todo")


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


def with_new_names(records: list[FactRecord], ontology: Ontology | None, report: IngestReport) -> list[FactRecord]:
    """Rewrites those that use names which the ontology has given up. Warns once for each file and step."""
    if not (ontology and ontology.migrations):
        return records
    changed = migrate_records([(record.is_entity, record.fields) for record in records], ontology, {})
    rewritten, notes = [], Counter[tuple[str, str]]()
    for record, migrated in zip(records, changed, strict=True):
        if migrated.removal:
            notes[record.file, f"left out: {migrated.removal}"] += 1
        else:
            rewritten.append(replace(record, fields=migrated.record) if migrated.changes else record)
            notes.update((record.file, f"rewritten: {change}") for change in migrated.changes)
    for (file, outcome), count in notes.items():
        report.warn(file, f"{count} {'fact is' if count == 1 else 'facts are'} {outcome}")
    return rewritten


class FactsFolder:
    def __init__(self, listing: Listing, last_good: Mapping[str, str], report: IngestReport) -> None:
        self._listing, self._report = listing, report
        self._last_good, self._known = last_good, {path for path in last_good if path.startswith(FACTS)}
        self._vanished = sorted(self._known - listing.files.keys())
        self._files: dict[str, FactBatch | None] = {}

    def batches(self, read: Callable[[str], FactBatch | None]) -> tuple[list[FactBatch], list[FactRecord]]:
        """The files', and the stand-ins. `read` reports a bad file, and gives its last good version if there is one."""
        listing, files, report = self._listing, self._files, self._report
        unread: list[FactRecord] = []
        changed: list[FactRecord] = []
        for path in (path for path in listing.under(FACTS) if path.lower().endswith(FACT_SUFFIXES)):
            if path in self._known or not _is_notes(path, self._text(path) or ""):
                errors, files[path] = len(report.errors), read(path)
                if files[path] is None:
                    unread += self._make_out(path) or [_unknown(path)]
                    report.warn(path, f"correct it, or delete it ({MEANWHILE})")
                elif len(report.errors) > errors:
                    changed += self._make_out(path) or ()
        for path in (path for path in listing.under(FACTS) if path not in files):
            if self._holds_facts(path) and not self._is_backup(path):
                report.error(path, _UNREAD)
                unread += self._make_out(path) or [_unknown(path)]
            else:
                report.warn(path, f"skipped; facts are read from {_TYPES} files that hold entities or relations")
        gaps = (gap for gap in listing.gaps if gap.startswith(FACTS))
        unread += (_unknown(gap) for gap in gaps if not any(path.startswith(gap) for path in self._known))
        strays = list(self._strays())
        stated = self._titles(files) if self._vanished and strays else set()
        for path in self._vanished:
            lost = {record.title for record in read_facts(path, self._last_good[path])} - stated
            if stray := next((record.file for record in strays if record.title in lost), None):
                report.error(stray, f"it holds the facts of {path}, which stay as they were; {_MEND}")
            elif unread or listing.in_gap(path):
                # A new file that cannot be read may be this one under another name.
                report.warn(path, "not found, but its facts stay until all facts files can be read")
            else:
                continue
            files[path] = read(path)
        return [batch for path in sorted(files) if (batch := files[path])], [*unread, *changed, *strays]

    def _titles(self, paths: Iterable[str]) -> set[str]:
        return {record.title for path in paths if (batch := self._files[path]) for record in batch.read()}

    def _make_out(self, path: str) -> list[FactRecord] | None:
        return make_out(path, self._text(path) or "")

    def _holds_facts(self, path: str) -> bool:
        text = self._text(path)
        if _SUFFIX.search(PurePosixPath(path).name):
            return not _is_notes(path, text or "")
        return _stem(path) in map(_stem, self._vanished) if text is None else _looks_like_facts(path, text)

    def _is_backup(self, path: str) -> bool:
        """Of a file that is read. What only the backup states was taken out on purpose."""
        titles = self._titles(each for each in self._files if _stem(each) == _stem(path))
        records = self._make_out(path) if titles else []
        return records is None or any(record.title in titles for record in records)

    def _strays(self) -> Iterator[FactRecord]:
        """Of files outside facts/. Their fault is reported only if they restrict what no other fact states."""
        for path in sorted((*self._listing.strays, *self._listing.under(DOCUMENTS))):
            is_plain = path in self._listing.strays and PurePosixPath(path).suffix.lower() in _PLAIN_SUFFIXES
            is_namesake = any(_stem(each) == _stem(path) for each in self._vanished)
            text = (self._text(path) or "") if is_plain or is_namesake or _SUFFIX.search(path) else ""
            # Other programs have lists of `entities` too.
            may_restrict = is_namesake or _EFFECT.search(text) or _RELATION.search(text)
            if may_restrict and _looks_like_facts(path, text) and not self._is_backup(path):
                yield from (replace(record, fault=_UNREAD) for record in make_out(path, text) or [_unknown(path)])

    def _text(self, path: str) -> str | None:
        with suppress(BadFile):
            return decode((self._listing.files.get(path) or self._listing.strays[path])())
        return None


def _stem(path: str) -> str:
    return PurePosixPath(path).name.lower().strip(".#").partition(".")[0]


def make_out(path: str, text: str) -> list[FactRecord] | None:
    """Stand-ins for a file's facts. None unless all of the text is accounted for: the rest could restrict anything."""
    records = _read_as(text, "facts.yaml", "entities.csv", "relations.csv") or _entries(text)
    return [replace(each, file=path, fault=None, stands_in=True) for each in records] if records else None


def _unknown(path: str) -> FactRecord:
    """For a file of which nothing can be made out: an exception that may act anywhere."""
    return FactRecord(path, "", True, {"key": path[-MAX_NAME_LENGTH:], "type": desk.EXCEPTION}, stands_in=True)


def _looks_like_facts(path: str, text: str) -> bool:
    """As a whole. A README may well show some."""
    # A spreadsheet may have title rows above its header.
    table = text if ".csv" in path.lower() else text.partition("\n")[0]
    return bool(_OPENING.match(text) or _read_as(table, "entities.csv", "relations.csv") is not None)


def _is_notes(path: str, text: str) -> bool:
    """For a file with the suffix of a facts file: whether it is plainly about something else."""
    name = path.rpartition("/")[2].lower()
    has_words_of_facts = name.startswith(("entities", "relations")) or _OF_FACTS.search(text) or _RELATION.search(text)
    if has_words_of_facts or _looks_like_facts(path, text):
        return False
    if name.startswith(_NAMES_OF_NOTES):
        return True
    with suppress(BadFile):
        return bool(text.strip()) and (".csv" in name or isinstance(read_yaml(text), dict))
    return False


def _read_as(text: str, *names: str) -> list[FactRecord] | None:
    for name in names:
        with suppress(BadFile):
            return read_facts(name, text)
    return None


def _entries(text: str) -> list[FactRecord] | None:
    before, *entries = _ENTRY.split(_FRAME.sub("", text))
    records = []
    for number, entry in enumerate(entries, start=1):
        found = [(name, value.partition(" #")[0].strip()) for name, value in _FIELD.findall(entry)]
        fields: dict[str, object] = {name: document_id(value) for name, value in found if value}
        is_whole = len(fields) == len(found) and entry.count("{") == entry.count("}")
        is_alone = set(_RELATION.findall(entry)) <= {fields.get("type")}
        needed = {"key", "type"} if "key" in fields else {"from", "type", "to"}
        if not (is_whole and is_alone and needed <= fields.keys()):
            return None
        records.append(FactRecord("", f"entry {number}", "key" in fields, fields))
    return None if before.strip() else records
