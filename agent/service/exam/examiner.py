"""Has a process's chat model take the exam when it is first needed, and keeps the result."""

import logging
import threading
import time
from concurrent.futures import Future, wait

from agent.faults import describe
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from agent.service.exam.items import load_exam
from agent.service.exam.sitting import NoResult, sit
from agent.stores.database import Connection, Database
from agent.stores.exams import Examinee, ExamResult, exam_result, store_exam_result

# After an outage. It doubles, since a model that always runs into the time limit would keep askers waiting each time.
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 30, 900
_NO_RESULT = "The chat model %s could not take the exam (%s). Going on without it for now. See `proviso doctor`."

log = logging.getLogger("proviso.exam")


def examinee_of(settings: ChatSettings) -> Examinee:
    return Examinee(str(settings.chat_model), settings.url, settings.chat_reasoning_effort or "", load_exam().digest)


class Examiner:
    """Safe to share between threads. Closing it closes the model."""

    def __init__(self, model: ChatModel, database: Database) -> None:
        self.model, self._database, self.examinee = model, database, examinee_of(model.settings)
        self._one_exam, self._lock, self._is_closed = threading.Lock(), threading.Lock(), False
        self._under_way: Future[bool | None] | None = None
        self._waits_until = self._paused_until = 0.0
        self._pause = _FIRST_PAUSE_SECONDS

    def stored(self, connection: Connection) -> ExamResult | None:
        return exam_result(connection, self.examinee)

    def take(self) -> ExamResult:
        """Anew, however long it takes. Raises NoResult."""
        with self._one_exam:
            return self._take()

    def result(self) -> ExamResult:
        """The stored one, or else it is taken. Raises NoResult."""
        with self._one_exam:
            with self._database.connection() as connection:
                stored = self.stored(connection)
            return stored or self._take()

    def wait(self) -> bool | None:
        """For an asker: whether it is passed. None if that is not known in time, while the exam goes on."""
        with self._lock:
            if self._under_way is None or self._under_way.done():
                if time.monotonic() < self._paused_until:
                    return None
                self._under_way = Future()
                self._waits_until = time.monotonic() + self.model.settings.chat_timeout_seconds
                threading.Thread(target=self._in_background, args=[self._under_way], name="exam", daemon=True).start()
            outcome, seconds = self._under_way, self._waits_until - time.monotonic()
        return outcome.result() if wait([outcome], max(seconds, 0)).done else None

    def close(self) -> None:
        self._is_closed = True
        self.model.close()

    def _take(self) -> ExamResult:
        try:
            result = sit(self.model, load_exam())
            store_exam_result(self._database, self.examinee, result)
        except Exception:
            self._paused_until = time.monotonic() + self._pause
            self._pause = min(self._pause * 2, _LONGEST_PAUSE_SECONDS)
            raise
        return result

    def _in_background(self, outcome: Future[bool | None]) -> None:
        """Logs what a command would print."""
        try:
            result = self.result()
        except Exception as error:
            if not self._is_closed:
                cause = error.failure if isinstance(error, NoResult) else describe(error)
                log.warning(_NO_RESULT, self.examinee.model, cause)
            outcome.set_result(None)
        else:
            log.log(logging.INFO if result.has_passed else logging.WARNING, "The chat model %s", result.summary)
            outcome.set_result(result.has_passed)
