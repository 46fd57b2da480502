"""What is read from the stores each time that metrics are exported. Every replica reports the same."""

import time
from collections.abc import Iterator
from functools import partial

from opentelemetry.metrics import CallbackOptions, Meter, Observation

from agent.errors import GraphUnavailable, Unavailable
from agent.runtime import Runtime
from agent.stores.projection import Projection
from agent.stores.record import KnowledgeStore

_WAIT_SECONDS = 2

_DUE = """FROM (SELECT unnest(ARRAY['tickets', 'slack', 'teams', 'sync', 'permissions', 'documents'])
                UNION SELECT queue_name FROM procrastinate_jobs) queues (name)
          LEFT JOIN LATERAL (
              SELECT coalesce(scheduled_at, (SELECT min(at) FROM procrastinate_events WHERE job_id = j.id)) AS due
              FROM procrastinate_jobs j WHERE queue_name = name AND status = 'todo') jobs ON due <= now()
          GROUP BY name"""
_SYNCED = "FROM sources WHERE NOT is_removed AND"
# Each gauge's unit, and a statement that gives its `value` and its attributes.
_QUERIES = {
    "proviso.queue.age": (
        "s",
        f"SELECT name AS queue, coalesce(extract(epoch FROM now() - min(due)), 0) AS value {_DUE}",
    ),
    "proviso.queue.size": ("{job}", f"SELECT name AS queue, count(due) AS value {_DUE}"),
    "proviso.deliveries.failed": (
        "{delivery}",
        """SELECT 'ticket' AS kind, count(*) AS value FROM tickets WHERE status = 'failed'
           UNION ALL SELECT 'message', count(*) FROM chat_events WHERE status = 'failed'""",
    ),
    "proviso.tickets.age": (
        "s",
        """SELECT coalesce(extract(epoch FROM now() - min(opened_at)), 0) AS value
           FROM tickets WHERE status = 'queued'""",
    ),
    "proviso.extraction.failed": ("{document}", "SELECT count(failure) AS value FROM extracted"),
    "proviso.sync.age": (
        "s",
        f"SELECT name AS source, extract(epoch FROM now() - synced_at) AS value {_SYNCED} synced_at IS NOT NULL",
    ),
    "proviso.sync.failing": (
        "1",
        f"SELECT name AS source, (tried_at IS DISTINCT FROM synced_at)::integer AS value {_SYNCED} true",
    ),
    "proviso.permissions.age": (
        "s",
        f"SELECT name AS source, extract(epoch FROM now() - checked_at) AS value {_SYNCED} checked_at IS NOT NULL",
    ),
    "proviso.permissions.interval": (
        "s",
        f"""SELECT name AS source, extract(epoch FROM least(refresh_every, sync_every)) AS value
            {_SYNCED} sync_every IS NOT NULL""",
    ),
}


def observe(meter: Meter, runtime: Runtime) -> None:
    for name, (unit, text) in _QUERIES.items():
        meter.create_observable_gauge(name, [partial(_read, runtime, text)], unit)
    meter.create_observable_gauge("proviso.graph.lag", [_GraphLag(runtime)], "s")


def _read(runtime: Runtime, text: str, options: CallbackOptions) -> list[Observation]:
    """Without Postgres there is no value, rather than a reassuring zero."""
    try:
        with runtime.database.connection(_WAIT_SECONDS) as connection:
            rows = connection.execute(text).fetchall()
    except Unavailable:
        return []
    return [Observation(float(row.pop("value")), {f"proviso.{key}": row[key] for key in row}) for row in rows]


class _GraphLag:
    """The graph is written before a generation is published, so it lags only while it is down or has lost its data."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._last_level = runtime, time.monotonic()

    def __call__(self, options: CallbackOptions) -> Iterator[Observation]:
        try:
            with self._runtime.database.connection(_WAIT_SECONDS) as connection:
                published = KnowledgeStore(connection).published()
            graph = Projection(self._runtime.graph, published.projection)
            is_level = not published.generation or graph.holds(published.stamp)
        except Unavailable:
            return
        except GraphUnavailable:
            is_level = False
        now = time.monotonic()
        self._last_level = now if is_level else self._last_level
        yield Observation(now - self._last_level)
