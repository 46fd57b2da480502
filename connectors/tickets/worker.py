"""Drains the ticket queue, with backoff."""

import asyncio
import logging
import random

import procrastinate
from procrastinate.jobs import Job

from agent.errors import DeliveryFailed
from agent.stores.database import Database
from agent.tickets import store as tickets
from connectors.tickets.webhook import TicketWebhook

_HOUR = 3600
# The schedule that Standard Webhooks suggests: about three days in all.
RETRY_SECONDS = (5, 300, 1800, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 14 * _HOUR, 20 * _HOUR, 24 * _HOUR)
# A worker that has sent no heartbeat for this long is taken for dead.
_STALLED_SECONDS = 30

log = logging.getLogger("proviso.worker")


class _Backoff(procrastinate.BaseRetryStrategy):
    def get_retry_decision(self, *, exception: BaseException, job: Job) -> procrastinate.RetryDecision:
        """The task itself gives up, so whatever it raises is worth another try."""
        wait = RETRY_SECONDS[min(job.attempts, len(RETRY_SECONDS) - 1)] * random.uniform(1, 1.2)
        asked = exception.retry_after if isinstance(exception, DeliveryFailed) else None
        return procrastinate.RetryDecision(retry_in={"seconds": round(min(max(wait, asked or 0), 24 * _HOUR))})


def run_worker(database: Database, webhook: TicketWebhook, once: bool) -> None:
    """Runs until it is signalled or, with `once`, until no job is due."""
    app = procrastinate.App(connector=procrastinate.PsycopgConnector(conninfo=database.url(), min_size=1, max_size=4))

    @app.task(name=tickets.DELIVERY_TASK, queue=tickets.QUEUE, retry=_Backoff(), pass_context=True)
    def deliver_ticket(context: procrastinate.JobContext, ticket_id: str) -> None:
        try:
            tickets.deliver(database, ticket_id, webhook.send)
        except DeliveryFailed as failure:
            if not failure.is_final and context.job.attempts < len(RETRY_SECONDS):
                log.warning("%s stays queued: %s", ticket_id, failure)
                raise
            log.error("%s has failed: %s. Send it again with `proviso tickets resend`.", ticket_id, failure)
            tickets.give_up(database, ticket_id)
        else:
            log.info("%s is delivered", ticket_id)

    async def requeue_stalled() -> None:
        for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=_STALLED_SECONDS):
            await app.job_manager.retry_job(job)

    @app.periodic(cron="* * * * *")
    @app.task(name="requeue_stalled", queue=tickets.QUEUE)
    async def watch(timestamp: int) -> None:
        await requeue_stalled()

    async def work() -> None:
        async with app.open_async():
            await requeue_stalled()
            await app.run_worker_async(queues=[tickets.QUEUE], wait=not once, concurrency=4, delete_jobs="successful")

    asyncio.run(work())
