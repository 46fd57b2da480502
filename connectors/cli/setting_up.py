"""`proviso migrate` and `fetch-models`, which do ahead what any command does when it must, and `proviso stop`."""

from agent.settings import Settings
from agent.stores.database import one
from agent.stores.embedded.graph import EmbeddedGraph
from agent.stores.embedded.postgres import EmbeddedPostgres
from connectors.cli.opening import open_database


def migrate() -> None:
    with open_database() as database, database.connection() as connection:
        revision = one(connection.execute("SELECT version_num FROM alembic_version"))["version_num"]
    print(f"The database is at revision {revision}.")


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
