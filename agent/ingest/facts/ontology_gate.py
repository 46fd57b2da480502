"""Lets a changed ontology in only if its migrations account for every fact that it would break."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from agent.documents.listing import DOCUMENTS, FACTS, ONTOLOGY_FILE, Listing
from agent.documents.report import BadFile, IngestReport
from agent.ingest.control_files import ControlFiles
from agent.stores.database import Connection, one
from agent.stores.decisions import all_decisions
from agent.stores.proposals import all_proposals
from agent.stores.record import KnowledgeStore
from graph_schema import vulnerabilities
from graph_schema.breaches import Breach, find_breaches, only_adds
from graph_schema.facts import Entity, Fact
from graph_schema.migrations import Migrations
from graph_schema.ontology import Ontology
from graph_schema.validation import explain

_IN_FILES, _APPROVED, _PROPOSED = "", "approved", "proposed"
_HELD = "the ontology and the facts files stay as they were"
_CHANGES = {"gone": "it is gone", "narrower": "it is narrower", "required": "it is required now"}


@dataclass(frozen=True)
class Admitted:
    # After a refusal it has the last good ontology and facts files. Documents and readers never wait for those.
    listing: Listing
    earlier: Migrations = field(default_factory=dict)

    def with_history(self, ontology: Ontology | None) -> Ontology | None:
        migrations = dict(sorted({**self.earlier, **ontology.migrations}.items())) if ontology else {}
        return ontology and ontology.model_copy(update={"migrations": migrations})


def admit(listing: Listing, connection: Connection, report: IngestReport) -> Admitted:
    definition = one(connection.execute("SELECT ontology FROM published"))["ontology"]
    if definition is None:
        return Admitted(listing)
    return _Gate(listing, KnowledgeStore(connection), Ontology.model_validate(definition), report).admit()


class _Gate:
    def __init__(self, listing: Listing, record: KnowledgeStore, old: Ontology, report: IngestReport) -> None:
        self._listing, self._record, self._old, self._report = listing, record, old, report

    def admit(self) -> Admitted:
        old, own = self._old, IngestReport()
        written = ControlFiles(self._listing, {}, own).ontology()
        if written is None:
            if not self._facts or (ONTOLOGY_FILE in self._last_good and not self._declares_migrations()):
                return Admitted(self._listing, old.migrations)  # A bad file like any other.
            return self._refuse(own.errors[0].reason)
        try:
            new = written.after(old)
        except ValueError as error:
            if self._is_other_knowledge(written):
                return Admitted(self._listing)
            return self._refuse(f"it does not follow from the published version {old.version}: {explain(error)}")
        is_addition = only_adds(old, new)
        if is_addition and (new.migrations == written.migrations or new == old):
            return Admitted(self._listing, old.migrations)
        breaches = [] if is_addition else find_breaches(self._facts, old, new)
        if (breaches or new.migrations != written.migrations) and self._is_other_knowledge(written):
            return Admitted(self._listing)
        # What extraction has proposed under one pack must not keep anyone from choosing another.
        is_unreviewed = all(state == _PROPOSED for breach in breaches for state, _, _ in breach.counts)
        if not breaches or (is_unreviewed and new.extends != old.extends):
            return Admitted(self._listing, old.migrations)
        for breach in breaches:
            self._report.error(ONTOLOGY_FILE, _effect(breach), breach.subject)
        version = max(new.version, old.version + 1)
        return self._refuse(
            f"this change needs a migration; set `version: {version}` and list the steps as "
            f"`migrations: {{{version}: [STEP, ...]}}`"
        )

    def _refuse(self, reason: str) -> Admitted:
        self._report.error(ONTOLOGY_FILE, f"{reason} ({_HELD})")
        files = {path: read for path, read in self._listing.files.items() if not _is_held(path)}
        files |= {path: partial(str.encode, text) for path, text in self._last_good.items() if _is_held(path)}
        return Admitted(replace(self._listing, files=files), self._old.migrations)

    @cached_property
    def _last_good(self) -> Mapping[str, str]:
        return self._record.source_files()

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
        try:
            return "migrations" in self._listing.text(ONTOLOGY_FILE)
        except BadFile:
            return False

    def _is_other_knowledge(self, new: Ontology) -> bool:
        """A folder that carries on none of the entities replaces the old one, and its ontology starts afresh."""
        if vulnerabilities.is_used(self._old) and vulnerabilities.is_used(new):
            return False
        records = ControlFiles(self._listing, self._last_good, IngestReport()).facts()
        keys = {record.text("key") for record in records if record.is_entity}
        return not any(
            isinstance(fact, Entity) and fact.key in keys if state == _IN_FILES else self._stays(fact.source)
            for state, fact in self._facts
        )

    def _stays(self, source: str | None) -> bool:
        return source is not None and (source in self._listing.files or not source.startswith(DOCUMENTS))


def _is_held(path: str) -> bool:
    return path == ONTOLOGY_FILE or path.startswith(FACTS)


def _effect(breach: Breach) -> str:
    kinds, states = Counter[tuple[bool, str]](), Counter[str]()
    for (state, kind, is_entity), count in breach.counts.items():
        kinds[not is_entity, kind] += count
        states[state] += count
    nouns = {False: ("entity", "entities"), True: ("relation", "relations")}
    facts = ", ".join(f"{n} {kind} {nouns[is_relation][n != 1]}" for (is_relation, kind), n in sorted(kinds.items()))
    reviewed = ", ".join(f"{count} {state}" for state, count in sorted(states.items()) if state != _IN_FILES)
    remedy = f"declare {' or '.join(breach.steps)}" if breach.steps else "verdicts rest on these, so change them first"
    among = f" ({reviewed} in review)" if reviewed else ""
    return f"{_CHANGES[breach.change]}, which breaks {facts}{among}, such as {breach.example}; {remedy}"
