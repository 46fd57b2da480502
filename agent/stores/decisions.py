"""The decisions in force. Those that were changed or undone are in the audit trail alone."""

from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict

from agent.extraction.candidates import Candidate
from agent.review.items import Kind, Signature, State
from agent.stores.database import Connection
from agent.stores.snapshot import Snapshot
from graph_schema.facts import Fact


class Decision(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    kind: Kind
    state: State
    signature: Signature
    # Who may read all of these may see the decision.
    documents: tuple[str, ...]
    # It holds no asker's words, since those can be erased.
    summary: str = ""
    # Proposed again if the decision is undone.
    candidate: Candidate | None = None
    # What stands by this decision, and what it bars from facts files, earlier decisions and extraction.
    facts: tuple[Fact, ...] = ()
    tombstones: tuple[Fact, ...] = ()


_ALL = "SELECT decision FROM decisions ORDER BY sequence"


def all_decisions(connection: Connection) -> list[Decision]:
    """Oldest first, whoever may read them."""
    return [Decision.model_validate_json(row["decision"]) for row in connection.execute(_ALL)]


def visible_decisions(snapshot: Snapshot) -> list[Decision]:
    found = [Decision.model_validate_json(row["decision"]) for row in snapshot.query("SELECT decisions", _ALL)]
    readable = snapshot.readable({document for each in found for document in each.documents})
    return [each for each in found if readable.issuperset(each.documents)]


def write_decisions(connection: Connection, made: Iterable[Decision], undone: Iterable[str]) -> None:
    rows = [(each.id, each.model_dump_json()) for each in made]
    connection.execute("DELETE FROM decisions WHERE id = ANY(%s)", [[*undone, *(key for key, _ in rows)]])
    connection.cursor().executemany("INSERT INTO decisions (id, decision) VALUES (%s, %s)", rows)
    connection.execute("UPDATE backfill SET decisions = decisions + 1")


def rewrite_decisions(connection: Connection, decisions: Iterable[Decision]) -> None:
    """They keep their order."""
    rows = [(each.model_dump_json(), each.id) for each in decisions]
    connection.cursor().executemany("UPDATE decisions SET decision = %s WHERE id = %s", rows)
