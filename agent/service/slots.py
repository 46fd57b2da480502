"""Limits how many questions a process works on at once, and tells the probes and background work how they are doing."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from agent.errors import Unavailable

# After so many failures in a row, the process counts as failing for a while. Not for good: it may then get no
# further question with which to show that it has recovered.
_FAILURES, _FAILING_SECONDS = 3, 10
# Under a steady stream of questions, the background still gets a turn this often.
_LONGEST_PAUSE_SECONDS = 3

Release = Callable[[], AbstractContextManager[None]]


class Slots:
    def __init__(self, count: int, stalled_after_seconds: float) -> None:
        self._stalled_after = stalled_after_seconds
        self._free, self._changed = threading.Semaphore(count), threading.Condition()
        self._taken_at: list[float] = []
        self._failures, self._failed_at = 0, 0.0

    @contextmanager
    def taken(self) -> Iterator[Release]:
        """Yields the means to give the slot back for a while."""

        @contextmanager
        def released() -> Iterator[None]:
            held.close()
            yield
            held.enter_context(self._slot())

        with ExitStack() as held:
            held.enter_context(self._slot())
            try:
                yield released
                self._failures = 0
            except Unavailable:
                self._failures, self._failed_at = self._failures + 1, time.monotonic()
                raise

    def are_moving(self, usable: int) -> bool:
        """False while so many slots are held by stalled questions, or the last questions all met an outage."""
        with self._changed:
            now = time.monotonic()
            stalled = sum(now - since > self._stalled_after for since in self._taken_at)
        return stalled < usable and not (self._failures >= _FAILURES and now - self._failed_at < _FAILING_SECONDS)

    def give_way(self) -> None:
        """For background work: waits until no question is worked on."""
        with self._changed:
            self._changed.wait_for(lambda: not self._taken_at, _LONGEST_PAUSE_SECONDS)

    @contextmanager
    def _slot(self) -> Iterator[None]:
        with self._free:
            with self._changed:
                self._taken_at.append(since := time.monotonic())
            try:
                yield
            finally:
                with self._changed:
                    self._taken_at.remove(since)
                    self._changed.notify_all()
