"""A question's trace goes on where the queue delivers its answer or ticket, in whichever process that is."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from agent.stores.audit import chain
from agent.stores.database import Connection
from agent.telemetry.tracing import Tracing


@contextmanager
def delivering(connection: Connection, trace_id: str, queue: str, queued_at: datetime) -> Iterator[None]:
    """The record names the span to go on from, so neither the job nor a retry has to carry it."""
    tracing, spans = Tracing.exporting(), None
    if tracing:
        row = connection.execute(f"{chain.ROWS} WHERE trace_id = %s", [trace_id]).fetchone()
        spans = row and chain.content_of(row).get("spans")
    if not (tracing and spans):
        yield
        return
    attributes = {
        "messaging.system": "procrastinate",
        "messaging.operation.name": "process",
        "messaging.operation.type": "process",
        "messaging.destination.name": queue,
        "proviso.queued_at": chain.timestamp(queued_at),
    }
    with tracing.resumed(trace_id, spans[0]["span_id"], f"process {queue}", attributes):
        yield
