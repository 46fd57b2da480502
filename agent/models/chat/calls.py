"""A turn's calls to the chat model: six at most, all within one deadline, and none twice."""

import hashlib
import time
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from agent.models.chat.client import Call, ChatModel, ChatRequest, ReplyShape
from agent.models.chat.failures import MALFORMED

MOST_CALLS = 6


class TurnCalls:
    """Outlasts a restart of the turn, which therefore repeats no call."""

    def __init__(self, model: ChatModel, examine: Callable[[], bool | None]) -> None:
        """`examine` waits for the exam and says whether it was passed, or None in an outage."""
        self.name = model.settings.chat_model
        self.has_passed: bool | None = None
        self._model, self._examine, self._is_examined = model, examine, False
        self.made: list[Call] = []
        # Each prompt that the turn came to, sent or not, with the view of the knowledge that it was made from.
        self.prompts: list[tuple[ChatRequest[Any], object]] = []
        # As JSON, by the digests of their prompts: this turn's replies and those that its conversation has kept.
        self.replies: dict[str, str] = {}
        self._waited = 0.0

    @property
    def needs_exam(self) -> bool:
        return not self._is_examined

    @property
    def is_down(self) -> bool:
        return any(call.failure not in (None, MALFORMED) for call in self.made)

    def examine(self) -> None:
        self.note_exam(self._examine())

    def note_exam(self, has_passed: bool | None) -> None:
        self.has_passed, self._is_examined = has_passed, True

    def may_call(self, request: ChatRequest[Any]) -> bool:
        is_new = self._digest(request) not in self.replies and all(call.request != request for call in self.made)
        return is_new and len(self.made) < MOST_CALLS and not self.is_down

    def call(self, request: ChatRequest[Any]) -> None:
        started = time.monotonic()
        self.made.append(call := self._model.call(request, self._model.settings.chat_timeout_seconds - self._waited))
        self._waited += time.monotonic() - started
        if call.reply:
            self.replies[self._digest(request)] = call.reply.model_dump_json()

    def reply_to(self, request: ChatRequest[ReplyShape]) -> ReplyShape | None:
        """Only to the very same prompt. Another means other readers, or that knowledge or access has changed since."""
        try:
            return request.shape.model_validate_json(self.replies[self._digest(request)])
        except (KeyError, ValidationError):
            return None

    def also_answers(self, request: ChatRequest[ReplyShape], reply: ReplyShape, view: object) -> None:
        """Files a reply under a second prompt, to which it is as right."""
        self.prompts.append((request, view))
        self.replies[self._digest(request)] = reply.model_dump_json()

    def replies_under(self, view: object) -> dict[str, str]:
        """For the conversation to keep: those to the prompts that were made from this view."""
        digests = (self._digest(request) for request, seen in self.prompts if seen == view)
        return {digest: self.replies[digest] for digest in digests if digest in self.replies}

    def _digest(self, request: ChatRequest[Any]) -> str:
        return hashlib.sha256(repr((self.name, request.instructions, request.material)).encode()).hexdigest()[:32]
