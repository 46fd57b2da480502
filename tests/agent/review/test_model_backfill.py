"""What the chat model has read is stored, so that no call is paid for twice."""

import pytest

from agent.review.backfill import backfill
from tests.support.chat_providers import Status
from tests.support.console import Visitor, replica, text
from tests.support.extracting_model import ExtractingModel, Stated, pass_of, term
from tests.support.folders import Folder, access_file
from tests.support.reviews import reviewer

STAFF, VAN = term("Role", "Employee"), term("Action", "borrow the Zephyr van")
BUS = term("Action", "den Bus ausleihen", VAN["name"])
BAN, MOVE, WASH = "The van is off limits.", "Wer umzieht, bekommt ihn.", "Der Bus gehört genommen."
RULES = {
    BAN: [Stated("forbid", STAFF, VAN)],
    MOVE: [Stated("permit", STAFF, BUS, [term("Condition", "Umzug")], overrides=BAN)],
    WASH: [Stated("require", STAFF, BUS)],
}


@pytest.fixture
def model(monkeypatch):
    with ExtractingModel() as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(f"PROVISO_{name.upper()}", value)
        monkeypatch.setenv("PROVISO_CHAT_FOR", "extraction")
        server.script(RULES)
        yield server
        server.shutdown()


def vans():
    folder = Folder()
    for document, sentence in zip("abc", RULES, strict=True):
        folder.state(f"docs/{document}.md", sentence)
    return folder


def waiting(site):
    return {item.quote: item.id for item in reviewer(site).items(kinds=["rule", "exception"])}


def test_a_run_goes_on_where_it_failed_and_decisions_cost_no_call_and_change_no_other_item(new_site, model):
    site = new_site(vans())
    model.script(RULES, lambda sent: pass_of(sent) == "read" and sent["document"] == "docs/c.md" and Status(400))
    assert (backfill(site.runtime).failed, list(waiting(site))) == (1, [BAN, MOVE])
    model.script(RULES)
    assert backfill(site.runtime).is_done and model.passes() == ["read", "compare"]

    before = waiting(site)
    reviewer(site).approve([before.pop(WASH)])
    assert backfill(site.runtime).is_done and waiting(site) == before
    reviewer(site).approve([before.pop(BAN)])
    assert backfill(site.runtime).is_done and waiting(site) == before
    reviewer(site).approve([before.pop(MOVE)])
    assert (backfill(site.runtime).is_done, waiting(site), model.passes()) == (True, {}, [])


def test_words_that_are_restricted_or_deleted_leave_the_other_documents_proposals(new_site, model):
    site = new_site(folder := vans())
    backfill(site.runtime)
    assert site.sql(
        "SELECT document FROM proposals WHERE document = 'docs/c.md' AND candidate ILIKE '%name\":\"%zephyr%'"
    )
    model.passes()
    folder.files["access.yaml"] = access_file(("docs/**", "everyone"), ("docs/a.md", "group:board"))
    site.ingest(folder)
    assert backfill(site.runtime).is_done and {"name", "read"}.isdisjoint(model.passes())
    names = site.sql("SELECT candidate::json->'entity'->>'name' AS name FROM proposals WHERE document <> 'docs/a.md'")
    assert "Den Bus ausleihen" in str(names) and "Zephyr" not in str(names)

    folder.files["docs/a.md"] = "# A\n\nNothing.\n"
    site.ingest(folder)
    assert site.sql("SELECT document FROM part_readings WHERE reading LIKE '%off limits%'") == []


def test_a_failure_that_costs_money_is_tried_twice_and_then_only_when_a_person_asks(new_site, model):
    site = new_site(vans())
    model.script(RULES, lambda sent: sent.get("document") == "docs/c.md" and "no JSON")
    backfill(site.runtime)
    model.passes()
    for calls in (["name"], []):
        assert (backfill(site.runtime).failed, model.passes()) == (1, calls)
    model.script(RULES)
    assert site.command("review", "extract").returncode == 0 and WASH in waiting(site)


def test_a_large_run_says_its_calls_and_waits_for_a_person(new_site, model, monkeypatch):
    monkeypatch.setenv("PROVISO_EXTRACTION_CALLS", "5")
    site = new_site(vans())
    held = backfill(site.runtime)
    assert (held.is_held, held.has_work, held.is_done, held.calls_left) == (True, False, False, 10)
    assert "up to about 10" in site.command("review", "extract", "--dry-run").stdout and model.passes() == []
    visitor = Visitor(replica(site)).sign_in(site, "clerk", "reviewer")
    assert "up to about 10 calls" in text(visitor.page("review"))
    visitor.send_form("review/extraction", 422, calls=9)
    assert backfill(site.runtime).is_held
    visitor.send_form("review/extraction", calls=10)
    assert not backfill(site.runtime, seconds=0).is_held and "is reading" in text(visitor.page("review"))
    site.sql("UPDATE backfill SET calls_agreed = 0")
    result = site.command("review", "extract")
    assert (result.returncode, len(waiting(site))) == (0, 3) and len(model.passes()) <= 10
    assert site.sql("SELECT calls_agreed FROM backfill") == [{"calls_agreed": 0}]
