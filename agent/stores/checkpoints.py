"""Where conversations are kept: LangGraph's Postgres checkpointer, within the transaction of the reply."""

import hashlib
import json
from typing import Any

from langgraph.checkpoint.postgres import PostgresSaver

from agent.domain.memory import KEPT_FOR
from agent.stores.database import Connection


def thread_of(conversation: str, asker: str | None) -> str:
    return hashlib.sha256(json.dumps([conversation, asker]).encode()).hexdigest()


class Checkpoints:
    """A turn that is rolled back leaves no checkpoint, so its "yes" cannot settle a second condition on a retry."""

    def __init__(self, connection: Connection) -> None:
        self.saver = PostgresSaver(connection)

    def state(self, thread: str, checkpoint: str) -> dict[str, Any] | None:
        found = self.saver.get({"configurable": {"thread_id": thread, "checkpoint_id": checkpoint}})
        return found["channel_values"] if found else None

    def latest(self, thread: str) -> str | None:
        found = self.saver.get({"configurable": {"thread_id": thread}})
        return found["id"] if found else None


def forget_old_turns(connection: Connection) -> None:
    """By age, which the checkpointer's own pruning cannot do."""
    connection.execute("DELETE FROM checkpoints WHERE (checkpoint->>'ts')::timestamptz < now() - %s", [KEPT_FOR])
    for table in ("checkpoint_blobs", "checkpoint_writes"):
        connection.execute(
            f"DELETE FROM {table} t WHERE NOT EXISTS (SELECT FROM checkpoints WHERE thread_id = t.thread_id)"
        )
