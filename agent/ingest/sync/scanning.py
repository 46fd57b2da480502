"""Scans a source, and notes at once whatever narrows who may read."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from agent.documents.report import BadFile
from agent.domain.readers import CHECKED, EVERYONE, Readers, all_of
from agent.domain.sources import Scan, Source, SourceDown, SourceEntry
from agent.ingest.sync.losses import FLAG, doubtful_loss
from agent.ingest.sync.permission_records import recording_permissions
from agent.ingest.sync.staging import version_prefix
from agent.language.words import clean
from agent.stores import sources
from agent.stores.database import Database
from agent.stores.ledger import Ledger, LedgerLine, Text
from agent.stores.record import KnowledgeStore


@dataclass(frozen=True)
class Scanned:
    scan: Scan
    # The ledger as the scan has left it.
    lines: dict[str, LedgerLine]
    # Of each entry: the source's version with the reader's, or one that matches nothing.
    versions: dict[str, str]
    gone: set[str]
    has_new_people: bool

    def is_current(self, entry: SourceEntry) -> bool:
        return self.versions[entry.id] == self.lines[entry.id].text.version

    def confirmed(self, entry: SourceEntry, validator: str | None = None) -> Text:
        """For a text that is known to be the entry's."""
        line = self.lines[entry.id]
        validator = line.text.validator if validator is None else validator
        return Text(line.readers, self.versions[entry.id], validator, entry.url and clean(entry.url), entry.date)

    def validator(self, entry: SourceEntry) -> str:
        """None that would keep a text which today's reader would read differently."""
        text = self.lines[entry.id].text
        return text.validator if text.version.startswith(version_prefix()) else ""


def scan_source(
    source: Source, database: Database, is_thorough: bool, pulse: Callable[[], None], allows_deletions: bool = False
) -> Scanned:
    # One at a time, or an older scan could undo what a newer one has revoked.
    with database.exclusively(f"scan {source.name}") as connection:
        memory, began = sources.begin_scan(connection, source.name)
        ledger = Ledger(connection)
        scan = Scan(
            source.name, is_thorough, memory, pulse, ledger.principals(source.name), doubts_loss=not allows_deletions
        )
        try:
            source.scan(scan)
        except (SourceDown, BadFile) as error:
            scan.fail(error)

        lines, prefix, unknown = ledger.lines(source.name), version_prefix(), secrets.token_hex(8)
        versions = {key: prefix + clean(entry.version or unknown) for key, entry in scan.entries.items()}
        unseen = _unseen(scan, lines)
        check: Readers = ((CHECKED + source.name,),) if source.max_age else EVERYONE
        readers = {key: ledger.unchecked(lines[key].readers) for key in unseen}
        for key, demand in scan.narrowed.items():
            readers[key] = ledger.audience(all_of(ledger.readers(lines[key].readers), demand))
        outdated = {}
        for key, entry in scan.entries.items():
            line = lines.get(key)
            if entry.readers is None:
                readers[key] = ledger.unchecked(line.readers if line else ledger.audience(EVERYONE))
            else:
                readers[key] = ledger.audience(all_of(entry.readers, check))
            if line and entry.hides_old_text and line.text.version != versions[key]:
                outdated[key] = ledger.unchecked(readers[key])

        with connection.transaction(), recording_permissions(connection, source.name, scan.control is not None):
            changed = {key: each for key, each in readers.items() if key not in lines or lines[key].readers != each}
            ledger.note_readers(source.name, changed, outdated)
            ledger.note_members(source.name, scan.members, are_all=scan.is_complete and scan.may_delete)
            has_new_people = scan.control is not None and KnowledgeStore(connection).write_people(scan.control)
            sources.note_scan(connection, source.name, scan.memory, began if scan.is_complete else None, source.max_age)
        return Scanned(scan, ledger.lines(source.name), versions, unseen if scan.may_delete else set(), has_new_people)


def _unseen(scan: Scan, lines: Mapping[str, LedgerLine]) -> set[str]:
    """They are hidden at once: a document also drops out of a listing when it is restricted or moved."""
    unseen = {key for key in lines if scan.is_complete and key not in scan.entries and not key.startswith(scan.gaps)}
    if unseen and scan.may_delete and scan.doubts_loss and (loss := doubtful_loss(scan, lines)):
        scan.may_delete = False
        remedy = f"if that is meant, run `proviso sync --only {scan.source} {FLAG}`"
        scan.report.error(scan.source, f"{loss} (they are hidden, and nothing is deleted); {remedy}")
    return unseen
