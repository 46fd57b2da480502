"""The HTTP API: ask, give feedback and look up a ticket under `/v1`, and the probes."""

import logging
from collections.abc import Callable, Mapping
from datetime import datetime
from threading import Semaphore
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException, Query, Request, Response, status
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from agent.domain.answers import MAX_QUESTION_CHARACTERS, Answer, Question, TicketStatus
from agent.domain.people import Person
from agent.errors import DeliveryFailed, NotFound, ProvisoError, Refusal, Unavailable, UnknownPerson
from agent.language.words import clean
from agent.service.assistant import API_QUESTIONS_AT_ONCE, QUESTIONS_AT_ONCE, Assistant
from agent.stores.credentials import Key, find_key
from agent.stores.database import Connection, is_writable
from agent.stores.embeddings import published_space, require_space
from agent.stores.rates import RateExceeded, check_rate
from agent.stores.record import KnowledgeStore
from agent.stores.reports import MAX_COMMENT_CHARACTERS, Rating, record_feedback
from agent.stores.tickets import find_ticket
from connectors.console.addresses import with_console_urls
from connectors.server.wiring import FrontEnd

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
AskedAs = Annotated[str | None, Query(alias="as")]

# These mostly wait for the model, and hold no slot while they do.
_AT_ONCE_WITH_A_MODEL = 8
_MOST_WAITING = 200
_PROBLEMS = {
    400: "The body cannot be read",
    401: "No valid key",
    403: "An unknown person, or one whom the key may not ask for",
    404: "The answer or ticket does not exist, is no longer kept, or is someone else's",
    413: "The body is too large",
    422: "The request cannot be accepted as it is",
    429: "The person has sent too many requests this minute",
    503: "Postgres or the directory is unavailable, or too many questions are waiting",
}
_STATUSES = {UnknownPerson: 403, NotFound: 404, RateExceeded: 429}
# Less than a prober waits.
_PROBE_SECONDS = 2

log = logging.getLogger("proviso.server")


class _Request(BaseModel):
    # A misspelt `as` must not be answered for the key's own person.
    model_config = ConfigDict(extra="forbid")

    asker: str | None = Field(
        default=None, alias="as", description="An email address. Only a key that may ask for others can name another."
    )


class AskRequest(_Request):
    question: str = Field(
        default="", description="Leave it out with `choice`.", json_schema_extra={"maxLength": MAX_QUESTION_CHARACTERS}
    )
    id: str | int | None = Field(default=None, description="Comes back in the answer.")
    conversation: str | None = Field(default=None, description="Any name. Questions under it follow each other.")
    follows: str | None = Field(default=None, description="The `trace_id` of the answer to go on from.")
    choice: str | None = Field(default=None, description="The `key` of one of that answer's `options`, or `human`.")


class FeedbackRequest(_Request):
    trace_id: str
    rating: Rating
    comment: str = Field(default="", json_schema_extra={"maxLength": MAX_COMMENT_CHARACTERS})


class TicketState(BaseModel):
    id: str
    trace_id: str
    status: TicketStatus
    opened_at: datetime
    number: str | None = Field(description="The desk's own number for it.")
    url: str | None
    resolution: str | None
    resolved_at: datetime | None


class Problem(BaseModel):
    detail: str


class Readiness(BaseModel):
    ready: bool
    checks: dict[str, bool]


def v1_router(assistant: Assistant, console_origin: str | None) -> APIRouter:
    api = APIRouter(prefix="/v1", tags=["api"])
    api.responses |= {code: {"model": Problem, "description": text} for code, text in _PROBLEMS.items()}
    database, limit = assistant.runtime.database, assistant.runtime.settings.questions_per_minute

    # A limiter of its own, so that waiting questions take no thread from the probes, and no slot from chat.
    at_once = _AT_ONCE_WITH_A_MODEL if assistant.examiner else API_QUESTIONS_AT_ONCE
    asking, places = CapacityLimiter(at_once), Semaphore(at_once + _MOST_WAITING)

    def valid_key(bearer: Bearer) -> Key:
        if bearer is None or not (key := find_key(database, bearer.credentials)):
            detail = "Send a valid key as `Authorization: Bearer KEY`. `proviso keys create` makes one."
            raise HTTPException(status.HTTP_401_UNAUTHORIZED, detail, {"www-authenticate": "Bearer"})
        return key

    def person_for(key: Key, named: str | None, is_counted: bool = True) -> Person:
        email = key.person if named is None else clean(named).lower()
        if email is None:
            raise Refusal("This key belongs to no person, so `as` must name one.")
        if email != key.person and not key.asks_for_others:
            raise HTTPException(status.HTTP_403_FORBIDDEN, "This key may not ask for others.")
        person = assistant.identities.by_email(email)
        if is_counted:
            check_rate(database, f"api:{person.email}", limit, "requests in a minute for this person")
        return person

    @api.post("/ask")
    async def ask(
        request: AskRequest,
        key: Annotated[Key, Depends(valid_key)],
        idempotency_key: Annotated[str | None, Header(description="A repeat gets the first answer again.")] = None,
    ) -> Answer:
        """Answers a question, or goes on with one. A hand-over opens a ticket."""
        person = await to_thread.run_sync(person_for, key, request.asker)
        question = Question(
            request.question,
            person,
            request.id,
            # Prefixed, so that neither can name a chat's thread or event.
            conversation=request.conversation and f"api {key.id} {request.conversation}",
            event_id=idempotency_key and f"api {key.id} {person.email} {idempotency_key}",
            follows=request.follows,
            choice=request.choice,
            via=f"key {key.id}",
        )
        # Counted apart: the limiter's own count lags, and would let a burst through.
        if not places.acquire(blocking=False):
            raise Unavailable("too many questions are waiting")
        try:
            return with_console_urls(await to_thread.run_sync(assistant.ask, question, limiter=asking), console_origin)
        finally:
            places.release()

    @api.post("/feedback", status_code=status.HTTP_204_NO_CONTENT)
    def feedback(request: FeedbackRequest, key: Annotated[Key, Depends(valid_key)]) -> None:
        """Rates one of the person's answers. The last rating stands."""
        person = person_for(key, request.asker)
        record_feedback(database, request.trace_id, person.email, request.rating, request.comment)

    @api.get("/tickets/{ticket_id}")
    def ticket(ticket_id: str, key: Annotated[Key, Depends(valid_key)], asker: AskedAs = None) -> TicketState:
        """Where one of the person's tickets is, and its resolution."""
        person, found = person_for(key, asker, is_counted=False), find_ticket(database, clean(ticket_id))
        if found is None or found.content["asker"]["email"] != person.email:
            raise NotFound("This person has no such ticket.")
        return TicketState.model_validate(found, from_attributes=True)

    return api


def probe_router(assistant: Assistant, front_ends: Mapping[str, FrontEnd]) -> APIRouter:
    """They need no key, so they name what is wrong but not why."""
    probes, runtime = APIRouter(tags=["probes"]), assistant.runtime

    def passes(check: Callable[[Connection], bool]) -> bool:
        try:
            with runtime.database.connection(_PROBE_SECONDS) as connection:
                return check(connection)
        except ProvisoError as error:
            log.warning("Not ready: %s", error)
            return False

    def has_knowledge(connection: Connection) -> bool:
        require_space(published_space(connection), runtime.models)
        return KnowledgeStore(connection).published().generation > 0

    @probes.get("/healthz")
    async def health() -> dict[str, str]:
        """The process is alive."""
        return {"status": "ok"}

    @probes.get("/readyz", responses={503: {"model": Readiness}})
    async def readiness(response: Response) -> Readiness:
        """Questions can be taken. The graph is not checked: without it they are handed over, which beats silence."""
        checks = {"knowledge": await run_in_threadpool(passes, has_knowledge)}
        are_moving = assistant.slots.are_moving(QUESTIONS_AT_ONCE if front_ends else API_QUESTIONS_AT_ONCE)
        checks["questions"] = are_moving and await run_in_threadpool(passes, is_writable)
        checks |= {name: await front_end.is_ready() for name, front_end in front_ends.items()}
        response.status_code = 200 if all(checks.values()) else 503
        return Readiness(ready=all(checks.values()), checks=checks)

    return probes


def status_of(refusal: Refusal) -> int:
    return next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 422)


def handle_errors(app: FastAPI) -> None:
    """Every error is `{"detail": "one sentence"}`."""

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
