"""Publishes one generation: the sources' changes, the ledger's readers, and the facts as they stand with both."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field

from agent.documents.document import DocumentChanges
from agent.documents.listing import GROUPS_FILE, PEOPLE_FILE, PROFILES_FILE
from agent.documents.report import IngestReport
from agent.domain.assertions import Assertion, phrasings_of
from agent.domain.holdings import Holdings
from agent.domain.sources import Control, Progress
from agent.domain.written_facts import entities_in
from agent.errors import GraphUnavailable
from agent.ingest.facts.holders import holdings_of
from agent.ingest.facts.next_generation import NextGeneration
from agent.ingest.facts.touched import CheckedFacts, TouchedFacts
from agent.ingest.standings.publishing import publish_standings
from agent.runtime import Runtime
from agent.stores import sources
from agent.stores.credentials import listed_groups
from agent.stores.database import Connection, Lock, locked_if_free
from agent.stores.decisions import rewrite_decisions
from agent.stores.embeddings import drop_unused_embeddings, embed_missing, published_space, require_space
from agent.stores.fact_records import FactRecords
from agent.stores.ledger import Ledger, LedgerLine, StoredText
from agent.stores.link_index import titles_of, update_links
from agent.stores.names import update_names
from agent.stores.profiles import mapped_fields, write_holdings
from agent.stores.projection import Projection, Published
from agent.stores.proposals import forget_unquoted
from agent.stores.readings import forget_changed_sections
from agent.stores.record import KnowledgeStore
from graph_schema.service_desk import ROLE, SCOPE_CLASSES

_LINK = "write a role's name, or link it to a role under Vocabulary in the console"


@dataclass
class Update:
    """What some sources' runs have found. Empty, it publishes the ledger's readers alone."""

    # Those whose sync ends with it.
    synced: list[str] = field(default_factory=list)
    documents: DocumentChanges = field(default_factory=DocumentChanges)
    # Documents that a fact may cite from now on, read or not, and those that no source has any more.
    listed: set[str] = field(default_factory=set)
    gone: set[str] = field(default_factory=set)
    texts: dict[str, StoredText] = field(default_factory=dict)
    # By document, an audience that its readers must belong to as well, whatever the ledger says so far.
    narrowed: Mapping[str, int] = field(default_factory=dict)
    control: Control | None = None
    has_new_people: bool = False


def publish(update: Update, runtime: Runtime, progress: Progress = lambda *_: None) -> IngestReport:
    """Its report is of the facts. Whatever takes long has been done before, since everyone waits for this lock."""
    with runtime.database.exclusively(Lock.INGEST) as connection:
        return _Publication(update, runtime, connection).run(progress)


def publish_decisions(update: Update, runtime: Runtime, connection: Connection) -> IngestReport:
    """Call with the ingest lock, in the transaction that stores them: no question may see one without the other."""
    return _Publication(update, runtime, connection, has_new_decisions=True).run()


def publish_if_free(runtime: Runtime) -> None:
    """The ledger's readers, unless another publication is under way."""
    with runtime.database.connection() as connection, locked_if_free(connection, Lock.INGEST) as is_mine:
        if is_mine:
            _Publication(Update(), runtime, connection).run()


class _Publication:
    def __init__(self, update: Update, runtime: Runtime, connection: Connection, has_new_decisions: bool = False):
        self._update, self._runtime, self._connection = update, runtime, connection
        self._record, self._ledger = KnowledgeStore(connection), Ledger(connection)
        self._before = self._record.published()
        # A change of readers alone goes without the graph if it must.
        self._is_of_knowledge = bool(update.synced) or has_new_decisions
        self._using_graph = nullcontext() if self._is_of_knowledge else suppress(GraphUnavailable)

    def run(self, progress: Progress = lambda *_: None) -> IngestReport:
        update, changes, connection, record = self._update, self._update.documents, self._connection, self._record
        if not (self._before.generation or update.control or changes.written):
            return IngestReport()
        old = self._ledger.open_lines() | self._ledger.lines_of([*update.texts, *update.narrowed])
        lines = {key: self._next(key, line) for key, line in old.items() if key not in update.gone}
        changed = {key: line for key, line in lines.items() if line != old[key]}
        is_projected = None  # While the graph is down.
        with self._using_graph:
            is_projected = Projection(self._runtime.graph, self._before.projection).holds(self._before.stamp)
        has_new_readers = any(line.audience != old[key].audience for key, line in changed.items())
        if not (self._is_of_knowledge or has_new_readers or is_projected is False):
            with connection.transaction():
                self._ledger.note_published(old, changed)
            return IngestReport(generation=self._before.generation)

        audiences = self._ledger.audiences()
        moved = {key: a for key, line in changed.items() if (a := line.audience) and a != old[key].audience}
        audiences |= moved
        for key in update.gone:
            audiences.pop(key, None)
        control = update.control
        coming = NextGeneration(record, control.facts if control else record.facts(), changes, audiences)
        touched = {*moved, *update.gone, *changes.written, *changes.deleted}
        facts, report = TouchedFacts(coming, control.batches if control else None).check(touched), coming.report
        report.entities, report.relations = facts.summary.entities, facts.summary.relations
        report.rewritten, assertions = len(facts.before.keys() ^ facts.after.keys()), list(facts.after.values())
        holdings = holdings_of(coming, assertions)
        _check_people(assertions, holdings, record, report)
        self._embed(phrasings := phrasings_of(assertions), facts, coming, progress)
        progress("Publishing", 0, 1)
        with connection.transaction():
            report.published = self._write(coming, facts, {key: audiences[key] for key in (*moved, *changes.written)})
            archived = {key for key in self._ledger.archived() if key not in changed}
            archived |= {key for key, line in changed.items() if line.text.is_archived}
            report.published |= publish_standings(coming, assertions, archived)
            report.published |= update.has_new_people or coming.has_new_vocabulary
            report.generation += report.published
            write_holdings(connection, holdings)
            rewrite_decisions(connection, coming.rewritten_decisions)
            if changes.written or changes.deleted:
                forget_changed_sections(connection, changes)
                forget_unquoted(connection, changes)
            if update.synced or changes.deleted:
                sources.unstage(connection, update.synced)
                drop_unused_embeddings(connection, phrasings)
            sources.note_facts(connection, report)
            record.publish(after := self._project(is_projected, facts, report))
            self._ledger.note_published(old, changed, update.gone)
        if self._before.projection and after.projection != self._before.projection:
            with suppress(GraphUnavailable):  # It only takes up room.
                Projection(self._runtime.graph, self._before.projection).drop()
        progress("Publishing", 1, 1)
        return report

    def _next(self, key: str, line: LedgerLine) -> LedgerLine:
        if line.audience is not None and (demand := self._update.narrowed.get(key)):
            return line._replace(audience=self._ledger.permitted(line.audience, demand))
        text = self._update.texts.get(key, line.text)
        if not self._update.synced and text.version != line.text.version:
            text = line.text  # A sync has published a newer text since this scan.
        if line.audience is None and key not in self._update.listed:
            return line
        return line._replace(audience=self._ledger.permitted(line.readers, text.text_readers), text=text)

    def _write(self, coming: NextGeneration, facts: CheckedFacts, audiences: dict[str, int]) -> bool:
        """The documents and the facts, with their names and links. Returns whether any has changed."""
        connection, record, changes = self._connection, self._record, coming.changes
        space, phrases = published_space(connection) or self._runtime.models.space, titles_of(connection, changes)
        has_changed = record.write_documents(changes, audiences, coming.newly_deleted, space)
        has_changed |= record.write_ontology(coming.ontology)
        has_changed |= record.write_assertions(facts.before, facts.after)
        phrases |= update_names(connection, facts.before, facts.after, coming.ontology, anew=facts.are_all)
        update_links(connection, changes, phrases)
        record.write_baselines(facts.baselines)
        FactRecords(connection).note_check(facts.summary)
        if control := self._update.control:
            record.write_control(control)
            FactRecords(connection).write(control.batches or (), facts.replaced)
        return has_changed

    def _project(self, is_projected: bool | None, facts: CheckedFacts, report: IngestReport) -> Published:
        graph, before = self._runtime.graph, self._before
        with self._using_graph:
            if is_projected is False:
                every = facts.after if facts.are_all else self._record.assertions()
                return Projection.build(graph, every.values(), report.generation)
            if not report.published:
                return before
            if is_projected:
                return Projection(graph, before.projection).advance(before, facts.before, facts.after, self._connection)
        # A stamp that the graph does not hold: its questions are handed over until the next run has filled it anew.
        return Published(report.generation, secrets.token_hex(8), before.projection)

    def _embed(self, phrasings: list[str], facts: CheckedFacts, coming: NextGeneration, progress: Progress) -> None:
        """Those that are new, and the new documents. A change of readers alone needs no embedder."""
        old, models = set(phrasings_of(facts.before.values())), self._runtime.models
        texts = [text for text in phrasings if text not in old]
        texts += [window.searchable for each in coming.changes.written.values() for window in each.windows]
        if texts:
            require_space(published_space(self._connection), models)
            coming.report.embedded = embed_missing(self._connection, texts, models, progress)


def _check_people(
    assertions: Iterable[Assertion], holdings: Holdings, record: KnowledgeStore, report: IngestReport
) -> None:
    entities, people = entities_in(each.fact for each in assertions if each.flaw != "marker"), record.people()
    report.people = len(people)
    roles = {entity.key for entity in entities if entity.type == ROLE}
    for path, holders in ((PEOPLE_FILE, people), (GROUPS_FILE, listed_groups(record.connection))):
        for name, holder in holders.items():
            for role in holder.roles:
                if role not in roles and not holdings.meaning(role, holdings.roles):
                    report.warn(
                        path,
                        f"{role!r} is not the key or name of one Role, so no rule applies through it; {_LINK}",
                        name,
                    )
    scopes = {entity.key for entity in entities if entity.type in SCOPE_CLASSES}
    listed = Counter(key for person in people.values() for key in person.scopes)
    mapped = Counter(field.gives for field in mapped_fields(record.connection) if field.values)
    # Without the people's names: the messages are shown to others.
    for path, rows in ((PEOPLE_FILE, listed), (PROFILES_FILE, mapped)):
        for key in sorted(rows.keys() - scopes - holdings.dimensions(rows).keys()):
            where = f"{rows[key]} row{'s' * (rows[key] > 1)}"
            report.warn(path, f"{key!r} ({where}) is not the key or name of one Scope, and is ignored; lists use |")
