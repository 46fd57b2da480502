"""`/v1`: ask, give feedback, look up a ticket."""

from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, Header, HTTPException, Query, status
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from agent.access.keys import Key, find_key
from agent.domain.answers import Answer, Question
from agent.domain.people import Person
from agent.errors import NotFound, Refusal, Unavailable
from agent.language.words import clean
from agent.review.feedback import record_feedback
from agent.service.assistant import API_QUESTIONS_AT_ONCE, Assistant
from agent.stores.rates import count_message
from agent.stores.tickets import find_ticket
from connectors.api.bodies import AskRequest, FeedbackRequest, TicketState
from connectors.api.errors import Problem

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]

_MOST_WAITING = 200
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    code: {"model": Problem, "description": description}
    for code, description in {
        400: "The body cannot be read",
        401: "No valid key",
        403: "An unknown person, or one whom the key may not ask for",
        404: "The answer or ticket does not exist, is no longer kept, or is someone else's",
        413: "The body is too large",
        422: "The request cannot be accepted as it is",
        429: "The person has sent too many requests this minute",
        503: "Postgres or the directory is unavailable, or too many questions are waiting",
    }.items()
}


def router(assistant: Assistant) -> APIRouter:
    api = APIRouter(prefix="/v1", tags=["api"], responses=_PROBLEMS)
    database, limit = assistant.runtime.database, assistant.runtime.settings.questions_per_minute

    # A limiter of its own, so that waiting questions take no thread from the probes, and no slot from chat.
    asking, admitted = CapacityLimiter(API_QUESTIONS_AT_ONCE), 0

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
        with database.connection() as connection:
            if is_counted and count_message(connection, f"api:{person.email}") > limit:
                detail = f"That is more than {limit} requests in a minute for this person."
                raise HTTPException(status.HTTP_429_TOO_MANY_REQUESTS, detail, {"retry-after": "60"})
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
        # Counted here, with no await in between: the limiter's own count lags, and would let a burst through.
        nonlocal admitted
        if admitted >= asking.total_tokens + _MOST_WAITING:
            raise Unavailable("too many questions are waiting")
        admitted += 1
        try:
            return await to_thread.run_sync(assistant.ask, question, limiter=asking)
        finally:
            admitted -= 1

    @api.post("/feedback", status_code=status.HTTP_204_NO_CONTENT)
    def feedback(request: FeedbackRequest, key: Annotated[Key, Depends(valid_key)]) -> None:
        """Rates one of the person's answers. The last rating stands."""
        person = person_for(key, request.asker)
        record_feedback(database, request.trace_id, person.email, request.rating, request.comment)

    @api.get("/tickets/{ticket_id}")
    def ticket(
        ticket_id: str, key: Annotated[Key, Depends(valid_key)], asker: Annotated[str | None, Query(alias="as")] = None
    ) -> TicketState:
        """Where one of the person's tickets is, and its resolution."""
        person, found = person_for(key, asker, is_counted=False), find_ticket(database, clean(ticket_id))
        if found is None or found.content["asker"]["email"] != person.email:
            raise NotFound("This person has no such ticket.")
        return TicketState.model_validate(found, from_attributes=True)

    return api
