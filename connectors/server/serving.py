"""The routes of all front ends in one HTTP server, which runs the worker beside it."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack

import uvicorn
from fastapi import FastAPI, HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent.errors import Refusal
from agent.settings import own_version
from connectors import api
from connectors.console.app import mount_console
from connectors.server.wiring import Wiring
from connectors.server.worker import Worker
from connectors.tickets import callbacks

# A click in Slack carries the whole message that it was on, URL-encoded.
MAX_BODY_BYTES = 1024 * 1024
_TOO_LARGE = f"The request is larger than the limit of {MAX_BODY_BYTES:,} bytes."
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


def create_app(wiring: Wiring) -> FastAPI:
    app = FastAPI(
        title="Proviso",
        version=own_version(),
        summary="Answers rule questions with the rule and its exception, from what the asker may read.",
        # Both pages would load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(_limit_bodies)
    api.handle_errors(app)
    # First, since their paths also fit `/v1/tickets/{ticket_id}`, and a 405 names the methods of the first that fits.
    app.include_router(callbacks.router(wiring.database, wiring.settings, wiring.desk))
    app.include_router(api.v1_router(wiring.assistant, wiring.console.origin))
    app.include_router(api.probe_router(wiring.assistant, wiring.front_ends))
    for front_end in wiring.front_ends.values():
        app.include_router(front_end.router, include_in_schema=False)
    mount_console(app, wiring.assistant, wiring.console)
    return app


def _limit_bodies(app: ASGIApp) -> ASGIApp:
    """Refuses a large request before it is read."""

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        if int(Headers(scope=scope).get("content-length", 0)) > MAX_BODY_BYTES:
            await JSONResponse({"detail": _TOO_LARGE}, 413)(scope, receive, send)
        else:
            await app(scope, counting, send)

    return limited
