"""Publishes one generation: the sources' changes, the ledger's readers, and the facts as they stand with both."""

import secrets
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from agent.documents.document import DocumentChanges
from agent.documents.listing import GROUPS_FILE, PEOPLE_FILE
from agent.documents.report import IngestReport
from agent.domain.assertions import Assertion, EntityAssertion, phrasings_of
from agent.domain.people import Group, Person
from agent.domain.sources import Control, Progress
from agent.errors import GraphUnavailable
from agent.ingest.facts.carrying import migrated, moved
from agent.ingest.facts.fact_generation import NextGeneration
from agent.ingest.sync.staging import unstage
from agent.runtime import Runtime
from agent.stores import sources
from agent.stores.database import Connection, Lock, locked_if_free
from agent.stores.decisions import ReviewDecision, all_decisions, rewrite_decisions
from agent.stores.embeddings import drop_unused_embeddings, embed_missing, published_space, require_space
from agent.stores.ledger import Ledger, LedgerLine, Text
from agent.stores.projection import Projection, Published
from agent.stores.proposals import forget_unquoted
from agent.stores.readings import forget_changed_sections
from agent.stores.record import Generation, KnowledgeStore
from graph_schema.service_desk import ROLE

_PAUSE_SECONDS = 0.2


@dataclass
class Update:
    """What some sources' runs have found. Empty, it publishes the ledger's readers alone."""

    # Those whose sync ends with it.
    synced: list[str] = field(default_factory=list)
    documents: DocumentChanges = field(default_factory=DocumentChanges)
    # Documents that a fact may cite from now on, read or not, and those that no source has any more.
    listed: set[str] = field(default_factory=set)
    gone: set[str] = field(default_factory=set)
    texts: dict[str, Text] = field(default_factory=dict)
    control: Control | None = None
    has_new_people: bool = False
    has_new_decisions: bool = False

    @property
    def is_of_knowledge(self) -> bool:
        """If not, it is about readers only, and goes without the graph if it must."""
        return bool(self.synced) or self.has_new_decisions


def publish(update: Update, runtime: Runtime, progress: Progress = lambda *_: None) -> IngestReport:
    """Its report is of the facts. Whatever takes long has been done before, since everyone waits for this lock."""
    with runtime.database.exclusively(Lock.INGEST) as connection:
        return _Publication(update, runtime, KnowledgeStore(connection), progress).run()


def publish_decisions(update: Update, runtime: Runtime, connection: Connection) -> IngestReport:
    """Call with the ingest lock, in the transaction that stores them: no question may see one without the other."""
    return _Publication(
        replace(update, has_new_decisions=True), runtime, KnowledgeStore(connection), lambda *_: None
    ).run()


def catch_up(runtime: Runtime) -> None:
    """Publishes the ledger's readers, in case the scan's process was killed. If another is at it, waits a moment."""
    with runtime.database.connection() as connection, locked_if_free(connection, Lock.INGEST) as is_mine:
        if is_mine:
            _Publication(Update(), runtime, KnowledgeStore(connection), lambda *_: None).run()
            return
    time.sleep(_PAUSE_SECONDS)


class _Publication:
    def __init__(self, update: Update, runtime: Runtime, record: KnowledgeStore, progress: Progress) -> None:
        self._update, self._runtime, self._record, self._progress = update, runtime, record, progress
        self._connection, self._ledger = record.connection, Ledger(record.connection)
        self._before = record.published()
        self._report = IngestReport(generation=self._before.generation)

    def run(self) -> IngestReport:
        update, connection, report = self._update, self._connection, self._report
        if not (self._before.generation or update.control or update.documents.written):
            return report
        old = self._ledger.lines()
        lines = {key: self._next(key, line) for key, line in old.items() if key not in update.gone}
        changed = {key: line for key, line in lines.items() if line != old[key]}
        is_projected = self._is_projected()
        has_new_readers = any(line.audience != old[key].audience for key, line in changed.items())
        if not (update.is_of_knowledge or has_new_readers or is_projected is False):
            with connection.transaction():
                self._ledger.note_published(changed, ())
            return report

        stored = self._record.assertions()
        audiences = {key: line.audience for key, line in lines.items() if line.audience is not None}
        before = all_decisions(connection)
        facts = update.control.facts if update.control else self._record.facts()
        coming = NextGeneration(self._record, self._ledger, old, stored, update.documents, audiences, report)
        decisions = self._at_new_ids(before, coming.new_ids)
        if facts.ontology and facts.ontology.migrations:
            types = {each.fact.key: each.fact.type for each in stored.values() if isinstance(each, EntityAssertion)}
            decisions = [migrated(each, facts.ontology, types) for each in decisions]
        generation = coming.of(facts, decisions)
        _count_and_check_roles(generation.assertions.values(), self._record.people(), self._record.groups(), report)
        self._embed(generation, stored)
        self._progress("Publishing", 0, 1)
        with connection.transaction():
            space = published_space(connection) or self._runtime.models.space
            is_new = self._record.write(generation, stored, self._before.generation + 1, space)
            report.published = is_new or update.has_new_people
            report.generation += report.published
            if update.control:
                self._record.write_facts(update.control)
            rewrite_decisions(connection, (new for new, was in zip(decisions, before, strict=True) if new != was))
            if update.documents.written or update.documents.deleted:
                forget_changed_sections(connection, update.documents)
                forget_unquoted(connection, update.documents)
            if update.synced or update.documents.deleted:
                unstage(connection, update.synced)
                drop_unused_embeddings(connection, generation.phrasings())
            sources.note_facts(connection, report)
            self._record.publish(after := self._project(is_projected, stored, generation.assertions))
            self._ledger.note_published(changed, update.gone)
        if self._before.projection and after.projection != self._before.projection:
            with suppress(GraphUnavailable):  # It only takes up room.
                Projection(self._runtime.graph, self._before.projection).drop()
        self._progress("Publishing", 1, 1)
        return report

    def _next(self, key: str, line: LedgerLine) -> LedgerLine:
        text = self._update.texts.get(key, line.text)
        if not self._update.synced and text.version != line.text.version:
            text = line.text  # A sync has published a newer text since this scan.
        if line.audience is None and key not in self._update.listed:
            return line
        return replace(line, audience=self._ledger.permitted(line.readers, text), text=text)

    def _is_projected(self) -> bool | None:
        """None while the graph is down."""
        try:
            return Projection(self._runtime.graph, self._before.projection).holds(self._before.stamp)
        except GraphUnavailable:
            if self._update.is_of_knowledge:
                raise
            return None

    def _project(
        self, is_projected: bool | None, stored: Mapping[str, Assertion], wanted: Mapping[str, Assertion]
    ) -> Published:
        graph, before, report = self._runtime.graph, self._before, self._report
        try:
            if is_projected is False:
                return Projection.fresh(graph).fill(wanted.values(), report.generation)
            if not report.published:
                return before
            if is_projected:
                return Projection(graph, before.projection).advance(before, stored, wanted)
        except GraphUnavailable:
            if self._update.is_of_knowledge:
                raise
        # A stamp that the graph does not hold: its questions are handed over until the next run has filled it anew.
        return Published(report.generation, secrets.token_hex(8), before.projection)

    def _at_new_ids(self, decisions: list[ReviewDecision], new_ids: Mapping[str, str]) -> list[ReviewDecision]:
        """They follow a document that has moved."""
        stated = {fact.source for each in decisions for fact in each.facts}
        for key in sorted((self._update.documents.deleted & stated) - new_ids.keys()):
            self._report.warn(key, "it was deleted, so the facts that were approved from it are left out")
        return [moved(each, new_ids) for each in decisions]

    def _embed(self, generation: Generation, stored: Mapping[str, Assertion]) -> None:
        """The facts' new phrasings. A change of readers alone needs no embedder."""
        old = set(phrasings_of(stored.values()))
        texts = [text for text in generation.phrasings() if text not in old]
        texts += [window.searchable for each in generation.documents.written.values() for window in each.windows]
        if texts:
            require_space(published_space(self._connection), self._runtime.models)
            self._report.embedded = embed_missing(
                self._connection, texts, self._runtime.models, lambda *counts: self._progress("Embedding", *counts)
            )


def _count_and_check_roles(
    assertions: Iterable[Assertion], people: Mapping[str, Person], groups: Mapping[str, Group], report: IngestReport
) -> None:
    assertions = [assertion for assertion in assertions if assertion.flaw != "marker"]
    entities = [assertion.fact for assertion in assertions if isinstance(assertion, EntityAssertion)]
    report.entities, report.relations, report.people = len(entities), len(assertions) - len(entities), len(people)
    roles = {entity.key for entity in entities if entity.type == ROLE}
    holders: dict[str, Mapping[str, Person | Group]] = {PEOPLE_FILE: people, GROUPS_FILE: groups}
    for path, listed in holders.items():
        for name, holder in listed.items():
            for role in (role for role in holder.roles if role not in roles):
                report.warn(path, f"{role!r} is not the key of a Role, so no rule applies through it", name)
