"""Keys for the HTTP API. Only their digests are stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime

from agent.errors import NotFound, Refusal
from agent.stores.audit import chain
from agent.stores.database import Database

_COLUMNS = "id, name, person, asks_for_others, created_at, revoked_at"


@dataclass(frozen=True)
class Key:
    id: str
    name: str
    # The email address of the person whom it asks as.
    person: str | None
    asks_for_others: bool
    created_at: datetime
    revoked_at: datetime | None


def create_key(database: Database, name: str, person: str | None, asks_for_others: bool) -> str:
    if person is None and not asks_for_others:
        raise Refusal("A key needs a person (--as EMAIL), or the right to ask for others (--for-others).")
    granted = {"id": secrets.token_hex(4), "name": name, "person": person, "asks_for_others": asks_for_others}
    secret = f"proviso_{granted['id']}_{secrets.token_urlsafe(32)}"
    with database.transaction() as connection:
        connection.execute(
            """INSERT INTO api_keys (id, digest, name, person, asks_for_others)
               VALUES (%(id)s, %(digest)s, %(name)s, %(person)s, %(asks_for_others)s)""",
            granted | {"digest": _digest(secret)},
        )
        chain.append_event(
            connection, "key_created", {"summary": f"{granted['id']} {name}", "key": granted}, actor=chain.operator()
        )
    return secret


def find_key(database: Database, secret: str) -> Key | None:
    with database.connection() as connection:
        valid = f"SELECT {_COLUMNS} FROM api_keys WHERE digest = %s AND revoked_at IS NULL"
        row = connection.execute(valid, [_digest(secret)]).fetchone()
    return Key(**row) if row else None


def list_keys(database: Database) -> list[Key]:
    with database.connection() as connection:
        return [Key(**row) for row in connection.execute(f"SELECT {_COLUMNS} FROM api_keys ORDER BY created_at")]


def revoke_key(database: Database, key_id: str) -> None:
    with database.transaction() as connection:
        update = "UPDATE api_keys SET revoked_at = now() WHERE id = %s AND revoked_at IS NULL"
        if not connection.execute(update, [key_id]).rowcount:
            raise NotFound("There is no valid key with this id. `proviso keys list` shows them.")
        chain.append_event(
            connection, "key_revoked", {"summary": key_id, "key": {"id": key_id}}, actor=chain.operator()
        )


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
