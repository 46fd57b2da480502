"""`proviso migrate` and `proviso fetch-models`: what any command does when it must, done ahead."""

from contextlib import closing

from agent.models.local import shared_models
from agent.models.settings import ModelSettings
from agent.stores.database import Database, one
from connectors.cli.stores import load_settings


def migrate() -> None:
    with closing(Database(load_settings())) as database, database.connection() as connection:
        revision = one(connection.execute("SELECT version_num FROM alembic_version"))["version_num"]
    print(f"The database is at revision {revision}.")


def fetch_models() -> None:
    models = shared_models(ModelSettings.from_environment(), load_settings().model_cache)
    models.load()
    for name, revision in models.versions().items():
        print(f"{name} {revision}")
