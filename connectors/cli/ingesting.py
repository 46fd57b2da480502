"""The commands that write the knowledge: `proviso ingest`, `sync`, `graph rebuild` and `reindex`."""

import sys
import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from agent.checking import checkup
from agent.checking.findings import NOTHING_FOUND
from agent.documents.listing import Listing
from agent.documents.readers.images import unread_notice
from agent.documents.report import IngestReport
from agent.errors import Refusal
from agent.faults import describe
from agent.ingest.folder import ingest as ingest_listing
from agent.ingest.folder import rebuild_graph
from agent.ingest.reindex import reindex as embed_anew
from agent.ingest.sync.run import Manner, refresh
from agent.ingest.sync.run import sync as sync_sources
from agent.ingest.sync.schedule import postpone
from agent.runtime import Runtime
from agent.settings import Settings
from agent.stores.sources import message_lines
from connectors.cli.extracting import extract_after
from connectors.cli.progress import show_progress
from connectors.sources.folder import list_folder
from connectors.sources.settings import SyncSettings

graph = Typer()

AllowDeletions = Annotated[bool, Option("--allow-deletions", help="Even if all or most documents would go.")]


def ingest(
    folder: Annotated[Path, Argument(help="A knowledge folder, with documents under docs/.")],
    allows_deletions: AllowDeletions = False,
) -> int:
    listing = list_folder(folder)
    with Runtime(Settings.from_environment()) as runtime:
        return ingest_and_report(listing, runtime, allows_deletions)


def ingest_and_report(listing: Listing, runtime: Runtime, allows_deletions: bool = False) -> int:
    started = time.monotonic()
    with show_progress() as progress:
        report = ingest_listing(listing, runtime, progress, allows_deletions)
    return _follow_up(report, runtime, started)


def sync(
    file: Annotated[Path | None, Argument(help="By default PROVISO_SOURCES_FILE, or else sources.yaml.")] = None,
    only: Annotated[list[str] | None, Option(metavar="NAME", help="Run this source alone. Repeatable.")] = None,
    is_refresh: Annotated[bool, Option("--permissions", help="Refresh who may read, and no text.")] = False,
    allows_deletions: AllowDeletions = False,
) -> int:
    # Imported late, since ingest needs no HTTP client.
    from connectors.sources.choice import declare, open_sources
    from connectors.sources.declarations import SOURCES_FILE, read_declarations

    file = file or SyncSettings.from_environment().sources_file or Path(SOURCES_FILE)
    declarations = read_declarations(file / SOURCES_FILE if file.is_dir() else file)
    if unknown := [name for name in only or () if name not in declarations]:
        raise Refusal(f"{file} declares no source {unknown[0]!r}, only: {', '.join(declarations)}.")
    with Runtime(Settings.from_environment()) as runtime:
        declare(declarations, runtime.database)
        with open_sources(runtime.database, only or []) as sources:
            if not sources:
                return _tell(IngestReport(), f"{file} declares no source.")
            print(f"Listing {', '.join(each.name for each in sources)}", file=sys.stderr)
            if is_refresh:
                return max(_tell(refresh(each, runtime), f"{each.name}: refreshed.") for each in sources)
            with runtime.database.connection() as connection:
                postpone(connection, [each.name for each in sources])
            started = time.monotonic()
            with show_progress() as progress:
                report = sync_sources(
                    sources, runtime, progress, Manner(asks_for_help=True, allows_deletions=allows_deletions)
                )
        return _follow_up(report, runtime, started)


@graph.command()
def rebuild() -> None:
    """Restore the graph from Postgres."""
    with Runtime(Settings.from_environment()) as runtime:
        print(f"Rebuilt the graph with {rebuild_graph(runtime)} relations.")


def reindex() -> None:
    with Runtime(Settings.from_environment()) as runtime, show_progress() as progress:
        done = embed_anew(runtime, progress)
    if done.before == done.after:
        print(f"Nothing to do: the stored vectors are those of {done.after}.")
        return
    print(f"Changed from {done.before} to {done.after}. Texts embedded: {done.embedded}.")
    print("Restart every server and worker with these settings.")
    print("The threshold was set with another embedder: run `proviso calibrate` again.")


def _tell(report: IngestReport, summary: str) -> int:
    for line in message_lines(report):
        print(line, file=sys.stderr)
    print(summary)
    if report.unread_images:
        print(unread_notice(report.unread_images))
    return 1 if report.errors else 0


def _follow_up(report: IngestReport, runtime: Runtime, started: float) -> int:
    """The check comes last, since it reads the proposals. Its findings leave the exit status alone."""
    status = _tell(report, _summary(report))
    extract_after(runtime, time.monotonic() - started, report.published)
    if report.generation:
        try:
            found = checkup.summary(runtime.database)
        except Exception as error:  # The knowledge is published all the same.
            print(
                f"warning: the check has failed, and is tried again by the next run: {describe(error)}", file=sys.stderr
            )
        else:
            print(f"Check: {found}." + " Run `proviso check` for details." * (found != NOTHING_FOUND))
    return status


def _summary(report: IngestReport) -> str:
    state = "Published generation" if report.published else "Nothing changed; still generation"
    return (
        f"Documents: {report.added} added, {report.changed} changed, {report.deleted} deleted, "
        f"{report.unchanged} unchanged. Entities: {report.entities}. Relations: {report.relations}. "
        f"People: {report.people}.\n"
        f"{state} {report.generation}. Errors: {len(report.errors)}. Warnings: {len(report.warnings)}."
    )
