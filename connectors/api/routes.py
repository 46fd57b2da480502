"""`/v1`: ask, give feedback, look up a ticket."""

from datetime import datetime
from threading import Semaphore
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, Header, HTTPException, Query, status
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from agent.domain.answers import MAX_QUESTION_CHARACTERS, Answer, Question, TicketStatus
from agent.domain.people import Person
from agent.errors import NotFound, Refusal, Unavailable
from agent.language.words import clean
from agent.service.assistant import API_QUESTIONS_AT_ONCE, Assistant
from agent.stores.credentials import Key, find_key
from agent.stores.rates import check_rate
from agent.stores.reports import MAX_COMMENT_CHARACTERS, Rating, record_feedback
from agent.stores.tickets import find_ticket

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
AskedAs = Annotated[str | None, Query(alias="as")]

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


def router(assistant: Assistant) -> APIRouter:
    api = APIRouter(prefix="/v1", tags=["api"])
    api.responses |= {code: {"model": Problem, "description": text} for code, text in _PROBLEMS.items()}
    database, limit = assistant.runtime.database, assistant.runtime.settings.questions_per_minute

    # A limiter of its own, so that waiting questions take no thread from the probes, and no slot from chat.
    asking, places = CapacityLimiter(API_QUESTIONS_AT_ONCE), Semaphore(API_QUESTIONS_AT_ONCE + _MOST_WAITING)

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
            return await to_thread.run_sync(assistant.ask, question, limiter=asking)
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
