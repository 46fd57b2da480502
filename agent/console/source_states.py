"""How the sources are doing, without a word on documents that the viewer may not read."""

from dataclasses import replace

from agent.stores import sources
from agent.stores.browsing import documents_by_source, listed_for_viewer
from agent.stores.database import Database
from agent.stores.snapshot import Snapshot


def source_states(database: Database, snapshot: Snapshot) -> list[sources.SourceState]:
    with database.connection() as connection:
        states = sources.states(connection)
    counts = documents_by_source(snapshot)
    readable = listed_for_viewer(snapshot, [_about(line) for state in states for line in state.messages])
    return [
        replace(
            state,
            declaration=state.declaration and {"type": state.declaration.get("type")},
            documents=counts.get(state.name, 0),
            unread_images=0,
            messages=[line for line in state.messages if _about(line) in readable],
        )
        for state in states
    ]


def _about(line: str) -> str:
    """A message reads `level: document: reason`."""
    return line.partition(": ")[2].partition(": ")[0]
