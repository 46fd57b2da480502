"""The locks of `Database.exclusively`, for a caller that has something else to do than wait."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from agent.stores.database import Connection, Lock, lock_id, one


@contextmanager
def locked_if_free(
    connection: Connection, lock: Lock | str, waits: Callable[[], bool] = lambda: False
) -> Iterator[bool]:
    """Yields whether it is held. If it is taken, `waits` says whether to wait for it after all."""
    key = [lock_id(lock)]
    if not one(connection.execute("SELECT pg_try_advisory_lock(%s) AS is_held", key))["is_held"]:
        if not waits():
            yield False
            return
        connection.execute("SELECT pg_advisory_lock(%s)", key)
    try:
        yield True
    finally:
        if not connection.broken:
            connection.execute("SELECT pg_advisory_unlock(%s)", key)
