"""Publishes one generation: the sources' changes, the ledger's readers, and the facts as they stand with both."""

import secrets
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field

from agent.documents.document import DocumentChanges
from agent.documents.listing import GROUPS_FILE, PEOPLE_FILE, PROFILES_FILE
from agent.documents.report import IngestReport
from agent.domain.assertions import Assertion, Baselines, phrasings_of
from agent.domain.holdings import Holdings
from agent.domain.sources import Control, Progress
from agent.domain.written_facts import entities_in
from agent.errors import GraphUnavailable
from agent.ingest.facts.fact_check import FactCheck
from agent.ingest.facts.holders import holdings_of
from agent.ingest.facts.next_generation import NextGeneration
from agent.ingest.facts.staleness import Staleness
from agent.ingest.standings.publishing import publish_standings
from agent.runtime import Runtime
from agent.stores import sources
from agent.stores.credentials import listed_groups
from agent.stores.database import Connection, Lock, locked_if_free
from agent.stores.decisions import rewrite_decisions
from agent.stores.embeddings import drop_unused_embeddings, embed_missing, published_space, require_space
from agent.stores.ledger import Ledger, LedgerLine, StoredText
from agent.stores.profiles import mapped_fields, write_holdings
from agent.stores.projection import Projection, Published
from agent.stores.proposals import forget_unquoted
from agent.stores.readings import forget_changed_sections
from agent.stores.record import KnowledgeStore
from graph_schema.service_desk import ROLE, SCOPE_CLASSES

_PAUSE_SECONDS = 0.2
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
    control: Control | None = None
    has_new_people: bool = False


def publish(update: Update, runtime: Runtime, progress: Progress = lambda *_: None) -> IngestReport:
    """Its report is of the facts. Whatever takes long has been done before, since everyone waits for this lock."""
    with runtime.database.exclusively(Lock.INGEST) as connection:
        return _Publication(update, runtime, connection).run(progress)


def publish_decisions(update: Update, runtime: Runtime, connection: Connection) -> IngestReport:
    """Call with the ingest lock, in the transaction that stores them: no question may see one without the other."""
    return _Publication(update, runtime, connection, has_new_decisions=True).run()


def catch_up(runtime: Runtime) -> None:
    """Publishes the ledger's readers, in case the scan's process was killed. If another is at it, waits a moment."""
    with runtime.database.connection() as connection, locked_if_free(connection, Lock.INGEST) as is_mine:
        if is_mine:
            _Publication(Update(), runtime, connection).run()
            return
    time.sleep(_PAUSE_SECONDS)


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
        old = self._ledger.lines()
        lines = {key: self._next(key, line) for key, line in old.items() if key not in update.gone}
        changed = {key: line for key, line in lines.items() if line != old[key]}
        is_projected = None  # While the graph is down.
        with self._using_graph:
            is_projected = Projection(self._runtime.graph, self._before.projection).holds(self._before.stamp)
        has_new_readers = any(line.audience != old[key].audience for key, line in changed.items())
        if not (self._is_of_knowledge or has_new_readers or is_projected is False):
            with connection.transaction():
                self._ledger.note_published(changed, ())
            return IngestReport(generation=self._before.generation)

        audiences = {key: line.audience for key, line in lines.items() if line.audience is not None}
        coming = NextGeneration(record, update.control.facts if update.control else record.facts(), changes, audiences)
        if coming.facts.ontology:
            checked, baselines = Staleness(coming).run(FactCheck(coming).run())
        else:
            checked, baselines = [], dict.fromkeys(record.baselines(), Baselines())
        assertions, report = {each.id: each for each in checked}, coming.report
        holdings = holdings_of(coming, checked)
        _count_and_check_keys(assertions.values(), holdings, record, report)
        self._embed(phrasings := phrasings_of(checked), coming, progress)
        progress("Publishing", 0, 1)
        with connection.transaction():
            space = published_space(connection) or self._runtime.models.space
            report.published = record.write_documents(changes, audiences, coming.newly_deleted, space)
            report.published |= record.write_assertions(coming.ontology, coming.stored, assertions, changes)
            archived = {key for key, line in lines.items() if line.text.is_archived}
            report.published |= publish_standings(coming, checked, archived)
            report.published |= update.has_new_people or coming.has_new_vocabulary
            report.generation += report.published
            record.write_baselines(baselines)
            write_holdings(connection, holdings)
            if update.control:
                record.write_control(update.control)
            rewrite_decisions(connection, coming.rewritten_decisions)
            if changes.written or changes.deleted:
                forget_changed_sections(connection, changes)
                forget_unquoted(connection, changes)
            if update.synced or changes.deleted:
                sources.unstage(connection, update.synced)
                drop_unused_embeddings(connection, phrasings)
            sources.note_facts(connection, report)
            record.publish(after := self._project(is_projected, coming, assertions))
            self._ledger.note_published(changed, update.gone)
        if self._before.projection and after.projection != self._before.projection:
            with suppress(GraphUnavailable):  # It only takes up room.
                Projection(self._runtime.graph, self._before.projection).drop()
        progress("Publishing", 1, 1)
        return report

    def _next(self, key: str, line: LedgerLine) -> LedgerLine:
        text = self._update.texts.get(key, line.text)
        if not self._update.synced and text.version != line.text.version:
            text = line.text  # A sync has published a newer text since this scan.
        if line.audience is None and key not in self._update.listed:
            return line
        return line._replace(audience=self._ledger.permitted(line.readers, text.text_readers), text=text)

    def _project(self, is_projected: bool | None, coming: NextGeneration, wanted: Mapping[str, Assertion]) -> Published:
        graph, before, report = self._runtime.graph, self._before, coming.report
        with self._using_graph:
            if is_projected is False:
                return Projection.build(graph, wanted.values(), report.generation)
            if not report.published:
                return before
            if is_projected:
                return Projection(graph, before.projection).advance(before, coming.stored, wanted)
        # A stamp that the graph does not hold: its questions are handed over until the next run has filled it anew.
        return Published(report.generation, secrets.token_hex(8), before.projection)

    def _embed(self, phrasings: list[str], coming: NextGeneration, progress: Progress) -> None:
        """Those that are new, and the new documents. A change of readers alone needs no embedder."""
        old, models = set(phrasings_of(coming.stored.values())), self._runtime.models
        texts = [text for text in phrasings if text not in old]
        texts += [window.searchable for each in coming.changes.written.values() for window in each.windows]
        if texts:
            require_space(published_space(self._connection), models)
            coming.report.embedded = embed_missing(self._connection, texts, models, progress)


def _count_and_check_keys(
    assertions: Iterable[Assertion], holdings: Holdings, record: KnowledgeStore, report: IngestReport
) -> None:
    facts = [each.fact for each in assertions if each.flaw != "marker"]
    entities, people = entities_in(facts), record.people()
    report.entities, report.relations, report.people = len(entities), len(facts) - len(entities), len(people)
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
