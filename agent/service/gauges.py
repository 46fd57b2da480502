"""What is read from the stores each time that metrics are exported. Every replica reports the same."""

import time
from collections.abc import Iterator
from functools import partial

from opentelemetry.metrics import CallbackOptions, Meter, Observation

from agent.errors import GraphUnavailable, Unavailable
from agent.runtime import Runtime
from agent.stores.gauges import GAUGES, Gauge
from agent.stores.projection import Projection
from agent.stores.record import KnowledgeStore

_WAIT_SECONDS = 2


def observe(meter: Meter, runtime: Runtime) -> None:
    for name, gauge in GAUGES.items():
        meter.create_observable_gauge(name, [partial(_read, runtime, gauge)], gauge.unit)
    meter.create_observable_gauge("proviso.graph.lag", [_GraphLag(runtime)], "s")


def _read(runtime: Runtime, gauge: Gauge, options: CallbackOptions) -> Iterator[Observation]:
    """Without Postgres there is no value, rather than a reassuring zero."""
    try:
        with runtime.database.connection(_WAIT_SECONDS) as connection:
            values = gauge.read(connection)
    except Unavailable:
        return
    for name, value in values.items():
        yield Observation(float(value), {f"proviso.{gauge.label}": name} if gauge.label else {})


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
