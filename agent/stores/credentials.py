"""How people get in: listed accounts, API keys, console sessions and one-time links.

Every replica knows them from Postgres, which holds only the digests of secrets.
"""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import BaseModel

from agent.domain.people import Group, Person
from agent.errors import NotFound, Refusal
from agent.stores.audit import chain
from agent.stores.database import Connection, Database

LINK_MINUTES = 10


class Role(StrEnum):
    # Of a known person who has no other. It opens Ask and Documents.
    EMPLOYEE = "employee"
    AUDITOR = "auditor"
    REVIEWER = "reviewer"
    DESK = "desk"
    ADMIN = "admin"
    # Opens no page: it is the right to read audit records that quote documents which one may not read.
    UNRESTRICTED = "unrestricted"


PAGE_ROLES = frozenset(Role) - {Role.UNRESTRICTED}


class Key(BaseModel, frozen=True):
    id: str
    name: str
    # The email address of the person whom it asks as.
    person: str | None
    asks_for_others: bool
    created_at: datetime
    revoked_at: datetime | None


class Session(BaseModel, frozen=True):
    # None after a link that names no person: it reads what everyone may.
    email: str | None
    roles: frozenset[Role]
    began_at: datetime
    seen_at: datetime


def listed_people(database: Database, **ids: str) -> list[Person]:
    """Those in people.csv with any of `email`, `slack_id` and `teams_id`, given in lower case."""
    text = """SELECT person FROM people
              WHERE email = %s OR lower(person->>'slack_id') = %s OR lower(person->>'teams_id') = %s"""
    with database.connection() as connection:
        rows = connection.execute(text, [ids.get("email"), ids.get("slack_id"), ids.get("teams_id")])
        return [Person.model_validate(row["person"]) for row in rows]


def listed_groups(connection: Connection) -> dict[str, Group]:
    return {row["name"]: Group(**row["definition"]) for row in connection.execute("SELECT * FROM groups ORDER BY name")}


def create_key(database: Database, name: str, person: str | None, asks_for_others: bool) -> str:
    if person is None and not asks_for_others:
        raise Refusal("A key needs a person (--as EMAIL), or the right to ask for others (--for-others).")
    granted = {"id": secrets.token_hex(4), "name": name, "person": person, "asks_for_others": asks_for_others}
    secret = f"proviso_{granted['id']}_{secrets.token_urlsafe(32)}"
    insert = "INSERT INTO api_keys (id, name, person, asks_for_others, digest) VALUES (%s, %s, %s, %s, %s)"
    with database.transaction() as connection:
        connection.execute(insert, [*granted.values(), _digest(secret)])
        _record(connection, "key_created", chain.operator(), f"{granted['id']} {name}", key=granted)
    return secret


def find_key(database: Database, secret: str) -> Key | None:
    with database.connection() as connection:
        valid = connection.execute("SELECT * FROM api_keys WHERE digest = %s AND revoked_at IS NULL", [_digest(secret)])
        return next(map(Key.model_validate, valid), None)


def list_keys(database: Database) -> list[Key]:
    with database.connection() as connection:
        return list(map(Key.model_validate, connection.execute("SELECT * FROM api_keys ORDER BY created_at")))


def revoke_key(database: Database, key_id: str) -> None:
    with database.transaction() as connection:
        update = "UPDATE api_keys SET revoked_at = now() WHERE id = %s AND revoked_at IS NULL"
        if not connection.execute(update, [key_id]).rowcount:
            raise NotFound("There is no valid key with this id. `proviso keys list` shows them.")
        _record(connection, "key_revoked", chain.operator(), key_id, key={"id": key_id})


def actor(email: str | None) -> str:
    """A console's user, as the audit trail names them."""
    return email or "console:link"


class Sessions:
    _LIVE = "NOT is_link AND ends_at > now() AND seen_at > now() - %s"

    def __init__(self, database: Database, lifetime: timedelta, idle: timedelta) -> None:
        self._database, self._lifetime, self._idle = database, lifetime, idle

    def begin(self, email: str, roles: Iterable[Role]) -> str:
        """Returns the cookie's secret."""
        with self._database.transaction() as connection:
            return self._begin(connection, email, sorted(roles), "OIDC")

    def create_link(self, email: str | None, roles: Iterable[Role]) -> str:
        granted = sorted(roles)
        with self._database.transaction() as connection:
            _record(connection, "link_created", chain.operator(), f"for {actor(email)} as {', '.join(granted)}")
            return _insert(connection, email, granted, timedelta(minutes=LINK_MINUTES), is_link=True)

    def redeem(self, link: str) -> str:
        with self._database.transaction() as connection:
            take = "DELETE FROM console_sessions WHERE digest = %s AND is_link AND ends_at > now() RETURNING *"
            if not (row := connection.execute(take, [_digest(link)]).fetchone()):
                raise NotFound("This link has been used, or is too old. `proviso console link` makes a new one.")
            return self._begin(connection, row["email"], row["roles"], "link")

    def find(self, secret: str) -> Session | None:
        seen = f"UPDATE console_sessions SET seen_at = now() WHERE digest = %s AND {self._LIVE} RETURNING *"
        with self._database.connection() as connection:
            return next(map(Session.model_validate, connection.execute(seen, [_digest(secret), self._idle])), None)

    def live(self) -> list[Session]:
        text = f"SELECT * FROM console_sessions WHERE {self._LIVE} ORDER BY began_at"
        with self._database.connection() as connection:
            return list(map(Session.model_validate, connection.execute(text, [self._idle])))

    def end(self, secret: str) -> None:
        with self._database.transaction() as connection:
            take = "DELETE FROM console_sessions WHERE digest = %s RETURNING email"
            for row in connection.execute(take, [_digest(secret)]).fetchall():
                _record(connection, "signed_out", actor(row["email"]), "in the browser")

    def end_all(self, email: str | None) -> int:
        """Those of one person, or of everybody, and their unused links. Returns how many."""
        with self._database.transaction() as connection:
            take = "DELETE FROM console_sessions WHERE %(email)s::text IS NULL OR email = %(email)s RETURNING email"
            ended = [row["email"] for row in connection.execute(take, {"email": email})]
            for each in dict.fromkeys(ended):
                _record(connection, "signed_out", chain.operator(), f"all sessions of {actor(each)}")
        return len(ended)

    def _begin(self, connection: Connection, email: str | None, roles: list[Role], by: str) -> str:
        connection.execute("DELETE FROM console_sessions WHERE ends_at < now()")
        _record(connection, "signed_in", actor(email), f"by {by} as {', '.join(roles)}")
        return _insert(connection, email, roles, self._lifetime, is_link=False)


def _insert(connection: Connection, email: str | None, roles: list[Role], lifetime: timedelta, is_link: bool) -> str:
    secret = secrets.token_urlsafe(32)
    insert = "INSERT INTO console_sessions (digest, is_link, email, roles, ends_at) VALUES (%s, %s, %s, %s, now() + %s)"
    connection.execute(insert, [_digest(secret), is_link, email, list(map(str, roles)), lifetime])
    return secret


def _record(connection: Connection, event: str, by: str, summary: str, **more: object) -> None:
    chain.append_event(connection, event, {"summary": summary, **more}, actor=by)


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
