"""Connections to Postgres, its advisory locks and its migrations."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
from pgvector.psycopg import register_vector
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool

from agent.errors import Unavailable
from agent.settings import Settings
from agent.stores.embedded import EmbeddedPostgres

Connection = psycopg.Connection[DictRow]
# A full disk is among the first, and may make a provider turn its server read-only.
POSTGRES_OUTAGES = (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction)

MIGRATIONS = Path(__file__).parents[2] / "migrations"
_CONNECT_SECONDS = 10
_RECONNECT_SECONDS = 3
_SEVER_SECONDS = 2


class Lock(IntEnum):
    """Advisory lock ids, in a range that other users of the database are unlikely to take."""

    MIGRATION = 0x50524F560001
    INGEST = 0x50524F560002
    AUDIT_CHAIN = 0x50524F560003


class Database:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        with _reported():
            _migrate(self.url())
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            # Asked for each new connection, since an embedded server comes back on another port.
            self.url,
            kwargs={"row_factory": dict_row, "autocommit": True, "connect_timeout": _CONNECT_SECONDS},
            min_size=1,
            max_size=24,
            timeout=_CONNECT_SECONDS,
            # The pool doubles its wait after each failure, so it would come back minutes after Postgres has.
            # Once it has given up, the next caller makes it try again.
            reconnect_timeout=_RECONNECT_SECONDS,
            configure=register_vector,
            check=self._check,
            open=True,
        )

    def url(self) -> str:
        if self._settings.database_url:
            return self._settings.database_url.get_secret_value()
        return EmbeddedPostgres.url(EmbeddedPostgres(self._settings.home).ensure_running())

    @contextmanager
    def connection(self, wait_seconds: float | None = None) -> Iterator[Connection]:
        with _reported(), self._pool.connection(wait_seconds) as connection:
            yield connection

    @contextmanager
    def transaction(self, wait_seconds: float | None = None) -> Iterator[Connection]:
        with self.connection(wait_seconds) as connection, connection.transaction():
            yield connection

    @contextmanager
    def exclusively(self, lock: Lock | str) -> Iterator[Connection]:
        """A connection that holds the lock across its transactions. A killed process releases it."""
        with self.connection() as connection, locked_if_free(connection, lock, waits=True):
            yield connection

    def close(self) -> None:
        self._pool.close()

    def _check(self, connection: Connection) -> None:
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.OperationalError:
            # The others are most likely dead too, and the pool would wait longer after each one.
            self._pool.drain()
            raise


def one(cursor: psycopg.Cursor[DictRow]) -> dict[str, Any]:
    """The row of a statement that always returns one."""
    (row,) = cursor.fetchall()
    return row


def hold_lock(connection: Connection, lock: Lock | str, shared: bool = False) -> None:
    """Until the transaction ends."""
    connection.execute(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}(%s)", [_lock_id(lock)])


@contextmanager
def locked_if_free(connection: Connection, lock: Lock | str, waits: bool = False) -> Iterator[bool]:
    """Yields whether it is held. If it is taken, `waits` says whether to wait for it after all."""
    key = [_lock_id(lock)]
    if waits:
        connection.execute("SELECT pg_advisory_lock(%s)", key)
    is_held = waits or one(connection.execute("SELECT pg_try_advisory_lock(%s) AS is_held", key))["is_held"]
    try:
        yield is_held
    finally:
        if is_held and not connection.broken:
            connection.execute("SELECT pg_advisory_unlock(%s)", key)


class PostgresVersions(NamedTuple):
    server: str
    pgvector: str
    revision: str


def postgres_versions(database: Database) -> PostgresVersions:
    statement = """SELECT current_setting('server_version') AS server, extversion AS pgvector, version_num AS revision
                   FROM pg_extension, alembic_version WHERE extname = 'vector'"""
    with database.connection() as connection:
        return PostgresVersions(**one(connection.execute(statement)))


def is_writable(connection: Connection) -> bool:
    """A standby is not, nor a server that its provider has made read-only because its disk is nearly full."""
    return bool(one(connection.execute("SHOW transaction_read_only"))["transaction_read_only"] == "off")


def sever(connection: Connection) -> None:
    """Takes a connection from a thread that may be using it. Its statement is stopped, and its transaction undone."""
    with suppress(psycopg.Error):
        connection.cancel_safe(timeout=_SEVER_SECONDS)
    # Wakes the thread even if Postgres says nothing.
    with suppress(psycopg.Error, OSError), socket.socket(fileno=socket.dup(connection.fileno())) as wire:
        wire.shutdown(socket.SHUT_RDWR)
    is_held = connection.lock.acquire(timeout=_SEVER_SECONDS)
    connection.close()
    if is_held:
        connection.lock.release()


def _lock_id(lock: Lock | str) -> int:
    return lock.value if isinstance(lock, Lock) else int.from_bytes(sha256(lock.encode()).digest()[:8], signed=True)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except POSTGRES_OUTAGES as error:
        raise Unavailable(f"Postgres is unavailable: {str(error).partition(chr(10))[0]}") from error


def _migrate(url: str) -> None:
    try:
        psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # The driver's message would repeat the password.
        raise Unavailable("PROVISO_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE") from None
    # By the files' names, since Alembic is slow to load.
    known = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
    with psycopg.connect(url, autocommit=True, connect_timeout=_CONNECT_SECONDS) as connection:
        try:
            ((current,),) = connection.execute("SELECT version_num FROM alembic_version").fetchall()
        except psycopg.errors.UndefinedTable:
            current = ""
    if current and current < known[0]:
        raise Unavailable(
            f"The database is from before release 0.1.0 (revision {current}). "
            "Upgrade it with `proviso migrate` of that release first, or start with an empty one."
        )
    if current and current not in known:
        raise Unavailable(f"The database was written by a newer Proviso (revision {current}). Upgrade Proviso.")
    if current != known[-1]:
        _upgrade(url)


def _upgrade(url: str) -> None:
    # Imported late: Alembic takes half a second to load, and most starts do not need it.
    import sqlalchemy
    from alembic import command, config

    engine = sqlalchemy.create_engine(
        "postgresql+psycopg://", creator=lambda: psycopg.connect(url), poolclass=sqlalchemy.NullPool
    )
    try:
        with engine.begin() as connection:
            connection.execute(sqlalchemy.text("SELECT pg_advisory_xact_lock(:id)"), {"id": Lock.MIGRATION.value})
            alembic = config.Config(attributes={"connection": connection})
            alembic.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(alembic, "head")
    except sqlalchemy.exc.DBAPIError as error:
        raise Unavailable(
            f"The database cannot be set up: {error.orig}\n"
            "Proviso needs the pgvector extension and the right to create tables."
        ) from error
