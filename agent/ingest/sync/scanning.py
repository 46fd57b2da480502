"""Scans a source, notes at once whatever narrows who may read, and records that in the audit trail."""

import secrets
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from agent.documents.listing import name_of
from agent.documents.report import BadFile
from agent.domain.readers import CHECKED, EVERYONE, Readers, all_of
from agent.domain.sources import Scan, Source, SourceDown, SourceEntry
from agent.ingest.sync.revoking import publish_first
from agent.ingest.sync.staging import version_prefix
from agent.language.words import clean
from agent.runtime import Runtime
from agent.stores import sources
from agent.stores.audit import chain
from agent.stores.audit.index import Filing
from agent.stores.database import Connection
from agent.stores.ledger import Ledger, LedgerLine, StoredText
from agent.stores.record import KnowledgeStore

DELETION_FLAG = "--allow-deletions"
# Fewer documents than this are deleted on trust, unless they are all there is.
MANY_DOCUMENTS = 10
_CHANGES_IN_A_RECORD = 200
_Permissions = Mapping[str, Mapping[str, object]]


class ScanResult(NamedTuple):
    scan: Scan
    # The ledger as the scan has left it.
    lines: dict[str, LedgerLine]
    # Of each entry: the source's version with the reader's, or one that matches nothing.
    versions: dict[str, str]
    gone: set[str]
    has_new_people: bool
    # Whether it takes a published document from any reader.
    has_narrowed: bool

    def is_current(self, entry: SourceEntry) -> bool:
        return self.versions[entry.id] == self.lines[entry.id].text.version

    def confirmations(self) -> dict[str, StoredText]:
        """Of the stored texts that are current, where the ledger says anything else."""
        current = ((key, self.confirmed(each)) for key, each in self.scan.entries.items() if self.is_current(each))
        return {key: text for key, text in current if text != self.lines[key].text}

    def confirmed(self, entry: SourceEntry, validator: str | None = None) -> StoredText:
        """For a text that is known to be the entry's."""
        line = self.lines[entry.id]
        validator = line.text.validator if validator is None else validator
        url = entry.url and clean(entry.url)
        return StoredText(line.readers, self.versions[entry.id], validator, url, entry.date, entry.is_archived)


def scan_source(
    source: Source, runtime: Runtime, is_thorough: bool, pulse: Callable[[], None], allows_deletions: bool = False
) -> ScanResult:
    # One at a time, or an older scan could undo what a newer one has revoked.
    with runtime.database.exclusively(f"scan {source.name}") as connection:
        memory, began = sources.begin_scan(connection, source.name)
        ledger = Ledger(connection)
        in_use = ledger.principals(source.name)
        scan = Scan(source.name, is_thorough, memory, pulse, in_use, doubts_loss=not allows_deletions)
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
        outdated, audience_of = {}, cache(lambda stated: ledger.audience(all_of(stated, check)))
        for key, entry in scan.entries.items():
            line = lines.get(key)
            if entry.readers is None:
                readers[key] = ledger.unchecked(line.readers if line else ledger.audience(EVERYONE))
            else:
                readers[key] = audience_of(entry.readers)
            if line and entry.hides_old_text and line.text.version != versions[key]:
                outdated[key] = ledger.unchecked(readers[key])

        changed = {key: each for key, each in readers.items() if key not in lines or lines[key].readers != each}
        if narrowed := _narrowed(ledger, lines, changed | outdated):
            _note_new_principals(connection, scan, in_use)
            publish_first(narrowed, runtime)
        with connection.transaction():
            before = ledger.permissions(source.name, changed, with_people=scan.control is not None)
            ledger.note_readers(source.name, changed, outdated)
            ledger.note_members(source.name, scan.members, are_all=scan.is_complete and scan.may_delete)
            has_new_people = scan.control is not None and KnowledgeStore(connection).write_people(scan.control)
            sources.note_scan(connection, source.name, scan.memory, began if scan.is_complete else None, source.max_age)
            if lines or any(before.values()):  # A source's first scan changes nothing.
                after = ledger.permissions(source.name, changed, with_people=scan.control is not None)
                _audit(connection, source.name, before, after)
        gone = unseen if scan.may_delete else set()
        lines |= ledger.lines_of([*changed, *outdated])
        return ScanResult(scan, lines, versions, gone, has_new_people, bool(narrowed))


def _narrowed(ledger: Ledger, lines: Mapping[str, LedgerLine], demands: Mapping[str, int]) -> dict[str, int]:
    """The demands that not all of a document's published readers meet."""
    published = ((key, audience) for key in demands if key in lines and (audience := lines[key].audience))
    return {key: demands[key] for key, audience in published if ledger.permitted(audience, demands[key]) != audience}


def _note_new_principals(connection: Connection, scan: Scan, in_use: frozenset[str]) -> None:
    """Or their members would lose a document that is restricted to them. The others could open one that is closing."""
    if new := {principal: members for principal, members in scan.members.items() if principal not in in_use}:
        ledger = Ledger(connection)
        with connection.transaction():
            before = ledger.permissions(scan.source, (), with_people=False)
            ledger.note_members(scan.source, new, are_all=False)
            _audit(connection, scan.source, before, ledger.permissions(scan.source, (), with_people=False))


def _unseen(scan: Scan, lines: Mapping[str, LedgerLine]) -> set[str]:
    """They are hidden at once: a document also drops out of a listing when it is restricted or moved."""
    unseen = {key for key in lines if scan.is_complete and key not in scan.entries and not key.startswith(scan.gaps)}
    if unseen and scan.may_delete and scan.doubts_loss and (loss := doubtful_loss(scan, lines)):
        scan.may_delete = False
        remedy = f"if that is meant, run `proviso sync --only {scan.source} {DELETION_FLAG}`"
        scan.report.error(scan.source, f"{loss} (they are hidden, and nothing is deleted); {remedy}")
    return unseen


def doubtful_loss(scan: Scan, lines: Mapping[str, LedgerLine]) -> str | None:
    """What would be lost, if that is all or most of the source, as with a lost mount. What has moved is not lost."""
    stored = {key for key, line in lines.items() if line.audience is not None}
    listed = readable_entries(scan)
    missing = {key for key in stored - scan.entries.keys() if not key.startswith(scan.gaps)}
    if missing and not listed and not scan.gaps:
        return f"it lists no document at all, where it had {len(stored)}"
    new, prefix = listed.keys() - stored, version_prefix()
    versions = {prefix + listed[key].version for key in new if listed[key].version}
    names = Counter(name_of(key) for key in missing if lines[key].text.version not in versions)
    lost = (names - Counter(map(name_of, new))).total()
    if (lost >= MANY_DOCUMENTS and 2 * lost > len(stored)) or (lost == len(stored) and 2 * len(listed) < lost):
        return f"it no longer lists {lost} of its {len(stored)} documents"
    return None


def readable_entries(scan: Scan) -> dict[str, SourceEntry]:
    """Without those of a type that is skipped."""
    return {key: entry for key, entry in scan.entries.items() if entry.is_error or not entry.fault}


def _audit(connection: Connection, source: str, before: _Permissions, after: _Permissions) -> None:
    """Records what has changed. A new document is no change."""
    changes: list[dict[str, Any]] = [
        {"kind": kind, "name": name, "before": then.get(name), "after": after[kind].get(name)}
        for kind, then in before.items()
        for name in sorted(then.keys() if kind == "document" else then.keys() | after[kind].keys())
        if then.get(name) != after[kind].get(name)
    ]
    for start in range(0, len(changes), _CHANGES_IN_A_RECORD):
        own = changes[start : start + _CHANGES_IN_A_RECORD]
        names = ", ".join(each["name"] for each in own[:3]) + f" and {len(own) - 3} more" * (len(own) > 3)
        # Ids and readers, and nothing that a document says: every auditor sees it.
        filing = Filing(documents=tuple(each["name"] for each in own if each["kind"] == "document"))
        content: dict[str, Any] = {"summary": f"{source}: {names}", "source": source, "changes": own}
        content["filing"] = filing.model_dump(exclude_defaults=True)
        chain.append(connection, secrets.token_hex(16), "permissions_changed", content)
