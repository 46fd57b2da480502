"""The graph: the Bolt connection to it, and the embedded engine that serves where no Neo4j is set."""

import logging
import signal
import socket
import subprocess
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import neo4j

from agent.deadline import off_the_clock
from agent.errors import GraphUnavailable
from agent.settings import Settings
from agent.stores.embedded import LOOPBACK, EmbeddedServer, Endpoint, free_port
from agent.telemetry.tracing import query_span

_READ_SECONDS = 20
_WRITE_SECONDS = 120
GRAPH_USER = "root"
GRAPH_DATABASE = "proviso"

Rows = list[dict[str, Any]]

# The driver logs each retry and each label that an empty graph lacks. Failures are raised, so none is lost.
logging.getLogger("neo4j").setLevel(logging.CRITICAL)


class Graph:
    """Connects when it is first needed, and again after a failure."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._database = settings.neo4j_database if settings.neo4j_uri else GRAPH_DATABASE
        self._driver: neo4j.Driver | None = None
        self._lock = threading.Lock()

    @property
    def namespace(self) -> dict[str, str]:
        """For spans. Empty where the server chooses the database."""
        return {"neo4j": self._database} if self._database else {}

    def read(self, summary: str, text: str, parameters: Mapping[str, object]) -> Rows:
        query = neo4j.Query(text, timeout=_READ_SECONDS)
        with query_span("neo4j", summary, text):
            rows: Rows = self._attempt(lambda driver: self._read(driver, query, dict(parameters)))
            return rows

    def write(self, text: str, **parameters: object) -> Rows:
        query, routing = neo4j.Query(text, timeout=_WRITE_SECONDS), neo4j.RoutingControl.WRITE
        result = self._attempt(lambda driver: driver.execute_query(query, parameters, routing, self._database), False)
        return [record.data() for record in result.records]

    def describe(self) -> str:
        return str(self._attempt(lambda driver: driver.get_server_info().agent))

    def close(self) -> None:
        with self._lock:
            if self._driver:
                self._driver.close()
            self._driver = None

    def _read(self, driver: neo4j.Driver, query: neo4j.Query, parameters: dict[str, object]) -> Rows:
        """In one round trip, where a transaction that the driver retries takes two. So that comes second."""
        bookmarks = driver.execute_query_bookmark_manager
        try:
            with driver.session(
                database=self._database, default_access_mode=neo4j.READ_ACCESS, bookmark_manager=bookmarks
            ) as session:
                return session.run(query, parameters).data()
        except (neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError) as error:
            if not error.is_retryable():
                raise
        result = driver.execute_query(query, parameters, neo4j.RoutingControl.READ, self._database)
        return [record.data() for record in result.records]

    def _attempt(self, work: Callable[[neo4j.Driver], Any], may_reconnect: bool = True) -> Any:
        try:
            return work(self._connected())
        except (neo4j.exceptions.GqlError, OSError, ValueError) as error:
            if isinstance(error, neo4j.exceptions.ServiceUnavailable) and not self._settings.neo4j_uri:
                # The embedded server comes back on another port.
                self.close()
                if may_reconnect:
                    return self._attempt(work, may_reconnect=False)
            raise GraphUnavailable(f"The graph is unavailable: {str(error).partition(chr(10))[0]}") from error

    def _connected(self) -> neo4j.Driver:
        with off_the_clock(), self._lock:
            if self._driver is None:
                settings = self._settings
                if settings.neo4j_uri and settings.neo4j_password:
                    uri, auth = settings.neo4j_uri, (settings.neo4j_user, settings.neo4j_password.get_secret_value())
                else:
                    endpoint = EmbeddedGraph(settings.home).ensure_running()
                    uri, auth = EmbeddedGraph.uri(endpoint), (GRAPH_USER, endpoint.password)
                self._driver = neo4j.GraphDatabase.driver(
                    uri,
                    auth=auth,
                    connection_timeout=5,
                    connection_acquisition_timeout=10,
                    max_transaction_retry_time=1,
                    telemetry_disabled=True,
                )
            return self._driver


class EmbeddedGraph(EmbeddedServer):
    """ArcadeDB with its Bolt plugin, on the Java runtime that its package brings along."""

    name = "graph"
    stop_signal = signal.SIGTERM
    failure = GraphUnavailable

    @staticmethod
    def uri(endpoint: Endpoint) -> str:
        return f"bolt://{LOOPBACK}:{endpoint.port}"

    def launch(self, endpoint: Endpoint) -> subprocess.Popen[bytes]:
        package = Path(str(metadata.distribution("arcadedb-embedded").locate_file("arcadedb_embedded")))
        options = {
            "server.rootPath": ".",
            "server.rootPasswordPath": self.password_file.name,
            "server.mode": "production",
            "server.defaultDatabases": f"{GRAPH_DATABASE}[]",
            "server.plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
            "bolt.host": LOOPBACK,
            "bolt.port": endpoint.port,
            # The HTTP port cannot be turned off.
            "server.httpIncomingHost": LOOPBACK,
            "server.httpIncomingPort": free_port(),
            # The engine ignores the driver's timeouts.
            "command.timeout": _WRITE_SECONDS * 1000,
        }
        command = [str(package / "jre/bin/java"), "-Xmx2g", "-XX:-UsePerfData", "-cp", str(package / "jars/*")]
        command += [f"-Darcadedb.{name}={value}" for name, value in options.items()]
        return self.spawn([*command, "com.arcadedb.server.ArcadeDBServer"], self.folder)

    def accepts(self, endpoint: Endpoint) -> bool:
        with suppress(OSError, neo4j.exceptions.GqlError):
            socket.create_connection((LOOPBACK, endpoint.port), timeout=5).close()
            driver = neo4j.GraphDatabase.driver(self.uri(endpoint), auth=(GRAPH_USER, endpoint.password))
            with driver, driver.session(database=GRAPH_DATABASE) as session:
                session.run("RETURN 1").consume()
            return True
        return False
