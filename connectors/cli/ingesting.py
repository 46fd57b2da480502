"""The commands that write the knowledge: `proviso ingest`, `sync`, `graph rebuild`, `reindex`, and extraction."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

from agent.checking import checkup
from agent.checking.findings import NOTHING_FOUND
from agent.documents.listing import Listing
from agent.documents.readers.images import unread_notice
from agent.documents.report import IngestReport
from agent.domain.sources import Progress
from agent.errors import ProvisoError, Refusal
from agent.faults import describe
from agent.ingest.rebuilding import rebuild_graph
from agent.ingest.rebuilding import reindex as embed_anew
from agent.ingest.sync.folders import ingest as ingest_listing
from agent.ingest.sync.run import SyncOptions, refresh
from agent.ingest.sync.run import sync as sync_sources
from agent.language.words import clean
from agent.review.backfill import ReviewSettings, backfill, calls_needed
from agent.review.phrasings import phrasing_candidates
from agent.runtime import Runtime
from agent.settings import Settings
from agent.stores.phrasings import all_phrasings
from agent.stores.proposals import count_proposals
from agent.stores.readings import BackfillProgress, agree_to_calls, failures
from agent.stores.snapshot import open_snapshot
from agent.stores.sources import message_lines, postpone
from connectors.cli.terminal import show_progress
from connectors.sources.declarations import SyncSettings
from connectors.sources.folder import list_folder

# What extraction may add to an ingest: enough for a small folder, and a small share of a long run.
_LEAST_SECONDS, _SHARE = 30, 0.1
_SECONDS_WITHOUT_CHANGE = 3
_NOTES_SHOWN = 50
# Documents and facts.
_ALWAYS_CHECKED = 10_000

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
    return _publish(runtime, lambda progress: ingest_listing(listing, runtime, progress, allows_deletions))


def sync(
    file: Annotated[Path | None, Argument(help="By default PROVISO_SOURCES_FILE, or else sources.yaml.")] = None,
    only: Annotated[list[str] | None, Option(metavar="NAME", help="Run this source alone. Repeatable.")] = None,
    is_refresh: Annotated[bool, Option("--permissions", help="Refresh who may read, and no text.")] = False,
    allows_deletions: AllowDeletions = False,
) -> int:
    # Imported late, since ingest needs no HTTP client.
    from connectors.sources.choice import SOURCES_FILE, declare, open_sources, read_declarations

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
            options = SyncOptions(asks_for_help=True, allows_deletions=allows_deletions)
            return _publish(runtime, lambda progress: sync_sources(sources, runtime, progress, options))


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


def extract(
    dry_run: Annotated[bool, Option("--dry-run", help="Only say how many calls of the chat model it takes.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask before a large run.")] = False,
) -> int:
    """Extract all that is still to be extracted, and try again what has failed."""
    with Runtime(Settings.from_environment()) as runtime:
        with runtime.database.connection() as connection:
            calls = calls_needed(connection)
        if calls or dry_run:
            print(f"Calls of the chat model: {f'up to about {calls:,}' if calls else 'none'}.", flush=True)
        if dry_run:
            return 0
        is_large = calls > ReviewSettings.from_environment().extraction_calls
        if is_large and not yes and sys.stdin.isatty() and not confirm("Go on?"):
            return 1
        with runtime.database.connection() as connection:
            agree_to_calls(connection, calls)
        with show_progress() as progress:
            backlog = backfill(runtime, progress=progress)
        _tell_of_extraction(backlog, runtime)
    return int(not backlog.is_done)


def _tell(report: IngestReport, summary: str) -> int:
    for note in report.notes[:_NOTES_SHOWN]:
        print(f"note: {clean(str(note))}", file=sys.stderr)
    if more := len(report.notes[_NOTES_SHOWN:]):
        print(f"note: and {more} more; `proviso status SOURCE` shows every document's standing", file=sys.stderr)
    for line in message_lines(report):
        print(line, file=sys.stderr)
    print(summary)
    if report.unread_images:
        print(unread_notice(report.unread_images))
    return 1 if report.errors else 0


def _publish(runtime: Runtime, bring_in: Callable[[Progress], IngestReport]) -> int:
    """Extraction follows, and then the check, which reads the proposals. Neither changes the exit status."""
    started = time.monotonic()
    with show_progress() as progress:
        report = bring_in(progress)
    state = "Published generation" if report.published else "Nothing changed; still generation"
    summary = (
        f"Documents: {report.added} added, {report.changed} changed, {report.deleted} deleted, "
        f"{report.unchanged} unchanged. Entities: {report.entities}. Relations: {report.relations}. "
        f"People: {report.people}.\n"
        f"{state} {report.generation}. Errors: {len(report.errors)}. Warnings: {len(report.warnings)}."
    )
    status = _tell(report, summary)
    _extract_after(runtime, time.monotonic() - started, report.published)
    if _is_small_part(report):
        print("Check: not run for so small a change, since it reads all knowledge. Run `proviso check`.")
    elif report.generation:
        try:
            found = checkup.summary(runtime.database)
        except Exception as error:  # The knowledge is published all the same.
            _warn_of_failure("the check", error)
        else:
            print(f"Check: {found}." + " Run `proviso check` for details." * (found != NOTHING_FOUND))
    return status


def _is_small_part(report: IngestReport) -> bool:
    """Whether it has changed less than a tenth of a large knowledge."""
    changed = report.added + report.changed + report.deleted + report.rewritten
    size = report.added + report.changed + report.unchanged + report.entities + report.relations
    return size > max(_ALWAYS_CHECKED, 10 * changed)


def _extract_after(runtime: Runtime, seconds_taken: float, has_published: bool) -> None:
    """What it does not get to is left to a worker or a later run. The knowledge is published whatever happens here."""
    if not ReviewSettings.from_environment().extraction:
        return
    seconds = max(_LEAST_SECONDS, _SHARE * seconds_taken) if has_published else _SECONDS_WITHOUT_CHANGE
    try:
        with show_progress() as progress:
            backlog = backfill(runtime, seconds, progress)
    except ProvisoError as error:
        _warn_of_failure("extraction", error)
    else:
        _tell_of_extraction(backlog, runtime)


def unfinished(backlog: BackfillProgress) -> str:
    calls = f"up to about {backlog.calls_left:,} calls of the chat model"
    if backlog.is_held:
        return (
            f"Extraction needs {calls}, and waits for you. Start it with `proviso review extract`, or in the console."
        )
    left = f"{backlog.waiting} documents wait, {backlog.failed} have failed" + f", {calls} remain" * bool(
        backlog.calls_left
    )
    return f"Extraction is not finished ({left}). `proviso review extract`, `worker` or `serve` goes on with it."


def _tell_of_extraction(backlog: BackfillProgress, runtime: Runtime) -> None:
    rejected = ", ".join(f"{cause} {count}" for cause, count in sorted(backlog.rejected.items()))
    with runtime.database.connection() as connection:
        hint = " See `proviso review list`." if (count := count_proposals(connection)) else ""
        print(f"Proposals: {count}.{hint}" + (f" Rejected by the gates: {rejected}." if rejected else ""))
        for failure in failures(connection):
            print(f"warning: extraction: {failure}", file=sys.stderr)
    if phrased := _phrasings_waiting(runtime):
        print(f"Actions and conditions with proposed phrasings: {phrased}. See `proviso review list --kind phrasing`.")
    if not backlog.is_done:
        print(unfinished(backlog))


def _phrasings_waiting(runtime: Runtime) -> int:
    """Those that everyone may read."""
    with runtime.database.connection() as connection:
        if not all_phrasings(connection):
            return 0
    with open_snapshot(runtime.database, None) as snapshot:
        return len(phrasing_candidates(snapshot))


def _warn_of_failure(work: str, error: Exception) -> None:
    print(f"warning: {work} has failed, and is tried again by the next run: {describe(error)}", file=sys.stderr)
