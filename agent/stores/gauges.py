"""What is read from the stores each time that metrics are exported. Every replica reports the same."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from opentelemetry.metrics import CallbackOptions, Meter, Observation

from agent.errors import GraphUnavailable, Unavailable
from agent.stores.database import Database
from agent.stores.graph import Graph
from agent.stores.projection import Projection
from agent.stores.queue import JOBS_DUE, LONG_QUEUES
from agent.stores.record import KnowledgeStore

_WAIT_SECONDS = 2
# These are reported even while they are empty.
_QUEUES = ["tickets", "slack", "teams", *LONG_QUEUES]
_BY_QUEUE = f"FROM ({JOBS_DUE} UNION ALL SELECT unnest(%(queues)s::text[]), NULL) jobs GROUP BY queue_name"
_BY_SOURCE = "FROM sources WHERE NOT is_removed"
_FAILED = """'ticket', count(*) FROM tickets WHERE status = 'failed'
             UNION ALL SELECT 'message', count(*) FROM chat_events WHERE status = 'failed'"""
_OLDEST_TICKET = "'', coalesce(extract(epoch FROM now() - min(opened_at)), 0) FROM tickets WHERE status = 'queued'"
_INTERVAL = f"name, extract(epoch FROM least(refresh_every, sync_every)) {_BY_SOURCE} AND sync_every IS NOT NULL"


class Gauge(NamedTuple):
    unit: str
    # The attribute that tells its values apart, unless it has only one.
    label: str | None
    # What follows SELECT to give that attribute and the value.
    selection: str


GAUGES = {
    "queue.age": Gauge("s", "queue", f"queue_name, coalesce(extract(epoch FROM now() - min(due)), 0) {_BY_QUEUE}"),
    "queue.size": Gauge("{job}", "queue", f"queue_name, count(due) {_BY_QUEUE}"),
    "deliveries.failed": Gauge("{delivery}", "kind", _FAILED),
    "tickets.age": Gauge("s", None, _OLDEST_TICKET),
    "extraction.failed": Gauge("{document}", None, "'', count(failure) FROM extracted"),
    "sync.age": Gauge("s", "source", f"name, extract(epoch FROM now() - synced_at) {_BY_SOURCE}"),
    "sync.failing": Gauge("1", "source", f"name, (tried_at IS DISTINCT FROM synced_at)::integer {_BY_SOURCE}"),
    "permissions.age": Gauge("s", "source", f"name, extract(epoch FROM now() - checked_at) {_BY_SOURCE}"),
    "permissions.interval": Gauge("s", "source", _INTERVAL),
}


def observe(meter: Meter, database: Database, graph: Graph) -> None:
    """Without Postgres a gauge has no value, rather than a reassuring zero."""
    last_level = time.monotonic()

    def read(gauge: Gauge, _: CallbackOptions) -> Iterator[Observation]:
        text = f"SELECT name, value::float FROM (SELECT {gauge.selection}) found (name, value) WHERE value IS NOT NULL"
        with suppress(Unavailable), database.connection(_WAIT_SECONDS) as connection:
            for row in connection.execute(text, {"queues": _QUEUES}):
                yield Observation(row["value"], {f"proviso.{gauge.label}": row["name"]} if gauge.label else {})

    def graph_lag(_: CallbackOptions) -> Iterator[Observation]:
        """The graph is written before a generation is published, so it lags only while it is down or has lost data."""
        nonlocal last_level
        try:
            with database.connection(_WAIT_SECONDS) as connection:
                published = KnowledgeStore(connection).published()
            is_level = not published.generation or Projection(graph, published.projection).holds(published.stamp)
        except Unavailable:
            return
        except GraphUnavailable:
            is_level = False
        now = time.monotonic()
        last_level = now if is_level else last_level
        yield Observation(now - last_level)

    for name, gauge in GAUGES.items():
        meter.create_observable_gauge(f"proviso.{name}", [partial(read, gauge)], gauge.unit)
    meter.create_observable_gauge("proviso.graph.lag", [graph_lag], "s")
