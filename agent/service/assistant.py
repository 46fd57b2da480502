"""`Assistant.ask`: the one function that every front end calls."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from agent.access.identity import Directory, Identities
from agent.deadline import Deadline, Overdue
from agent.domain.answers import Answer, Question, checked
from agent.errors import GenerationGone, Unavailable
from agent.flow.graph import drop_retired_tracer
from agent.flow.results import Reply
from agent.ingest.sync.revoking import CatchingUp
from agent.models.chat.calls import TurnCalls
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from agent.runtime import Runtime
from agent.service.attempt import Attempt, ChangedMeanwhile
from agent.service.exam.examiner import Examiner
from agent.service.recording import record, report
from agent.service.slots import Release, Slots
from agent.service.turns import Replayed, TurnResult, TurnRunner
from agent.stores.gauges import observe
from agent.telemetry.redaction import redactor
from agent.telemetry.tracing import Trace, Tracing
from agent.understanding.rulebook import Rulebooks

_RESTARTS = 3
# Each takes two connections, so more at once could use up the pool and wait for each other.
QUESTIONS_AT_ONCE = 4
# The others are kept for chat.
API_QUESTIONS_AT_ONCE = QUESTIONS_AT_ONCE // 2
_HAND_OVER_SECONDS = 20
_TOO_SLOW = "%s took longer than PROVISO_QUESTION_TIMEOUT_SECONDS, and is handed over"
_NO_HAND_OVER = "Postgres does not answer in time, so not even a hand-over can be recorded."

log = logging.getLogger("proviso.questions")


class Assistant:
    """Safe to share between threads."""

    def __init__(self, runtime: Runtime, directory: Directory | None = None, chat: ChatSettings | None = None) -> None:
        chat = chat or ChatSettings.from_environment()
        self.examiner = Examiner(ChatModel(chat), runtime.database) if chat.model_for("questions") else None
        redactor()  # A wrong setting is told now, not at the first record.
        drop_retired_tracer()
        self.runtime = runtime
        self.identities = Identities(runtime.database, directory)
        self._tracing = Tracing()
        observe(self._tracing.meter, runtime.database, runtime.graph)
        self._rulebooks = Rulebooks()
        self._catching_up = CatchingUp(runtime)
        self.slots = Slots(QUESTIONS_AT_ONCE, runtime.settings.question_timeout_seconds / 3)
        self._events: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._events_lock = threading.Lock()

    def ask(self, question: Question, replayed: Replayed | None = None) -> Answer:
        """Returns only what is committed: the reply with its audit record, its memory and any ticket."""
        started, question, runtime = time.monotonic(), checked(question), self.runtime
        if isinstance(question.asker, str) and self.identities.directory:
            question = replace(question, asker=self.identities.by_email(question.asker))
        with self._one_at_a_time(question.event_id), self._tracing.question() as trace:
            chat = TurnCalls(self.examiner.model, self.examiner.wait) if self.examiner else None
            runner = TurnRunner(runtime, self._rulebooks, question, trace.id, chat, replayed)
            attempt = partial(self._attempt, question, chat, trace, started, replayed.actor if replayed else None)
            deadline, restarts = Deadline(runtime.settings.question_timeout_seconds), 0
            while True:
                try:
                    with self.slots.taken() as release:
                        try:
                            return attempt(release, deadline, partial(runner.answer, may_restart=restarts < _RESTARTS))
                        except Overdue:
                            log.warning(_TOO_SLOW, trace.id)
                        try:
                            return attempt(release, Deadline(_HAND_OVER_SECONDS), runner.give_up)
                        except Overdue:
                            # Raised within the slot, which counts outages for the readiness probe.
                            raise Unavailable(_NO_HAND_OVER) from None
                except ChangedMeanwhile:
                    pass  # At most once for each of the turn's calls, and for the exam.
                except GenerationGone:
                    # Ingests or a rebuild have moved the graph on from under the question.
                    if (restarts := restarts + 1) > _RESTARTS:
                        raise

    def close(self) -> None:
        self._catching_up.finish()
        if self.examiner:
            self.examiner.close()
        self._tracing.close()

    def _one_at_a_time(self, event_id: str | None) -> threading.Lock:
        """An event's lock in Postgres is not held while the model is waited for, and a retry would call it again."""
        with self._events_lock:
            return self._events.setdefault(event_id, threading.Lock()) if event_id else threading.Lock()

    def _attempt(
        self,
        question: Question,
        chat: TurnCalls | None,
        trace: Trace,
        started: float,
        actor: str | None,
        release_slot: Release,
        deadline: Deadline,
        work: Callable[[Attempt], TurnResult],
    ) -> Answer:
        def answered() -> tuple[Answer, Reply | None]:
            trace.namespaces = {"postgresql": attempt.writing.info.dbname, **self.runtime.graph.namespace}
            if stored := attempt.begin():
                return stored, None
            # Read for each question, so that the result of a `doctor` in another process holds at once.
            if chat and chat.needs_exam and self.examiner and (exam := self.examiner.stored(attempt.writing)):
                chat.note_exam(exam.has_passed)
            result = work(attempt)
            return record(attempt.writing, result, trace, started, actor, self.runtime.settings), result.reply

        with Attempt(self.runtime, question, release_slot) as attempt:
            answer, reply = deadline.run(answered)
        if attempt.viewer.is_behind:
            self._catching_up.start()
        if reply:
            report(trace, answer, reply)
        return answer
