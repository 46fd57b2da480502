"""The backfill from the command line: after an ingest or sync, and as `proviso review extract`."""

import sys

from agent.errors import ProvisoError
from agent.review.backfill import ReviewSettings, backfill
from agent.runtime import Runtime
from agent.settings import Settings
from agent.stores.readings import BackfillProgress, failures
from connectors.cli.progress import show_progress

# What extraction may add to an ingest: enough for a small folder, and a small share of a long run.
_LEAST_SECONDS, _SHARE = 30, 0.1
_SECONDS_WITHOUT_CHANGE = 3


def extract() -> int:
    with Runtime(Settings.from_environment()) as runtime:
        with show_progress() as progress:
            standing = backfill(runtime, progress=progress)
        _tell(standing, runtime)
    return int(not standing.is_done)


def extract_after(runtime: Runtime, seconds_taken: float, has_published: bool) -> None:
    """What it does not get to is left to a worker or a later run. The knowledge is published whatever happens here."""
    if not ReviewSettings.from_environment().extraction:
        return
    seconds = max(_LEAST_SECONDS, _SHARE * seconds_taken) if has_published else _SECONDS_WITHOUT_CHANGE
    try:
        with show_progress() as progress:
            standing = backfill(runtime, seconds, progress)
    except ProvisoError as error:
        print(f"warning: extraction has failed, and is tried again by the next run: {error}", file=sys.stderr)
    else:
        _tell(standing, runtime)


def unfinished(standing: BackfillProgress) -> str:
    left = f"{standing.waiting} documents wait, {standing.failed} have failed"
    return f"Extraction is not finished ({left}). `proviso review extract`, `worker` or `serve` goes on with it."


def _tell(standing: BackfillProgress, runtime: Runtime) -> None:
    rejected = ", ".join(f"{cause} {count}" for cause, count in sorted(standing.rejected.items()))
    hint = " See `proviso review list`." if standing.proposals else ""
    print(f"Proposals: {standing.proposals}.{hint}" + (f" Rejected by the gates: {rejected}." if rejected else ""))
    with runtime.database.connection() as connection:
        for failure in failures(connection):
            print(f"warning: extraction: {failure}", file=sys.stderr)
    if not standing.is_done:
        print(unfinished(standing))
