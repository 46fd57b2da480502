"""Today's code opens the database of every release."""

import json
from pathlib import Path

import psycopg
from alembic.script import ScriptDirectory

from agent.domain.candidates import Candidate
from agent.review.backfill import backfill
from agent.stores.database import MIGRATIONS
from agent.stores.names import ENTITY_PHRASES
from agent.stores.proposals import proposal_id
from tests.support.console import Visitor, replica, text
from tests.support.dumps import restore
from tests.support.folders import EXCEPTIONS, MAY_LEND, RULES, library
from tests.support.reviews import reviewer, unexcepted
from tests.support.site import run_command

BUDGET = "What is the budget for new maps?"


def pytest_generate_tests(metafunc):
    dumps = sorted(Path(__file__).with_name("releases").glob("*.dump"))
    assert dumps
    if "release" in metafunc.fixturenames:
        metafunc.parametrize("release", dumps, ids=lambda path: path.stem)


def test_the_revisions_follow_one_another_in_the_order_of_their_files():
    """A start tells by the names alone whether there is anything to migrate."""
    revisions = list(ScriptDirectory(str(MIGRATIONS)).walk_revisions())[::-1]
    assert [each.revision for each in revisions] == sorted(path.name[:4] for path in MIGRATIONS.glob("versions/*.py"))


def test_a_database_from_before_the_first_release_is_refused(databases, tmp_path):
    url = databases.url(databases.create())
    with psycopg.connect(url) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '0014'")
    refused = run_command("migrate", database_url=url, home=tmp_path)
    assert refused.returncode and "before release 0.1.0 (revision 0014)" in refused.stderr
    assert "newer" not in refused.stderr


def test_a_release_s_dump_is_migrated_and_answers(release, databases, new_site, tmp_path):
    url = restore(databases, release)
    assert run_command("migrate", database_url=url, home=tmp_path).returncode == 0
    site = new_site(database_url=url)
    # Reindexing, since the hub's embedder may have moved on.
    for command in (["audit", "verify"], ["graph", "rebuild"], ["reindex"]):
        done = site.command(*command)
        assert done.returncode == 0, done.stderr

    (ticket,) = site.sql("SELECT id, status, content->>'question' AS question FROM tickets")
    assert ticket == {"id": "T-1", "status": "queued", "question": "Who owns the moon?"}
    assert "T-1" in site.command("tickets", "list").stdout
    assert [item.decided.reason for item in reviewer(site).items("approved")] == ["As the handbook says."]
    assert site.ask(MAY_LEND, "clerk").verdict == "conditional"
    assert ["7400" in site.ask(BUDGET, person).text for person in ("chief", "clerk")] == [True, False]
    assert site.command("audit", "verify").returncode == 0

    folder = library()
    del folder.files["access.yaml"]
    assert "access.yaml" in [error.file for error in site.ingest(folder).errors]
    assert ["7400" in site.ask(BUDGET, person).text for person in ("chief", "clerk")] == [True, False]


def test_a_release_s_conversation_goes_on(release, databases, new_site, tmp_path):
    url = restore(databases, release)
    assert run_command("migrate", database_url=url, home=tmp_path).returncode == 0
    site = new_site(database_url=url)
    assert [site.command(*command).returncode for command in (["graph", "rebuild"], ["reindex"])] == [0, 0]
    asked = site.sql("SELECT trace_id, asker, answer FROM replies WHERE answer->>'outcome' = 'answered'")[0]
    again = site.ask("", asked["asker"].partition("@")[0], follows=asked["trace_id"], choice="human")
    (ticket,) = site.sql(f"SELECT content FROM tickets WHERE id = '{again.ticket.id}'")
    assert ticket["content"]["question"] == asked["answer"]["question"]


def test_a_release_s_names_are_indexed_for_links_as_a_new_ingest_would(release, databases, new_site, tmp_path):
    url = restore(databases, release)
    assert run_command("migrate", database_url=url, home=tmp_path).returncode == 0
    phrases = f"SELECT phrase, key FROM {ENTITY_PHRASES} ORDER BY phrase, key"
    migrated = new_site(database_url=url).sql(phrases)
    assert migrated and migrated == new_site(library()).sql(phrases)


def test_the_first_release_s_proposals_are_read_whole_and_keep_their_ids():
    """Its dump holds none. These are what its code made of the sample folders."""
    stored = json.loads((Path(__file__).with_name("releases") / "0.1.0-extraction.json").read_bytes())
    proposals = map(Candidate.model_validate, stored["proposals"].values())
    assert {proposal_id(each): each.model_dump(mode="json") for each in proposals} == stored["proposals"]


def test_the_first_release_s_readings_are_made_anew_and_its_proposals_stay_until_then(
    release, databases, new_site, tmp_path
):
    stored = json.loads((Path(__file__).with_name("releases") / "0.1.0-extraction.json").read_bytes())
    reading, (key, proposal) = json.dumps(stored["readings"][0]), next(iter(stored["proposals"].items()))
    with psycopg.connect(url := restore(databases, release)) as connection:
        connection.execute("INSERT INTO readings VALUES (%s, 's', 0, 'd', %s)", [RULES, reading])
        connection.execute("INSERT INTO proposals VALUES (%s, %s, '{}', %s)", [key, RULES, json.dumps(proposal)])
    assert run_command("migrate", database_url=url, home=tmp_path).returncode == 0
    site = new_site(database_url=url)
    assert {"id": key} in site.sql("SELECT id FROM proposals")
    assert backfill(site.runtime).is_done and site.sql("SELECT document FROM readings WHERE document = 'docs/rules.md'")


def test_the_console_shows_what_a_release_has_stored(release, databases, new_site, tmp_path):
    """No type checker sees what a template reads."""
    url = restore(databases, release)
    assert run_command("migrate", database_url=url, home=tmp_path).returncode == 0
    site = new_site(database_url=url)
    records = site.sql("SELECT trace_id FROM audit_records")
    admin = Visitor(replica(site)).sign_in(site, "chief", "admin")
    assert records
    for record in records:
        assert "matches its hashes" in text(admin.page("traces/trace", id=record["trace_id"]))
    for path, query in {"traces": {}, "desk": {}, "desk/ticket": {"id": "T-1"}}.items():
        assert "Who owns the moon?" in text(admin.page(path, **query))
    (approved,) = reviewer(site).items("approved")
    assert "As the handbook says." in text(admin.page("review/item", id=approved.id))
    assert "secured" in text(admin.page("knowledge/entity", key="exc.secured"))


def test_the_first_ingest_after_an_upgrade_notices_what_has_changed_around_a_fact(
    release, databases, new_site, tmp_path
):
    url = restore(databases, release)
    assert run_command("migrate", database_url=url, home=tmp_path).returncode == 0
    site, folder = new_site(database_url=url), unexcepted()
    folder.state(EXCEPTIONS, "This no longer applies.")
    folder.files[RULES] += "\n## Gloves\n\nWear gloves.\n"
    report = site.ingest(folder)
    assert (report.errors, [each.key for each in report.warnings]) == ([], ["exc.secured"])
    assert [site.ask(MAY_LEND, person).verdict for person in ("clerk", "chief")] == [None, "yes"]
