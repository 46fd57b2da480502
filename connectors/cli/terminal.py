"""What the commands share: options, whom `--as` names, and the progress of a long run."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TimeRemainingColumn
from rich.progress import Progress as Bars
from typer import Option

from agent.access.identity import Identities
from agent.domain.people import Person
from agent.settings import Settings
from agent.stores.database import Database
from connectors.directory import configured_directory

_LOG_EVERY_SECONDS = 10

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def as_person(help: str) -> object:
    return Option("--as", metavar="EMAIL", help=help)


def person_called(email: str, database: Database) -> Person:
    """Whom `--as` names. As when they ask, so by the directory if one is set."""
    return Identities(database, configured_directory(Settings.from_environment())).by_email(email)


@contextmanager
def show_progress() -> Iterator[Callable[[str, int, int], None]]:
    """Bars on a terminal; elsewhere a line now and then."""
    console, logged = Console(stderr=True), time.monotonic()

    def log(stage: str, done: int, total: int) -> None:
        nonlocal logged
        if done == total or time.monotonic() - logged > _LOG_EVERY_SECONDS:
            logged = time.monotonic()
            print(f"{stage} {done}/{total}", file=sys.stderr)

    if not console.is_terminal:
        yield log
        return
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Bars("{task.description:<10}", *columns, console=console) as bars:
        bar_of = cache(bars.add_task)
        yield lambda stage, done, total: bars.update(bar_of(stage), completed=done, total=total)
