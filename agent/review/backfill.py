"""Reads what extraction has not read yet, and links all readings into proposals.

Each step is stored as it is done, so a run can be cut off anywhere.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from pydantic import Field

from agent.documents.listing import FEEDS, INVENTORY_FILE
from agent.documents.quotes import find_quote
from agent.domain.assertions import order
from agent.domain.candidates import Known
from agent.domain.model_readings import PartReading
from agent.domain.sources import RESOLUTIONS, Progress
from agent.domain.written_facts import title_key
from agent.extraction.model.calls import Calls, ExtractionFailed
from agent.extraction.model.meanings import Meanings
from agent.extraction.model.passes import Passes
from agent.extraction.phrasing.asking import Phrasing
from agent.extraction.pipeline import Extraction
from agent.faults import OUTAGES, Faults, describe
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from agent.models.search_models import Models
from agent.review.tombstones import Tombstones
from agent.runtime import Runtime
from agent.settings import EnvironmentSettings
from agent.stores import phrasings, readings
from agent.stores.database import Connection, Lock, hold_lock, locked_if_free
from agent.stores.decisions import all_decisions
from agent.stores.linking_results import StoredVectors
from agent.stores.proposals import replace_proposals
from agent.stores.queue import enqueue, pending_jobs
from agent.stores.readings import BackfillProgress
from agent.stores.record import KnowledgeStore
from agent.stores.standings import StandingStore
from graph_schema.facts import Relation
from graph_schema.service_desk import INHERITS, RULE_RELATIONS, TERM_RELATIONS, has_rules

BACKFILL_TASK, BACKFILL_QUEUE = "backfill", "extraction"

_SAVE_EVERY_SECONDS = 2
# Of the time. The rest is for linking.
_READING_SHARE = 0.8
# Linking needs all of these. The other relations can be very many, and are looked up one by one.
_DECIDING = (*RULE_RELATIONS, *TERM_RELATIONS, INHERITS)


class ReviewSettings(EnvironmentSettings):
    extraction: bool = True
    # A run that needs more calls of the chat model waits until a person has seen their number.
    extraction_calls: int = Field(default=200, ge=0)


def backfill(
    runtime: Runtime, seconds: float | None = None, progress: Progress = lambda *_: None, reads: bool = True
) -> BackfillProgress:
    """With `seconds` it reads no further when they are up, and leaves the work to a backfill that is under way.

    A sentence, section or call that fails is left out and counted. Raises ProvisoError if the run fails as a whole.
    """
    with runtime.database.connection() as connection:
        with locked_if_free(connection, "backfill", waits=seconds is None) as is_mine:
            if is_mine and KnowledgeStore(connection).published().generation:
                try:
                    _Backfill(connection, seconds, progress).run(runtime.models, reads)
                except OUTAGES:
                    raise
                except Exception as error:
                    raise ExtractionFailed(f"Extraction has ended early: {describe(error)}.") from error
        return readings.backfill_progress(connection)


def calls_needed(connection: Connection) -> int:
    """About how many calls of the chat model it takes to finish. Without a model, none."""
    if not (ChatSettings.from_environment().chat_model and KnowledgeStore(connection).published().generation):
        return 0
    noted, passes = readings.backfill_progress(connection), _passes(connection, lambda: Known((), {}), Calls())
    return max(_calls_left(passes, _phrasing(connection)), noted.calls_left * noted.is_held)


def queue_backfill(connection: Connection, anyway: bool = False) -> None:
    """If there is work and no job. `anyway` is for a new process, whose extractor may be another."""
    with connection.transaction():
        if readings.claim_backfill(connection, anyway) and not pending_jobs(connection, BACKFILL_TASK):
            enqueue(connection, BACKFILL_TASK, BACKFILL_QUEUE)


def _passes(connection: Connection, known: Callable[[], Known], calls: Calls) -> Passes | None:
    record, settings = KnowledgeStore(connection), ChatSettings.from_environment()
    if not (model := settings.model_for("extraction")):
        return None
    documents = filter(_is_prose, record.document_digests())
    if not settings.model_for("questions"):
        # The title of a ticket's resolution is an asker's question.
        documents = filter(lambda each: not each.startswith(f"{RESOLUTIONS}/"), documents)
    passages = readings.passages_of(connection, documents)
    return Passes(model, record.ontology(), passages, known(), readings.all_parts(connection), calls)


def _phrasing(connection: Connection) -> Phrasing | None:
    """With or without a model, it forgets the phrasings of names that are gone."""
    record, stored = KnowledgeStore(connection), phrasings.all_phrasings(connection)
    is_wanted = ChatSettings.from_environment().model_for("phrasings") and has_rules(record.ontology())
    if not (stored or is_wanted):
        return None
    phrasing = Phrasing(phrasings.terms_of_rules(connection), record.document_readers(), stored)
    phrasings.forget_phrasings(connection, phrasing.outdated)
    return phrasing if is_wanted else None


def _calls_left(*work: Passes | Phrasing | None) -> int:
    return sum(each.calls_left for each in work if each)


def _is_prose(document: str) -> bool:
    """A pack's feed and inventory are facts already."""
    return not document.startswith(FEEDS) and document != INVENTORY_FILE


class _Backfill:
    def __init__(self, connection: Connection, seconds: float | None, progress: Progress) -> None:
        self._connection, self._record = connection, KnowledgeStore(connection)
        self._started, self._seconds, self._progress = time.monotonic(), seconds, progress
        self._extraction = Extraction(self._record.ontology())

    def run(self, models: Models, reads: bool) -> None:
        try:
            if reads and self._read_wording():
                self._read_with_model(models)
            else:
                self._note_phrasings_due()
        except ExtractionFailed:
            self._link_all()
            raise
        self._link_all()

    def _may_read(self) -> bool:
        return self._seconds is None or time.monotonic() - self._started < _READING_SHARE * self._seconds

    def _read_wording(self) -> bool:
        """False if the time is up."""
        readings.note_stamp(self._connection, self._extraction.stamp)
        documents = readings.unread(self._connection, self._extraction.stamp)
        for done, (document, version) in enumerate(documents.items()):
            self._progress("Extracting", done, len(documents))
            if not self._read(document, version):
                return False
        if documents:
            self._progress("Extracting", len(documents), len(documents))
        return True

    def _read(self, document: str, version: str) -> bool:
        connection, saved, stamp = self._connection, time.monotonic(), self._extraction.stamp
        found: list[readings.StampedReading] = []
        attempt, faults = None, []
        try:
            for passage, stored in readings.sections_of(connection, document):
                if stored == stamp:
                    found.append((passage, stamp, None))
                    continue
                if not self._may_read():
                    return False
                reading = self._extraction.read(passage, own := Faults())
                found.append((passage, readings.PARTIAL if own.found else stamp, reading))
                faults += own.found
                if time.monotonic() - saved > _SAVE_EVERY_SECONDS:
                    readings.store_readings(connection, document, version, found, None)
                    found, saved = [], time.monotonic()
            attempt = (stamp, readings.as_failure(faults))
        finally:
            readings.store_readings(connection, document, version, found, attempt)
        return True

    def _read_with_model(self, models: Models) -> None:
        connection, calls = self._connection, Calls(readings.paid_failures(self._connection))
        unasked, vectors = ReviewSettings.from_environment().extraction_calls, StoredVectors(connection, models)
        versions, faults = self._record.document_digests(), Faults()
        passes, phrasing = _passes(connection, self._known, calls), _phrasing(connection)
        if not readings.note_calls(connection, total := _calls_left(passes, phrasing), unasked):
            return
        if not (passes or total):
            vectors.drop_unused()
            return

        def keep(parts: Sequence[PartReading]) -> None:
            readings.store_parts(connection, parts, versions)

        def goes_on() -> bool:
            left = _calls_left(passes, phrasing)
            self._progress("Reading", max(total - left, 0), total + 1)
            return self._may_read() and readings.note_calls(connection, max(left, 1), max(unasked, 1))

        is_through = False
        try:
            with closing(ChatModel(ChatSettings.from_environment())) as model:
                is_read = not passes or passes.run(model, Meanings(vectors), faults, keep, goes_on)
                tasks = phrasing.tasks(model.settings.name, Meanings(models)) if phrasing and is_read else []
                store = partial(phrasings.store_phrasings, connection)
                is_through = is_read and calls.run(model, lambda: tasks, faults, store, goes_on)
        finally:
            for document, digests in passes.read_documents().items() if passes else ():
                readings.drop_parts_but(connection, document, digests)
            readings.note_faults(connection, faults.found)
            readings.note_calls(connection, max(_calls_left(passes, phrasing), not is_through), unasked)
            kept = {} if is_through else readings.paid_failures(connection)
            readings.note_paid_failures(connection, {**kept, **calls.paid_failures})
        if is_through and not faults.found:
            vectors.drop_unused()
            self._progress("Reading", total + 1, total + 1)

    def _note_phrasings_due(self) -> None:
        """A decision may have brought a new action or condition. The next run that reads makes the call."""
        due = _calls_left(_phrasing(self._connection))
        if due > readings.backfill_progress(self._connection).calls_left:
            readings.note_calls(self._connection, due, ReviewSettings.from_environment().extraction_calls)

    def _known(self, with_facts: bool = True) -> Known:
        record, tombstones = self._record, Tombstones(all_decisions(self._connection))
        refused = (c.key for c in tombstones.rejected if find_quote(c.quote, record.folded_text(c.source) or ""))
        assertions = sorted(record.entities_and_relations(_DECIDING), key=order) if with_facts else []
        facts = [each.fact for each in assertions if each.flaw != "marker"]
        limited = frozenset(StandingStore(self._connection).standings())
        return Known(facts, record.document_readers(), frozenset(refused), tombstones.rules, limited, self._sources_of)

    def _sources_of(self, relation: Relation) -> list[str | None]:
        stored = self._record.assertions([title_key(relation)]).values()
        return [each.fact.source for each in stored if each.fact.title == relation.title and each.flaw != "marker"]

    def _link_all(self) -> None:
        """Again if a decision or a generation has come in between, while there is time."""
        while not readings.backfill_progress(self._connection).is_linked:
            self._progress("Linking", 0, 1)
            if not (self._link() or self._may_read()):
                return

    def _link(self) -> bool:
        connection, faults = self._connection, Faults()
        basis, tombstones = readings.linking_basis(connection), Tombstones(all_decisions(connection))
        sections, parts = readings.all_readings(connection), readings.all_parts(connection)
        # The folder's facts can outnumber all else, as with a feed, and matter only if there is something to link.
        proposals = self._extraction.link(sections, self._known(bool(sections or parts)), faults, parts)
        candidates = [each for each in proposals.candidates if not tombstones.bars(each)]
        with connection.transaction():
            hold_lock(connection, Lock.INGEST)
            if is_current := readings.linking_basis(connection) == basis:
                readings.note_faults(connection, faults.found)
                readings.note_linked(connection, proposals.rejected)
                replace_proposals(
                    connection, candidates, (d for each in parts if each.is_finished for d in each.passages)
                )
        return is_current
