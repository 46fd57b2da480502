"""Reads the sections that extraction has not read yet, and links all readings into proposals.

Each step is stored as it is done, so a run can be cut off anywhere.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pydantic import Field

from agent.documents.quotes import find_quote
from agent.domain.assertions import order
from agent.domain.candidates import Known
from agent.domain.sources import Progress
from agent.errors import ProvisoError
from agent.extraction.pipeline import Extraction, open_extraction
from agent.extraction.reading.chat import ExtractionFailed
from agent.faults import OUTAGES, Faults, describe
from agent.models.search_models import Models
from agent.review.tombstones import Tombstones
from agent.runtime import Runtime
from agent.settings import EnvironmentSettings
from agent.stores import readings
from agent.stores.database import Connection, Lock, hold_lock, locked_if_free
from agent.stores.decisions import all_decisions
from agent.stores.linking_results import StoredModelResults
from agent.stores.proposals import replace_proposals
from agent.stores.queue import enqueue, pending_jobs
from agent.stores.readings import BackfillProgress
from agent.stores.record import KnowledgeStore

BACKFILL_TASK, BACKFILL_QUEUE = "backfill", "extraction"

# So many in a row mean that the model is down, and not that a section is at fault.
_FAILURES_IN_A_ROW = 3
_SAVE_EVERY_SECONDS = 2
# Of the time. The rest is for linking.
_READING_SHARE = 0.6


class ReviewSettings(EnvironmentSettings):
    extraction: bool = True
    # How long a question waits for the documents that the backfill has not reached.
    extraction_wait_seconds: float = Field(default=1.0, ge=0, le=30)


class _LinkingTimedOut(ProvisoError):
    """Raised in place of a call of a model. Like an outage, it is not taken for the fault of a sentence."""


def backfill(
    runtime: Runtime, seconds: float | None = None, progress: Progress = lambda *_: None, reads: bool = True
) -> BackfillProgress:
    """With `seconds` it stops when they are up, and leaves the work to a backfill that is under way.

    A sentence or section that fails is left out and counted. Raises ProvisoError if the run fails as a whole.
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


def queue_backfill(connection: Connection, anyway: bool = False) -> None:
    """If there is work and no job. `anyway` is for a new process, whose extractor may be another."""
    with connection.transaction():
        if readings.claim_backfill(connection, anyway) and not pending_jobs(connection, BACKFILL_TASK):
            enqueue(connection, BACKFILL_TASK, BACKFILL_QUEUE)


class _Backfill:
    def __init__(self, connection: Connection, seconds: float | None, progress: Progress) -> None:
        self._connection, self._record = connection, KnowledgeStore(connection)
        self._started, self._seconds, self._progress = time.monotonic(), seconds, progress
        self._failures = 0

    def run(self, models: Models, reads: bool) -> None:
        results = StoredModelResults(self._connection, models, self._go_on_linking)
        with open_extraction(self._record.ontology(), results, with_chat_model=reads) as extraction:
            if reads:
                self._read_all(extraction)
            with suppress(_LinkingTimedOut):
                while not readings.backfill_progress(self._connection).is_linked:
                    self._go_on_linking()
                    self._link(extraction, results)

    def _has_used(self, share: float) -> bool:
        return self._seconds is not None and time.monotonic() - self._started >= share * self._seconds

    def _go_on_linking(self) -> None:
        if self._has_used(1):
            raise _LinkingTimedOut
        self._progress("Linking", 0, 1)

    def _read_all(self, extraction: Extraction) -> None:
        readings.note_stamp(self._connection, extraction.stamp)
        documents = readings.unread(self._connection, extraction.stamp)
        for done, (document, version) in enumerate(documents.items()):
            report = partial(self._progress, "Extracting", done, len(documents))
            if not self._read(extraction, document, version, report):
                return
        if documents:
            self._progress("Extracting", len(documents), len(documents))

    def _read(self, extraction: Extraction, document: str, version: str, report: Callable[[], None]) -> bool:
        """False if no further document should be read: the time is up, or the chat model is down."""
        connection, saved = self._connection, time.monotonic()
        found: list[readings.DigestedReading] = []
        failure, attempt, faults = None, None, []
        try:
            for passage, stored in readings.sections_of(connection, document):
                if (digest := extraction.digest(passage)) == stored:
                    found.append((passage, digest, None))
                    continue
                if self._has_used(_READING_SHARE):
                    return False
                report()
                try:
                    reading = extraction.read(passage, own := Faults())
                    found.append((passage, readings.PARTIAL if own.found else digest, reading))
                    faults += own.found
                    self._failures = 0
                except ExtractionFailed as error:
                    failure, self._failures = str(error), self._failures + 1
                    if self._failures >= _FAILURES_IN_A_ROW:
                        break
                if time.monotonic() - saved > _SAVE_EVERY_SECONDS:
                    readings.store_readings(connection, document, version, found, None)
                    found, saved = [], time.monotonic()
            attempt = (extraction.stamp, failure or readings.as_failure(faults))
        finally:
            readings.store_readings(connection, document, version, found, attempt)
        return self._failures < _FAILURES_IN_A_ROW

    def _link(self, extraction: Extraction, results: StoredModelResults) -> None:
        connection, record, faults = self._connection, self._record, Faults()
        basis, tombstones = readings.linking_basis(connection), Tombstones(all_decisions(connection))
        refused = (c.key for c in tombstones.rejected if find_quote(c.quote, record.folded_text(c.source) or ""))
        found = readings.all_readings(connection)
        # The folder's facts can outnumber all else, as with a feed, and matter only if there is something to link.
        assertions = sorted(record.assertions().values(), key=order) if found else []
        facts = [each.fact for each in assertions if each.flaw != "marker"]
        proposals = extraction.link(found, Known(facts, record.document_readers(), frozenset(refused)), faults)
        candidates = [each for each in proposals.candidates if not tombstones.bars(each)]
        with connection.transaction():
            hold_lock(connection, Lock.INGEST)
            if readings.linking_basis(connection) == basis:
                readings.note_linked(connection, faults.found, proposals.rejected)
                replace_proposals(connection, candidates)
                results.drop_unused()
