"""A server process that outlives the command that started it, shared by all commands of one home."""

import json
import os
import secrets
import socket
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from signal import Signals

import psutil
from filelock import FileLock

from agent.errors import ProvisoError, Unavailable

LOOPBACK = "127.0.0.1"
START_SECONDS = 120
STOP_SECONDS = 30


@dataclass(frozen=True)
class Endpoint:
    port: int
    password: str


class EmbeddedServer(ABC):
    name: str
    stop_signal: Signals
    failure: type[ProvisoError] = Unavailable

    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / self.name
        self.log = self.folder / "server.log"
        self.password_file = self.folder / "password"
        self._state_file = self.folder / "running.json"

    @abstractmethod
    def launch(self, endpoint: Endpoint) -> subprocess.Popen[bytes]:
        """Start the server through `spawn`."""

    @abstractmethod
    def accepts(self, endpoint: Endpoint) -> bool:
        """Whether the server is ready for queries."""

    def ensure_running(self) -> Endpoint:
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with self._lock():
                return self._start_unless_running()
        except OSError as error:
            raise self.failure(f"The embedded {self.name} cannot start in {self.home}: {error}") from error

    def is_running(self) -> bool:
        return self._running() is not None

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.folder.exists():
            return False
        with self._lock():
            running = self._running()
            if running:
                process = running[0]
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(self.stop_signal)
                    deadline = time.monotonic() + STOP_SECONDS
                    while _alive(process):
                        if time.monotonic() > deadline:
                            process.kill()
                        time.sleep(0.05)
            self._state_file.unlink(missing_ok=True)
            return running is not None

    def spawn(self, command: list[str], cwd: Path, account: tuple[int, int] | None = None) -> subprocess.Popen[bytes]:
        with open(self.log, "ab", opener=_open_privately) as log:
            return subprocess.Popen(
                command,
                cwd=cwd,
                # The caller's secrets and PG* or JAVA_* variables are none of the server's business.
                env={"PATH": os.defpath, "LC_ALL": "C.UTF-8"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                umask=0o077,
                start_new_session=True,
                user=account[0] if account else None,
                group=account[1] if account else None,
                extra_groups=[] if account else None,
            )

    def _start_unless_running(self) -> Endpoint:
        if not self.password_file.exists():
            write_privately(self.password_file, secrets.token_hex(24))
        password = self.password_file.read_text()
        if running := self._running():
            process, port = running
        else:
            port = free_port()
            child = self.launch(Endpoint(port, password))
            process = psutil.Process(child.pid)
            state = {"pid": child.pid, "port": port, "started": _start_tick(process), "folder": str(self.folder)}
            write_privately(self._state_file, json.dumps(state))
            threading.Thread(target=child.wait, daemon=True).start()
        endpoint = Endpoint(port, password)
        deadline = time.monotonic() + START_SECONDS
        while not self.accepts(endpoint):
            if not _alive(process) or time.monotonic() > deadline:
                raise self.failure(f"The embedded {self.name} did not start. The reason is at the end of {self.log}.")
            time.sleep(0.1)
        return endpoint

    def _running(self) -> tuple[psutil.Process, int] | None:
        try:
            state = json.loads(self._state_file.read_text())
            process = psutil.Process(state["pid"])
            # Process ids are reused, and a copied home names the server of its original.
            is_ours = abs(_start_tick(process) - state["started"]) < 1.5 and state["folder"] == str(self.folder)
        except (FileNotFoundError, psutil.NoSuchProcess):
            return None
        return (process, state["port"]) if is_ours and _alive(process) else None

    def _lock(self) -> FileLock:
        return FileLock(self.folder / "lock", mode=0o600)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def write_privately(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    with open(draft, "w", encoding="utf-8", opener=_open_privately) as file:
        file.write(text)
    draft.replace(path)


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _start_tick(process: psutil.Process) -> float:
    """Seconds after boot, which a change of the clock does not move."""
    return process.create_time() - psutil.boot_time()


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
