"""One attempt at a question: the transaction that stores its reply, its locks, and the snapshot that it reads."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from agent.deadline import Overdue, off_the_clock
from agent.domain.answers import Answer, Question
from agent.runtime import Runtime
from agent.service.slots import Release
from agent.stores import replies
from agent.stores.audit.erasure import asker_lock
from agent.stores.checkpoints import latest_checkpoint
from agent.stores.database import Connection, hold_lock, sever
from agent.stores.snapshot import Snapshot, pin_snapshot


class ChangedMeanwhile(Exception):
    """The knowledge, the asker's access or the conversation has changed while the chat model was waited for."""


class Attempt(ExitStack):
    """Commits at its end. That is in the caller's thread, so work that is abandoned can store nothing."""

    writing: Connection
    viewer: Snapshot

    def __init__(self, runtime: Runtime, question: Question, release_slot: Release) -> None:
        super().__init__()
        self._runtime, self._question, self._release_slot = runtime, question, release_slot
        self._thread: str | None = None
        self.enter_context(self._transactions())

    def begin(self) -> Answer | None:
        """Pins the snapshot. Returns the stored reply, if the question's event has one."""
        self.viewer = self._pin()
        return replies.reply_to_event(self.writing, self._question.event_id, self.viewer)

    def lock_thread(self, thread: str) -> None:
        self._thread = thread
        hold_lock(self.writing, f"thread {thread}")

    @contextmanager
    def released(self) -> Iterator[None]:
        """Gives the connections, locks and slot back, before anything is written. Raises ChangedMeanwhile."""
        checkpoint = self._latest_checkpoint()
        with off_the_clock():
            self.close()
            with self._release_slot():
                yield
            self.enter_context(self._transactions())
        now = self._pin()
        if self._thread:
            self.lock_thread(self._thread)
        if self._question.follows:
            # Raises NotFound if that answer has been erased, whose words the turn would store again.
            replies.place_of(self.writing, self._question.follows, now.person.email)
        is_overtaken = checkpoint != self._latest_checkpoint()
        is_answered = replies.reply_to_event(self.writing, self._question.event_id, now)
        if is_overtaken or is_answered or not self.viewer.go_on_in(now):
            raise ChangedMeanwhile

    def _latest_checkpoint(self) -> str | None:
        return latest_checkpoint(self.writing, self._thread) if self._thread else None

    def _pin(self) -> Snapshot:
        question = self._question
        if question.event_id:
            hold_lock(self.writing, f"reply {question.event_id}")
        own = pin_snapshot(self._reading, self._runtime.models, question.asker)
        if own.person.email:
            hold_lock(self.writing, asker_lock(own.person.email), shared=True)
        return own.shared_with(groups=()) if question.for_everyone else own

    @contextmanager
    def _transactions(self) -> Iterator[None]:
        database = self._runtime.database
        with database.transaction() as self.writing, database.transaction() as self._reading:
            try:
                yield
            except (Overdue, KeyboardInterrupt):
                sever(self.writing)
                sever(self._reading)
                raise
