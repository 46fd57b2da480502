"""Starts a run of the chat model that is large enough to wait for a person."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from agent.errors import Refusal
from agent.stores.readings import agree_to_calls, backfill_progress
from connectors.console.rendering import redirect
from connectors.console.visits import Visiting

router = APIRouter()


@router.post("/extraction")
def start(visit: Visiting, calls: Annotated[int, Form()]) -> Response:
    with visit.database.connection() as connection:
        if (needed := backfill_progress(connection).calls_left) > calls:
            raise Refusal(f"It now takes up to about {needed:,} calls, so nothing was started. Load the page again.")
        agree_to_calls(connection, needed)
    visit.audit("extraction_started", f"Agreed to about {needed} calls of the chat model")
    return redirect("review")
