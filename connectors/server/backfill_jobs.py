"""The queue's job for extraction. It is not tried again: the worker queues another while there is work."""

import logging
from collections.abc import Callable
from contextlib import suppress

import procrastinate

from agent.errors import ProvisoError
from agent.review.backfill import BACKFILL_TASK, backfill, postpone_backfill
from agent.runtime import Runtime
from agent.service.activity import QuestionsUnderWay
from connectors.sources.jobs import Stopping

# Then it links what it has read, so that proposals appear while a large source is still being read.
_SECONDS_A_JOB = 240
_RETRY_SECONDS = 300

log = logging.getLogger("proviso.extraction")


def register(app: procrastinate.App, runtime: Runtime, pulse: Callable[[], None], activity: QuestionsUnderWay) -> None:
    def give_way(*_: object) -> None:
        pulse()
        activity.give_way()

    @app.task(name=BACKFILL_TASK)
    def extract() -> None:
        has_failed = True
        try:
            has_failed = (failed := backfill(runtime, _SECONDS_A_JOB, give_way).failed) > 0
            if has_failed:
                log.warning("Extraction has failed for %d documents; see `proviso review extract`", failed)
        except Stopping:
            has_failed = False
        except ProvisoError as error:
            log.warning("Extraction has failed: %s", error)
        finally:
            with suppress(ProvisoError), runtime.database.connection() as connection:
                postpone_backfill(connection, _RETRY_SECONDS if has_failed else 0)
