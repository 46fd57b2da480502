"""Errors as pages."""

import logging

from fastapi import FastAPI, Request, Response, status
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from agent.errors import GraphUnavailable, NotFound, ProvisoError, Refusal, UnknownPerson
from agent.stores.snapshot import ReadersChanging
from connectors.console.rendering import redirect, render
from connectors.console.visits import SignedOut

log = logging.getLogger("proviso.console")

_TITLES = {
    status.HTTP_401_UNAUTHORIZED: "You are signed out",
    status.HTTP_403_FORBIDDEN: "This is not open to you",
    status.HTTP_404_NOT_FOUND: "Not found",
    status.HTTP_500_INTERNAL_SERVER_ERROR: "Something went wrong",
    status.HTTP_503_SERVICE_UNAVAILABLE: "Not available at the moment",
}


def install(app: FastAPI) -> None:
    @app.exception_handler(SignedOut)
    def signed_out(request: Request, error: SignedOut) -> Response:
        if request.method == "GET":
            return redirect("sign-in", next=f"{request.url.path}?{request.url.query}".rstrip("?"))
        advice = "Nothing was sent. Sign in in another tab, then go back, copy your text and load the page again."
        return _page(request, status.HTTP_401_UNAUTHORIZED, advice)

    @app.exception_handler(HTTPException)
    def refused(request: Request, error: HTTPException) -> Response:
        is_missing = error.status_code == status.HTTP_404_NOT_FOUND
        return _page(request, error.status_code, "There is no page at this address." if is_missing else error.detail)

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return _page(request, status.HTTP_422_UNPROCESSABLE_CONTENT, f"`{first['loc'][-1]}`: {first['msg']}.")

    @app.exception_handler(ProvisoError)
    def known(request: Request, error: ProvisoError) -> Response:
        if isinstance(error, Refusal):
            return _page(request, status_of(error), str(error))
        # The cause can name hosts and accounts.
        log.warning("%s cannot be served: %s", request.url.path, error)
        what = "The knowledge graph, or a source's permissions," if isinstance(error, GraphUnavailable) else "A service"
        message = f"{what} cannot be reached. Try again later; the server's log has the cause."
        is_harmless = isinstance(error, ReadersChanging)
        return _page(request, status.HTTP_503_SERVICE_UNAVAILABLE, str(error) if is_harmless else message)

    @app.exception_handler(Exception)
    def unforeseen(request: Request, error: Exception) -> Response:
        return _page(request, status.HTTP_500_INTERNAL_SERVER_ERROR, "The server's log has the cause.")


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, UnknownPerson):
        return status.HTTP_403_FORBIDDEN
    return status.HTTP_404_NOT_FOUND if isinstance(refusal, NotFound) else status.HTTP_422_UNPROCESSABLE_CONTENT


def _page(request: Request, code: int, message: str) -> Response:
    visit = getattr(request.state, "visit", None)
    return render("problem", code, visit=visit, title=_TITLES.get(code, "That did not work"), message=message)
