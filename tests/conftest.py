import os
from contextlib import ExitStack, closing
from functools import wraps
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from agent.ingest.rebuilding import rebuild_graph
from agent.models.encoders import LocalEmbedder, LocalReranker
from agent.models.settings import EMBEDDER
from agent.review.backfill import backfill
from agent.stores.embedded import EmbeddedPostgres
from agent.stores.graph import GRAPH_DATABASE, GRAPH_USER, EmbeddedGraph
from tests.support.folders import CLINIC, library
from tests.support.receiver import Receiver
from tests.support.servers import Databases, Neo4jServer
from tests.support.site import Site, forget_own_settings

# These test one part: they make their own proposals, count the calls of a model, or ingest very often.
# All other tests run with extraction, as shipped.
WITHOUT_EXTRACTION = [
    *(f"agent/{part}" for part in ("audit", "checking", "documents", "flow/steps", "ingest", "models")),
    *(f"agent/{part}" for part in ("retrieval", "review", "stores", "telemetry", "vulnerabilities")),
    *(f"connectors/{part}" for part in ("console", "server", "sources", "tickets")),
    "deploy",
    "graph_schema",
    "soak",
]


def pytest_configure():
    forget_own_settings()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A hook, so that it holds for a module's fixtures too."""
    os.environ.pop("PROVISO_EXTRACTION", None)
    if any(item.path.is_relative_to(Path(__file__).parent / part) for part in WITHOUT_EXTRACTION):
        os.environ["PROVISO_EXTRACTION"] = "false"


@pytest.fixture
def without_extraction(monkeypatch):
    """For a test that runs the backfill itself, or needs documents that it has not reached."""
    monkeypatch.setenv("PROVISO_EXTRACTION", "false")


@pytest.fixture(scope="session", autouse=True)
def remembered_scores():
    """The real reranker, but once for each pair of texts: it is deterministic, and the tests repeat themselves."""
    rerank, known = LocalReranker.rerank, {}

    def remembering(reranker, question, passages):
        scores = known.setdefault((reranker.revision, reranker.arithmetic, question), {})
        new = [passage for passage in passages if passage not in scores]
        scores.update(zip(new, rerank(reranker, question, new), strict=True))
        return [scores[passage] for passage in passages]

    with mock.patch.object(LocalReranker, "rerank", remembering):
        yield


@pytest.fixture(scope="session", autouse=True)
def remembered_vectors():
    """Likewise the default embedder."""
    embed, by_arithmetic = LocalEmbedder.embed, {}

    @wraps(embed)
    def remembering(embedder, texts, may_wait):
        if embedder.name != EMBEDDER:
            return embed(embedder, texts, may_wait)
        known = by_arithmetic.setdefault(embedder.arithmetic, {})
        if new := [text for text in texts if text not in known]:
            known.update(zip(new, embed(embedder, new, may_wait), strict=True))
        return np.stack([known[text] for text in texts])

    with mock.patch.object(LocalEmbedder, "embed", remembering):
        yield


@pytest.fixture(scope="session")
def servers_home(tmp_path_factory):
    return tmp_path_factory.mktemp("servers")


@pytest.fixture(scope="session")
def databases(servers_home):
    server = EmbeddedPostgres(servers_home)
    yield Databases(server)
    server.stop()


@pytest.fixture(scope="session")
def embedded(servers_home):
    server = EmbeddedGraph(servers_home)
    endpoint = server.ensure_running()
    yield {
        "neo4j_uri": server.uri(endpoint),
        "neo4j_user": GRAPH_USER,
        "neo4j_password": endpoint.password,
        "neo4j_database": GRAPH_DATABASE,
    }
    server.stop()


@pytest.fixture(scope="session")
def neo4j(servers_home):
    if not Neo4jServer.is_installed():
        report = pytest.fail if os.environ.get("REQUIRE_NEO4J") else pytest.skip
        report("Neo4j is not installed: `make test` fetches it where Java and Maven are found")
    server = Neo4jServer(servers_home)
    endpoint = server.ensure_running()
    yield {"neo4j_uri": f"bolt://127.0.0.1:{endpoint.port}", "neo4j_password": endpoint.password}
    server.stop()


@pytest.fixture(scope="session", params=["embedded", "neo4j"])
def engine(request):
    """A test that takes this runs on both graph engines."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def new_site(databases, embedded, tmp_path):
    sites = []

    def create(knowledge=None, template=None, **settings):
        graph = {} if "neo4j_uri" in settings else embedded
        own = {"home": tmp_path / "home", "database_url": databases.url(databases.create(template))}
        sites.append(Site(**own | graph | settings))
        if knowledge:
            assert sites[-1].ingest(knowledge).errors == []
        return sites[-1]

    yield create
    for site in sites:
        site.close()


@pytest.fixture
def site(new_site):
    return new_site(library())


@pytest.fixture
def graph_site(new_site, engine):
    return new_site(library(), **engine)


@pytest.fixture(scope="session")
def clinic_template(databases, embedded, servers_home):
    name = databases.create()
    site = Site(home=servers_home, database_url=databases.url(name), **embedded)
    report = site.ingest(CLINIC)
    backfill(site.runtime)  # Whichever test comes first.
    site.close()
    assert (report.errors, report.warnings) == ([], [])
    return name


@pytest.fixture
def new_clinic(new_site, clinic_template):
    def create(**settings):
        site = new_site(template=clinic_template, **settings)
        site.sql("UPDATE published SET projection = 'none yet'")
        rebuild_graph(site.runtime)
        return site

    return create


@pytest.fixture
def clinic(new_clinic):
    return new_clinic()


@pytest.fixture(scope="session")
def shared_library(databases, embedded, servers_home):
    """For tests that only ask."""
    site = Site(home=servers_home, database_url=databases.url(databases.create()), **embedded)
    assert site.ingest(library()).errors == []
    backfill(site.runtime)
    yield site
    site.close()


@pytest.fixture(scope="module")
def module_site(databases, embedded, servers_home):
    """Makes a site for all of a module's tests, which may only ask."""
    with ExitStack() as sites:

        def create(knowledge):
            site = Site(home=servers_home, database_url=databases.url(databases.create()), **embedded)
            assert sites.enter_context(closing(site)).ingest(knowledge).errors == []
            return site

        yield create


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server
        server.shutdown()
