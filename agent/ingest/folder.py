"""Makes the stored knowledge match a knowledge folder, and restores the graph."""

from agent.documents.listing import Listing
from agent.documents.report import IngestReport
from agent.domain.assertions import EntityAssertion
from agent.domain.sources import Progress
from agent.ingest.sync.knowledge_folder import KnowledgeFolder
from agent.ingest.sync.run import Manner, sync
from agent.runtime import Runtime
from agent.stores.database import Lock
from agent.stores.projection import Projection
from agent.stores.record import KnowledgeStore

__all__ = ["Progress", "ingest", "rebuild_graph"]


def ingest(listing: Listing, runtime: Runtime, progress: Progress, allows_deletions: bool = False) -> IngestReport:
    """Leaves the other sources as they are."""
    folder = KnowledgeFolder(lambda: listing, runtime.database)
    return sync([folder], runtime, progress, Manner(allows_deletions=allows_deletions))


def rebuild_graph(runtime: Runtime) -> int:
    """Project the record anew, beside the old projection, and then switch over. Returns the number of relations."""
    graph = runtime.graph
    with runtime.database.exclusively(Lock.INGEST) as connection:
        record = KnowledgeStore(connection)
        published, assertions = record.published(), record.assertions().values()
        record.publish(Projection.fresh(graph).fill(assertions, published.generation))
        Projection(graph, published.projection).drop()
    return sum(not isinstance(assertion, EntityAssertion) for assertion in assertions)
