"""`proviso doctor` and `proviso status`: whether the installation works, and how its sources stand."""

from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import Annotated

from typer import Argument

from agent.documents.readers.images import unread_notice
from agent.domain.assertions import RelationAssertion
from agent.domain.standing import StoredStanding
from agent.errors import ProvisoError, Refusal
from agent.language.words import clean
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from agent.models.settings import ModelSettings
from agent.runtime import Runtime
from agent.service.model_checkup import check_models
from agent.settings import Settings
from agent.stores import sources, tickets
from agent.stores.chat import failed_events
from agent.stores.database import postgres_versions
from agent.stores.projection import Projection
from agent.stores.record import KnowledgeStore
from agent.stores.standings import StandingStore
from connectors.cli.home import open_database

_MESSAGES_SHOWN = 10


def doctor() -> int:
    settings = Settings.from_environment()
    print(f"Home: {settings.home}")
    model_settings = ModelSettings.from_environment()
    try:
        runtime = Runtime(settings, model_settings)
    except ProvisoError as error:
        print(f"FAIL  postgres   {error}")
        return 1
    # Each returns what it has found, or raises what is wrong.
    checks = {
        "postgres": _check_postgres,
        "graph": _check_graph,
        "models": check_models,
        "chat model": _check_chat_model,
        "knowledge": _check_knowledge,
        "sources": _check_sources,
        "tickets": _check_tickets,
        "messages": _check_messages,
    }
    has_failed = False
    with runtime:
        for name, check in checks.items():
            try:
                print(f"ok    {name:<10} {check(runtime)}")
            except ProvisoError as error:
                print(f"FAIL  {name:<10} {error}")
                has_failed = True
    return int(has_failed)


def _check_postgres(runtime: Runtime) -> str:
    found, where = postgres_versions(runtime.database), "external" if runtime.settings.database_url else "embedded"
    return f"{found.server} ({where}), pgvector {found.pgvector}, schema revision {found.revision}"


def _check_graph(runtime: Runtime) -> str:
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


def _check_chat_model(runtime: Runtime) -> str:
    settings = ChatSettings.from_environment()
    if not settings.chat_model:
        return "none is set. With PROVISO_CHAT_MODEL, more questions are answered."
    # Imported late: `status` has no use for the flow, which is slow to load.
    from agent.flow.graph import drop_retired_tracer
    from agent.service.exam.examiner import Examiner

    drop_retired_tracer()
    with closing(Examiner(ChatModel(settings), runtime.database)) as examiner:
        result = examiner.take()
    if not result.has_passed:
        raise ProvisoError(result.summary)
    return result.summary


def _check_knowledge(runtime: Runtime) -> str:
    with runtime.database.connection() as connection:
        record = KnowledgeStore(connection)
        generation, documents = record.published().generation, record.document_digests()
        assertions = record.assertions()
    if not generation:
        return "none yet. Run `proviso ingest FOLDER`, or `proviso demo` for a sample."
    summary = f"generation {generation}, {len(documents)} documents, {len(assertions)} facts"
    if flawed := sum(assertion.flaw is not None for assertion in assertions.values()):
        raise ProvisoError(f"{summary}, of which {flawed} are stale or incomplete. `proviso ingest` names them.")
    return summary


def _check_sources(runtime: Runtime) -> str:
    with runtime.database.connection() as connection:
        states = sources.states(connection)
    if failing := [state.name for state in states if state.has_lapsed or state.tried_at != state.synced_at]:
        raise ProvisoError(f"not in step with {', '.join(failing)}. See `proviso status`.")
    return ", ".join(f"{state.name} ({state.documents})" for state in states) or "none yet"


def _check_tickets(runtime: Runtime) -> str:
    counts = Counter(ticket.status for ticket in tickets.list_tickets(runtime.database))
    summary = ", ".join(f"{counts[name]} {name}" for name in ("resolved", "delivered", "queued", "failed"))
    if counts["failed"]:
        raise ProvisoError(f"{summary}. See `proviso tickets list`.")
    if not runtime.settings.has_desk:
        return f"{summary}. No service desk is set, so tickets are stored and not sent."
    return f"{summary}. `proviso serve` delivers the queued ones." if counts["queued"] else summary


def _check_messages(runtime: Runtime) -> str:
    since = datetime.now(UTC) - timedelta(days=7)
    if failed := [event for event in failed_events(runtime.database) if event.received_at > since]:
        raise ProvisoError(f"{len(failed)} chat messages got no reply this week. See `proviso messages list`.")
    return "none has failed this week"


def status(name: Annotated[str | None, Argument(help="A source, to list its documents too.")] = None) -> int:
    """Exits with 1 while a source or a fact has an error, or permissions have lapsed."""
    with open_database() as database, database.connection() as connection:
        record, states = KnowledgeStore(connection), sources.states(connection)
        shown = [state for state in states if name in (None, state.name)]
        if name and not shown:
            raise Refusal(f"There is no source {name!r}. The sources are: {', '.join(s.name for s in states)}.")
        if not shown:
            print("There is no source yet. Run `proviso ingest FOLDER` or `proviso sync`.")
        for state in shown:
            _show_source(state, record.folder(), is_full=bool(name))
        standings = StandingStore(connection).standings() if name else {}
        for key, title, url in sources.documents_of(connection, name) if name else ():
            print("\t".join(filter(None, (key, title, url, _standing(standings.get(key))))))
        facts = [] if name else sources.fact_messages(connection)
    if facts:
        print("facts", *(f"  {line}" for line in facts), sep="\n")
    messages = [*facts, *(line for state in shown for line in state.messages)]
    return int(any(state.has_lapsed for state in shown) or any(line.startswith("error") for line in messages))


def _show_source(state: sources.SourceState, folder: str | None, is_full: bool) -> None:
    declared = state.declaration or {}
    place = next((declared[key] for key in ("path", "sitemap", "site", "url") if declared.get(key)), folder)
    kind = "no longer declared" if state.is_removed else f"{declared.get('type', 'folder')} {place or ''}"
    lines = [f"documents: {state.documents}", f"last sync: {_when(state.synced_at)}"]
    if state.tried_at != state.synced_at:
        lines.append(f"last attempt: {_when(state.tried_at)}, which failed")
    if declared:
        lines.append(f"next sync: {_when(max(state.sync_due, datetime.now(UTC)))}, if `serve` or `worker` runs")
    if state.max_age:
        lapse = "; that is too long ago, so its documents are hidden" if state.has_lapsed and state.documents else ""
        lines.append(f"permissions read: {_when(state.checked_at)}{lapse}")
    if state.unread_images:
        lines.append(unread_notice(state.unread_images))
    errors = sum(line.startswith("error") for line in state.messages)
    lines.append(f"errors: {errors}, warnings: {len(state.messages) - errors}")
    lines += state.messages if is_full else state.messages[-_MESSAGES_SHOWN:]
    if len(state.messages) > _MESSAGES_SHOWN and not is_full:
        lines.append(f"`proviso status {state.name}` shows them all")
    print(f"{state.name} ({kind.strip()})", *(f"  {line}" for line in lines), sep="\n")


def _standing(stored: StoredStanding | None) -> str:
    if stored is None:
        return ""
    every = {*stored.claimants, *stored.declared.successors}
    return clean(f"{stored.seen_with(every)} ({'; '.join(stored.reasons(every))})")


def _when(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M %Z}" if moment else "never"
