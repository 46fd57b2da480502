"""`proviso keys`."""

import sys

from agent.access import keys
from agent.language.words import clean
from connectors.cli.people import person_called
from connectors.cli.stores import open_database


def create(name: str, email: str | None, asks_for_others: bool) -> None:
    with open_database() as database:
        person = None if email is None else person_called(email, database).email
        print(keys.create_key(database, clean(name), person, asks_for_others))
    print("Keep it safe: it cannot be shown again.", file=sys.stderr)


def show() -> None:
    with open_database() as database:
        found = keys.list_keys(database)
    for key in found:
        asks_as = ", ".join(filter(None, [key.person, "for others" if key.asks_for_others else None]))
        state = f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else f"since {key.created_at:%Y-%m-%d}"
        print(f"{key.id}  {state}  {asks_as}  {key.name}".rstrip())
    if not found:
        print("There are no keys.")


def revoke(key_id: str) -> None:
    with open_database() as database:
        keys.revoke_key(database, clean(key_id))
    print(f"{key_id} is revoked.")
