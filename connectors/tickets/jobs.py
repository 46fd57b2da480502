"""The queue's task that delivers a ticket, with backoff."""

import logging
import random

import procrastinate
from procrastinate.jobs import Job

from agent.domain.tickets import Desk
from agent.errors import DeliveryFailed, Unavailable
from agent.stores.database import Database
from agent.stores.tickets import DELIVERY_TASK, QUEUE
from agent.tickets.delivery import deliver, give_up

_HOUR = 3600
# The schedule that Standard Webhooks suggests: about three days in all.
RETRY_SECONDS = (5, 300, 1800, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 14 * _HOUR, 20 * _HOUR, 24 * _HOUR)

log = logging.getLogger("proviso.tickets")


class _Backoff(procrastinate.BaseRetryStrategy):
    def get_retry_decision(self, *, exception: BaseException, job: Job) -> procrastinate.RetryDecision:
        """The task itself gives up, so whatever it raises is worth another try."""
        wait = RETRY_SECONDS[min(job.attempts, len(RETRY_SECONDS) - 1)] * random.uniform(1, 1.2)
        asked = exception.retry_after if isinstance(exception, DeliveryFailed) else None
        return procrastinate.RetryDecision(retry_in={"seconds": round(min(max(wait, asked or 0), 24 * _HOUR))})


def register(app: procrastinate.App, database: Database, desk: Desk) -> None:
    @app.task(name=DELIVERY_TASK, queue=QUEUE, retry=_Backoff(), pass_context=True)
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
