"""Vectors by the digest of their text and model, so that no text is embedded twice."""

import hashlib
from collections.abc import Iterable, Sequence

from pgvector import HalfVector

from agent.models.local import EMBEDDER, Vectors
from agent.stores.database import Connection


def text_digest(text: str) -> str:
    return hashlib.sha256(f"{EMBEDDER}:{text}".encode()).hexdigest()[:32]


def missing_embeddings(connection: Connection, texts: Iterable[str]) -> list[str]:
    wanted = {text_digest(text): text for text in texts}
    for row in connection.execute("SELECT digest FROM embeddings WHERE digest = ANY(%s)", [list(wanted)]):
        del wanted[row["digest"]]
    return list(wanted.values())


def store_embeddings(connection: Connection, texts: Sequence[str], vectors: Vectors) -> None:
    with connection.transaction():
        connection.cursor().executemany(
            "INSERT INTO embeddings (digest, embedding) VALUES (%s, %s)",
            [(text_digest(text), HalfVector(vector)) for text, vector in zip(texts, vectors, strict=True)],
        )


def drop_unused_embeddings(connection: Connection, phrasings: Iterable[str]) -> None:
    """A vector tells much about its text, so it goes when the text does."""
    connection.execute(
        """DELETE FROM embeddings e WHERE NOT EXISTS (
               SELECT FROM (SELECT digest FROM windows UNION ALL SELECT unnest(%s::text[])) used
               WHERE used.digest = e.digest)""",
        [[text_digest(text) for text in phrasings]],
    )
