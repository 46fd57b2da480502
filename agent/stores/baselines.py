"""What stood around a fact when it was written or confirmed. It is kept only once the document says something else."""

from collections.abc import Iterable, Mapping

from pydantic import BaseModel

from agent.documents.surroundings import Places
from agent.stores.database import Connection
from agent.stores.snapshot import Snapshot


class Baseline(BaseModel, frozen=True):
    # Of the fact, or of the rule whose relations go with it.
    title: str
    places: Places
    # The digests of the surroundings then and now.
    before: str
    now: str = ""
    # Who could read the old text. Later readers may be meant for the later text alone.
    audience: int
    generation: int


class Baselines(BaseModel):
    """Of one document."""

    # By the digest of the facts as they were written.
    units: dict[str, Baseline] = {}
    # The lines of surroundings, by their digest. Many facts share them.
    texts: dict[str, tuple[str, ...]] = {}


def all_baselines(connection: Connection) -> dict[str, Baselines]:
    rows = connection.execute("SELECT document, content FROM baselines")
    return {row["document"]: Baselines.model_validate_json(row["content"]) for row in rows}


def visible_baselines(snapshot: Snapshot, documents: Iterable[str]) -> dict[str, Baselines]:
    text = """SELECT document, content FROM baselines JOIN documents ON id = document
              WHERE id = ANY(%(ids)s) AND audience = ANY(%(audiences)s)"""
    found = {}
    for row in snapshot.query("SELECT baselines", text, ids=list(documents)):
        found[row["document"]] = own = Baselines.model_validate_json(row["content"])
        readable = {each.before for each in own.units.values() if each.audience in snapshot.audiences}
        readable |= {each.now for each in own.units.values()}
        own.texts = {digest: lines for digest, lines in own.texts.items() if digest in readable}
    return found


def write_baselines(connection: Connection, changed: Mapping[str, Baselines]) -> None:
    """A document whose baselines have no units is forgotten."""
    connection.execute("DELETE FROM baselines WHERE document = ANY(%s)", [list(changed)])
    rows = [(document, each.model_dump_json()) for document, each in changed.items() if each.units]
    connection.cursor().executemany("INSERT INTO baselines (document, content) VALUES (%s, %s)", rows)
