"""Asks in the caller's own process."""

from contextlib import ExitStack
from typing import Self

from agent.domain.answers import Answer, Question
from agent.errors import DeliveryFailed, Unavailable
from connectors.assistant import open_assistant


class Proviso:
    """Opens the stores that the PROVISO_* variables name. Safe to share between threads."""

    def __init__(self) -> None:
        self._opened = ExitStack()
        self._assistant = self._opened.enter_context(open_assistant())

    def ask(
        self,
        question: str = "",
        *,
        asker: str | None = None,
        conversation: str | None = None,
        follows: str | None = None,
        choice: str | None = None,
    ) -> Answer:
        """`asker` is an email address, and is not authenticated. A ticket is queued for `proviso serve` or `worker`."""
        thread = conversation and f"python {conversation}"
        try:
            return self._assistant.ask(Question(question, asker, conversation=thread, follows=follows, choice=choice))
        except DeliveryFailed as failure:
            raise Unavailable(f"The directory cannot be asked: {failure}") from failure

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
