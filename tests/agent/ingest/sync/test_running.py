"""Sync by command and by schedule, shared among workers, and cut off."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
import yaml

from agent.domain.answers import Question
from agent.ingest.sync.run import SyncOptions
from agent.service.slots import Slots
from agent.stores.sources import REFRESH_TASK
from connectors.server.wiring import Wiring
from connectors.server.worker import Worker
from tests.support.confluence import TOKEN
from tests.support.folders import MAY_LEND, library
from tests.support.pdfs import Sheet, pdf, screenshot
from tests.support.places import ALL, ASKERS, BOARD, ConfluencePlace, opened, readers_of, traces_of
from tests.support.serving import serving, wait_for
from tests.support.site import PROVISO, environment

WAITING = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'assertions'::regclass"


@pytest.fixture
def wiki(new_site, tmp_path):
    with opened(ConfluencePlace, new_site(), tmp_path) as place:
        yield place


def written(folder, **sources):
    (folder / "sources.yaml").write_text(yaml.safe_dump({"sources": sources}))
    return folder / "sources.yaml"


def test_the_commands(wiki, tmp_path):
    site, page = wiki.site, wiki.put("Parking", "Bicycles are parked in the yard.")
    assert "no source yet" in site.command("status").stdout
    library().write(tmp_path / "knowledge")
    file = written(tmp_path, docs={"type": "folder", "path": "knowledge"}, wiki=wiki.fields)
    result = site.command("sync", file)
    assert (result.returncode, "6 added" in result.stdout, "generation 1" in result.stdout) == (0, True, True)
    assert traces_of(site, TOKEN) == []
    assert site.command("sync", file, "--only", "wikki").returncode == 2

    assert site.ingest(library()).deleted == 0
    (citation,) = site.ask("Where are bicycles parked?", "clerk").citations
    assert (citation.document, citation.title) == (page, "Parking")
    assert f"{page}\tParking\t{wiki.url('Parking')}" in site.command("status", "wiki").stdout

    wiki.restrict("Parking")
    assert (site.command("sync", tmp_path, "--permissions").returncode, readers_of(site, page)) == (0, BOARD)
    wiki.server.upset("/pages", 500)
    assert site.command("sync", file, "--only", "wiki").returncode == 1
    status = site.command("status")
    assert status.returncode == 1 and status.stdout.count("documents: ") == 2
    assert "which failed" in status.stdout and "error: wiki: space LIB: Confluence answered 500" in status.stdout

    file.write_text("sources: {}")
    assert "1 deleted" in site.command("sync", file).stdout
    assert (traces_of(site, "bicycles|wiki/acc"), site.sql("SELECT name FROM sources")) == ([], [{"name": "docs"}])
    assert site.ask(MAY_LEND, "clerk").verdict == "conditional"


def test_the_server_syncs_and_refreshes_on_a_schedule(wiki, tmp_path):
    site, page = wiki.site, wiki.put("Parking", "Bicycles are parked in the yard.")
    with serving(site, PROVISO_SOURCES_FILE=str(written(tmp_path, wiki=wiki.fields))):
        wait_for(lambda: site.sql("SELECT 1 FROM sources WHERE synced_at IS NOT NULL AND sync_due > now()"))
        assert readers_of(site, page) == ALL
        wiki.restrict("Parking")
        wiki.put("Later", "This one waits for the next sync.")
        site.sql("UPDATE sources SET refresh_due = now()")
        wait_for(lambda: site.sql("SELECT 1 FROM published WHERE generation = 2"))
        assert readers_of(site, page) == BOARD
        wait_for(lambda: not site.sql("SELECT 1 FROM procrastinate_jobs WHERE task_name = %s", REFRESH_TASK))
        assert (readers_of(site, page), len(site.sql("SELECT 1 FROM documents"))) == (BOARD, 1)


def test_a_worker_that_knows_only_the_database_takes_over_part_of_a_sync(wiki):
    site = wiki.site
    for number in range(17):
        wiki.put(f"Shelf {number}", f"It holds {number} atlases.")

    def let_a_worker_in(stage, done, total):
        if (stage, done) == ("Reading", 1):
            wiki.site.sql("UPDATE sources SET sync_due = 'infinity', refresh_due = 'infinity'")
            with mock.patch.dict(os.environ, PROVISO_SYNC="false"):
                assert Worker(Wiring(site.assistant)).queues == []
            Worker(Wiring(site.assistant)).drain()
            assert site.sql("SELECT 1 FROM documents") == []

    report = wiki.sync(let_a_worker_in, SyncOptions(asks_for_help=True))
    assert (report.added, report.embedded, report.generation, wiki.fetches()) == (17, 1, 1, 17)
    assert site.sql("SELECT 1 FROM staged UNION SELECT 1 FROM procrastinate_jobs") == []


def test_a_row_of_broken_pages_does_not_hold_up_the_others_for_ever(wiki, monkeypatch):
    pages = [wiki.put(f"Shelf {number}", "It holds atlases.") for number in range(4)]
    wiki.server.upset(r"/pages/10[012]\?", 500)
    assert "were not fetched" in wiki.sync().errors[-1].reason
    monkeypatch.setattr("random.shuffle", list.reverse)
    assert (wiki.sync().added, readers_of(wiki.site, pages[-1])) == (1, ALL)


def test_a_sync_that_is_killed_leaves_the_old_and_the_next_goes_on(wiki, tmp_path):
    site = wiki.site
    for title in ("Loans", "Hours", "Maps"):
        wiki.put(title, f"{title} follow the old rule.")
    wiki.sync()
    for title in ("Loans", "Hours", "Maps"):
        wiki.put(title, f"{title} follow the new rule.")
    stored, fetches = site.sql("SELECT * FROM passages ORDER BY document"), wiki.fetches()

    # The lock stops it inside its last transaction, after the documents are written and before the facts.
    with site.runtime.database.transaction() as connection:
        connection.execute("LOCK TABLE assertions IN SHARE MODE")
        command = [PROVISO, "sync", written(tmp_path, wiki=wiki.fields)]
        with subprocess.Popen(command, env=environment(**site.settings)) as process:
            try:
                wait_for(lambda: process.poll() is not None or site.sql(WAITING))
            finally:
                process.kill()
    assert process.returncode == -signal.SIGKILL
    assert site.sql("SELECT * FROM passages ORDER BY document") == stored

    report = wiki.sync()
    assert (report.changed, report.embedded, wiki.fetches() - fetches) == (3, 0, 3)
    assert traces_of(site, "old rule") == []


def test_background_work_waits_for_a_question_but_not_for_ever(monkeypatch):
    slots, order = Slots(1, 600), []
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr("agent.service.slots._LONGEST_PAUSE_SECONDS", 600)
        with slots.taken():
            pool.submit(lambda: (slots.give_way(), order.append("batch")))
            wait_for(lambda: slots._changed._waiters)
            order.append("answer")
    assert order == ["answer", "batch"]
    monkeypatch.setattr("agent.service.slots._LONGEST_PAUSE_SECONDS", 0)
    with slots.taken():
        slots.give_way()


def test_an_attached_pdf_is_cited_by_page_and_a_screenshot_with_its_page(wiki):
    page = wiki.put("Returns", 'Open the form. <ac:image><ri:attachment ri:filename="form.png"/></ac:image>')
    manual = pdf(*(Sheet().text(70, 200, text) for text in ("Maps lie flat.", "The cellar key hangs in the kitchen.")))
    wiki.page("Returns").attachments = {
        "att1": ("Manual.pdf", "application/pdf", manual, 1),
        "att2": ("form.png", "image/png", screenshot("Returns over 350 francs need the chief."), 1),
    }
    assert wiki.sync().errors == []
    (cited,) = wiki.site.assistant.ask(Question("Where does the cellar key hang?", ASKERS["clerk"])).citations
    assert (cited.document, cited.title, cited.url) == ("wiki/att1", "Manual", wiki.url("Returns") + "#page=1")
    assert (cited.page, cited.last_page) == (1, 2)
    assert wiki.site.sql("SELECT id FROM documents WHERE folded_text LIKE '%%350 francs%%'") == [{"id": page}]


def test_there_is_an_export_without_a_knowledge_folder(wiki, tmp_path):
    wiki.put("Parking", "Bicycles are parked in the yard.")
    assert wiki.site.command("sync", written(tmp_path, wiki=wiki.fields)).returncode == 0
    exported = wiki.site.command("export")
    assert (exported.returncode, yaml.safe_load(exported.stdout)) == (0, {"entities": [], "relations": []})
