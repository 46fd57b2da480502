"""Reads the sections that extraction has not read yet, and links all readings into proposals.

Each step is stored as it is done, so a run can be cut off anywhere.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pydantic import Field

from agent.documents.passages import Passage
from agent.documents.quotes import find_quote
from agent.domain.candidates import Known
from agent.domain.findings import SectionReading
from agent.domain.sources import Progress
from agent.extraction.pipeline import Extraction, ExtractionFailed, open_extraction
from agent.faults import OUTAGES, Faults, describe
from agent.review.kept import KeptResults
from agent.review.tombstones import Tombstones
from agent.runtime import Runtime
from agent.settings import EnvironmentSettings
from agent.stores import readings
from agent.stores.database import Connection, Lock, hold_lock, locked_if_free
from agent.stores.decisions import all_decisions
from agent.stores.proposals import replace_proposals
from agent.stores.queue import enqueue, pending_jobs
from agent.stores.readings import BackfillProgress
from agent.stores.record import KnowledgeStore

BACKFILL_TASK, BACKFILL_QUEUE = "backfill", "extraction"

# So many in a row mean that the model is down, and not that a section is at fault.
_FAILURES_IN_A_ROW = 3
_SAVE_EVERY_SECONDS = 2
_READING_SHARE = 0.6


class _OutOfTime(BaseException):
    """No Exception, which would be taken for the fault of a sentence."""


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
                    _Backfill(runtime, connection, seconds, progress).run(reads)
                except OUTAGES:
                    raise
                except Exception as error:
                    raise ExtractionFailed(f"Extraction has ended early: {describe(error)}.") from error
        return readings.backfill_progress(connection)


def queue_backfill(connection: Connection, anyway: bool = False) -> None:
    """If there is work and no job. `anyway` is for a new process, whose extractor may be another."""
    with connection.transaction():
        is_free = connection.execute(
            """SELECT FROM backfill b, published p
               WHERE p.generation > 0 AND (retry_at <= now() OR failed_generation <> p.generation OR %s)
               FOR UPDATE OF b SKIP LOCKED""",
            [anyway],
        ).rowcount
        has_work = is_free and (anyway or not readings.backfill_progress(connection).is_done)
        if has_work and not pending_jobs(connection, BACKFILL_TASK):
            enqueue(connection, BACKFILL_TASK, BACKFILL_QUEUE)


def postpone_backfill(connection: Connection, seconds: int) -> None:
    connection.execute(
        """UPDATE backfill SET retry_at = now() + make_interval(secs => %s), failed_generation = p.generation
           FROM published p""",
        [seconds],
    )


class _Backfill:
    def __init__(self, runtime: Runtime, connection: Connection, seconds: float | None, progress: Progress) -> None:
        self._runtime, self._connection, self._record = runtime, connection, KnowledgeStore(connection)
        self._started, self._seconds, self._progress = time.monotonic(), seconds, progress
        self._failures = 0

    def run(self, reads: bool) -> None:
        connection, models = self._connection, self._runtime.models
        ontology, kept = self._record.ontology(), KeptResults(connection, models, self._pulse_of_linking)
        with open_extraction(
            ontology, models, with_chat_model=reads, embed=kept.embed, rerank=kept.rerank
        ) as extraction:
            if reads:
                readings.note_stamp(connection, extraction.stamp)
                with suppress(_OutOfTime):
                    self._read_all(extraction)
            with suppress(_OutOfTime):
                while not readings.backfill_progress(connection).is_linked:
                    self._pulse_of_linking()
                    self._link(extraction, kept.drop_unused)

    def _check_time(self, share: float) -> None:
        if self._seconds is not None and time.monotonic() - self._started >= share * self._seconds:
            raise _OutOfTime

    def _pulse_of_linking(self) -> None:
        self._check_time(1)
        self._progress("Linking", 0, 1)

    def _read_all(self, extraction: Extraction) -> None:
        documents = readings.unread(self._connection, extraction.stamp)
        for done, (document, version) in enumerate(documents.items()):
            self._read(extraction, document, version, partial(self._progress, "Extracting", done, len(documents)))
            if self._failures >= _FAILURES_IN_A_ROW:
                return
        if documents:
            self._progress("Extracting", len(documents), len(documents))

    def _read(self, extraction: Extraction, document: str, version: str, pulse: Callable[[], None]) -> None:
        connection, saved = self._connection, time.monotonic()
        found: list[tuple[Passage, str, SectionReading | None]] = []
        failure, attempt, faults = None, None, Faults()
        try:
            for passage, stored in readings.sections_of(connection, document):
                if (digest := extraction.digest(passage)) == stored:
                    found.append((passage, digest, None))
                    continue
                self._check_time(_READING_SHARE)
                pulse()
                try:
                    reading = extraction.read(passage, own := Faults())
                    found.append((passage, readings.PARTIAL if own.found else digest, reading))
                    faults.found.extend(own.found)
                    self._failures = 0
                except ExtractionFailed as error:
                    failure, self._failures = str(error), self._failures + 1
                    if self._failures >= _FAILURES_IN_A_ROW:
                        break
                if time.monotonic() - saved > _SAVE_EVERY_SECONDS:
                    readings.store_readings(connection, document, version, found, None)
                    found, saved = [], time.monotonic()
            attempt = (extraction.stamp, failure or readings.summary(faults.found))
        finally:
            readings.store_readings(connection, document, version, found, attempt)

    def _link(self, extraction: Extraction, tidy: Callable[[], None]) -> None:
        connection, record = self._connection, self._record
        basis = readings.basis(connection)
        tombstones = Tombstones(all_decisions(connection))
        refused = (k for k, source, quote in tombstones.rejected if find_quote(quote, record.folded_text(source) or ""))
        # The folder's facts can outnumber all else, as with a feed, and matter only if there is something to link.
        found = readings.all_readings(connection)
        facts = [each.fact for each in record.assertions().values() if each.flaw != "marker"] if found else []
        facts.sort(key=lambda fact: (fact.title, fact.source or ""))
        faults = Faults()
        proposals = extraction.link(found, Known(facts, record.document_readers(), frozenset(refused)), faults)
        candidates = [each for each in proposals.candidates if not tombstones.bars(each)]
        with connection.transaction():
            hold_lock(connection, Lock.INGEST)
            if readings.basis(connection) == basis:
                readings.note_faults(connection, faults.found)
                replace_proposals(connection, candidates, readings.unfinished(connection))
                readings.note_linked(connection, {str(cause): n for cause, n in proposals.rejected.items()})
                tidy()


class ReviewSettings(EnvironmentSettings):
    extraction: bool = True
    extraction_wait_seconds: float = Field(default=1.0, ge=0, le=30)
