"""Changes the stored vectors to those of the embedder in the settings, from Postgres alone."""

from dataclasses import asdict, dataclass
from functools import partial

from agent.domain.assertions import phrasings_of
from agent.errors import Refusal
from agent.ingest.folder import Progress
from agent.models.kinds import VectorSpace
from agent.runtime import Runtime
from agent.stores import embeddings
from agent.stores.audit import chain
from agent.stores.database import Connection, Lock
from agent.stores.record import KnowledgeStore


@dataclass(frozen=True)
class Reindexed:
    before: VectorSpace
    after: VectorSpace
    embedded: int = 0


def reindex(runtime: Runtime, progress: Progress) -> Reindexed:
    database, models, embedding = runtime.database, runtime.models, partial(progress, "Embedding")
    # The long part takes no lock, so that an ingest can still withdraw a document meanwhile.
    with database.connection() as connection:
        before, space = _stored_space(connection), models.space
        if before == space:
            embeddings.require_same_vectors(connection, models)
            return Reindexed(before, space)
        texts = [*embeddings.window_texts(connection).values(), *_phrasings(connection)]
        embedded = embeddings.embed_missing(connection, texts, models, embedding)

    with database.exclusively(Lock.INGEST) as connection:
        before, windows, phrasings = (
            _stored_space(connection),
            embeddings.window_texts(connection),
            _phrasings(connection),
        )
        embedded += embeddings.embed_missing(connection, [*windows.values(), *phrasings], models, embedding)
        progress("Switching", 0, 1)
        with connection.transaction():
            _switch(connection, space, windows)
            embeddings.drop_unused_embeddings(connection, phrasings)
            change = {"before": asdict(before), "after": asdict(space), "windows": len(windows)}
            chain.append_event(connection, "reindex", change, actor=chain.operator())
        progress("Switching", 1, 1)
    return Reindexed(before, space, embedded)


def _stored_space(connection: Connection) -> VectorSpace:
    if not (space := embeddings.published_space(connection)):
        raise Refusal("There is no knowledge yet. `proviso ingest FOLDER` will use the embedder in the settings.")
    return space


def _phrasings(connection: Connection) -> list[str]:
    return phrasings_of(KnowledgeStore(connection).assertions().values())


def _switch(connection: Connection, space: VectorSpace, windows: dict[int, str]) -> None:
    """Only rows change, so a running question's snapshot keeps the old ones."""
    connection.execute(
        """UPDATE windows w SET digest = n.digest,
               embedding = (SELECT embedding FROM embeddings e WHERE e.space = %s AND e.digest = n.digest)
           FROM unnest(%s::bigint[], %s::text[]) n (id, digest) WHERE w.id = n.id""",
        [space.id, list(windows), [embeddings.text_digest(text) for text in windows.values()]],
    )
    connection.execute("DELETE FROM embeddings WHERE space <> %s", [space.id])
    embeddings.publish_space(connection, space)
