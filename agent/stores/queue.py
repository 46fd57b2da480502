"""The job queue in Postgres. No other module knows the queue library's tables."""

import math
import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime

import procrastinate
from procrastinate.jobs import Job

from agent.errors import DeliveryFailed
from agent.stores.audit import chain
from agent.stores.database import Connection, one
from agent.telemetry.tracing import exporting

# A sync can take hours, and every other job takes seconds.
LONG_QUEUES = SYNC_QUEUE, REFRESH_QUEUE, DOCUMENT_QUEUE = "sync", "permissions", "documents"
# A job's id, and how many attempts came before this one.
Run = tuple[int | None, int]
# For the gauges: each job's queue, and since when it has waited, if it is due and no worker has taken it.
JOBS_DUE = """SELECT queue_name, due FROM procrastinate_jobs j LEFT JOIN LATERAL (
                  SELECT coalesce(scheduled_at, (SELECT min(at) FROM procrastinate_events WHERE job_id = j.id)) AS due
                  WHERE status = 'todo') waiting ON due <= now()"""


@dataclass
class Backoff(procrastinate.BaseRetryStrategy):
    """When a job is tried again. Its task gives up by itself, so whatever it raises is worth another try."""

    # By attempt. The last one also holds for all later attempts.
    seconds: Sequence[int]
    longest_seconds: int
    # The share by which a wait may be stretched, so that jobs which failed together do not come back together.
    jitter: float = 0

    def get_retry_decision(self, *, exception: BaseException, job: Job) -> procrastinate.RetryDecision:
        planned = self.seconds[min(job.attempts, len(self.seconds) - 1)] * random.uniform(1, 1 + self.jitter)
        asked = exception.retry_after if isinstance(exception, DeliveryFailed) else None
        wait = min(max(planned, asked or 0), self.longest_seconds)
        return procrastinate.RetryDecision(retry_in={"seconds": math.ceil(wait)})


def enqueue(connection: Connection, task: str, queue: str, lock: str | None = None, **arguments: str) -> None:
    """Call in the transaction that stores what the job is about. Jobs with the same lock run in order."""
    enqueue_all(connection, task, [(queue, lock, arguments)])


def enqueue_all(connection: Connection, task: str, jobs: Iterable[tuple[str, str | None, Mapping[str, str]]]) -> None:
    """The same in one statement, for each job's queue, lock and arguments."""
    # Never opened: the jobs go through the caller's connection.
    app = procrastinate.App(connector=procrastinate.SyncPsycopgConnector())
    made = [app.configure_task(task, queue=queue, lock=lock).make_new_job(**given) for queue, lock, given in jobs]
    app.job_manager.batch_defer_jobs(made, connection=connection)


def waiting(connection: Connection, queue: str) -> int:
    """The jobs that no worker has in hand, due or not."""
    jobs = "SELECT count(*) FROM procrastinate_jobs WHERE queue_name = %s AND status = 'todo'"
    return int(one(connection.execute(jobs, [queue]))["count"])


def pending_jobs(connection: Connection, task: str) -> list[dict[str, str]]:
    """The arguments of each job of the task that waits or runs."""
    jobs = "SELECT args FROM procrastinate_jobs WHERE status IN ('todo', 'doing') AND task_name = %s"
    return [row["args"] for row in connection.execute(jobs, [task])]


def drop_jobs(connection: Connection, task: str, argument: str, values: Collection[str]) -> None:
    """Deletes the task's jobs whose argument has one of the values. One that is running is left to end by itself."""
    jobs = "DELETE FROM procrastinate_jobs WHERE status <> 'doing' AND task_name = %s AND args->>%s = ANY(%s)"
    connection.execute(jobs, [task, argument, list(values)])


def requeue_abandoned(connection: Connection, silent_seconds: int) -> None:
    """Jobs of a worker that has gone silent, or that have run for far too long. Every task can safely run twice."""
    connection.execute(
        """SELECT procrastinate_retry_job_v2(id, now(), NULL, NULL, NULL) FROM (
               SELECT j.id FROM procrastinate_jobs j LEFT JOIN procrastinate_workers w ON w.id = j.worker_id
               WHERE j.status = 'doing' AND (
                   coalesce(w.last_heartbeat, '-infinity') < now() - make_interval(secs => %s)
                   OR (SELECT max(at) FROM procrastinate_events WHERE job_id = j.id)
                      < now() - CASE WHEN j.queue_name = ANY(%s) THEN interval '1 day' ELSE interval '5 minutes' END)
               FOR UPDATE OF j SKIP LOCKED) abandoned""",
        [silent_seconds, list(LONG_QUEUES)],
    )


def requeue_ended(connection: Connection, runs: Collection[Run]) -> None:
    """Jobs whose run is over, though its end could not be written. They would hold their lock against the next."""
    connection.execute(
        """SELECT procrastinate_retry_job_v2(id, now(), NULL, NULL, NULL) FROM (
               SELECT id FROM procrastinate_jobs WHERE status = 'doing'
               AND (id, attempts) IN (SELECT * FROM unnest(%s::bigint[], %s::integer[])) FOR UPDATE) ended""",
        [[job for job, _ in runs], [attempts for _, attempts in runs]],
    )


def delivering(connection: Connection, trace_id: str, queue: str, since: datetime) -> AbstractContextManager[object]:
    """Continues a question's trace in the job that delivers its answer or ticket, in whichever process that runs."""
    tracing = next(reversed(exporting), None)
    # The record names the span to go on from, so neither the job nor a retry has to carry it.
    records = chain.select(connection, "trace_id = %s", trace_id) if tracing else []
    if not (tracing and records and (spans := records[0].content.get("spans"))):
        return nullcontext()
    attributes = {
        "messaging.system": "procrastinate",
        "messaging.operation.name": "process",
        "messaging.operation.type": "process",
        "messaging.destination.name": queue,
        "proviso.queued_at": chain.timestamp(since),
    }
    return tracing.resumed(trace_id, spans[0]["span_id"], f"process {queue}", attributes)
