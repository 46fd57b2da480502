import json
from types import SimpleNamespace

import pytest

from tests.support.folders import ACCESS, BOARD, EXCEPTIONS, MAY_LEND, PEOPLE, library


@pytest.fixture(scope="module")
def year(module_site):
    """Some answers, after which the exception is withdrawn, a document is closed, and people change."""
    site = module_site(library())
    found = SimpleNamespace(site=site, lend=site.ask(MAY_LEND, "clerk", conversation="c"))
    found.reply = site.ask("", "clerk", conversation="c", choice="no")
    found.chief, found.hours = site.ask(MAY_LEND, "both"), site.ask("When does the reading room close?", "insider")
    found.budget, found.tall = site.ask("What is the budget for new maps?", "chief"), site.ask("How tall?  Giraffes?")
    found.same = [audit(site, "replay", each.trace_id).stdout for each in (found.reply, found.tall)]
    folder = library()
    del folder.files[EXCEPTIONS]
    folder.entities.remove(folder.find("exc.secured"))
    folder.relations = [each for each in folder.relations if each["source"] != EXCEPTIONS]
    folder.files["docs/hours.md"] = folder.files["docs/hours.md"].replace("18:30", "17:00")
    folder.files["access.yaml"] = ACCESS + "- {match: docs/faults.md, readers: [group:porters]}\n"
    folder.files["people.csv"] = PEOPLE.replace("both@", "new@").replace("role.clerk,board", "role.clerk,")
    site.ingest(folder)
    return found


def audit(site, *arguments):
    return site.command("audit", *arguments)


def lines(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_replay_keeps_what_the_conversation_had_settled(year):
    assert year.reply.verdict == "no" and year.tall.ticket
    assert all("The answer is the same today." in each and "differ" not in each for each in year.same)


def test_a_replay_shows_what_differs_and_is_recorded_as_the_auditors(year):
    site, tickets = year.site, year.site.sql("SELECT id FROM tickets")
    (replayed,) = lines(audit(site, "replay", year.lend.trace_id, "--json"))
    assert {"what": "verdict", "then": "conditional", "now": "no"} in replayed["answer"]
    assert any(each["what"].startswith("fact exc.secured") and each["now"] is None for each in replayed["grounds"])
    again = json.loads(audit(site, "show", replayed["now"]).stdout)
    assert again["person"].startswith("local:") and again["asker"]["email"] == "clerk@example.org"
    shown = audit(site, "replay", year.hours.trace_id).stdout
    assert all(part in shown for part in ("18:30", "17:00", "asker's groups", "passage docs/hours.md"))
    assert "--as-then" in audit(site, "replay", year.chief.trace_id).stderr
    assert audit(site, "replay", year.chief.trace_id, "--as-then").returncode == 0
    assert "restricted" in audit(site, "replay", year.budget.trace_id, "--as", "clerk@example.org").stderr
    assert site.sql("SELECT id FROM tickets") == tickets


@pytest.mark.parametrize("name", [EXCEPTIONS, "exc.secured", "exc.secured OVERRIDES rule.ban", "cond.deposit"])
def test_affected_lists_the_answers_that_relied_on_it(year, name):
    found = {each["trace_id"] for each in lines(audit(year.site, "affected", name, "--json"))}
    assert {year.lend.trace_id, year.reply.trace_id} <= found
    assert not found & {year.hours.trace_id, year.budget.trace_id, year.tall.trace_id}


def test_search_and_export_show_a_person_what_they_may_see(year):
    site, outsider = year.site, ["--as", "clerk@example.org"]
    listed = audit(site, "search", "--document", BOARD, "--outcome", "answered", *outsider).stdout
    assert year.budget.trace_id in listed and "(restricted)" in listed and "budget" not in listed
    assert [each["trace_id"] for each in lines(audit(site, "export", "7400"))] == [year.budget.trace_id]
    assert lines(audit(site, "export", "7400", *outsider)) == []
    assert "7400 francs" not in audit(site, "show", year.budget.trace_id, *outsider).stdout
    assert "7400 francs" in audit(site, "export", "--format", "csv", "--since", "2000-01-01").stdout
    assert audit(site, "search", "--until", "2000-01-01").stderr == "No record matches.\n"
    assert "--since takes a day" in audit(site, "search", "--since", "last week").stderr
