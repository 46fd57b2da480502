"""Reads the files that steer a knowledge folder: people, groups, ontology, facts. A bad one keeps its last good text.

So does a changed ontology, unless its migrations account for every fact that it would break.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from pydantic import TypeAdapter

from agent.documents.listing import ACCESS_FILE, DOCUMENTS, FACTS, GROUPS_FILE, ONTOLOGY_FILE, PEOPLE_FILE, Listing
from agent.documents.report import BadFile, IngestReport
from agent.documents.yaml_files import read_yaml
from agent.domain.people import Group, Person
from agent.domain.written_facts import FactRecord, entities_in
from agent.ingest.facts.fact_files import FactsFolder, read_facts
from agent.ingest.people_files import has_stray_groups, members, read_groups, read_people
from agent.stores.decisions import all_decisions
from agent.stores.proposals import all_proposals
from agent.stores.record import KnowledgeStore
from agent.vulnerabilities import names as vulnerabilities
from graph_schema.fact_migration import Breach, find_breaches, only_adds
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology
from graph_schema.service_desk import default_ontology
from graph_schema.validation import explain

_T = TypeVar("_T")
_IN_FILES, _APPROVED, _PROPOSED = "", "approved", "proposed"
_CHANGES = {"gone": "it is gone", "narrower": "it is narrower", "required": "it is required now"}


class ControlFiles:
    def __init__(self, listing: Listing, last_good: Mapping[str, str], report: IngestReport) -> None:
        self._listing, self.last_good, self._report = listing, last_good, report
        self.good: dict[str, str] = {}

    def ontology(self) -> Ontology | None:
        """None if it is bad and there is no earlier one, so that no fact can be checked."""
        return self._read(ONTOLOGY_FILE, _read_ontology) if ONTOLOGY_FILE in self._listing.files else default_ontology()

    def people_and_groups(self) -> tuple[dict[str, Person], dict[str, Group]]:
        files, report = self._listing.files, self._report
        if GROUPS_FILE in files:
            groups = self._read(GROUPS_FILE, partial(read_groups, report=report))
        else:
            groups = None if has_stray_groups(self._listing, report) else {}
        people = self._read(PEOPLE_FILE, partial(read_people, report=report)) if PEOPLE_FILE in files else None
        return members(people or {}, groups, report), groups or {}

    def facts(self) -> list[FactRecord]:
        folder = FactsFolder(self._listing, self.last_good, self._report)
        return folder.records(lambda path: self._read(path, partial(read_facts, path)))

    def folder(self, prefix: str, suffixes: tuple[str, ...], read: Callable[[str], _T | None]) -> dict[str, _T]:
        """The content of each file, in the order of their paths. `read` gives None if a file has no good version."""
        found, kind = {}, prefix.rstrip("/")
        for path in self._listing.under(prefix):
            if path.lower().endswith(suffixes):
                found[path] = read(path)
            else:
                self._report.warn(path, f"skipped; {kind} are read from {', '.join(suffixes)} files")
        # A new file that cannot be read may be a vanished one under another name.
        may_have_moved = None in found.values()
        for path in self.last_good:
            if path.startswith(prefix) and path not in found and (may_have_moved or self._listing.in_gap(path)):
                self._report.warn(path, f"not found, but its facts stay until all {kind} files can be read")
                found[path] = read(path)
        return {path: content for path in sorted(found) if (content := found[path]) is not None}

    def items(
        self, path: str, stored: TypeAdapter[list[_T]], read: Callable[[str, list[_T]], list[_T]]
    ) -> list[_T] | None:
        """For a file whose items are kept rather than its text, so that each can fall back to its last good version."""
        items = stored.validate_json(self.last_good[path]) if path in self.last_good else None
        if path in self._listing.files:
            try:
                items = read(self._listing.text(path), items or [])
            except BadFile as error:
                self._report.bad_file(path, error, has_previous=items is not None)
        if items is not None:
            self.good[path] = stored.dump_json(items).decode()
        return items

    def _read(self, path: str, parse: Callable[[str], _T]) -> _T | None:
        if path in self._listing.files:
            try:
                content = parse(text := self._listing.text(path))
                self.good[path] = text
                return content
            except BadFile as error:
                self._report.bad_file(path, error, has_previous=path in self.last_good)
        return parse(self.good.setdefault(path, self.last_good[path])) if path in self.last_good else None


def _read_ontology(text: str) -> Ontology:
    if not isinstance(definition := read_yaml(text), dict):
        raise BadFile("it must hold `extends`, `classes` or `relations`")
    try:
        return Ontology.define(definition)
    except ValueError as error:
        raise BadFile(explain(error)) from None


class _Refused(Exception):
    """Its message is the reason."""


def admit(listing: Listing, record: KnowledgeStore, report: IngestReport) -> tuple[ControlFiles, Ontology | None]:
    """The folder's control files, and its ontology with the earlier migrations that it no longer lists."""
    last_good, old = record.source_files(), record.ontology() if record.published().generation else None
    earlier = old.migrations if old else {}
    try:
        if old and not _OntologyGate(listing, last_good, record, old).is_successor(report):
            earlier = {}
    except _Refused as refusal:
        # Documents and readers never wait for those.
        report.error(ONTOLOGY_FILE, f"{refusal} (the ontology and the facts files stay as they were)")
        files = {path: read for path, read in listing.files.items() if not _is_held(path)}
        files |= {path: partial(str.encode, text) for path, text in last_good.items() if _is_held(path)}
        listing = replace(listing, files=files)
    control = ControlFiles(listing, last_good, report)
    new = control.ontology()
    return control, new and new.model_copy(update={"migrations": dict(sorted((earlier | new.migrations).items()))})


class _OntologyGate:
    def __init__(self, listing: Listing, last_good: Mapping[str, str], record: KnowledgeStore, old: Ontology) -> None:
        self._listing, self._last_good, self._record, self._old = listing, last_good, record, old

    def is_successor(self, report: IngestReport) -> bool:
        """Whether the folder's ontology carries on from the old one, or else starts afresh. Raises _Refused."""
        old, own = self._old, IngestReport()
        if (written := ControlFiles(self._listing, {}, own).ontology()) is None:
            if self._facts and (ONTOLOGY_FILE not in self._last_good or self._declares_migrations()):
                raise _Refused(own.errors[0].reason)
            return True  # A bad file like any other.
        try:
            new = written.after(old)
        except ValueError as error:
            if self._is_other_knowledge(written):
                return False
            raise _Refused(f"it does not follow from the published version {old.version}: {explain(error)}") from None
        breaches = [] if only_adds(old, new) else find_breaches(self._facts, old, new)
        has_dropped_migrations = new.migrations != written.migrations and new != old
        if (breaches or has_dropped_migrations) and self._is_other_knowledge(written):
            return False
        # What extraction has proposed under one pack must not keep anyone from choosing another.
        is_unreviewed = all(state == _PROPOSED for breach in breaches for state, _ in breach.facts)
        if not breaches or (is_unreviewed and new.extends != old.extends):
            return True
        for breach in breaches:
            report.error(ONTOLOGY_FILE, _effect(breach), breach.subject)
        version = max(new.version, old.version + 1)
        steps = f"list the steps as `migrations: {{{version}: [STEP, ...]}}`"
        raise _Refused(f"this change needs a migration; set `version: {version}` and {steps}")

    @cached_property
    def _facts(self) -> Sequence[tuple[str, Fact]]:
        """Each with its state."""
        connection = self._record.connection
        approved = {(fact.title, fact.source) for each in all_decisions(connection) for fact in each.facts}
        reviewed = (each.fact for each in self._record.assertions().values() if each.flaw != "marker")
        return [
            *((_APPROVED if (fact.title, fact.source) in approved else _IN_FILES, fact) for fact in reviewed),
            *((_PROPOSED, fact) for each in all_proposals(connection) for fact in each.facts),
        ]

    def _declares_migrations(self) -> bool:
        """Then the facts files may already have the new names, which the last good ontology would reject."""
        with suppress(BadFile):
            return "migrations" in self._listing.text(ONTOLOGY_FILE)
        return False

    def _is_other_knowledge(self, new: Ontology) -> bool:
        """A folder that carries on none of the entities replaces the old one, and its ontology starts afresh."""
        if vulnerabilities.is_used(self._old) and vulnerabilities.is_used(new):
            return False
        records = ControlFiles(self._listing, self._last_good, IngestReport()).facts()
        keys = {record.text("key") for record in records if record.is_entity}
        filed = entities_in(fact for state, fact in self._facts if state == _IN_FILES)
        sources = (fact.source for state, fact in self._facts if state != _IN_FILES and fact.source is not None)
        stays = any(source in self._listing.files or not source.startswith(DOCUMENTS) for source in sources)
        return not stays and keys.isdisjoint(entity.key for entity in filed)


def _is_held(path: str) -> bool:
    return path == ONTOLOGY_FILE or path.startswith(FACTS)


def _effect(breach: Breach) -> str:
    kinds = Counter((not isinstance(fact, Entity), fact.type) for _, fact in breach.facts)
    states = Counter(state for state, _ in breach.facts)
    nouns = {False: ("entity", "entities"), True: ("relation", "relations")}
    facts = ", ".join(f"{n} {kind} {nouns[is_relation][n != 1]}" for (is_relation, kind), n in sorted(kinds.items()))
    reviewed = ", ".join(f"{count} {state}" for state, count in sorted(states.items()) if state != _IN_FILES)
    remedy = f"declare {' or '.join(breach.steps)}" if breach.steps else "verdicts rest on these, so change them first"
    among = f" ({reviewed} in review)" if reviewed else ""
    example = min(fact.title for _, fact in breach.facts)
    return f"{_CHANGES[breach.change]}, which breaks {facts}{among}, such as {example}; {remedy}"


def access_fingerprint(listing: Listing) -> str:
    """Of all that decides who reads what."""
    parts: list[object] = [sorted(listing.files), sorted(listing.gaps)]
    for path in listing.files.keys() & {ACCESS_FILE, PEOPLE_FILE, GROUPS_FILE}:
        try:
            parts.append((path, listing.files[path]()))
        except BadFile as error:
            parts.append((path, str(error)))
    return hashlib.sha256("".join(sorted(map(ascii, parts))).encode()).hexdigest()
