"""The home that the settings name: opens its database for a command, prepares it ahead of need, and stops it."""

from contextlib import closing

from agent.settings import Settings
from agent.stores.database import Database, postgres_versions
from agent.stores.embedded import EmbeddedPostgres
from agent.stores.graph import EmbeddedGraph


def open_database() -> closing[Database]:
    """For a command that needs neither the graph nor the models."""
    return closing(Database(Settings.from_environment()))


def migrate() -> None:
    with open_database() as database:
        print(f"The database is at revision {postgres_versions(database).revision}.")


def fetch_models() -> None:
    # Imported late: the other commands need no models.
    from agent.models.search_models import shared_models
    from agent.models.settings import ModelSettings

    models = shared_models(ModelSettings.from_environment(), Settings.from_environment().model_cache)
    models.load()
    for name, revision in models.versions().items():
        print(f"{name} {revision}")


def stop() -> None:
    home = Settings.from_environment().home
    stopped = [server.name for server in (EmbeddedGraph(home), EmbeddedPostgres(home)) if server.stop()]
    print(f"Stopped {' and '.join(stopped)} in {home}." if stopped else f"Nothing is running in {home}.")
