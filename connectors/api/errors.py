"""Every error is `{"detail": "one sentence"}`."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from agent.errors import DeliveryFailed, NotFound, ProvisoError, Refusal, UnknownPerson
from agent.stores.rates import RateExceeded

log = logging.getLogger("proviso.server")

_STATUSES = {UnknownPerson: 403, NotFound: 404, RateExceeded: 429}


def status_of(refusal: Refusal) -> int:
    return next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 422)


def install(app: FastAPI) -> None:
    @app.exception_handler(ProvisoError)
    def known(request: Request, error: ProvisoError) -> JSONResponse:
        if isinstance(error, Refusal):
            headers = {"retry-after": "60"} if isinstance(error, RateExceeded) else None
            return JSONResponse({"detail": str(error)}, status_of(error), headers)
        # The cause can name hosts and accounts, which are not the caller's business.
        log.warning("%s cannot be served: %s", request.url.path, error)
        what = "A service that Proviso depends on" if isinstance(error, DeliveryFailed) else "Proviso"
        detail = f"{what} is unavailable at the moment. Try again later."
        return JSONResponse({"detail": detail}, 503, {"retry-after": "10"})

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])).encode(errors="replace").decode()[:200]
        return JSONResponse({"detail": f"{place}: {first['msg']}"}, 422)
