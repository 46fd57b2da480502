"""The knowledge that a command looks at: all of it, or with `--as` one person's."""

from collections.abc import Iterator
from contextlib import contextmanager

from agent.runtime import Runtime
from agent.stores.snapshot import Snapshot, open_snapshot
from agent.stores.survey import open_everything
from connectors.cli.people import person_called
from connectors.cli.stores import load_settings


@contextmanager
def open_view(viewer: str | None) -> Iterator[Snapshot]:
    with Runtime(load_settings()) as runtime:
        database = runtime.database
        person = None if viewer is None else person_called(viewer, database)
        with open_everything(database) if person is None else open_snapshot(database, person) as snapshot:
            yield snapshot
