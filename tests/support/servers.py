"""Real servers for tests: one Postgres with a database for each test, and Neo4j from its Maven artifacts."""

import secrets
import shutil
import signal
from contextlib import closing
from pathlib import Path

import neo4j
import psycopg

from agent.settings import Settings
from agent.stores.database import Database
from agent.stores.embedded import LOOPBACK, EmbeddedPostgres, EmbeddedServer

NEO4J_LIBRARIES = Path(__file__).parents[2] / "deploy/neo4j/lib"


class Databases:
    def __init__(self, server: EmbeddedPostgres):
        self._admin = server.url(server.ensure_running())
        self._migrated = self.create("template0")
        with closing(Database(Settings(database_url=self.url(self._migrated)))):
            pass

    def create(self, template=None):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self._admin, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template or self._migrated}")
        return name

    def url(self, name):
        return self._admin.replace("/postgres?", f"/{name}?")


class Neo4jServer(EmbeddedServer):
    name = "neo4j"
    stop_signal = signal.SIGKILL

    @staticmethod
    def is_installed():
        return NEO4J_LIBRARIES.exists() and shutil.which("java") is not None

    def launch(self, endpoint):
        (self.folder / "neo4j.conf").write_text(
            f"server.bolt.listen_address={LOOPBACK}:{endpoint.port}\n"
            "server.http.enabled=false\n"
            "dbms.usage_report.enabled=false\n"
            "dbms.security.auth_enabled=true\n"
            "server.memory.pagecache.size=128m\n"
        )
        # Else an earlier start's "Started." would count.
        self.log.unlink(missing_ok=True)
        self._is_new = not (self.folder / "data").exists()
        # The optimising compiler costs this short-lived server more than it gains.
        options = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
        java = [shutil.which("java"), *options, "-cp", f"{NEO4J_LIBRARIES}/*", "org.neo4j.server.CommunityEntryPoint"]
        return self.spawn(
            [*java, f"--home-dir={self.folder}", f"--config-dir={self.folder}", "--console-mode"], self.folder
        )

    def accepts(self, endpoint):
        if "Started." not in self.log.read_text():
            return False
        if not self._is_new:
            return True
        with neo4j.GraphDatabase.driver(f"bolt://{LOOPBACK}:{endpoint.port}", auth=("neo4j", "neo4j")) as driver:
            change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password"
            driver.execute_query(change, password=endpoint.password, database_="system")
        return True
