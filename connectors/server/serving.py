"""The HTTP server and the worker, in one process."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack

import uvicorn

from agent.errors import Refusal
from connectors.server.app import create_app
from connectors.server.wiring import Wiring
from connectors.server.worker import Worker

_DRAIN_SECONDS = 20

log = logging.getLogger("proviso.server")


class Server:
    def __init__(self, wiring: Wiring, host: str, port: int) -> None:
        self._wiring, self._worker = wiring, Worker(wiring)
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            raise Refusal(f"Cannot listen on {host} port {port}: {error.strerror}.") from error
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(
            create_app(wiring),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_DRAIN_SECONDS,
        )
        self.http = uvicorn.Server(config)

    def serve(self) -> None:
        """Until `stop`. Requests and jobs that have begun are finished."""
        with self._socket:
            asyncio.run(self._listen())

    def stop(self) -> None:
        self.http.should_exit = True

    async def _listen(self) -> None:
        # Not uvicorn's lifespan, which would turn a Refusal into a traceback.
        async with AsyncExitStack() as running:
            for front_end in self._wiring.front_ends.values():
                await running.enter_async_context(front_end.running())
            # Only now: with a wrong token, waiting messages would fail for good.
            working = asyncio.create_task(asyncio.to_thread(self._worker.run))
            served = ", ".join([*self._wiring.front_ends, "the HTTP API", "the console"])
            log.info("Listening on %s with %s", self.url, served)
            try:
                await self.http.serve([self._socket])
            finally:
                self._worker.stop()
                await working
