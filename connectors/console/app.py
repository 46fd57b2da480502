"""The console as an app of its own, with its own error pages and headers."""

import importlib
import logging

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Scope, Send

from agent.errors import GraphUnavailable, ProvisoError, Refusal
from agent.service.assistant import Assistant
from connectors.api import status_of
from connectors.console import signing_in
from connectors.console.rendering import redirect, render
from connectors.console.settings import ROOT, ConsoleSettings
from connectors.console.visits import SECTIONS, Console, Visiting, admitting, from_this_site

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; form-action 'self'; "
        "connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_TITLES = {
    401: "You are signed out",
    403: "This is not open to you",
    404: "Not found",
    500: "Something went wrong",
    503: "Not available at the moment",
}

log = logging.getLogger("proviso.console")


def create_console(assistant: Assistant, settings: ConsoleSettings) -> FastAPI:
    app = FastAPI(openapi_url=None, dependencies=[Depends(from_this_site)], redirect_slashes=False)
    app.state.console = console = Console(assistant, settings)
    for kind in (HTTPException, RequestValidationError, ProvisoError, Exception):
        app.add_exception_handler(kind, _error_page)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    app.include_router(signing_in.router(console))
    for name in SECTIONS:
        # The only way in for a page, so none is without its guard.
        router = importlib.import_module(f"{__package__}.pages.{name}").router
        app.include_router(router, prefix=f"/{name}", dependencies=[Depends(admitting(name))])

    @app.get("/")
    def home(visit: Visiting) -> Response:
        return redirect(next(iter(visit.sections), "sign-in"))

    return app


def mount_console(server: FastAPI, assistant: Assistant, settings: ConsoleSettings) -> None:
    console = create_console(assistant, settings)

    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        caching = "max-age=86400" if scope["path"].startswith(f"{ROOT}/static/") else "no-store"

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS | {"cache-control": caching})
            await send(message)

        await console(scope, receive, sending)

    server.mount(ROOT, with_headers)
    for path in ("/", ROOT):
        server.add_api_route(path, lambda: redirect(""), include_in_schema=False)


def _error_page(request: Request, error: Exception) -> Response:
    code, message = 500, "The server's log has the cause."
    match error:
        case HTTPException(status_code=401) if request.method == "GET":
            return redirect("sign-in", next=f"{request.url.path}?{request.url.query}".rstrip("?"))
        case HTTPException(status_code=code):
            message = "There is no page at this address." if code == 404 else error.detail
        case RequestValidationError():
            first = error.errors()[0]
            code, message = 422, f"`{first['loc'][-1]}`: {first['msg']}."
        case Refusal():
            code, message = status_of(error), str(error)
        case ProvisoError():
            log.warning("%s cannot be served: %s", request.url.path, error)
            code, message = 503, _outage_message(error)
    visit = getattr(request.state, "visit", None)
    return render("problem", code, visit=visit, title=_TITLES.get(code, "That did not work"), message=message)


def _outage_message(error: ProvisoError) -> str:
    """Only the log gets a cause that can name hosts and accounts."""
    what = "The knowledge graph, or a source's permissions," if isinstance(error, GraphUnavailable) else "A service"
    return f"{what} cannot be reached. Try again later; the server's log has the cause."
