"""Vectors by their space and the digest of their text, so that no text is embedded twice."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import asdict

from pgvector import HalfVector
from psycopg.types.json import Jsonb

from agent.documents.passages import Passage, Piece, Window
from agent.errors import Unavailable
from agent.models.kinds import VectorSpace
from agent.models.search_models import Models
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
    texts = {}
    for row in rows:
        pieces = tuple(Piece(**piece) for piece in row["pieces"])
        passage = Passage(row["document"], row["ordinal"], row["title"], row["section"], pieces)
        texts[row["id"]] = Window(passage, row["first_piece"], row["last_piece"]).searchable
    return texts


def embed_missing(
    connection: Connection, texts: Iterable[str], models: Models, progress: Callable[[int, int], None]
) -> int:
    """Returns how many it embedded.

    Vectors are committed batch by batch, so an interrupted run resumes where it stopped, and several share the work.
    """
    space, embedded = models.space.id, 0
    missing = _without_vectors(connection, texts, space)
    for start in range(0, len(missing), _BATCH):
        progress(start, len(missing))
        if batch := _without_vectors(connection, missing[start : start + _BATCH], space):
            vectors = zip(batch, models.embed_passages(batch), strict=True)
            # Sorted, so that two workers with the same texts cannot wait for each other.
            rows = [(space, text_digest(text), HalfVector(vector)) for text, vector in vectors]
            with connection.transaction():
                connection.cursor().executemany(
                    "INSERT INTO embeddings (space, digest, embedding) VALUES (%s, %s, %s) ON CONFLICT DO NOTHING",
                    sorted(rows, key=lambda row: row[1]),
                )
            embedded += len(batch)
    if missing:
        progress(len(missing), len(missing))
    return embedded


def _without_vectors(connection: Connection, texts: Iterable[str], space: str) -> list[str]:
    wanted = {text_digest(text): text for text in texts}
    known = "SELECT digest FROM embeddings WHERE space = %s AND digest = ANY(%s)"
    for row in connection.execute(known, [space, list(wanted)]):
        del wanted[row["digest"]]
    return list(wanted.values())


def drop_unused_embeddings(connection: Connection, phrasings: Iterable[str]) -> None:
    """A vector tells much about its text, so it goes when the text does, in every space."""
    connection.execute(
        """DELETE FROM embeddings e WHERE NOT EXISTS (
               SELECT FROM (SELECT digest FROM windows UNION ALL SELECT unnest(digests) FROM staged
                            UNION ALL SELECT unnest(%s::text[])) used
               WHERE used.digest = e.digest)""",
        [[text_digest(text) for text in phrasings]],
    )
