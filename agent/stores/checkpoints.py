"""Where conversations are kept: LangGraph's Postgres checkpointer, within the transaction of the reply."""

import hashlib
import json
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata
from langgraph.checkpoint.postgres import PostgresSaver

from agent.domain.memory import KEPT_FOR, Memory
from agent.stores.database import Connection


def thread_of(conversation: str, asker: str | None) -> str:
    return hashlib.sha256(json.dumps([conversation, asker]).encode()).hexdigest()


class Checkpoints(PostgresSaver):
    """Reads at the start of a turn, but keeps the new checkpoint back until it is stored with the reply.

    So a turn that fails leaves none, and its "yes" cannot settle a second condition on a retry.
    """

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        self._newest = (config, checkpoint, metadata, new_versions)
        return {"configurable": {**config["configurable"], "checkpoint_id": checkpoint["id"]}}

    def put_writes(self, *_: Any, **__: Any) -> None:
        """These would let a failed run go on. A turn is started again instead."""

    def store(self, connection: Connection) -> str:
        return str(PostgresSaver(connection).put(*self._newest)["configurable"]["checkpoint_id"])


def memory_at(connection: Connection, thread: str, checkpoint: str) -> Memory | None:
    found = PostgresSaver(connection).get({"configurable": {"thread_id": thread, "checkpoint_id": checkpoint}})
    return Memory.model_validate_json(found["channel_values"]["memory"]) if found else None


def latest_checkpoint(connection: Connection, thread: str) -> str | None:
    found = PostgresSaver(connection).get({"configurable": {"thread_id": thread}})
    return found["id"] if found else None


def forget_old_turns(connection: Connection) -> None:
    """By age, which the checkpointer's own pruning cannot do."""
    connection.execute("DELETE FROM checkpoints WHERE (checkpoint->>'ts')::timestamptz < now() - %s", [KEPT_FOR])
    for table in ("checkpoint_blobs", "checkpoint_writes"):
        connection.execute(
            f"DELETE FROM {table} t WHERE NOT EXISTS (SELECT FROM checkpoints WHERE thread_id = t.thread_id)"
        )
