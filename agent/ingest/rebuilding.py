"""Makes anew, from Postgres alone, what is derived from the record: the graph and the vectors."""

from dataclasses import asdict, dataclass

from agent.domain.assertions import RelationAssertion, phrasings_of
from agent.domain.sources import Progress
from agent.errors import Refusal
from agent.models.vectors import VectorSpace
from agent.runtime import Runtime
from agent.stores import embeddings
from agent.stores.audit import chain
from agent.stores.database import Connection, Lock
from agent.stores.projection import Projection
from agent.stores.record import KnowledgeStore


@dataclass(frozen=True)
class Reindexed:
    before: VectorSpace
    after: VectorSpace
    embedded: int = 0


def rebuild_graph(runtime: Runtime) -> int:
    """Projects the record anew, beside the old projection, and then switches over. Returns the number of relations."""
    with runtime.database.exclusively(Lock.INGEST) as connection:
        record = KnowledgeStore(connection)
        published, assertions = record.published(), record.assertions().values()
        record.publish(Projection.build(runtime.graph, assertions, published.generation))
        Projection(runtime.graph, published.projection).drop()
    return sum(isinstance(assertion, RelationAssertion) for assertion in assertions)


def reindex(runtime: Runtime, progress: Progress) -> Reindexed:
    """Changes the stored vectors to those of the embedder in the settings."""
    models = runtime.models
    # The long part takes no lock, so that an ingest can still withdraw a document meanwhile.
    with runtime.database.connection() as connection:
        if (before := _stored_space(connection)) == (space := models.space):
            embeddings.require_same_vectors(connection, models)
            return Reindexed(before, space)
        texts = [*embeddings.window_texts(connection).values(), *_phrasings(connection)]
        embedded = embeddings.embed_missing(connection, texts, models, progress)

    with runtime.database.exclusively(Lock.INGEST) as connection:
        before = _stored_space(connection)
        windows, phrasings = embeddings.window_texts(connection), _phrasings(connection)
        embedded += embeddings.embed_missing(connection, [*windows.values(), *phrasings], models, progress)
        progress("Switching", 0, 1)
        with connection.transaction():
            embeddings.switch_space(connection, space, windows)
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
