"""The people and groups that the knowledge folder lists, for telling who an account is."""

from agent.domain.people import Group, Person
from agent.stores.database import Database


def listed_people(database: Database, **ids: str) -> list[Person]:
    """Those with any of `email`, `slack_id` and `teams_id`, given in lower case."""
    text = """SELECT person FROM people
              WHERE email = %s OR lower(person->>'slack_id') = %s OR lower(person->>'teams_id') = %s"""
    with database.connection() as connection:
        rows = connection.execute(text, [ids.get("email"), ids.get("slack_id"), ids.get("teams_id")])
        return [Person.model_validate(row["person"]) for row in rows]


def listed_groups(database: Database) -> list[Group]:
    with database.connection() as connection:
        return [Group(**row["definition"]) for row in connection.execute("SELECT definition FROM groups")]
