"""Reads a knowledge folder's control files: people, groups, ontology, facts. A bad one keeps its last good text."""

import hashlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pydantic import TypeAdapter

from agent.documents.listing import (
    ACCESS_FILE,
    DOCUMENTS_FILE,
    GROUPS_FILE,
    ONTOLOGY_FILE,
    PEOPLE_FILE,
    PROFILES_FILE,
    Listing,
)
from agent.documents.report import BadFile, IngestReport
from agent.documents.yaml_files import read_yaml
from agent.domain.people import PROFILE_FIELDS, Group, Person
from agent.domain.sources import FactBatch
from agent.domain.standing import DocumentsFile
from agent.domain.written_facts import FactRecord
from agent.ingest.facts.batches import Batches
from agent.ingest.facts.fact_files import FactsFolder
from agent.ingest.people_files import KEPT_TITLE, as_file, has_stray_groups, members, read_groups, read_people
from agent.ingest.profile_files import read_profile_fields
from agent.ingest.standings.documents_file import read_documents_file
from graph_schema.ontology import Ontology
from graph_schema.service_desk import default_ontology
from graph_schema.validation import explain

_T = TypeVar("_T")
_STAND_INS = "(stand-ins)"


class ControlFiles:
    def __init__(self, listing: Listing, last_good: Mapping[str, str], report: IngestReport) -> None:
        self._listing, self.last_good, self._report = listing, last_good, report
        self.good: dict[str, str] = {}

    def ontology(self) -> Ontology | None:
        """None if it is bad and there is no earlier one, so that no fact can be checked."""
        return self._read(ONTOLOGY_FILE, _read_ontology) if ONTOLOGY_FILE in self._listing.files else default_ontology()

    def people_and_groups(
        self, units: Mapping[str, str], stored: Mapping[str, Person]
    ) -> tuple[dict[str, Person], dict[str, Group]]:
        """`units` are those of the profile's columns. `stored` has the profiles of the last good file."""
        files, report = self._listing.files, self._report
        if GROUPS_FILE in files:
            groups = self._read(GROUPS_FILE, partial(read_groups, report=report))
        else:
            groups = None if has_stray_groups(self._listing, report) else {}
        people = self._people(units, stored) if PEOPLE_FILE in files else {}
        return members(people, groups, report), groups or {}

    def keep_profile_fields(self, units: Mapping[str, str]) -> None:
        if PROFILES_FILE in self._listing.files:
            self.items(PROFILES_FILE, PROFILE_FIELDS, lambda text, _: read_profile_fields(text, units, self._report))

    def _people(self, units: Mapping[str, str], stored: Mapping[str, Person]) -> dict[str, Person]:
        if (people := self._read(PEOPLE_FILE, partial(read_people, units=units, report=self._report))) is None:
            return {}
        is_fallback = self.good[PEOPLE_FILE].startswith(KEPT_TITLE)
        self.good[PEOPLE_FILE] = as_file(people)
        for email in people.keys() & stored.keys() if is_fallback else ():
            profile = tuple(each for each in stored[email].profile if each[0] in units)
            people[email] = people[email].model_copy(update={"scopes": stored[email].scopes, "profile": profile})
        return people

    def documents(self) -> DocumentsFile:
        if DOCUMENTS_FILE not in self._listing.files:
            return DocumentsFile(is_missing=True)
        file = self._read(DOCUMENTS_FILE, partial(read_documents_file, report=self._report))
        return file or DocumentsFile(has_slips=True)

    def facts(self) -> list[FactRecord]:
        return [record for batch in self.fact_batches(Batches({}, None)) for record in batch.read()]

    def fact_batches(self, batches: Batches) -> list[FactBatch]:
        folder = FactsFolder(self._listing, self.last_good, self._report)
        files, stand_ins = folder.batches(lambda path: self._read(path, partial(batches.of_file, path)))
        return [*files, batches.of_records(_STAND_INS, stand_ins)]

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
                text = self._listing.text(path)
                content = parse(text)
                self.good[path] = text
                return content
            except BadFile as error:
                self._report.bad_file(path, error, has_previous=path in self.last_good)
        if path not in self.last_good:
            return None
        self.good[path] = self.last_good[path]
        return parse(self.good[path])


def _read_ontology(text: str) -> Ontology:
    if not isinstance(definition := read_yaml(text), dict):
        raise BadFile("it must hold `extends`, `classes` or `relations`")
    try:
        return Ontology.define(definition)
    except ValueError as error:
        raise BadFile(explain(error)) from None


def access_fingerprint(listing: Listing) -> str:
    """Of all that decides who reads what."""
    parts: list[object] = [sorted(listing.files), sorted(listing.gaps)]
    for path in listing.files.keys() & {ACCESS_FILE, PEOPLE_FILE, GROUPS_FILE, PROFILES_FILE}:
        try:
            parts.append((path, listing.files[path]()))
        except BadFile as error:
            parts.append((path, str(error)))
    return hashlib.sha256("".join(sorted(map(ascii, parts))).encode()).hexdigest()
