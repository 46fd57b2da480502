"""Lets background work give way to the questions that this process is answering."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Under a steady stream of questions, the background still gets a turn this often.
_LONGEST_PAUSE_SECONDS = 3


class QuestionsUnderWay:
    def __init__(self) -> None:
        self._changed, self._questions = threading.Condition(), 0

    @contextmanager
    def question(self) -> Iterator[None]:
        with self._changed:
            self._questions += 1
        try:
            yield
        finally:
            with self._changed:
                self._questions -= 1
                self._changed.notify_all()

    def give_way(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._questions, _LONGEST_PAUSE_SECONDS)
