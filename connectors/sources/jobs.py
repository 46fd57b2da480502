"""The queue's jobs for sources. None is tried again: the schedule brings the next one."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import procrastinate

from agent.documents.report import IngestReport
from agent.errors import ProvisoError
from agent.ingest.sync.run import HELP_TASK, SyncOptions, refresh, sync
from agent.ingest.sync.staging import help_with
from agent.runtime import Runtime
from agent.service.slots import Slots
from agent.stores.sources import REFRESH_TASK, SYNC_TASK, make_due
from connectors.sources.choice import open_sources

log = logging.getLogger("proviso.sync")


class Stopping(BaseException):
    """Ends a job when its worker stops; what is staged stays. Like CancelledError, it must not count as a fault."""


def register(app: procrastinate.App, runtime: Runtime, pulse: Callable[[], None], slots: Slots) -> None:
    database = runtime.database

    def give_way(stage: str = "", *_: int) -> None:
        """Not while publishing, for which a question may be waiting."""
        if stage != "Publishing":
            pulse()
            slots.give_way()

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


def _log_errors(source: str, report: IngestReport) -> None:
    """By number only, since they name documents."""
    if report.errors:
        log.warning("%s: %d errors; see `proviso status`", source, len(report.errors))
