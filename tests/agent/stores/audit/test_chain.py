import hashlib
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import psycopg
import pytest

from agent.errors import Refusal
from agent.stores import tickets
from agent.stores.audit import chain
from tests.support.folders import EXCEPTIONS, MAY_LEND, library

UNANSWERABLE = "How tall is the tallest giraffe?"
STEPS = ["understand", "plan", "traverse", "gather_evidence", "draft", "verify", "answer", "record"]


def counts(site):
    tables = ("audit_records", "replies", "tickets", "procrastinate_jobs")
    return [site.sql(f"SELECT count(*) FROM {table}")[0]["count"] for table in tables]


def test_the_record_holds_all_that_the_answer_rests_on_and_outlasts_it(site):
    answer = site.ask(MAY_LEND, "insider")
    folder = library()
    del folder.files[EXCEPTIONS]
    site.ingest(folder)

    record = site.audit(answer)
    assert record["intact"] and record["answer"] == answer.model_dump()
    assert (record["asker"]["email"], record["question"]) == ("insider@example.org", MAY_LEND)
    assert sorted(audience["readers"] for audience in record["audiences"]) == [[["everyone"]], [["group:board"]]]
    assert [(anchor["key"], anchor["method"]) for anchor in record["anchors"]] == [("act.lend", "name")]
    assert record["plan"] == [
        {"kind": "rule closure", "action": "act.lend", "roles": ["role.clerk"], "purpose": "verdict"}
    ]
    assert "GOVERNS" in record["cypher"][0]["text"] and record["cypher"][0]["parameters"]["generation"] == 1
    assert any(fact.get("key") == "exc.secured" and fact["tag"] == "G3" for fact in record["facts"])
    assert any("old volumes" in passage["text"] and passage["tag"] == "S2" for passage in record["passages"])
    assert len(record["gates"]) == 9 and all(gate["passed"] for gate in record["gates"])
    assert record["confidence"] > record["threshold"]
    versions = record["versions"]
    assert versions["knowledge"] == 1 and versions["ontology"].startswith("1-") and len(versions["models"]) == 2
    root, *spans = record["spans"]
    assert [span["name"] for span in spans if span["parent_id"] == root["span_id"] and span["name"] in STEPS] == STEPS
    assert {span["attributes"].get("db.system.name") for span in spans} == {None, "postgresql", "neo4j"}
    assert {span["attributes"].get("gen_ai.operation.name") for span in spans} == {None, "embeddings"}


def test_a_chain_is_recorded_as_paths_from_its_anchors(site):
    record = site.audit(site.ask("Which actions does LIB-101 block?", "clerk"))
    steps = [
        {"relation": "INDICATES", "forward": True, "to_class": "SystemState"},
        {"relation": "BLOCKS", "forward": True, "to_class": "Action"},
    ]
    routes = [{"from_class": "ErrorCode", "steps": steps}]
    assert record["plan"] == [
        {"kind": "path", "anchors": ["err.101"], "routes": routes, "limit": 500, "purpose": "list"}
    ]
    best = record["candidates"][0]
    assert (best["reading"], best["fate"]) == ("err.101 -INDICATES-> SystemState -BLOCKS-> Action", "run, used")


def test_concurrent_questions_form_one_chain(site):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: site.ask("What does LIB-101 mean?", "clerk"), range(18)))
    rows = site.sql("SELECT * FROM audit_records JOIN audit_contents USING (sequence) ORDER BY sequence")
    assert [row["sequence"] for row in rows] == list(range(1, 19))
    assert all(later["previous_hash"] == earlier["hash"] for earlier, later in pairwise(rows))
    assert all(hashlib.sha256((r["salt"] + r["content"]).encode()).hexdigest() == r["content_digest"] for r in rows)


@pytest.mark.parametrize(
    "statement",
    ["UPDATE audit_records SET outcome = ''", "DELETE FROM audit_records", "TRUNCATE audit_records CASCADE"],
)
def test_records_cannot_be_changed(site, statement):
    site.ask(MAY_LEND, "clerk")
    with pytest.raises(psycopg.errors.RaiseException, match="append-only"):
        site.sql(statement)


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE audit_contents SET content = replace(content, 'clerk@', 'chief@')",
        "DELETE FROM audit_contents",
        "ALTER TABLE audit_records DISABLE TRIGGER append_only; UPDATE audit_records SET outcome = 'clarify'",
    ],
)
def test_a_changed_record_shows(site, tampering):
    answer = site.ask(MAY_LEND, "clerk")
    site.sql(tampering)
    assert site.audit(answer)["intact"] is False


@pytest.mark.parametrize(("module", "function"), [(chain, "append"), (tickets, "open_ticket")])
def test_reply_record_and_ticket_are_committed_together_or_not_at_all(site, monkeypatch, module, function):
    original = getattr(module, function)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(module, function, lambda *arguments: [original(*arguments), 1 / 0])
        site.ask(UNANSWERABLE, "clerk")
    assert counts(site) == [0, 0, 0, 0]
    site.ask(UNANSWERABLE, "clerk")
    assert counts(site) == [1, 1, 1, 1]


def test_a_turn_is_idempotent_by_its_event_id(site):
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: site.ask(UNANSWERABLE, "clerk", event_id="event-1"), range(3)))
    assert answers[0] == answers[1] == answers[2]
    assert counts(site) == [1, 1, 1, 1]
    with pytest.raises(Refusal, match="another person"):
        site.ask(UNANSWERABLE, "chief", event_id="event-1")


@pytest.mark.parametrize("variable", [("OTEL_SDK_DISABLED", "true"), ("OTEL_TRACES_SAMPLER", "always_off")])
def test_no_tracing_setting_takes_the_spans_from_the_record(new_site, monkeypatch, variable):
    monkeypatch.setenv(*variable)
    site = new_site(library())
    assert set(STEPS) <= {span["name"] for span in site.audit(site.ask(MAY_LEND, "clerk"))["spans"]}
