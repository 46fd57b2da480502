"""Works off the queues: for tickets, for each chat product and for sources, so that none of them delays another."""

import asyncio
import itertools
import logging
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from procrastinate import App, JobContext, PsycopgConnector

from agent.review.backfill import BACKFILL_QUEUE, ReviewSettings, queue_backfill
from agent.stores import tickets
from agent.stores.audit.erasure import expire
from agent.stores.chat import forget_old_messages
from agent.stores.checkpoints import forget_old_turns
from agent.stores.queue import DOCUMENT_QUEUE, LONG_QUEUES, SYNC_QUEUE, Run, requeue_abandoned, requeue_ended
from agent.stores.readings import backfill_progress
from agent.stores.sources import declared, queue_due
from connectors.server import jobs
from connectors.server.wiring import Wiring

_JOBS_AT_ONCE = 4
# Of all chat products together. Such a job mostly waits for the model, but keeps one connection of the pool.
_EVENTS_WITH_A_MODEL = 10
# One job that embeds keeps every core busy.
_FEWER_AT_ONCE = {SYNC_QUEUE: 2, DOCUMENT_QUEUE: 1, BACKFILL_QUEUE: 1}
_HEARTBEAT_SECONDS = 2
_POLL_SECONDS = 0.25
_RESTART_SECONDS = 2
_FORGET_EVERY_SECONDS = 3600

log = logging.getLogger("proviso.worker")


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
            extracts = self._extracts and backfill_progress(connection).has_work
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
        threads = _JOBS_AT_ONCE * most_queues + _EVENTS_WITH_A_MODEL + 4
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(threads))
        # The URL is asked for each time, since an embedded server comes back on another port.
        app = App(connector=PsycopgConnector(conninfo=self._wiring.database.url(), min_size=1, max_size=4, timeout=3))
        jobs.register(app, self._wiring, self._pulse)
        async with app.open_async():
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

    def _at_once(self, queue: str) -> int:
        platforms = self._wiring.platforms
        if queue in platforms and self._wiring.assistant.examiner:
            return _EVENTS_WITH_A_MODEL // len(platforms)
        return _FEWER_AT_ONCE.get(queue, _JOBS_AT_ONCE)

    async def _work_off(self, app: App, queue: str, keeps_waiting: bool) -> None:
        await app.run_worker_async(
            queues=[queue],
            wait=keeps_waiting,
            concurrency=self._at_once(queue),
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
                queue_backfill(connection, anyway=forgets)
        return [*queues, BACKFILL_QUEUE] if self._extracts else queues

    def _pulse(self) -> None:
        if self._is_closing:
            raise jobs.Stopping
