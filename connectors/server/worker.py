"""Works off the queues: for tickets, for each chat product and for sources, so that none of them delays another."""

import asyncio
import itertools
import logging
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from procrastinate import App, JobContext, PsycopgConnector

from agent.chat import handling
from agent.errors import ProvisoError
from agent.review import backfill
from agent.review.backfill import BACKFILL_QUEUE, BACKFILL_TASK, ReviewSettings
from agent.stores import tickets
from agent.stores.audit.erasure import expire
from agent.stores.checkpoints import forget_old_turns
from agent.stores.inbox import EVENT_TASK
from agent.stores.posts import forget_old_messages
from agent.stores.queue import DOCUMENT_QUEUE, LONG_QUEUES, SYNC_QUEUE, Run, requeue_abandoned, requeue_ended
from agent.stores.readings import backfill_progress
from agent.stores.sources import declared, queue_due
from agent.tickets import delivery
from connectors.server.wiring import Wiring
from connectors.sources import jobs as source_jobs

_JOBS_AT_ONCE = 4
# One job that embeds keeps every core busy.
_FEWER_AT_ONCE = {SYNC_QUEUE: 2, DOCUMENT_QUEUE: 1, BACKFILL_QUEUE: 1}
_HEARTBEAT_SECONDS = 2
_POLL_SECONDS = 0.25
_RESTART_SECONDS = 2
_FORGET_EVERY_SECONDS = 3600
# Then a job links what it has read, so that proposals appear while a large source is still being read.
_EXTRACTION_SECONDS = 240
_EXTRACTION_RETRY_SECONDS = 300

log, extraction_log = logging.getLogger("proviso.worker"), logging.getLogger("proviso.extraction")


class Worker:
    """Runs on an event loop of its own, and outlives a restart of Postgres."""

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._stopping = threading.Event()
        # Also when the queues are only to be opened again, which must not wait for the end of a sync.
        self._is_closing = False
        # When each run ended, until it is sure that the queue knows.
        self._ended: dict[Run, float] = {}
        self._extracts = wiring.takes_sync_jobs and ReviewSettings.from_environment().extraction

    @property
    def queues(self) -> list[str]:
        """Those for sources join in once one is declared, and that for extraction once it has work."""
        wiring = self._wiring
        with wiring.database.connection() as connection:
            syncs = wiring.takes_sync_jobs and declared(connection)
            extracts = self._extracts and not backfill_progress(connection).is_done
        own = [*([tickets.QUEUE] if wiring.desk else []), *wiring.platforms]
        return [*own, *(LONG_QUEUES if syncs else []), *([BACKFILL_QUEUE] if extracts else [])]

    def run(self) -> None:
        """Until `stop`. Jobs that have begun are finished, but for a sync, which the next worker takes up."""
        while not self._stopping.is_set():
            try:
                # The queue's own pool would wait half a minute for Postgres, and hold up a stop for as long.
                with self._wiring.database.connection(_RESTART_SECONDS):
                    pass
                asyncio.run(self._work(keeps_waiting=True))
            except Exception as error:
                log.warning("The queue cannot be worked (%s); trying again", type(error).__name__)
            self._stopping.wait(_RESTART_SECONDS)

    def stop(self) -> None:
        self._stopping.set()

    def drain(self) -> None:
        """Until no job is due."""
        asyncio.run(self._work(keeps_waiting=False))

    async def _work(self, keeps_waiting: bool) -> None:
        most_queues = 2 + len(self._wiring.platforms) + len(LONG_QUEUES)
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_JOBS_AT_ONCE * most_queues + 4))
        async with self._app().open_async() as app:
            workers: dict[str, asyncio.Task[None]] = {}
            self._is_closing = False
            try:
                for seconds in itertools.count(0, _HEARTBEAT_SECONDS):
                    for queue in await asyncio.to_thread(self._tidy, seconds % _FORGET_EVERY_SECONDS == 0):
                        if queue not in workers:
                            workers[queue] = asyncio.create_task(self._work_off(app, queue, keeps_waiting))
                    if not keeps_waiting:
                        await asyncio.gather(*workers.values())
                    if not keeps_waiting or await asyncio.to_thread(self._stopping.wait, _HEARTBEAT_SECONDS):
                        return
                    # A worker ends when it loses its connection.
                    if ended := next((worker for worker in workers.values() if worker.done()), None):
                        ended.result()
                        return
            finally:
                self._is_closing = True
                for worker in workers.values():
                    worker.cancel()
                await asyncio.gather(*workers.values(), return_exceptions=True)

    async def _work_off(self, app: App, queue: str, keeps_waiting: bool) -> None:
        await app.run_worker_async(
            queues=[queue],
            wait=keeps_waiting,
            concurrency=_FEWER_AT_ONCE.get(queue, _JOBS_AT_ONCE),
            delete_jobs="successful",
            fetch_job_polling_interval=_POLL_SECONDS,
            update_heartbeat_interval=_HEARTBEAT_SECONDS,
            install_signal_handlers=False,
            worker_middleware=[self._note_end],
        )

    async def _note_end(self, run: Callable[[], Awaitable[object]], context: JobContext, _: object) -> object:
        """The queue tries only once to write a job's end, and nothing tells the worker if that fails."""
        try:
            return await run()
        finally:
            self._ended[context.job.id, context.job.attempts] = time.monotonic()

    def _tidy(self, forgets: bool) -> list[str]:
        """Returns the queues to work."""
        queues = self.queues
        with self._wiring.database.connection() as connection:
            requeue_abandoned(connection, silent_seconds=4 * _HEARTBEAT_SECONDS)
            if ended := [run for run, at in self._ended.copy().items() if at < time.monotonic() - _HEARTBEAT_SECONDS]:
                requeue_ended(connection, ended)
                for run in ended:
                    del self._ended[run]
            if forgets:
                forget_old_turns(connection)
                forget_old_messages(connection)
                expire(connection)
            if SYNC_QUEUE in queues:
                queue_due(connection)
            if self._extracts:
                backfill.queue_backfill(connection, anyway=forgets)
        return [*queues, BACKFILL_QUEUE] if self._extracts else queues

    def _pulse(self) -> None:
        if self._is_closing:
            raise source_jobs.Stopping

    def _extract(self) -> None:
        """The job is not tried again: `_tidy` queues another while there is work."""
        assistant, has_failed = self._wiring.assistant, True

        def give_way(*_: object) -> None:
            self._pulse()
            assistant.slots.give_way()

        try:
            failed = backfill.backfill(assistant.runtime, _EXTRACTION_SECONDS, give_way).failed
            if has_failed := failed > 0:
                extraction_log.warning("Extraction has failed for %d documents; see `proviso review extract`", failed)
        except source_jobs.Stopping:
            has_failed = False
        except ProvisoError as error:
            extraction_log.warning("Extraction has failed: %s", error)
        finally:
            with suppress(ProvisoError), self._wiring.database.connection() as connection:
                backfill.postpone_backfill(connection, _EXTRACTION_RETRY_SECONDS if has_failed else 0)

    def _app(self) -> App:
        wiring = self._wiring
        # The URL is asked for each time, since an embedded server comes back on another port.
        connector = PsycopgConnector(conninfo=wiring.database.url(), min_size=1, max_size=4, timeout=3)
        app = App(connector=connector)
        source_jobs.register(app, wiring.assistant.runtime, self._pulse, wiring.assistant.slots)
        app.task(name=BACKFILL_TASK)(self._extract)

        @app.task(name=EVENT_TASK, retry=handling.BACKOFF, pass_context=True)
        def handle_event(context: JobContext, key: str) -> None:
            wiring.inbox.give_way()
            handling.attempt_event(wiring.assistant, wiring.platforms, key, context.job.attempts)

        if desk := wiring.desk:

            @app.task(name=tickets.DELIVERY_TASK, queue=tickets.QUEUE, retry=delivery.BACKOFF, pass_context=True)
            def deliver_ticket(context: JobContext, ticket_id: str) -> None:
                delivery.attempt_ticket(wiring.database, desk, ticket_id, context.job.attempts)

        return app
