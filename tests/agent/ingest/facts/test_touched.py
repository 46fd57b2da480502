"""A publication reads what has changed, and stores what reading everything would."""

import json
from collections import Counter
from unittest import mock

from agent.ingest.sync.publishing import Update, publish_decisions
from agent.stores.database import Lock
from agent.stores.decisions import write_decisions
from agent.stores.fact_records import FactRecords, LastCheck
from tests.support.changing_folder import ChangingFolder
from tests.support.folders import library
from tests.support.serving import wait_for

TABLES = (
    "id, digest, audience FROM documents",
    "document, passage, first_piece, digest, audience FROM windows",
    "digest FROM embeddings",
    "assertion FROM assertions",
    *(f"* FROM {each}" for each in ("names", "name_values", "titles", "phrases", "mentions", "standings")),
    *(f"* FROM {each}" for each in ("fact_batches", "fact_records", "baselines")),
)
EDGES = """MATCH (a:ProvisoEntity {projection: $projection})-[r]->(b)
           WHERE r.added <= $generation AND r.removed > $generation
           RETURN a.key AS origin, type(r) AS type, b.key AS target, r.audience AS audience,
                  r.from_audiences AS from_audiences, r.to_audiences AS to_audiences, r.to_class AS to_class"""


def stored(site):
    """With each audience's readers in place of its number."""
    readers = {row["id"]: str(row["readers"]) for row in site.sql("SELECT * FROM audiences")}

    def plain(value, name=""):
        if isinstance(value, dict):
            return {key: plain(each, key) for key, each in value.items()}
        if name.endswith("_audiences"):
            return sorted(readers[int(each)] for each in value)
        return readers[int(value)] if name == "audience" else value

    (published,) = site.sql("SELECT projection, generation FROM published")
    found = {table: site.sql(f"SELECT {table}") for table in TABLES}
    found["edges"] = site.runtime.graph.read("MATCH edges", EDGES, published)
    return {name: Counter(json.dumps(plain(row), sort_keys=True) for row in rows) for name, rows in found.items()}


def decide(site, made, undone):
    with site.runtime.database.exclusively(Lock.INGEST) as connection, connection.transaction():
        write_decisions(connection, made, undone)
        return publish_decisions(Update(), site.runtime, connection)


def follow_random_changes(new_site, seed, steps):
    """What is stale or lost depends on the way there, so each step is compared with a site that checks all facts."""
    changing, site, thorough = ChangingFolder(seed), new_site(), new_site()

    def on_both(publish, step):
        report = publish(site)
        with mock.patch.object(FactRecords, "last_check", lambda _: LastCheck()):
            assert report == publish(thorough), step
        assert (found := stored(site)) == stored(thorough), step
        assert found["edges"].total() == site.sql("SELECT count(origin) FROM assertions")[0]["count"], step

    def ingest(site):
        return site.ingest(changing.folder())

    on_both(ingest, "first")
    for step in range(steps):
        if step % 3 == 2:
            decisions = changing.decide()
            on_both(lambda site, decisions=decisions: decide(site, *decisions), (seed, step, decisions))
        else:
            on_both(ingest, (seed, step, changing.change(), changing.change()))

    changing.mend()
    ingest(site), site.sql("DELETE FROM baselines"), ingest(site)
    ingest(fresh := new_site()), decide(fresh, changing.decisions, []), ingest(fresh)
    assert stored(site) == stored(fresh), seed


def test_after_any_changes_the_knowledge_is_that_of_a_fresh_ingest(new_site):
    follow_random_changes(new_site, seed=1, steps=12)


def with_teams(count):
    """Each has a document, ten modules with a name in it, and an edge to each."""
    folder, entities, relations = library(), ["key,type,name,source"], ["from,type,to,source"]
    for team in range(count):
        folder.state(source := f"docs/teams/{team}.md", "The team looks after its modules.")
        entities.append(f"team.{team},Team,Crew {team},")
        for module in range(10 * team, 10 * team + 10):
            entities.append(f"module.{module},Module,Shelf {module},{source}")
            relations.append(f"team.{team},OWNS,module.{module},{source}")
    folder.files |= {"facts/entities.csv": "\n".join(entities), "facts/relations.csv": "\n".join(relations)}
    return folder


def rows_read(site):
    """So far, by Postgres's own count, but for the lists of documents. A connection reports its own when it ends."""
    ending = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"
    pids = [row["pid"] for row in site.sql(ending)]
    wait_for(lambda: site.runtime.database._pool.drain() or not site.sql(f"{ending} AND pid = ANY(%s)", pids))
    return site.sql(
        """SELECT sum(seq_tup_read + coalesce((SELECT sum(idx_tup_read) FROM pg_stat_user_indexes i
                                               WHERE i.relid = t.relid), 0))::integer AS rows
           FROM pg_stat_user_tables t WHERE relname NOT IN ('ledger', 'documents', 'claims')"""
    )[0]["rows"]


def test_a_change_reads_no_more_rows_among_ten_times_the_facts(new_site, monkeypatch):
    # Tables this small would else be read whole, whatever their indexes.
    monkeypatch.setenv("PGOPTIONS", "-c enable_seqscan=off")
    site, costs = new_site(), []
    for teams in (10, 100):
        site.ingest(folder := with_teams(teams))
        site.sql("VACUUM ANALYZE")
        changes = {
            "docs/teams/1.md": "\nIt meets on Mondays.",
            "access.yaml": "- {match: docs/teams/2.md, readers: [group:board]}",
            "facts/more.yaml": "entities: [{key: module.30, type: Module, name: Map shelf}]",
        }
        for path, text in changes.items():
            folder.files[path] = folder.files.get(path, "") + text
            before = rows_read(site)
            with mock.patch.object(site.runtime.graph, "write", wraps=site.runtime.graph.write) as write:
                assert site.ingest(folder).published
            costs.append(rows_read(site) - before)
            assert not any("{projection: $projection}" in call.args[0] for call in write.call_args_list)
    assert all(0 < large <= 1.3 * small for small, large in zip(costs[:3], costs[3:], strict=True)), costs
