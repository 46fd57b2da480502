"""`proviso migrate` and `proviso fetch-models`: what any command does when it must, done ahead."""

from agent.models.search_models import shared_models
from agent.models.settings import ModelSettings
from agent.stores.database import one
from connectors.cli.stores import load_settings, open_database


def migrate() -> None:
    with open_database() as database, database.connection() as connection:
        revision = one(connection.execute("SELECT version_num FROM alembic_version"))["version_num"]
    print(f"The database is at revision {revision}.")


def fetch_models() -> None:
    models = shared_models(ModelSettings.from_environment(), load_settings().model_cache)
    models.load()
    for name, revision in models.versions().items():
        print(f"{name} {revision}")
