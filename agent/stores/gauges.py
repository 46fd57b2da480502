"""The figures that the gauges report, read from Postgres."""

from collections.abc import Callable
from typing import NamedTuple

from agent.stores.database import Connection
from agent.stores.queue import LONG_QUEUES, Backlog, backlogs

# Reported even while they are empty.
_QUEUES = dict.fromkeys(("tickets", "slack", "teams", *LONG_QUEUES), Backlog())


class Gauge(NamedTuple):
    unit: str
    # The attribute that tells its values apart, unless it has only one.
    label: str | None
    # The values, by that attribute.
    read: Callable[[Connection], dict[str, float]]


def _selected(unit: str, label: str | None, statement: str) -> Gauge:
    text = f"SELECT name, value::float FROM ({statement}) measured (name, value) WHERE value IS NOT NULL"
    return Gauge(unit, label, lambda connection: {row["name"]: row["value"] for row in connection.execute(text)})


def _by_source(unit: str, value: str, condition: str = "true") -> Gauge:
    return _selected(unit, "source", f"SELECT name, {value} FROM sources WHERE NOT is_removed AND {condition}")


def _by_queue(unit: str, value: Callable[[Backlog], float]) -> Gauge:
    def read(connection: Connection) -> dict[str, float]:
        return {name: value(backlog) for name, backlog in (_QUEUES | backlogs(connection)).items()}

    return Gauge(unit, "queue", read)


_FAILED = """SELECT 'ticket', count(*) FROM tickets WHERE status = 'failed'
             UNION ALL SELECT 'message', count(*) FROM chat_events WHERE status = 'failed'"""
_OLDEST = "SELECT '', coalesce(extract(epoch FROM now() - min(opened_at)), 0) FROM tickets WHERE status = 'queued'"
_INTERVAL = "extract(epoch FROM least(refresh_every, sync_every))"

GAUGES = {
    "proviso.queue.age": _by_queue("s", lambda backlog: backlog.oldest_seconds),
    "proviso.queue.size": _by_queue("{job}", lambda backlog: backlog.jobs),
    "proviso.deliveries.failed": _selected("{delivery}", "kind", _FAILED),
    "proviso.tickets.age": _selected("s", None, _OLDEST),
    "proviso.extraction.failed": _selected("{document}", None, "SELECT '', count(failure) FROM extracted"),
    "proviso.sync.age": _by_source("s", "extract(epoch FROM now() - synced_at)"),
    "proviso.sync.failing": _by_source("1", "(tried_at IS DISTINCT FROM synced_at)::integer"),
    "proviso.permissions.age": _by_source("s", "extract(epoch FROM now() - checked_at)"),
    "proviso.permissions.interval": _by_source("s", _INTERVAL, "sync_every IS NOT NULL"),
}
