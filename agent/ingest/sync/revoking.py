"""Publishes revocations, so that no question has to wait for one.

While the ledger is ahead of the published generation, `Snapshot` can only withhold whole audiences. So a scan gives its
revocations a moment to be published, and notes them in the ledger then, whether or not they are.
"""

import logging
from collections.abc import Mapping
from threading import Lock as ThreadLock
from threading import Thread

from agent.faults import describe
from agent.ingest.sync.publishing import Update, publish, publish_if_free
from agent.runtime import Runtime

_HEAD_START_SECONDS = 3

_log = logging.getLogger(__name__)


def publish_first(narrowed: Mapping[str, int], runtime: Runtime) -> None:
    """Returns in time, even behind a long publication or a graph that hangs."""

    def run() -> None:
        try:
            publish(Update(narrowed=narrowed), runtime)
        except Exception as error:  # The publication that follows the scan reports it.
            _log.debug("The revocations could not be published first: %s", describe(error))

    (thread := Thread(target=run, name="revoking", daemon=True)).start()
    thread.join(_HEAD_START_SECONDS)


class CatchingUp:
    """Publishes the ledger's readers in the background, in case the scan's process was killed."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._running = runtime, ThreadLock()

    def start(self) -> None:
        if self._running.acquire(blocking=False):
            Thread(target=self._run, name="catching up", daemon=True).start()

    def finish(self) -> None:
        with self._running:
            pass

    def _run(self) -> None:
        try:
            publish_if_free(self._runtime)
        except Exception as error:
            _log.warning("A change of permissions could not be published: %s", describe(error))
        finally:
            self._running.release()
