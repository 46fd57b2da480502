"""Opens what a command needs of the home that the settings name, and no more."""

from contextlib import closing

from agent.access.identity import Identities
from agent.domain.people import Person
from agent.settings import Settings
from agent.stores.database import Database
from connectors.directories.choice import configured_directory


def open_database() -> closing[Database]:
    """For a command that needs neither the graph nor the models."""
    return closing(Database(Settings.from_environment()))


def person_called(email: str, database: Database) -> Person:
    """Whom `--as` names. As when they ask, so by the directory if one is set."""
    return Identities(database, configured_directory(Settings.from_environment())).by_email(email)
