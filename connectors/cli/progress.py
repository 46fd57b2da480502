"""How far a long command has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TaskID, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars

from agent.domain.sources import Progress

_LOG_EVERY_SECONDS = 10


@contextmanager
def show_progress() -> Iterator[Progress]:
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
