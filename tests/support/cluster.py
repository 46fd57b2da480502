"""A production-like installation on loopback: `proviso serve` processes, Postgres, Neo4j, and a fake Slack and desk."""

import base64
import json
import signal
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

import psycopg
from psycopg.rows import dict_row

from agent.stores.embedded import EmbeddedPostgres
from tests.support.servers import Neo4jServer
from tests.support.serving import Replica
from tests.support.site import PROVISO, environment
from tests.support.slack import FakeSlack

WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"a made-up secret for the desk").decode()


class StallingDesk(ThreadingHTTPServer):
    """Takes each ticket at once, but confirms it only while `answering` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _DeskHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        # Each attempt's webhook-id and ticket.
        self.received, self.answering = [], threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *ended):
        self.answering.set()
        self.shutdown()
        super().__exit__(*ended)

    def handle_error(self, request, address):
        """A sender that has given up is expected."""


class _DeskHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.received.append((self.headers["webhook-id"], body["data"]))
        self.server.answering.wait()
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class Store:
    def __init__(self, server):
        self._server, self.endpoint = server, server.ensure_running()

    @contextmanager
    def crashed(self):
        """It comes back at the same address."""
        self._server.stop()
        yield
        with mock.patch("agent.stores.embedded.free_port", return_value=self.endpoint.port):
            self._server.ensure_running()


class _CrashingPostgres(EmbeddedPostgres):
    # Without a checkpoint, so that it must recover from its log.
    stop_signal = signal.SIGQUIT


class Cluster(ExitStack):
    """`log` has all that the replicas have written, and the errors of commands."""

    def __init__(self, home, **settings):
        super().__init__()
        self.home, self.log, self.replicas, self._settings = home, home / "replicas.log", [], settings
        self._connection, self._asking = None, threading.Lock()

    def __enter__(self):
        assert Neo4jServer.is_installed(), "This needs Neo4j: `make neo4j` fetches it where Java and Maven are found."
        with ExitStack() as stack:
            servers = _CrashingPostgres(self.home), Neo4jServer(self.home)
            for server in servers:
                stack.callback(server.stop)
            self.postgres, self.neo4j = map(Store, servers)
            self.slack, self.desk = stack.enter_context(FakeSlack()), stack.enter_context(StallingDesk())
            self._log = stack.enter_context(self.log.open("ab"))
            self.push(stack.pop_all())
        self._url = EmbeddedPostgres.url(self.postgres.endpoint)
        self._variables = environment(
            home=self.home,
            database_url=self._url,
            neo4j_uri=f"bolt://127.0.0.1:{self.neo4j.endpoint.port}",
            neo4j_password=self.neo4j.endpoint.password,
            ticket_webhook_url=self.desk.url,
            ticket_webhook_secret=WEBHOOK_SECRET,
            **self._settings,
        )
        self._variables |= self.slack.variables()
        return self

    def start_replicas(self, count):
        for _ in range(count):
            self.replicas.append(replica := Replica(self._variables, self._log))
            self.callback(replica.close)
            replica.start()
        for replica in self.replicas:
            replica.wait_until_ready()

    def begin(self, *arguments):
        """A `proviso` command's process."""
        output = {"stdout": subprocess.PIPE, "stderr": self._log, "text": True}
        process = self.enter_context(subprocess.Popen([PROVISO, *arguments], env=self._variables, **output))
        self.callback(process.kill)
        return process

    def run(self, *arguments):
        process = self.begin(*arguments)
        output, _ = process.communicate(timeout=600)
        assert process.returncode == 0, output + self.log.read_text(encoding="utf-8")[-2000:]
        return output

    def sql(self, statement, *parameters):
        """On one connection, since a new one for each poll would be a load of its own."""
        with self._asking:
            try:
                is_alive = self._connection and self._connection.execute("SELECT 1")
            except psycopg.OperationalError:
                is_alive = False
            if not is_alive:
                self._connection = psycopg.connect(self._url, autocommit=True, row_factory=dict_row)
                self.callback(self._connection.close)
            cursor = self._connection.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def count(self, rows):
        return self.sql(f"SELECT count(*) FROM {rows}")[0]["count"]

    def waiting(self):
        return self.count("chat_events WHERE status = 'queued'")
