"""A sync, which brings in documents and readers, and a refresh, which is quicker and brings in the readers alone."""

import json
import random
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial, reduce
from operator import add, attrgetter

from agent.documents.report import BadFile, IngestReport
from agent.domain.sources import Denied, Progress, Removed, Source, SourceDown
from agent.errors import ProvisoError
from agent.ingest.sync.publishing import Update, publish
from agent.ingest.sync.scanning import scan_source
from agent.ingest.sync.staging import ReadingTask, read_staged, version_prefix
from agent.runtime import Runtime
from agent.stores import sources as source_store
from agent.stores.database import Connection, locked_if_free
from agent.stores.embeddings import embed_missing, published_space, require_same_vectors, require_space
from agent.stores.ledger import Ledger
from agent.stores.queue import DOCUMENT_QUEUE, drop_jobs, enqueue
from agent.stores.record import KnowledgeStore

HELP_TASK = "help_sync"
_DOCUMENTS_A_JOB = 8


@dataclass(frozen=True)
class SyncOptions:
    """How a sync fits in with other work."""

    # Whether to queue jobs by which workers share the reading and embedding. They can only for a declared source.
    asks_for_help: bool = False
    # Whether to wait for a sync of the same source that is under way, or to leave the source to it.
    waits: bool = True
    # Whether a source may lose all or most of its documents.
    allows_deletions: bool = False
    # Called between small steps. It may raise to end the sync.
    pulse: Callable[[], None] = lambda: None


def refresh(source: Source, runtime: Runtime, pulse: Callable[[], None] = lambda: None) -> IngestReport:
    """Needs neither the graph nor the embedder, and does not wait for a sync's reading or embedding."""
    scanned = scan_source(source, runtime, is_thorough=False, pulse=pulse)
    # The knowledge folder's new readers wait for the facts that may have changed with them.
    publish(Update(texts={} if scanned.scan.control else scanned.confirmations()), runtime)
    report = scanned.scan.report
    for entry in scanned.scan.entries.values():
        if entry.readers is None:
            report.error(entry.id, f"{entry.fault} (it is hidden)")
    with runtime.database.connection() as connection:
        source_store.note_refresh(connection, source.name, report)
    return report


def sync(sources: Sequence[Source], runtime: Runtime, progress: Progress, options: SyncOptions) -> IngestReport:
    """All that the sources have changed is published together, as one generation."""
    runs = []
    with runtime.database.connection() as connection, ExitStack() as locks:
        for source in sorted(sources, key=lambda source: source.name):
            lock = partial(locked_if_free, connection, f"sync {source.name}")
            if not locks.enter_context(lock()):
                if not options.waits:
                    continue
                refresh(source, runtime)  # A revocation does not wait for its turn.
                locks.enter_context(lock(waits=True))
            runs.append(_SourceRun(source, runtime, connection, options))
        try:
            facts = _complete(runs, runtime, connection, progress, options) if runs else IngestReport()
        except ProvisoError as error:
            for run in runs:
                run.report.error(run.source.name, str(error))
                source_store.note_sync(connection, run.source.name, run.report, is_done=False)
            raise
        for run in runs:
            source_store.note_sync(connection, run.source.name, run.report, run.is_done)
    reports = [*(run.report for run in runs), facts]
    total = IngestReport(**{name: reduce(add, map(attrgetter(name), reports)) for name in vars(facts)})
    return replace(total, published=facts.published)


def _complete(
    runs: Sequence["_SourceRun"], runtime: Runtime, connection: Connection, show: Progress, options: SyncOptions
) -> IngestReport:
    def progress(stage: str, done: int, total: int) -> None:
        options.pulse()
        show(stage, done, total)

    # Asked first, so that what is down is known before the long work.
    runtime.graph.describe()
    require_space(published_space(connection), runtime.models)
    require_same_vectors(connection, runtime.models)

    update, digests = Update(), KnowledgeStore(connection).document_digests()
    tasks = [(run, task) for run in runs for task in run.plan(update, digests)]
    total = len(update.listed)
    progress("Reading", total - len(tasks), total)
    for done, (run, task) in enumerate(tasks, start=total - len(tasks) + 1):
        run.read(task, update)
        progress("Reading", done, total)
    texts = (window.searchable for document in update.documents.written.values() for window in document.windows)
    embedded = embed_missing(connection, texts, runtime.models, progress)
    for run in runs:
        run.check_again()

    report = publish(update, runtime, show)
    report.embedded += embedded
    report.published |= any(run.has_narrowed for run in runs)
    return report


class _SourceRun:
    """One source's part in a sync. It begins with the scan, whose revocations are published at once."""

    def __init__(self, source: Source, runtime: Runtime, connection: Connection, options: SyncOptions) -> None:
        self.source, self._connection, self._options = source, connection, options
        self._scan = partial(scan_source, source, runtime, pulse=options.pulse)
        self._scanned = self._scan(is_thorough=True, allows_deletions=options.allows_deletions)
        self.report, self.is_done = self._scanned.scan.report, self._scanned.scan.is_complete
        self._outage: SourceDown | None = None
        self.has_narrowed = self._scanned.has_narrowed
        if Ledger(connection).is_ahead():
            self.has_narrowed |= publish(Update(), runtime).published

    def plan(self, update: Update, digests: dict[str, str]) -> list[ReadingTask]:
        """Adds to the update what needs no fetching, and stages the rest."""
        scanned, name, tasks = self._scanned, self.source.name, []
        update.texts |= scanned.confirmations()
        for key, entry in scanned.scan.entries.items():
            if entry.readers is None:
                self.report.error(key, f"{entry.fault} (it is hidden)")
            elif entry.fault and entry.is_error:
                self.report.bad_file(key, BadFile(entry.fault), has_previous=key in digests)
            elif entry.fault:
                self.report.warn(key, entry.fault)
            elif not scanned.is_current(entry):
                # Without its readers, so that a result outlasts a change to them.
                bare, text = entry.model_copy(update={"readers": None}), scanned.lines[key].text
                # No validator that would keep a text which today's reader would read differently.
                validator = text.validator if text.version.startswith(version_prefix()) else ""
                version, digest = scanned.versions[key], digests.get(key)
                tasks.append(ReadingTask(entry=bare, version=version, validator=validator, stored_digest=digest))
        deleted = scanned.gone & digests.keys()
        self.report.deleted = len(deleted)
        self.report.unchanged = len(scanned.lines.keys() & digests.keys()) - len(deleted)
        update.synced.append(name)
        update.listed |= scanned.scan.entries.keys()
        update.gone |= scanned.gone
        update.documents.deleted |= deleted
        update.documents.moved |= deleted if isinstance(self.source, Removed) else set()
        update.control = scanned.scan.control or update.control
        update.has_new_people |= scanned.has_new_people
        if source_store.has_failed(self._connection, name):
            # A few broken documents in a row look like an outage, and would hold up the same others each time.
            random.shuffle(tasks)
        source_store.stage(self._connection, name, {task.entry.id: task.model_dump_json() for task in tasks})
        if self._options.asks_for_help:
            self._ask_for_help([task.entry.id for task in tasks])
        return tasks

    def read(self, task: ReadingTask, update: Update) -> None:
        scanned, key, report = self._scanned, task.entry.id, self.report
        if self._outage:
            return
        try:
            result = read_staged(task, self.source, self._connection)
        except SourceDown as error:
            self._outage, self.is_done = error, False
            report.error(self.source.name, f"{error} (the documents that were not fetched stay as they are)")
        except Denied as error:
            closed = Ledger(self._connection).unchecked((line := scanned.lines[key]).readers)
            update.texts[key] = line.text._replace(text_readers=closed, version="")
            report.error(key, f"{error} (it is hidden)" if task.stored_digest else str(error))
        except BadFile as error:
            report.bad_file(key, error, has_previous=task.stored_digest is not None)
        else:
            update.texts[key] = scanned.confirmed(task.entry, result.validator)
            if document := result.document():
                update.documents.written[key] = document
                document.tell(report)
                if task.stored_digest:
                    report.changed, report.unchanged = report.changed + 1, report.unchanged - 1
                else:
                    report.added += 1

    def check_again(self) -> None:
        """A page can have been restricted, and then been given its secrets, between the scan and the fetch."""
        if self.source.max_age and (self.report.added or self.report.changed) and not self._outage:
            self._scan(is_thorough=False)

    def _ask_for_help(self, documents: list[str]) -> None:
        name, backwards = self.source.name, documents[::-1]
        with self._connection.transaction():
            drop_jobs(self._connection, HELP_TASK, "source", [name])
            # The sync itself is at the first ones already.
            for start in range(0, len(backwards) - _DOCUMENTS_A_JOB, _DOCUMENTS_A_JOB):
                batch = json.dumps(backwards[start : start + _DOCUMENTS_A_JOB])
                enqueue(self._connection, HELP_TASK, DOCUMENT_QUEUE, source=name, documents=batch)
