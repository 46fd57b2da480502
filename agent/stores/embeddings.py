"""Vectors by their space and the digest of their text, so that no text is embedded twice."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from pgvector import HalfVector
from psycopg.types.json import Jsonb

from agent.documents.passages import Passage, Piece, Window
from agent.domain.sources import Progress
from agent.errors import Unavailable
from agent.models.search_models import Models
from agent.models.vectors import VectorSpace
from agent.settings import Settings
from agent.stores.database import Connection, Database, one

_BATCH = 32
# The cosine that one model's vectors of one text keep across hardware and quantisation.
_SAME_VECTOR = 0.95


class VectorDatabase(Database):
    """Knows the process's embedder, so that no snapshot can be opened on another's vectors."""

    def __init__(self, settings: Settings, models: Models) -> None:
        super().__init__(settings)
        self.models = models


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def published_space(connection: Connection) -> VectorSpace | None:
    """None before the first ingest."""
    fields = one(connection.execute("SELECT space FROM published"))["space"]
    return VectorSpace(**fields) if fields else None


def publish_space(connection: Connection, space: VectorSpace) -> None:
    connection.execute("UPDATE published SET space = %s", [Jsonb(asdict(space))])


def require_space(stored: VectorSpace | None, models: Models) -> None:
    if stored and stored != models.space:
        raise Unavailable(
            f"The stored vectors were made by {stored}, but the embedder is {models.space}. "
            "Run `proviso reindex` to change to it, or start Proviso with the settings of the stored one."
        )


def require_same_vectors(connection: Connection, models: Models) -> None:
    """An endpoint can come to serve another model under the same name, which only its vectors show."""
    if not models.settings.embedder_url:
        return
    for number, text in window_texts(connection, limit=1).items():
        likeness = "SELECT -(embedding <#> %s) AS cosine FROM windows WHERE id = %s"
        rows = connection.execute(likeness, [HalfVector(models.embed_passages([text])[0]), number])
        if any(row["cosine"] < _SAME_VECTOR for row in rows):
            raise Unavailable(
                f"The endpoint's {models.space.embedder} no longer gives the stored vectors. "
                "If it is meant to be another model, change PROVISO_EMBEDDER_REVISION and run `proviso reindex`."
            )


def window_texts(connection: Connection, limit: int | None = None) -> dict[int, str]:
    """By id, what is embedded of each window."""
    rows = connection.execute(
        """SELECT w.id, first_piece, last_piece, p.document, ordinal, title, section, pieces FROM windows w
           JOIN passages p ON (p.document, p.ordinal) = (w.document, w.passage) JOIN documents d ON d.id = w.document
           ORDER BY w.id LIMIT %s""",
        [limit],
    )
    return {row["id"]: Window(stored_passage(row), row["first_piece"], row["last_piece"]).searchable for row in rows}


def stored_passage(row: Mapping[str, Any]) -> Passage:
    pieces = tuple(Piece(**piece) for piece in row["pieces"])
    return Passage(row["document"], row["ordinal"], row["title"], row["section"], pieces)


def switch_space(connection: Connection, space: VectorSpace, windows: Mapping[int, str]) -> None:
    """Gives the windows their vectors in it. Only rows change, so a running question's snapshot keeps the old ones."""
    connection.execute(
        """UPDATE windows w SET digest = n.digest,
               embedding = (SELECT embedding FROM embeddings e WHERE e.space = %s AND e.digest = n.digest)
           FROM unnest(%s::bigint[], %s::text[]) n (id, digest) WHERE w.id = n.id""",
        [space.id, list(windows), list(map(text_digest, windows.values()))],
    )
    connection.execute("DELETE FROM embeddings WHERE space <> %s", [space.id])
    publish_space(connection, space)


def embed_missing(connection: Connection, texts: Iterable[str], models: Models, progress: Progress) -> int:
    """Returns how many it embedded.

    Vectors are committed batch by batch, so an interrupted run resumes where it stopped, and several share the work.
    """
    space, embedded = models.space.id, 0
    missing = _without_vectors(connection, texts, space)
    for start in range(0, len(missing), _BATCH):
        progress("Embedding", start, len(missing))
        if batch := _without_vectors(connection, missing[start : start + _BATCH], space):
            vectors = zip(batch, models.embed_passages(batch), strict=True)
            # Sorted, so that two workers with the same texts cannot wait for each other.
            rows = sorted((space, text_digest(text), HalfVector(vector)) for text, vector in vectors)
            insert = """WITH new AS (INSERT INTO embeddings (space, digest, embedding) VALUES (%s, %s, %s)
                                     ON CONFLICT DO NOTHING RETURNING digest)
                        INSERT INTO loose_embeddings SELECT digest FROM new"""
            with connection.transaction():
                connection.cursor().executemany(insert, rows)
            embedded += len(batch)
    if missing:
        progress("Embedding", len(missing), len(missing))
    return embedded


def _without_vectors(connection: Connection, texts: Iterable[str], space: str) -> list[str]:
    wanted = {text_digest(text): text for text in texts}
    known = "SELECT digest FROM embeddings WHERE space = %s AND digest = ANY(%s)"
    for row in connection.execute(known, [space, list(wanted)]):
        del wanted[row["digest"]]
    return list(wanted.values())


def loosen_embeddings(connection: Connection, documents: list[str]) -> None:
    """Call before their windows are deleted, so that `drop_unused_embeddings` looks at their vectors."""
    connection.execute("INSERT INTO loose_embeddings SELECT digest FROM windows WHERE document = ANY(%s)", [documents])


def drop_unused_embeddings(connection: Connection, phrasings: Iterable[str]) -> None:
    """A vector tells much about its text, so it goes when the text does, in every space."""
    # The limit keeps Postgres from reading all windows for a few digests.
    connection.execute(
        "DELETE FROM loose_embeddings l WHERE (SELECT true FROM windows WHERE digest = l.digest LIMIT 1)"
    )
    connection.execute(
        """WITH unused AS (
               DELETE FROM loose_embeddings l WHERE NOT EXISTS (
                   SELECT FROM (SELECT unnest(digests) FROM staged UNION ALL SELECT unnest(%s::text[])) used (digest)
                   WHERE used.digest = l.digest) RETURNING digest)
           DELETE FROM embeddings WHERE digest = ANY(ARRAY(SELECT digest FROM unused))""",
        [[text_digest(text) for text in phrasings]],
    )
