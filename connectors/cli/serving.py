"""`proviso serve` and `proviso worker`."""

import gc
import logging
import signal
from collections.abc import Callable
from typing import Annotated

from typer import Option

from agent.errors import Refusal
from connectors.assistant import open_assistant
from connectors.server.serving import Server
from connectors.server.wiring import Wiring
from connectors.server.worker import Worker
from connectors.slack.settings import SlackSettings
from connectors.teams.settings import TeamsSettings


def serve(
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    _begin()
    with open_assistant() as assistant:
        server = Server(Wiring(assistant), host, port)
        # The first question should not wait for the models.
        assistant.runtime.models.load()
        # Else each full collection walks all that was imported, and holds up acknowledgements for 0.2 s.
        gc.freeze()
        _on_signal(server.stop)
        server.serve()


def worker(once: Annotated[bool, Option("--once", help="Stop when no job is due.")] = False) -> None:
    _begin()
    with open_assistant() as assistant:
        runner = Worker(Wiring(assistant))
        if not runner.queues:
            raise Refusal("No service desk, chat product, sync or extraction is set up. See docs/tickets.md.")
        if once:
            runner.drain()
        else:
            _on_signal(runner.stop)
            runner.run()


def _begin() -> None:
    # Before the stores start, so that a mistake is told at once.
    SlackSettings.from_environment()
    TeamsSettings.from_environment()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("proviso").setLevel(logging.INFO)


def _on_signal(stop: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())
