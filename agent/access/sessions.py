"""Sessions and one-time links. They are in Postgres, so that every replica knows them, and only as digests."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from agent.errors import NotFound
from agent.stores.audit import chain
from agent.stores.database import Connection, Database

LINK_MINUTES = 10


class Role(StrEnum):
    AUDITOR = "auditor"
    REVIEWER = "reviewer"
    DESK = "desk"
    ADMIN = "admin"
    # Opens no page: it is the right to read audit records that quote documents which one may not read.
    UNRESTRICTED = "unrestricted"


PAGE_ROLES = frozenset(Role) - {Role.UNRESTRICTED}


@dataclass(frozen=True)
class Session:
    # None after a link that names no person: it reads what everyone may.
    email: str | None
    roles: frozenset[Role]
    began_at: datetime
    seen_at: datetime

    def holds(self, roles: Iterable[Role]) -> bool:
        """One of them. An admin opens every page."""
        return not self.roles.isdisjoint([*roles, Role.ADMIN])


def actor(email: str | None) -> str:
    """For the audit trail."""
    return email or "console:link"


class Sessions:
    def __init__(self, database: Database, lifetime: timedelta, idle: timedelta) -> None:
        self._database, self._lifetime, self._idle = database, lifetime, idle

    def begin(self, email: str, roles: Iterable[Role]) -> str:
        """Returns the cookie's secret."""
        with self._database.transaction() as connection:
            return self._begin(connection, email, sorted(roles), "OIDC")

    def create_link(self, email: str | None, roles: Iterable[Role]) -> str:
        granted = sorted(roles)
        with self._database.transaction() as connection:
            link = _insert(connection, email, granted, timedelta(minutes=LINK_MINUTES), is_link=True)
            _record(connection, "link_created", chain.operator(), f"for {actor(email)} as {', '.join(granted)}")
        return link

    def redeem(self, link: str) -> str:
        with self._database.transaction() as connection:
            take = "DELETE FROM console_sessions WHERE digest = %s AND is_link AND ends_at > now() RETURNING *"
            if not (row := connection.execute(take, [_digest(link)]).fetchone()):
                raise NotFound("This link has been used, or is too old. `proviso console link` makes a new one.")
            return self._begin(connection, row["email"], row["roles"], "link")

    def find(self, secret: str) -> Session | None:
        with self._database.connection() as connection:
            row = connection.execute(
                """UPDATE console_sessions SET seen_at = now()
                   WHERE digest = %s AND NOT is_link AND ends_at > now() AND seen_at > now() - %s RETURNING *""",
                [_digest(secret), self._idle],
            ).fetchone()
        return _session(row) if row else None

    def live(self) -> list[Session]:
        with self._database.connection() as connection:
            text = """SELECT * FROM console_sessions WHERE NOT is_link AND ends_at > now() AND seen_at > now() - %s
                      ORDER BY began_at"""
            return [_session(row) for row in connection.execute(text, [self._idle])]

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
        secret = _insert(connection, email, roles, self._lifetime, is_link=False)
        _record(connection, "signed_in", actor(email), f"by {by} as {', '.join(roles)}")
        return secret


def _insert(connection: Connection, email: str | None, roles: list[Role], lifetime: timedelta, is_link: bool) -> str:
    secret = secrets.token_urlsafe(32)
    connection.execute(
        "INSERT INTO console_sessions (digest, is_link, email, roles, ends_at) VALUES (%s, %s, %s, %s, now() + %s)",
        [_digest(secret), is_link, email, list(map(str, roles)), lifetime],
    )
    return secret


def _record(connection: Connection, event: str, by: str, summary: str) -> None:
    chain.append_event(connection, event, {"summary": summary}, actor=by)


def _session(row: dict[str, Any]) -> Session:
    return Session(row["email"], frozenset(map(Role, row["roles"])), row["began_at"], row["seen_at"])


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
