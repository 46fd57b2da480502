"""Limits how many questions a process works on at once, and tells whether it gets any answered."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from agent.errors import Unavailable
from agent.stores.snapshot import ReadersChanging

# After so many failures in a row, the process counts as failing for a while. Not for good: it may then get no
# further question with which to show that it has recovered.
_FAILURES, _FAILING_SECONDS = 3, 10


class Slots:
    def __init__(self, count: int, stalled_after_seconds: float) -> None:
        self._stalled_after = stalled_after_seconds
        self._free, self._lock = threading.Semaphore(count), threading.Lock()
        self._taken_at: list[float] = []
        self._failures, self._failed_at = 0, 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._free:
            with self._lock:
                self._taken_at.append(since := time.monotonic())
            try:
                yield
                self._failures = 0
            except ReadersChanging:
                raise
            except Unavailable:
                self._failures, self._failed_at = self._failures + 1, time.monotonic()
                raise
            finally:
                with self._lock:
                    self._taken_at.remove(since)

    def are_moving(self, usable: int) -> bool:
        """False while so many slots are held by stalled questions, or the last questions all met an outage."""
        with self._lock:
            now = time.monotonic()
            stalled = sum(now - since > self._stalled_after for since in self._taken_at)
        return stalled < usable and not (self._failures >= _FAILURES and now - self._failed_at < _FAILING_SECONDS)
