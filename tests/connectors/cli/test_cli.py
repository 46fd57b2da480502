import json

import pytest

from agent.stores.embedded import free_port
from tests.support.folders import MAY_LEND, RULES, library
from tests.support.site import proviso, run_command

PUBLIC_FIELDS = {"id", "trace_id", "outcome", "language", "text", "verdict", "conditions", "entities", "citations"}
PUBLIC_FIELDS |= {"retrieved", "confidence", "ticket", "elapsed_ms"}


def test_ask_and_audit_show(site):
    answer = json.loads(site.command("ask", MAY_LEND, "--as", "Clerk@Example.org", "--json").stdout)
    assert answer.keys() >= PUBLIC_FIELDS and answer["verdict"] == "conditional"
    assert json.loads(site.command("audit", "show", answer["trace_id"]).stdout)["answer"] == answer
    missing = site.command("audit", "show", "0" * 32)
    assert missing.returncode == 2 and "no audit record" in missing.stderr


def test_a_batch_keeps_its_order_goes_on_after_a_bad_line_and_opens_no_tickets(site, tmp_path):
    lines = [
        json.dumps({"id": "a", "question": MAY_LEND, "as": "chief@example.org", "verdict": "no"}),
        "",
        json.dumps({"id": 2, "question": MAY_LEND, "as": "stranger@example.org"}),
        "{not json",
        json.dumps({"id": "d", "question": "How tall is the tallest giraffe?"}),
    ]
    (tmp_path / "q.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
    result = site.command("ask", "--batch", tmp_path / "q.jsonl")
    answers = list(map(json.loads, result.stdout.splitlines()))
    assert [(a["id"], a["outcome"]) for a in answers] == [
        ("a", "answered"),
        (2, "refused"),
        (None, "refused"),
        ("d", "escalated"),
    ]
    assert result.returncode == 1 and "line 3: Unknown person" in result.stderr
    assert answers[0]["verdict"] == "yes" and answers[3]["text"].endswith("No ticket was opened.")
    assert (len(site.sql("SELECT 1 FROM audit_records")), site.sql("SELECT 1 FROM tickets")) == (2, [])


def test_chat_goes_on_after_asking_back_and_after_a_refusal(shared_library):
    result = shared_library.command("chat", stdin=f"{MAY_LEND}\n1\n???\nWhat does LIB-101 mean?\n")
    assert result.returncode == 0 and "The question is empty" in result.stderr
    positions = [result.stdout.index(part) for part in ("1. Chief librarian", "Yes, that is allowed.", "Vault locked”")]
    assert positions == sorted(positions)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", ""], "The question is empty"),
        (["ask", "x" * 4001], "the limit is 4,000"),
        (["ask", MAY_LEND, "--as", "stranger@example.org"], "Unknown person 'stranger@example.org'"),
        (["ask"], "Give either a question"),
        (["ask", "--batch", "missing.jsonl"], "Cannot read missing.jsonl"),
        (["ingest", "missing"], "missing is not a folder"),
        (["demo"], "which the demo would replace"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals_are_one_clear_line(shared_library, arguments, message):
    result = shared_library.command(*arguments)
    assert result.returncode == 2 and message in result.stderr and result.stderr.count("\n") == 1


def test_ingest_shows_progress_and_fails_on_a_bad_fact(site, tmp_path):
    folder = library()
    folder.relate("rule.ban", "GOVERNS", "role.clerk", RULES)
    result = site.command("ingest", folder.write(tmp_path / "knowledge"))
    assert result.returncode == 1 and "Reading 5/5" in result.stderr
    assert "error: facts/all.yaml: rule.ban GOVERNS role.clerk: GOVERNS goes to Action" in result.stderr


def test_doctor_names_the_remedy_for_a_lost_graph(graph_site):
    assert graph_site.command("doctor").returncode == 0
    graph_site.sql("UPDATE published SET stamp = 'other'")
    result = graph_site.command("doctor")
    assert result.returncode == 1 and "Run `proviso graph rebuild`" in result.stdout
    assert "Rebuilt the graph with 13 relations" in graph_site.command("graph", "rebuild").stdout
    assert graph_site.ask(MAY_LEND, "clerk").verdict == "conditional"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"database_url": f"postgresql://a:hunter2@127.0.0.1:{free_port()}/b"}, "Postgres is unavailable"),
        ({"database_url": "mysql:hunter2"}, "PROVISO_DATABASE_URL must look like"),
        ({"threshold": "7"}, "PROVISO_THRESHOLD"),
        ({"ticket_webhook_url": "http://127.0.0.1:1"}, "needs PROVISO_TICKET_WEBHOOK_SECRET"),
        ({"ticket_webhook_secret": "hunter2"}, "must be whsec_"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret_and_nothing_is_answered(tmp_path, settings, message):
    result = run_command("ask", MAY_LEND, home=tmp_path, **settings)
    assert result.returncode != 0 and result.stdout == ""
    assert message in result.stderr and "hunter2" not in result.stderr and "Traceback" not in result.stderr


def test_a_database_from_a_newer_release_is_left_alone(site):
    site.sql("UPDATE alembic_version SET version_num = '9999'")
    assert "written by a newer Proviso" in site.command("ask", MAY_LEND).stderr


def test_output_is_utf8_in_any_locale(shared_library, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "“Deposit”" in proviso("ask", MAY_LEND, "--as", "clerk@example.org", **shared_library.settings).stdout


def test_nothing_goes_to_langsmith(shared_library, receiver, monkeypatch):
    for name, value in {"TRACING": "true", "ENDPOINT": receiver.url, "API_KEY": "key"}.items():
        monkeypatch.setenv(f"LANGSMITH_{name}", value)
    assert proviso("ask", MAY_LEND, **shared_library.settings).returncode == 0
    assert receiver.requests == []


def test_the_demo(clinic):
    clinic.sql("UPDATE published SET folder = NULL")
    result = clinic.command("demo")
    assert result.returncode == 0 and "written by a language model" in result.stdout
    therapist, doctor, physiotherapist, insider, outsider, conflict = result.stdout.split("\n── ")[1:]
    assert "Ja, aber nur wenn" in therapist and "Ja, das ist erlaubt." in doctor and "IV oder MV" in physiotherapist
    assert "61'340" in insider and "61'340" not in outsider
    assert "widersprechen sich" in conflict and "ticket T-2 stored, not sent" in conflict


def test_the_machinery_demo(new_site, without_extraction):
    site = new_site()
    result = site.command("demo", "machinery")
    assert result.returncode == 0 and "Everything here is fictional" in result.stdout
    leads = [each.split("\n\n")[1] for each in result.stdout.split("\n── ")[1:]]
    expected = ["Bereichsleitung", "Ja, das ist erlaubt.", "30 Tage", "28 Tage", "Gehwegen", "CHF 0.75"]
    assert [part for part, lead in zip(expected, leads, strict=True) if part not in lead] == []
    assert "the sample machinery, which the demo would replace" in site.command("demo").stderr
