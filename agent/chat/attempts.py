"""One attempt at a queued event, and what happens when attempts fail."""

import logging
from collections.abc import Mapping
from contextlib import suppress

from psycopg.types.json import Jsonb

from agent.chat.handling import Handling
from agent.chat.platform import Platform
from agent.domain.chat_events import Event
from agent.errors import DeliveryFailed, Unavailable
from agent.faults import describe
from agent.service.assistant import Assistant
from agent.stores.database import POSTGRES_OUTAGES
from agent.telemetry.redaction import redactor

# A little over an hour in all.
RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 120, 300, 600, 1200, 1800)
# A fault of Proviso's own will not go away, and the sender's next message waits behind it.
_RETRIES_OF_A_FAULT = 1
_TELL_DELAY_AFTER = 2

log = logging.getLogger("proviso.chat")


class EventHandler:
    def __init__(self, assistant: Assistant, platforms: Mapping[str, Platform]) -> None:
        self._assistant, self._platforms = assistant, platforms

    def attempt(self, key: str, earlier_attempts: int) -> None:
        """Raises if the queue is to try again."""
        # A worker that was taken for dead may still be at it.
        with self._assistant.runtime.database.exclusively(f"event {key}") as connection:
            queued = "SELECT event, received_at FROM chat_events WHERE id = %s AND status = 'queued'"
            if not (row := connection.execute(queued, [key]).fetchone()):
                return
            event = Event.model_validate(row["event"])
            handling = Handling(event, row["received_at"], connection, self._platforms[event.platform], self._assistant)
            try:
                handling.run()
            except Exception as error:
                if connection.broken:
                    raise Unavailable("Postgres went away") from None
                reason, goes_on = describe(error), _is_worth_retrying(error, earlier_attempts)
                log.warning("%s %s: %s", key, "stays queued" if goes_on else "has failed", reason)
                retry_after = error.retry_after if isinstance(error, DeliveryFailed) else None
                if not goes_on or (earlier_attempts >= _TELL_DELAY_AFTER and retry_after is None):
                    # If this fails too, the log has the cause already.
                    with suppress(DeliveryFailed):
                        handling.tell_of_failure("delayed" if goes_on else "unavailable")
                update = "UPDATE chat_events SET status = %s, last_error = %s WHERE id = %s"
                connection.execute(update, ["queued" if goes_on else "failed", reason, key])
                if goes_on:
                    raise DeliveryFailed(reason, retry_after) from None
            else:
                # One that led to a ticket is kept for as long as the ticket.
                kept = event.model_dump() | {"body": redactor().within(event.body.model_dump())}
                done = "UPDATE chat_events SET status = 'done', last_error = NULL, event = %s WHERE id = %s"
                connection.execute(done, [Jsonb(kept), key])


def _is_worth_retrying(error: Exception, earlier_attempts: int) -> bool:
    if isinstance(error, DeliveryFailed) and error.is_final:
        return False
    may_pass = isinstance(error, (DeliveryFailed, Unavailable, *POSTGRES_OUTAGES))
    return earlier_attempts < (len(RETRY_SECONDS) if may_pass else _RETRIES_OF_A_FAULT)
