"""`/healthz` and `/readyz`. They need no key, so they name what is wrong but not why."""

import logging
from collections.abc import Callable, Mapping

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from agent.errors import ProvisoError
from agent.service.assistant import API_QUESTIONS_AT_ONCE, QUESTIONS_AT_ONCE, Assistant
from agent.stores.database import Connection, is_writable
from agent.stores.embeddings import published_space, require_space
from agent.stores.record import KnowledgeStore
from connectors.server.wiring import FrontEnd

# Less than a prober waits.
_WAIT_SECONDS = 2

log = logging.getLogger("proviso.server")


class Readiness(BaseModel):
    ready: bool
    checks: dict[str, bool]


def router(assistant: Assistant, front_ends: Mapping[str, FrontEnd]) -> APIRouter:
    probes, runtime = APIRouter(tags=["probes"]), assistant.runtime

    def passes(check: Callable[[Connection], bool]) -> bool:
        try:
            with runtime.database.connection(_WAIT_SECONDS) as connection:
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
