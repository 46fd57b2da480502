"""Lets a changed ontology in only if its migrations account for every fact that it would break."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from agent.documents.listing import DOCUMENTS, FACTS, ONTOLOGY_FILE, Listing
from agent.documents.report import BadFile, IngestReport
from agent.domain.written_facts import entities_in
from agent.ingest.control_files import ControlFiles
from agent.stores.decisions import all_decisions
from agent.stores.proposals import all_proposals
from agent.stores.record import KnowledgeStore
from agent.vulnerabilities import names as vulnerabilities
from graph_schema.fact_migration import Breach, find_breaches, only_adds
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology
from graph_schema.validation import explain

_IN_FILES, _APPROVED, _PROPOSED = "", "approved", "proposed"
_CHANGES = {"gone": "it is gone", "narrower": "it is narrower", "required": "it is required now"}


class _Refused(Exception):
    """Its message is the reason."""


def admit(listing: Listing, record: KnowledgeStore, report: IngestReport) -> tuple[ControlFiles, Ontology | None]:
    """The folder's control files, and its ontology with the earlier migrations that it no longer lists."""
    last_good = record.source_files()
    old = record.ontology() if record.published().generation else None
    earlier = old.migrations if old else {}
    try:
        if old and not _OntologyGate(listing, last_good, record, old).is_successor(report):
            earlier = {}
    except _Refused as refusal:
        # Only the ontology and the facts files are held back. Documents and readers never wait for them.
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
