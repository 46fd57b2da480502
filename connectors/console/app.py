"""The console as an app of its own, with its own errors and headers."""

import importlib

from fastapi import Depends, FastAPI
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles

from agent.service.assistant import Assistant
from connectors.console import problems, signing_in
from connectors.console.headers import SecurityHeaders
from connectors.console.navigation import SECTIONS
from connectors.console.rendering import redirect
from connectors.console.settings import ROOT, ConsoleSettings
from connectors.console.visits import Console, Visiting, admitting, from_this_site


def create_console(assistant: Assistant, settings: ConsoleSettings) -> FastAPI:
    app = FastAPI(openapi_url=None, dependencies=[Depends(from_this_site)], redirect_slashes=False)
    app.state.console = Console(assistant, settings)
    problems.install(app)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    app.include_router(signing_in.router(settings))
    for name, section in SECTIONS.items():
        # The only way in for a page, so none is without its guard.
        router = importlib.import_module(f"{__package__}.pages.{name}").router
        app.include_router(router, prefix=f"/{name}", dependencies=[Depends(admitting(section))])

    @app.get("/")
    def home(visit: Visiting) -> RedirectResponse:
        return redirect(next(iter(visit.sections), "sign-in"))

    return app


def mount_console(server: FastAPI, assistant: Assistant, settings: ConsoleSettings) -> None:
    server.mount(ROOT, SecurityHeaders(create_console(assistant, settings)))
    for path in ("/", ROOT):
        server.add_api_route(path, lambda: redirect(""), include_in_schema=False)
