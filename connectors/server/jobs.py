"""What the queue's jobs do. Only messages and tickets are tried again: for the others, the worker queues the next."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from procrastinate import App, JobContext

from agent.chat import handling
from agent.documents.report import IngestReport
from agent.errors import ProvisoError
from agent.ingest.sync.run import HELP_TASK, SyncOptions, refresh, sync
from agent.ingest.sync.staging import help_with
from agent.review.backfill import BACKFILL_TASK, backfill
from agent.stores.chat import EVENT_TASK
from agent.stores.readings import postpone_backfill
from agent.stores.sources import REFRESH_TASK, SYNC_TASK, make_due
from agent.stores.tickets import DELIVERY_TASK, QUEUE
from agent.tickets import delivery
from connectors.server.wiring import Wiring
from connectors.sources.choice import open_sources

# Then a job links what it has read, so that proposals appear while a large source is still being read.
_EXTRACTION_SECONDS = 240
_EXTRACTION_RETRY_SECONDS = 300

log, extraction_log = logging.getLogger("proviso.sync"), logging.getLogger("proviso.extraction")


class Stopping(BaseException):
    """Ends a job when its worker stops; what is staged stays. Like CancelledError, it must not count as a fault."""


def register(app: App, wiring: Wiring, pulse: Callable[[], None]) -> None:
    runtime, database = wiring.assistant.runtime, wiring.database

    def give_way(stage: str = "", *_: int) -> None:
        """Not while publishing, for which a question may be waiting."""
        if stage != "Publishing":
            pulse()
            wiring.assistant.slots.give_way()

    @contextmanager
    def logged(source: str, what: str) -> Iterator[None]:
        try:
            yield
        except ProvisoError as error:
            log.warning("%s: %s has failed: %s", source, what, error)
        except Stopping:
            with database.connection() as connection:
                make_due(connection, source)

    @app.task(name=SYNC_TASK)
    def sync_source(source: str) -> None:
        with logged(source, "the sync"), open_sources(database, [source]) as sources:
            report = sync(sources, runtime, give_way, SyncOptions(asks_for_help=True, waits=False, pulse=pulse))
            log.info("%s: %d added, %d changed, %d deleted", source, report.added, report.changed, report.deleted)
            _log_errors(source, report)

    @app.task(name=REFRESH_TASK)
    def refresh_source(source: str) -> None:
        with logged(source, "the refresh of permissions"), open_sources(database, [source]) as sources:
            for each in sources:
                _log_errors(source, refresh(each, runtime, pulse))

    @app.task(name=HELP_TASK)
    def help_sync(source: str, documents: str) -> None:
        with logged(source, "helping with the sync"), open_sources(database, [source]) as sources:
            for each in sources:
                help_with(each, json.loads(documents), runtime, give_way)

    @app.task(name=BACKFILL_TASK)
    def extract() -> None:
        has_failed = True
        try:
            has_failed = (failed := backfill(runtime, _EXTRACTION_SECONDS, give_way).failed) > 0
            if has_failed:
                extraction_log.warning("Extraction has failed for %d documents; see `proviso review extract`", failed)
        except Stopping:
            has_failed = False
        except ProvisoError as error:
            extraction_log.warning("Extraction has failed: %s", error)
        finally:
            with suppress(ProvisoError), database.connection() as connection:
                postpone_backfill(connection, _EXTRACTION_RETRY_SECONDS if has_failed else 0)

    @app.task(name=EVENT_TASK, retry=handling.BACKOFF, pass_context=True)
    def handle_event(context: JobContext, key: str) -> None:
        wiring.inbox.give_way()
        handling.attempt_event(wiring.assistant, wiring.platforms, wiring.linked_for_chat, key, context.job.attempts)

    @app.task(name=DELIVERY_TASK, queue=QUEUE, retry=delivery.BACKOFF, pass_context=True)
    def deliver_ticket(context: JobContext, ticket_id: str) -> None:
        assert wiring.desk, "the queue is worked only where there is a desk"
        delivery.attempt_ticket(database, wiring.desk, ticket_id, context.job.attempts)


def _log_errors(source: str, report: IngestReport) -> None:
    """By number only, since they name documents."""
    if report.errors:
        log.warning("%s: %d errors; see `proviso status`", source, len(report.errors))
