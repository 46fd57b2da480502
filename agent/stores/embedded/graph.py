"""The embedded graph: ArcadeDB with its Bolt plugin, on the Java runtime that its package brings along."""

import signal
import socket
import subprocess
from importlib import metadata
from pathlib import Path

import neo4j

from agent.errors import GraphUnavailable
from agent.stores.embedded.server import LOOPBACK, EmbeddedServer, Endpoint, free_port

USER = "root"
DATABASE = "proviso"
_COMMAND_TIMEOUT_MS = 120_000


class EmbeddedGraph(EmbeddedServer):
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
            "server.defaultDatabases": f"{DATABASE}[]",
            "server.plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
            "bolt.host": LOOPBACK,
            "bolt.port": endpoint.port,
            # The HTTP port cannot be turned off.
            "server.httpIncomingHost": LOOPBACK,
            "server.httpIncomingPort": free_port(),
            # The engine ignores the driver's timeouts.
            "command.timeout": _COMMAND_TIMEOUT_MS,
        }
        command = [str(package / "jre/bin/java"), "-Xmx2g", "-XX:-UsePerfData", "-cp", str(package / "jars/*")]
        command += [f"-Darcadedb.{name}={value}" for name, value in options.items()]
        return self.spawn([*command, "com.arcadedb.server.ArcadeDBServer"], self.folder)

    def accepts(self, endpoint: Endpoint) -> bool:
        try:
            socket.create_connection((LOOPBACK, endpoint.port), timeout=5).close()
            with (
                neo4j.GraphDatabase.driver(self.uri(endpoint), auth=(USER, endpoint.password)) as driver,
                driver.session(database=DATABASE) as session,
            ):
                session.run("RETURN 1").consume()
        except (OSError, neo4j.exceptions.GqlError):
            return False
        return True
