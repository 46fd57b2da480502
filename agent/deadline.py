"""Gives a question's work a limited time, whatever it may be waiting for or looping in."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from typing import Any, Generic, TypeVar

_TICK_SECONDS = 0.1

_Result = TypeVar("_Result")
_worker: ContextVar["_Worker[Any] | None"] = ContextVar("worker", default=None)
_background = ThreadPoolExecutor(thread_name_prefix="background")


class Overdue(Exception):
    """The time is up. The work has been told to stop, but may still be in a call that does not return."""


class _Interrupt(BaseException):
    """Like KeyboardInterrupt it is no error, and nothing on the way may take it for one."""


class Deadline:
    """Its time runs only within `run`, over all calls."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds

    def run(self, work: Callable[[], _Result]) -> _Result:
        """In a thread of its own, so that the caller is free in time. Raises Overdue, or what the work raises."""
        worker = _Worker(work)
        worker.start()
        try:
            while not worker.outcome.done():
                with worker.lock:
                    if self._left <= 0 and not worker.is_paused:
                        worker.interrupt()
                        raise Overdue
                started = time.monotonic()
                wait([worker.outcome], self._left if 0 < self._left < _TICK_SECONDS else _TICK_SECONDS)
                self._left -= 0 if worker.is_paused else time.monotonic() - started
        finally:
            worker.interrupt()
        return worker.outcome.result()


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For a wait with a limit of its own, and for what a process does once. The time cannot run out meanwhile."""
    worker = _worker.get()
    if worker is None or worker.is_paused:
        yield
        return
    with worker.lock:
        if worker.is_over:
            # Something has swallowed the interrupt. Abandoned work must not take a slot or a connection anew.
            raise _Interrupt
        worker.is_paused = True
    try:
        yield
    finally:
        worker.is_paused = False


def in_background(work: Callable[[], _Result]) -> Future[_Result]:
    """Within the question's trace, but unable to pause its clock."""
    within = copy_context()
    within.run(_worker.set, None)
    return _background.submit(within.run, work)


class _Worker(threading.Thread, Generic[_Result]):
    def __init__(self, work: Callable[[], _Result]) -> None:
        super().__init__(name="question", daemon=True)
        self.outcome: Future[_Result] = Future()
        self._work, self._within = work, copy_context()
        self._within.run(_worker.set, self)
        # It must neither pause nor end while it is being interrupted: a thread's id is given out again.
        self.lock, self.is_paused, self.is_over = threading.RLock(), False, False

    def run(self) -> None:
        with suppress(_Interrupt):
            try:
                self.outcome.set_result(self._within.run(self._work))
            except _Interrupt:
                pass
            except BaseException as error:
                self.outcome.set_exception(error)
            with self.lock:
                self.is_over = True

    def interrupt(self) -> None:
        """Raises in the thread, once, as soon as it runs Python code."""
        with self.lock:
            if self.ident and not (self.is_over or self.outcome.done()):
                self.is_over = True
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident), ctypes.py_object(_Interrupt))
