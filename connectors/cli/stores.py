"""Opening and stopping the stores."""

import logging
from contextlib import closing

from agent.settings import Settings
from agent.stores.database import Database
from agent.stores.embedded.graph import EmbeddedGraph
from agent.stores.embedded.postgres import EmbeddedPostgres


def load_settings() -> Settings:
    # The pool logs each failed attempt; the error that it ends in is shown instead.
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
    return Settings.from_environment()


def open_database() -> closing[Database]:
    """For a command that needs neither the graph nor the models."""
    return closing(Database(load_settings()))


def stop() -> None:
    home = load_settings().home
    stopped = [server.name for server in (EmbeddedGraph(home), EmbeddedPostgres(home)) if server.stop()]
    print(f"Stopped {' and '.join(stopped)} in {home}." if stopped else f"Nothing is running in {home}.")
