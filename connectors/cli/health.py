"""`proviso doctor`."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from agent.domain.assertions import RelationAssertion
from agent.errors import ProvisoError
from agent.models.settings import ModelSettings
from agent.runtime import Runtime
from agent.service.model_checkup import check_models
from agent.settings import Settings
from agent.stores import sources, tickets
from agent.stores.database import one
from agent.stores.inbox import failed_events
from agent.stores.projection import Projection
from agent.stores.record import KnowledgeStore


def doctor() -> int:
    settings = Settings.from_environment()
    print(f"Home: {settings.home}")
    model_settings = ModelSettings.from_environment()
    try:
        runtime = Runtime(settings, model_settings)
    except ProvisoError as error:
        print(f"FAIL  postgres   {error}")
        return 1
    with runtime:
        checks: dict[str, Callable[[Runtime], str]] = {
            "postgres": _postgres,
            "graph": _graph,
            "models": check_models,
            "knowledge": _knowledge,
            "sources": _sources,
            "tickets": _tickets,
            "messages": _messages,
        }
        failed = [name for name, check in checks.items() if not _report(name, check, runtime)]
    return 1 if failed else 0


def _report(name: str, check: Callable[[Runtime], str], runtime: Runtime) -> bool:
    try:
        print(f"ok    {name:<10} {check(runtime)}")
    except ProvisoError as error:
        print(f"FAIL  {name:<10} {error}")
        return False
    return True


def _postgres(runtime: Runtime) -> str:
    with runtime.database.connection() as connection:
        found = one(
            connection.execute(
                """SELECT current_setting('server_version') AS server, extversion AS vector,
                          (SELECT version_num FROM alembic_version) AS revision
                   FROM pg_extension WHERE extname = 'vector'"""
            )
        )
    where = "external" if runtime.settings.database_url else "embedded"
    return f"{found['server']} ({where}), pgvector {found['vector']}, schema revision {found['revision']}"


def _graph(runtime: Runtime) -> str:
    description = f"{runtime.graph.describe()} ({'external' if runtime.settings.neo4j_uri else 'embedded'})"
    with runtime.database.connection() as connection:
        record = KnowledgeStore(connection)
        published, assertions = record.published(), record.assertions().values()
    projection = Projection(runtime.graph, published.projection)
    edges = sum(isinstance(assertion, RelationAssertion) for assertion in assertions)
    if published.generation and not (
        projection.holds(published.stamp) and projection.count_edges(published.generation) == edges
    ):
        raise ProvisoError(f"{description} does not hold the published knowledge. Run `proviso graph rebuild`.")
    return description


def _knowledge(runtime: Runtime) -> str:
    with runtime.database.connection() as connection:
        record = KnowledgeStore(connection)
        generation, documents, assertions = (
            record.published().generation,
            record.document_digests(),
            record.assertions(),
        )
    if not generation:
        return "none yet. Run `proviso ingest FOLDER`, or `proviso demo` for a sample."
    summary = f"generation {generation}, {len(documents)} documents, {len(assertions)} facts"
    if flawed := sum(assertion.flaw is not None for assertion in assertions.values()):
        raise ProvisoError(f"{summary}, of which {flawed} are stale or incomplete. `proviso ingest` names them.")
    return summary


def _sources(runtime: Runtime) -> str:
    with runtime.database.connection() as connection:
        states = sources.states(connection)
    if failing := [state.name for state in states if state.has_lapsed or state.tried_at != state.synced_at]:
        raise ProvisoError(f"not in step with {', '.join(failing)}. See `proviso status`.")
    return ", ".join(f"{state.name} ({state.documents})" for state in states) or "none yet"


def _tickets(runtime: Runtime) -> str:
    counts = Counter(ticket.status for ticket in tickets.list_tickets(runtime.database))
    summary = ", ".join(f"{counts[status]} {status}" for status in ("resolved", "delivered", "queued", "failed"))
    if counts["failed"]:
        raise ProvisoError(f"{summary}. See `proviso tickets list`.")
    if not runtime.settings.has_desk:
        return f"{summary}. No service desk is set, so tickets are stored and not sent."
    return f"{summary}. `proviso serve` delivers the queued ones." if counts["queued"] else summary


def _messages(runtime: Runtime) -> str:
    since = datetime.now(UTC) - timedelta(days=7)
    if failed := [event for event in failed_events(runtime.database) if event.received_at > since]:
        raise ProvisoError(f"{len(failed)} chat messages got no reply this week. See `proviso messages list`.")
    return "none has failed this week"
