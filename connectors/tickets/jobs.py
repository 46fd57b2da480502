"""The queue's task that delivers a ticket, with backoff."""

import logging

import procrastinate

from agent.domain.tickets import Desk
from agent.errors import DeliveryFailed, Unavailable
from agent.stores.database import Database
from agent.stores.queue import Backoff
from agent.stores.tickets import DELIVERY_TASK, QUEUE
from agent.tickets.delivery import deliver, give_up

_HOUR = 3600
# The schedule that Standard Webhooks suggests: about three days in all.
RETRY_SECONDS = (5, 300, 1800, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 14 * _HOUR, 20 * _HOUR, 24 * _HOUR)

log = logging.getLogger("proviso.tickets")


def register(app: procrastinate.App, database: Database, desk: Desk) -> None:
    @app.task(name=DELIVERY_TASK, queue=QUEUE, retry=Backoff(RETRY_SECONDS, 24 * _HOUR, jitter=0.2), pass_context=True)
    def deliver_ticket(context: procrastinate.JobContext, ticket_id: str) -> None:
        try:
            log.info("%s is %s", ticket_id, deliver(database, ticket_id, desk))
            return
        except Unavailable:
            raise
        except DeliveryFailed as error:
            # A copy without its cause: the queue logs the whole chain, and a cause can hold a URL or the ticket.
            failure = DeliveryFailed(str(error), error.retry_after, error.is_final)
        except Exception as error:
            failure = DeliveryFailed(f"Proviso could not send it ({type(error).__name__})")
        if not failure.is_final and context.job.attempts < len(RETRY_SECONDS):
            log.warning("%s stays queued: %s", ticket_id, failure)
            raise failure
        log.error("%s has failed: %s. Send it again with `proviso tickets resend`.", ticket_id, failure)
        if not failure.is_final:
            give_up(database, ticket_id, str(failure))
