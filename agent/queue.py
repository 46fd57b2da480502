"""Puts a job on the queue, within the transaction that stores what the job is about."""

import procrastinate

from agent.stores.database import Connection


def enqueue(connection: Connection, task: str, queue: str, lock: str | None = None, **arguments: str) -> None:
    """Jobs with the same lock run one after the other, in order."""
    # Never opened: the job goes through the caller's connection.
    app = procrastinate.App(connector=procrastinate.SyncPsycopgConnector())
    app.configure_task(task, queue=queue, lock=lock, connection=connection).defer(**arguments)
