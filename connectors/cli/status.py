"""`proviso status`."""

from datetime import UTC, datetime
from typing import Annotated

from typer import Argument

from agent.documents.readers.images import unread_notice
from agent.errors import Refusal
from agent.stores import sources
from agent.stores.record import KnowledgeStore
from connectors.cli.opening import open_database

_MESSAGES_SHOWN = 10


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
            _show(state, record.folder(), is_full=bool(name))
        for document in sources.documents_of(connection, name) if name else ():
            print("\t".join(filter(None, document)))
        facts = [] if name else sources.fact_messages(connection)
    if facts:
        print("facts", *(f"  {line}" for line in facts), sep="\n")
    messages = [*facts, *(line for state in shown for line in state.messages)]
    return int(any(state.has_lapsed for state in shown) or any(line.startswith("error") for line in messages))


def _show(state: sources.SourceState, folder: str | None, is_full: bool) -> None:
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


def _when(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M %Z}" if moment else "never"
