"""Asks in the caller's own process."""

from contextlib import ExitStack, closing
from typing import Self

from agent.answers import Answer, Question
from agent.errors import DeliveryFailed, Unavailable
from agent.identity import Identities
from agent.runtime import Runtime
from agent.service import Assistant
from agent.settings import Settings
from connectors.directories.choice import configured_directory


class Proviso:
    """Opens the stores that the PROVISO_* variables name. Safe to share between threads."""

    def __init__(self) -> None:
        settings = Settings.from_environment()
        directory = configured_directory(settings)
        with ExitStack() as opened:
            runtime = opened.enter_context(Runtime(settings))
            self._assistant = opened.enter_context(closing(Assistant(runtime)))
            self._opened = opened.pop_all()
        self._identities = Identities(runtime.database, directory)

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
        try:
            person = None if asker is None else self._identities.by_email(asker)
        except DeliveryFailed as failure:
            raise Unavailable(f"The directory cannot be asked: {failure}") from failure
        thread = conversation and f"python {conversation}"
        return self._assistant.ask(Question(question, person, conversation=thread, follows=follows, choice=choice))

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
