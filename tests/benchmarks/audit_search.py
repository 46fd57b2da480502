"""Trace search on 10,000 and on 1,000,000 records: python -m tests.benchmarks.audit_search [RECORDS]

Both trails are filled by SQL, with what search reads: the chain's rows and the index, but no contents. Each search is
checked against a scan of the filling, then timed on both trails in turn.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from agent.audit.trail import Trail
from agent.domain.people import Person
from agent.settings import Settings
from agent.stores.audit.index import BLOCK
from agent.stores.audit.search import Auditor, AuditorView, RecordFilter
from agent.stores.database import Database
from agent.stores.embedded import EmbeddedPostgres
from graph_schema.service_desk import default_ontology
from tests.benchmarks.targets import Targets
from tests.support.servers import Databases

SMALL, ROUNDS, PAGE = 10_000, 31, 50
START, YEAR = datetime(2020, 1, 1, tzinfo=UTC), timedelta(days=365)
AUDITOR = Auditor(Person(email="auditor@example.org"))

# A year's records. Persons, documents and words follow Zipf's law. The auditor may not read every fifth record.
FILL = [
    """CREATE UNLOGGED TABLE filling AS
       SELECT n::bigint, %(start)s + %(year)s * (n::float8 / %(size)s) AS at, 1 + (n %% 5 = 0)::integer AS audience,
              CASE WHEN random() < 0.8 THEN 'answered' WHEN random() < 0.7 THEN 'escalated' ELSE 'clarify' END outcome,
              'p' || floor(2000 ^ random()) || '@example.org' AS person, 'docs/' || floor(500 ^ random()) AS document,
              ARRAY(SELECT 'w' || translate(lpad(floor(20000 ^ random())::text, 5, '0'), '0123456789', 'abcdefghij')
                    FROM generate_series(n, n + 7))
              || ARRAY[CASE n %% 2 WHEN 0 THEN 'even' ELSE 'uneven' END]
              || CASE WHEN n IN (1, 2, 3) THEN ARRAY['seldom'] WHEN n %% 5 = 0 THEN ARRAY['secret'] END AS words
       FROM generate_series(1, %(size)s) n""",
    """INSERT INTO audit_records SELECT n, md5(n::text), at, outcome, digest, digest, digest
       FROM filling, LATERAL (SELECT repeat(md5(n::text), 2) AS digest) d""",
    """INSERT INTO audit_entries SELECT n, person, person, NULL, ARRAY[document], ARRAY[document], ARRAY[audience],
                                        array_to_string(words, ' '), NULL, NULL, 'en' FROM filling""",
    "CREATE INDEX ON filling (n)",
]
FILL_BLOCK = f"""
    INSERT INTO audit_terms SELECT %(block)s, term, bit_or(1::bit({BLOCK}) << (n %% {BLOCK})::integer)
    FROM filling, unnest(ARRAY['outcome:' || outcome, 'person:' || person, 'document:' || document,
                               'audience:' || audience] || ARRAY(SELECT 'word:' || unnest(words))) term
    WHERE n BETWEEN %(block)s * {BLOCK} AND (%(block)s + 1) * {BLOCK} - 1 GROUP BY term"""
SCAN = """
    SELECT n FROM filling WHERE %(person)s IN ('', person) AND %(document)s IN ('', document)
        AND at >= coalesce(%(since)s, at) AND at < coalesce(%(until)s::timestamptz, 'infinity') AND n < %(before)s
        AND (outcome = ANY(%(outcomes)s) OR %(outcomes)s::text[] = '{}')
        AND (%(text)s = '' OR (audience = 1 AND words @> string_to_array(%(text)s, ' ')))
    ORDER BY n DESC LIMIT %(page)s"""

MARCH = {"since": START + timedelta(days=60), "until": START + timedelta(days=91)}
SEARCHES = {
    "No filter": RecordFilter(),
    "Frequent person": RecordFilter(person="p1@example.org"),
    "Rare person": RecordFilter(person="p1900@example.org"),
    "One month": RecordFilter(**MARCH),
    "Outcome": RecordFilter(outcomes=("clarify",)),
    "Frequent document": RecordFilter(document="docs/1"),
    "Rare document": RecordFilter(document="docs/480"),
    "Common word": RecordFilter(text="waaaab"),
    "Uncommon word": RecordFilter(text="wafaaa"),
    "Word in the three oldest records": RecordFilter(text="seldom"),
    "Word in no record": RecordFilter(text="absent"),
    "Common word, only in hidden records": RecordFilter(text="secret"),
    "Two common words that never meet": RecordFilter(text="even uneven"),
    "Rare person and common word": RecordFilter(person="p1900@example.org", text="waaaab"),
    "All five, common values": RecordFilter(
        "p1@example.org", **MARCH, outcomes=("answered",), document="docs/1", text="even"
    ),
    "All five, rare values": RecordFilter(
        "p90@example.org", **MARCH, outcomes=("clarify",), document="docs/70", text="even"
    ),
}


def fill(database, size):
    with database.connection() as connection:
        connection.execute("SELECT setseed(0.5)")
        for statement in FILL:
            connection.execute(statement, {"start": START, "year": YEAR, "size": size})
        for block in range(size // BLOCK + 1):
            connection.execute(FILL_BLOCK, {"block": block})
        connection.execute(
            """INSERT INTO audiences (digest, readers) VALUES ('1', '[["everyone"]]'), ('2', '[["group:board"]]');
               UPDATE published SET space = '{"embedder": "", "revision": "", "dimensions": 1}'"""
        )
        connection.execute("UPDATE published SET ontology = %s", [default_ontology().model_dump_json()])
        connection.execute("VACUUM ANALYZE")


def query_alone(database, wanted, before):
    with database.connection() as connection:
        return list(AuditorView(connection, AUDITOR).find(wanted, before, PAGE + 1))[:PAGE]


def whole_search(database, wanted, before):
    return Trail(database, AUDITOR).search(wanted, before, PAGE).entries


def checked_count(database, wanted, before):
    with database.connection() as connection:
        given = vars(wanted) | {"outcomes": list(wanted.outcomes), "before": before, "page": PAGE}
        expected = [row["n"] for row in connection.execute(SCAN, given)]
    assert [each.sequence for each in whole_search(database, wanted, before)] == expected, wanted
    return len(expected)


def medians(search, trails, wanted):
    times = {size: [] for size in trails}
    for _ in range(ROUNDS):
        for size, database in trails.items():
            started = time.perf_counter()
            search(database, wanted, size + 1)
            times[size].append((time.perf_counter() - started) * 1000)
    return [statistics.median(each) for each in times.values()]


def main(targets, large=1_000_000):
    with ExitStack() as opened:
        server = EmbeddedPostgres(Path(opened.enter_context(tempfile.TemporaryDirectory())))
        opened.callback(server.stop)
        databases, trails, worst = Databases(server), {}, 0
        for size in (SMALL, large):
            trails[size] = opened.enter_context(
                closing(Database(Settings(database_url=databases.url(databases.create()))))
            )
            fill(trails[size], size)
        print(f"| Search | Found | {SMALL:,} (ms) | {large:,} (ms) | Ratio | Without its record |\n{'|---' * 6}|")
        for name, wanted in SEARCHES.items():
            found = " / ".join(str(checked_count(database, wanted, size + 1)) for size, database in trails.items())
            (few, many), (few_alone, many_alone) = (
                medians(each, trails, wanted) for each in (whole_search, query_alone)
            )
            print(f"| {name} | {found} | {few:.1f} | {many:.1f} | {many / few:.2f} | {many_alone / few_alone:.2f} |")
            worst = max(worst, many / few)
    targets.check("the highest ratio", worst, "at most", 3)


if __name__ == "__main__":
    with Targets() as stated:
        main(stated, *map(int, sys.argv[1:]))
