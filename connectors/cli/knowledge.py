"""`proviso ingest` and `proviso graph rebuild`."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TaskID, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars

from agent.knowledge.ingest import Progress, ingest, rebuild_graph
from agent.knowledge.listing import Listing
from agent.knowledge.report import Report
from agent.language.words import clean
from agent.runtime import Runtime
from connectors.cli.stores import load_settings
from connectors.sources.folder import list_folder

_LOG_EVERY_SECONDS = 10


def ingest_folder(folder: Path) -> int:
    listing = list_folder(folder)
    with Runtime(load_settings()) as runtime:
        return ingest_and_report(listing, runtime)


def ingest_and_report(listing: Listing, runtime: Runtime) -> int:
    with _progress() as progress:
        report = ingest(listing, runtime, progress)
    for level, messages in (("warning", report.warnings), ("error", report.errors)):
        for message in messages:
            print(f"{level}: {clean(str(message))[:1000]}", file=sys.stderr)
    print(_summary(report))
    return 1 if report.errors else 0


def rebuild() -> None:
    with Runtime(load_settings()) as runtime:
        print(f"Rebuilt the graph with {rebuild_graph(runtime)} relations.")


def _summary(report: Report) -> str:
    state = "Published generation" if report.published else "Nothing changed; still generation"
    return (
        f"Documents: {report.added} added, {report.changed} changed, {report.deleted} deleted, "
        f"{report.unchanged} unchanged. Entities: {report.entities}. Relations: {report.relations}. "
        f"People: {report.people}.\n"
        f"{state} {report.generation}. Errors: {len(report.errors)}. Warnings: {len(report.warnings)}."
    )


@contextmanager
def _progress() -> Iterator[Progress]:
    """Bars on a terminal; elsewhere a line now and then."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description:<10}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    tasks: dict[str, TaskID] = {}
    logged = time.monotonic()

    def draw(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage)
        bars.update(tasks[stage], completed=done, total=total)

    def log(stage: str, done: int, total: int) -> None:
        nonlocal logged
        if done == total or time.monotonic() - logged > _LOG_EVERY_SECONDS:
            logged = time.monotonic()
            print(f"{stage} {done}/{total}", file=sys.stderr)

    if not console.is_terminal:
        yield log
        return
    with Bars(*columns, console=console) as bars:
        yield draw
