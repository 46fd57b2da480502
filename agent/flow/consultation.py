"""A turn's calls to the chat model: one for each purpose, all within one deadline.

The flow never waits for the model, since it would hold two connections, its locks and a question's slot meanwhile.
It stops where it needs a reply, and is run again once that is in. So access is also checked again after each wait.
"""

import json
import time
from typing import TypeVar, cast

from agent.models.chat.client import MALFORMED, Call, ChatModel, ChatRequest, Purpose, Shape

Reply = TypeVar("Reply", bound=Shape)


class ReplyNeeded(BaseException):
    """Unwinds the flow. Like a cancellation it is no error, and nothing on the way may take it for one."""

    def __init__(self, request: ChatRequest) -> None:
        self.request = request


class Consultation:
    def __init__(self, model: ChatModel, calls: dict[Purpose, Call] | None = None, may_call: bool = True) -> None:
        self.name, self._model, self._may_call = model.settings.chat_model, model, may_call
        self.calls = {} if calls is None else calls
        self._deadline: float | None = None

    def closed(self) -> "Consultation":
        """For other readers: they get a reply only to a prompt that would have been the same for them."""
        return Consultation(self._model, self.calls, may_call=False)

    def reply(self, purpose: Purpose, instructions: str, material: object, shape: type[Reply]) -> Reply | None:
        """None if there is none to be had. Raises ReplyNeeded."""
        request = ChatRequest(purpose, instructions, json.dumps(material, ensure_ascii=False), shape)
        if call := self.calls.get(purpose):
            # Another prompt means that knowledge or access has changed since.
            return cast(Reply | None, call.reply) if call.request == request else None
        is_down = any(call.failure not in (None, MALFORMED) for call in self.calls.values())
        if is_down or not self._may_call:
            return None
        raise ReplyNeeded(request)

    def call(self, request: ChatRequest) -> None:
        self._deadline = self._deadline or time.monotonic() + self._model.settings.chat_timeout_seconds
        self.calls[request.purpose] = self._model.call(request, self._deadline - time.monotonic())
