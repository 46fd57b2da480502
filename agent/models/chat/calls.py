"""A turn's calls to the chat model: one for each purpose, all within one deadline."""

import time
from typing import Any, cast

from agent.models.chat.client import MALFORMED, Call, ChatModel, ChatRequest, Purpose, ReplyShape


class TurnCalls:
    """Outlasts a restart of the turn, which therefore costs no further call."""

    def __init__(self, model: ChatModel) -> None:
        self.name, self._model = model.settings.chat_model, model
        self.made: dict[Purpose, Call] = {}
        # Each prompt that the turn came to, sent or not, with the view of the knowledge that it was made from.
        self.prompts: list[tuple[ChatRequest[Any], object]] = []
        self._deadline: float | None = None

    def may_call(self, request: ChatRequest[Any]) -> bool:
        is_down = any(call.failure not in (None, MALFORMED) for call in self.made.values())
        return request.purpose not in self.made and not is_down

    def call(self, request: ChatRequest[Any]) -> None:
        self._deadline = self._deadline or time.monotonic() + self._model.settings.chat_timeout_seconds
        self.made[request.purpose] = self._model.call(request, self._deadline - time.monotonic())

    def reply_to(self, request: ChatRequest[ReplyShape]) -> ReplyShape | None:
        """Only to the very same prompt. Another means other readers, or that knowledge or access has changed since."""
        call = self.made.get(request.purpose)
        return cast(ReplyShape | None, call.reply) if call and call.request == request else None
