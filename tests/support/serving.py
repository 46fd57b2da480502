"""The real server on loopback: in the test's process, which shares its models, or as `proviso serve`."""

import os
import subprocess
import threading
import time
from contextlib import contextmanager
from unittest import mock

import httpx

from agent.access.identity import Identities
from agent.stores.embedded import free_port
from connectors.directory import configured_directory
from connectors.server.serving import Server
from connectors.server.wiring import Wiring
from tests.support.site import PROVISO, environment


def wait_for(condition, seconds=90):
    """Polls until the condition gives something, and returns that. The limit only ends a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.05)
    return found


def settle(site):
    """Waits until every stored chat event is dealt with, so that a test can assert what was not posted."""
    wait_for(lambda: not site.sql("SELECT 1 FROM chat_events WHERE status = 'queued'"))


def hurry(site):
    """Makes the jobs that wait for another attempt due."""
    site.sql("UPDATE procrastinate_jobs SET scheduled_at = now() WHERE status = 'todo'")


@contextmanager
def serving(site, port=0, **variables):
    """Yields an HTTP client. `variables` are the environment variables of front ends and desks, by full name."""
    with mock.patch.dict(os.environ, variables):
        site.assistant.identities = Identities(site.runtime.database, configured_directory(site.runtime.settings))
        server = Server(Wiring(site.assistant), "127.0.0.1", port)
    thread = threading.Thread(target=server.serve)
    thread.start()
    try:
        wait_for(lambda: server.http.started or not thread.is_alive())
        with httpx.Client(base_url=server.url, timeout=60) as client:
            yield client
    finally:
        server.stop()
        thread.join()


@contextmanager
def serve_command(site, **variables):
    """Yields the process of `proviso serve`, once it is ready, and an HTTP client."""
    replica = Replica(environment(**site.settings) | variables)
    try:
        replica.start()
        replica.wait_until_ready()
        yield replica.process, replica.client
    finally:
        replica.close()


class Replica:
    """A `proviso serve` that keeps its address when it is started again."""

    def __init__(self, variables, log=None):
        self._variables, self._log, self.port, self.process = variables, log, free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = httpx.Client(base_url=self.url, timeout=60)

    def start(self):
        command = [PROVISO, "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(command, env=self._variables, stdout=self._log, stderr=self._log)

    def wait_until_ready(self):
        wait_for(self._is_ready, 180)

    def close(self):
        self.client.close()
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(90)
            finally:
                self.process.kill()

    def _is_ready(self):
        assert self.process.poll() is None, "the server has exited"
        try:
            return self.client.get("/readyz").is_success
        except httpx.TransportError:
            return False
