"""The routes of all front ends, in one FastAPI app."""

from importlib import metadata

from fastapi import FastAPI

from connectors.api import errors, probes, routes
from connectors.console.app import mount_console
from connectors.server.body_limit import BodyLimit
from connectors.server.wiring import Wiring
from connectors.tickets import callbacks


def create_app(wiring: Wiring) -> FastAPI:
    app = FastAPI(
        title="Proviso",
        version=metadata.version("proviso"),
        summary="Answers rule questions with the rule and its exception, from what the asker may read.",
        # Both pages would load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(BodyLimit)
    errors.install(app)
    # First, since their paths also fit `/v1/tickets/{ticket_id}`, and a 405 names the methods of the first that fits.
    app.include_router(callbacks.router(wiring.database, wiring.settings, wiring.desk))
    app.include_router(routes.router(wiring.assistant))
    app.include_router(probes.router(wiring.assistant, wiring.front_ends))
    for front_end in wiring.front_ends.values():
        app.include_router(front_end.router, include_in_schema=False)
    mount_console(app, wiring.assistant, wiring.console)
    return app
