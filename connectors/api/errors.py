"""Every error is `{"detail": "one sentence"}`."""

import logging

from fastapi import FastAPI, Request, status
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from agent.errors import DeliveryFailed, NotFound, ProvisoError, Refusal, UnknownPerson

log = logging.getLogger("proviso.server")

# The most specific first.
_STATUSES = {
    NotFound: status.HTTP_404_NOT_FOUND,
    UnknownPerson: status.HTTP_403_FORBIDDEN,
    Refusal: status.HTTP_422_UNPROCESSABLE_CONTENT,
}


class Problem(BaseModel):
    detail: str


def install(app: FastAPI) -> None:
    @app.exception_handler(ProvisoError)
    def known(request: Request, error: ProvisoError) -> JSONResponse:
        if code := next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), None):
            return JSONResponse({"detail": str(error)}, code)
        # The cause can name hosts and accounts, which are not the caller's business.
        log.warning("%s cannot be served: %s", request.url.path, error)
        what = "A service that Proviso depends on" if isinstance(error, DeliveryFailed) else "Proviso"
        detail = f"{what} is unavailable at the moment. Try again later."
        return JSONResponse({"detail": detail}, status.HTTP_503_SERVICE_UNAVAILABLE, {"retry-after": "10"})

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])).encode(errors="replace").decode()[:200]
        return JSONResponse({"detail": f"{place}: {first['msg']}"}, status.HTTP_422_UNPROCESSABLE_CONTENT)
