import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from agent.audit.trail import Trail
from agent.settings import Settings
from agent.stores.audit import chain, index
from agent.stores.audit.search import Auditor, RecordFilter
from agent.stores.audit.verification import verify
from agent.stores.database import Database
from tests.support.site import run_command

REMOVE = "DELETE FROM audit_contents WHERE sequence {0}; DELETE FROM audit_records WHERE sequence {0}"
SWAP = """UPDATE audit_records r SET (trace_id, recorded_at, outcome, content_digest, previous_hash, hash) =
              (upper(o.trace_id), o.recorded_at, o.outcome, o.content_digest, o.previous_hash, o.hash)
          FROM audit_records o WHERE r.sequence IN (3, 5) AND o.sequence = 8 - r.sequence;
          UPDATE audit_records SET trace_id = lower(trace_id)"""
RENUMBER = REMOVE.format("= 3") + "".join(
    f"; WITH c AS (UPDATE audit_contents SET sequence = {n - 1} WHERE sequence = {n})"
    f" UPDATE audit_records SET sequence = {n - 1} WHERE sequence = {n}"
    for n in (4, 5, 6)
)


class Chain:
    """A database whose owner has switched the trigger off."""

    def __init__(self, url):
        self.url, self.database = url, Database(Settings(database_url=url))
        self.sql("ALTER TABLE audit_records DISABLE TRIGGER append_only")

    def sql(self, statement):
        with self.database.connection() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def fill(self, word="told", count=6):
        self.sql("TRUNCATE audit_records, audit_entries, audit_terms CASCADE")
        with self.database.connection() as connection:
            return [chain.append_event(connection, "note", {"summary": f"{word} {n}"}, actor="a") for n in range(count)]

    def command(self, *arguments):
        return run_command("audit", *arguments, database_url=self.url)


@pytest.fixture(scope="module")
def trail(databases):
    made = Chain(databases.url(databases.create()))
    with closing(made.database):
        yield made


@pytest.mark.parametrize(
    ("tampering", "kind", "sequence"),
    [
        ("UPDATE audit_records SET outcome = 'answered' WHERE sequence IN (3, 5)", "changed", 3),
        ("UPDATE audit_records SET recorded_at = recorded_at - interval '1 day' WHERE sequence = 6", "changed", 6),
        ("UPDATE audit_records SET hash = 'x' WHERE sequence = 2", "changed", 2),
        ("UPDATE audit_records SET previous_hash = 'x' WHERE sequence = 2", "changed", 2),
        ("UPDATE audit_contents SET content = replace(content, 'told', 'sold') WHERE sequence = 4", "changed", 4),
        ("UPDATE audit_contents SET content = 'no JSON' WHERE sequence = 4", "changed", 4),
        ("DELETE FROM audit_contents WHERE sequence = 4", "changed", 4),
        ("UPDATE audit_contents SET content = NULL, salt = NULL, erased_by = 6 WHERE sequence = 4", "changed", 4),
        (REMOVE.format("= 1"), "removed", 1),
        (REMOVE.format("IN (3, 4)"), "removed", 3),
        (RENUMBER, "removed", 3),
        (SWAP, "reordered", 3),
        (REMOVE.format("> 4"), "cut", 5),
        ("UPDATE audit_entries SET person = 'b' WHERE sequence = 2", "misfiled", 2),
        ("DELETE FROM audit_terms WHERE term = 'word:3'", "misfiled", 4),
    ],
)
def test_tampering_by_sql_is_named(trail, tampering, kind, sequence):
    trail.fill()
    trail.sql(tampering)
    fault = verify(trail.database, "tester").fault
    assert (fault.kind, fault.sequence) == (kind, sequence) and f"Record {sequence}" in fault.message


def test_a_checkpoint_exposes_a_cut_tail_and_a_rewritten_chain(trail, tmp_path):
    key, kept = tmp_path / "key", tmp_path / "checkpoints.jsonl"
    against = ["verify", "--checkpoint", kept, "--key", tmp_path / "key.pub"]
    trail.fill()
    assert trail.command("keygen", key).returncode == 0 and trail.command("keygen", key).returncode == 2
    for signed in (6, 7):
        assert json.loads(trail.command("checkpoint", kept, "--key", key).stdout)["sequence"] == signed
    assert "confirm the chain up to record 7" in trail.command(*against).stdout

    trail.sql(REMOVE.format("> 4"))
    assert trail.command("reindex").returncode == trail.command("verify").returncode == 0
    trail.sql(REMOVE.format("> 4"))
    cut = trail.command(*against)
    assert cut.returncode == 1 and "Record 5 and all after it were cut off: the checkpoint" in cut.stdout

    trail.fill("sold", 9)
    assert trail.command("verify").returncode == 0
    assert json.loads(trail.command(*against, "--json").stdout)["fault"]["kind"] == "rewritten"
    assert trail.command("checkpoint", kept, "--key", key).returncode == 1 and len(kept.read_text().splitlines()) == 2

    kept.write_text(kept.read_text().replace('"sequence":6', '"sequence":5'))
    assert "line 1: the checkpoint was changed" in trail.command(*against).stderr


def test_replicas_that_write_at_once_form_one_chain(trail):
    trail.fill(count=0)

    def write(replica):
        with closing(Database(Settings(database_url=trail.url))) as database, database.connection() as connection:
            for n in range(15):
                with connection.transaction(force_rollback=n % 5 == 0):
                    chain.append_event(connection, "note", {"summary": f"shared {replica}"})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    result = verify(trail.database, "tester")
    times = [row["recorded_at"] for row in trail.sql("SELECT recorded_at FROM audit_records ORDER BY sequence")]
    assert (result.records, result.fault) == (48, None) and times == sorted(times)


def test_a_search_goes_on_through_the_blocks_of_the_index(trail):
    trail.fill(count=0)
    marked = [1, *(block * index.BLOCK + offset for block in (1, 2, 70, 71) for offset in (-1, 0))]
    with trail.database.connection() as connection:
        for sequence in marked:
            connection.execute("INSERT INTO audit_records VALUES (%s, %s, now(), 'note', '', '', '')", [sequence] * 2)
            index.add(connection, {sequence: index.indexed("note", {"summary": "needle", "filing": {}})})
    reader, found, before = Trail(trail.database, Auditor.operator()), [], None
    for _ in range(2):
        page = reader.search(RecordFilter(text="needle", outcomes=("note",)), before, limit=7)
        found, before = found + [each.sequence for each in page.entries], page.older
    assert found == marked[::-1] and before is None
