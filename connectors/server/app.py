"""The routes of all front ends, in one FastAPI app."""

from importlib import metadata

from fastapi import FastAPI, HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from connectors.api import errors, probes, routes
from connectors.console.app import mount_console
from connectors.server.wiring import Wiring
from connectors.tickets import callbacks

# A click in Slack carries the whole message that it was on, URL-encoded.
MAX_BODY_BYTES = 1024 * 1024
_TOO_LARGE = f"The request is larger than the limit of {MAX_BODY_BYTES:,} bytes."


def create_app(wiring: Wiring) -> FastAPI:
    app = FastAPI(
        title="Proviso",
        version=metadata.version("proviso"),
        summary="Answers rule questions with the rule and its exception, from what the asker may read.",
        # Both pages would load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(_limit_bodies)
    errors.install(app)
    # First, since their paths also fit `/v1/tickets/{ticket_id}`, and a 405 names the methods of the first that fits.
    app.include_router(callbacks.router(wiring.database, wiring.settings, wiring.desk))
    app.include_router(routes.router(wiring.assistant))
    app.include_router(probes.router(wiring.assistant, wiring.front_ends))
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

        is_too_large = int(Headers(scope=scope).get("content-length", 0)) > MAX_BODY_BYTES
        await (JSONResponse({"detail": _TOO_LARGE}, 413) if is_too_large else app)(scope, counting, send)

    return limited
