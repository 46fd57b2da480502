"""Whom `--as` names."""

from agent.access.identity import Identities
from agent.domain.people import Person
from agent.stores.database import Database
from connectors.cli.stores import load_settings
from connectors.directories.choice import configured_directory


def person_called(email: str, database: Database) -> Person:
    """As when they ask, so by the directory if one is set."""
    return Identities(database, configured_directory(load_settings())).by_email(email)
