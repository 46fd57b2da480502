import pytest

from tests.soak.traffic import enrol, knowledge
from tests.support.cluster import Cluster


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    # The rate limit is out of the way, so that every message is owed an answer.
    with Cluster(tmp_path_factory.mktemp("cluster"), questions_per_minute=100_000) as cluster:
        print(f"\nThe replicas write to {cluster.log}")
        enrol(cluster.slack)
        cluster.run("ingest", knowledge().write(cluster.home / "knowledge"))
        cluster.start_replicas(2)
        yield cluster
