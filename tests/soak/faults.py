"""What goes wrong under the traffic. Each fault waits for proof that it has struck, and not for a length of time."""

from collections import Counter

from tests.soak.traffic import UNANSWERABLE, knowledge
from tests.support.folders import MAY_LEND
from tests.support.serving import wait_for

CLOSING_TIMES = ("19:15", "20:45")

# A replica works on four messages at once, so with more both have one in hand.
_BOTH_ARE_BUSY = 5
_RUNNING = "procrastinate_jobs WHERE status = 'doing' AND queue_name = 'slack'"


def kill_a_replica(cluster, traffic):
    _keep_both_busy(cluster, traffic)
    victim = cluster.replicas[0]
    victim.process.kill()
    victim.process.wait()
    wait_for(lambda: cluster.count(f"{_RUNNING} AND worker_id NOT IN ({_alive(6)})"), 30)
    victim.start()
    victim.wait_until_ready()


def crash_neo4j(cluster, traffic):
    with cluster.neo4j.crashed():
        traffic.while_graph_down = traffic.burst(6, MAY_LEND)
        _wait_for_replies(cluster, traffic.while_graph_down)


def crash_postgres(cluster, traffic):
    _keep_both_busy(cluster, traffic)
    with cluster.postgres.crashed():
        asked = traffic.burst(6)
        wait_for(lambda: all(each.client.get("/readyz").status_code == 503 for each in cluster.replicas))
        assert not any(each.is_acknowledged for each in asked)
    for replica in cluster.replicas:
        replica.wait_until_ready()


def stall_the_desk(cluster, traffic):
    """Until a sender has given up and sent its ticket again. Questions must not wait for that."""
    cluster.desk.answering.clear()
    before = len(cluster.desk.received)
    _wait_for_replies(cluster, traffic.burst(3, UNANSWERABLE))
    wait_for(lambda: max(Counter(sent for sent, _ in cluster.desk.received[before:]).values(), default=0) > 1, 180)
    cluster.desk.answering.set()


def ingest_again(cluster, traffic):
    for closing in CLOSING_TIMES:
        cluster.run("ingest", knowledge(closing).write(cluster.home / "knowledge"))


def stop_a_replica(cluster, traffic):
    """As a rollout does."""
    _keep_both_busy(cluster, traffic)
    leaving = cluster.replicas[1]
    leaving.process.terminate()
    assert leaving.process.wait(60) == 0
    leaving.start()
    leaving.wait_until_ready()


FAULTS = (kill_a_replica, crash_neo4j, crash_postgres, stall_the_desk, ingest_again, stop_a_replica)


def _alive(seconds):
    return f"SELECT id FROM procrastinate_workers WHERE last_heartbeat > now() - interval '{seconds} seconds'"


def _keep_both_busy(cluster, traffic):
    traffic.burst(16)
    wait_for(lambda: cluster.count(_RUNNING) >= _BOTH_ARE_BUSY, 60)


def _wait_for_replies(cluster, asked):
    wait_for(lambda: all(each.is_acknowledged for each in asked))
    done = "SELECT id FROM chat_events WHERE id = ANY(%s) AND status = 'done'"
    wait_for(lambda: len(cluster.sql(done, [each.key for each in asked])) == len(asked), 180)
