"""The embedded stores, through the command line and with no other setting than the home."""

import json
import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor

import neo4j
import psutil
import psycopg
import pytest

from tests.support.folders import MAY_LEND, library
from tests.support.site import proviso


def running(home):
    return {name: json.loads((home / name / "running.json").read_text()) for name in ("postgres", "graph")}


def verdict(home):
    return json.loads(proviso("ask", MAY_LEND, "--as", "clerk@example.org", "--json", home=home).stdout)["verdict"]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Started by three commands at once, inside a folder that only its owner may enter."""
    parent = tmp_path_factory.mktemp("private")
    parent.chmod(0o700)
    home, folder = parent / "a home with spaces", library().write(parent / "knowledge")
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: proviso("ingest", folder, home=home), range(3)))
    yield home, results
    proviso("stop", home=home)


def test_commands_that_start_at_once_share_one_set_of_servers(home):
    home, results = home
    assert [result.returncode for result in results] == [0, 0, 0], results
    assert sum("Published generation 1" in result.stdout for result in results) == 1
    before = running(home)
    assert verdict(home) == "conditional"
    assert running(home) == before


def test_they_listen_on_loopback_and_need_their_password(home):
    home, _ = home
    servers = running(home)
    for name, server in servers.items():
        process = psutil.Process(server["pid"])
        addresses = {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
        assert addresses and addresses <= {"127.0.0.1", "::ffff:127.0.0.1"}
        assert (home / name / "password").read_text() not in " ".join(process.cmdline())
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(host="127.0.0.1", port=servers["postgres"]["port"], user="proviso", password="wrong")
    uri = f"bolt://127.0.0.1:{servers['graph']['port']}"
    with pytest.raises(neo4j.exceptions.AuthError), neo4j.GraphDatabase.driver(uri, auth=("root", "wrong")) as driver:
        driver.verify_connectivity()


def test_no_other_user_can_read_their_files(home):
    home, _ = home
    paths = [home.parent, home, *home.rglob("*")]
    assert len(paths) > 100
    assert [path for path in paths if path.exists() and stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_two_homes_do_not_collide(home, tmp_path):
    home, _ = home
    try:
        assert proviso("doctor", home=tmp_path).returncode == 0
        assert "There is no knowledge yet" in proviso("ask", MAY_LEND, home=tmp_path).stderr
        assert (tmp_path / "graph/password").read_text() != (home / "graph/password").read_text()
    finally:
        assert "Stopped graph and postgres" in proviso("stop", home=tmp_path).stdout
    assert all(psutil.pid_exists(server["pid"]) for server in running(home).values())


def test_knowledge_outlasts_a_stop_and_a_crash(home):
    home, _ = home
    assert proviso("stop", home=home).returncode == 0
    assert "Nothing is running" in proviso("stop", home=home).stdout
    assert verdict(home) == "conditional"
    for server in running(home).values():
        os.kill(server["pid"], signal.SIGKILL)
    assert verdict(home) == "conditional"
