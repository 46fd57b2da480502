"""Opens the assistant that the settings describe."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from agent.runtime import Runtime
from agent.service.assistant import Assistant
from agent.settings import Settings
from connectors.directory import configured_directory


@contextmanager
def open_assistant() -> Iterator[Assistant]:
    settings = Settings.from_environment()
    directory = configured_directory(settings)
    with Runtime(settings) as runtime, closing(Assistant(runtime, directory)) as assistant:
        yield assistant
