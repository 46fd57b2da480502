"""Installations that last for one benchmark."""

import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from agent.evaluation.catalogue import read_catalogue
from agent.stores.embedded import EmbeddedPostgres
from agent.stores.graph import EmbeddedGraph
from connectors.jsonl import numbered_lines
from tests.support.servers import Neo4jServer
from tests.support.site import Site, forget_own_settings

ENGINES = ("embedded", "neo4j")


@contextmanager
def scratch_site(engine="embedded"):
    forget_own_settings()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        home = Path(scratch).resolve()
        for server in (EmbeddedPostgres, EmbeddedGraph, Neo4jServer):
            stack.callback(server(home).stop)
        graph = neo4j_in(home) if engine == "neo4j" else {}
        yield stack.enter_context(closing(Site(home=home, **graph)))


def neo4j_in(home):
    """The settings of a Neo4j that is stopped with the scratch site of this home."""
    endpoint = Neo4jServer(home).ensure_running()
    return {"neo4j_uri": f"bolt://127.0.0.1:{endpoint.port}", "neo4j_password": endpoint.password}


def ingest_and_extract(site, folder):
    """As the command does. Without the extraction, each question would make up for it on the spot."""
    done = site.command("ingest", folder)
    assert done.returncode == 0, done.stderr


def catalogue_of(folder):
    return read_catalogue(folder.name, numbered_lines(folder / "questions.jsonl"))


def quietly(stage, done, total):
    """Takes a report of progress."""
