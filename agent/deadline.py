"""Gives a question's work a limited time, whatever it may be waiting for or looping in."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from typing import Generic, TypeVar

_TICK_SECONDS = 0.1

_Result = TypeVar("_Result")
_is_paused: ContextVar[threading.Event | None] = ContextVar("is_paused", default=None)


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
                if self._left <= 0:
                    raise Overdue
                started = time.monotonic()
                wait([worker.outcome], min(self._left, _TICK_SECONDS))
                self._left -= 0 if worker.is_paused.is_set() else time.monotonic() - started
        finally:
            worker.interrupt()
        return worker.outcome.result()


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For a wait with a limit of its own, and for what a process does once, such as loading a model."""
    is_paused = _is_paused.get()
    if is_paused is None or is_paused.is_set():
        yield
        return
    is_paused.set()
    try:
        yield
    finally:
        is_paused.clear()


class _Worker(threading.Thread, Generic[_Result]):
    def __init__(self, work: Callable[[], _Result]) -> None:
        super().__init__(name="question", daemon=True)
        self.outcome: Future[_Result] = Future()
        self.is_paused = threading.Event()
        self._work, self._within = work, copy_context()
        self._within.run(_is_paused.set, self.is_paused)
        # A thread's id is given out again, so it must not end while it is being interrupted.
        self._ending, self._has_ended = threading.Lock(), False

    def run(self) -> None:
        with suppress(_Interrupt):
            try:
                self.outcome.set_result(self._within.run(self._work))
            except _Interrupt:
                pass
            except BaseException as error:
                self.outcome.set_exception(error)
            with self._ending:
                self._has_ended = True

    def interrupt(self) -> None:
        """Raises in the thread as soon as it runs Python code."""
        with self._ending:
            if self.ident and not (self._has_ended or self.outcome.done()):
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident), ctypes.py_object(_Interrupt))
