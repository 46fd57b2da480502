"""A revocation holds from the next question on, whatever else is going on, and permissions fail closed."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from agent.errors import GraphUnavailable
from agent.ingest.sync import publishing
from agent.ingest.sync.folders import KnowledgeFolder
from agent.ingest.sync.revoking import publish_first
from agent.ingest.sync.scanning import scan_source
from agent.stores.database import Lock
from agent.stores.profiles import write_holdings
from agent.stores.record import KnowledgeStore
from agent.stores.snapshot import open_snapshot
from connectors.sources.folder import list_folder
from tests.support.folders import EXCEPTIONS, MAY_LEND, RULES, Folder, access_file, library
from tests.support.pdfs import screenshot
from tests.support.places import ALL, BOARD, ConfluencePlace, WebsitePlace, opened, readers_of
from tests.support.serving import wait_for
from tests.support.site import what_the_asker_gets

HOURS, CLOSING = "docs/hours.md", "When does the reading room close?"
MINUTES, BUDGET = "docs/board/minutes.md", "What is the budget for new maps?"
PAGE, IMAGE = "docs/page.md", "docs/pay.png"


def restricted():
    folder = library()
    folder.files["access.yaml"] += f"- {{match: {EXCEPTIONS}, readers: [group:board]}}"
    return folder


def verdict(site, asker="clerk"):
    answer = site.ask(MAY_LEND, asker, opens_ticket=False)
    return answer.verdict or answer.reason


@pytest.fixture
def wiki(new_site, tmp_path):
    with opened(ConfluencePlace, new_site(), tmp_path) as place:
        yield place


def test_it_holds_while_the_graph_is_down_and_the_graph_catches_up(site, monkeypatch):
    assert verdict(site) == "conditional"

    def down(*_, **__):
        raise GraphUnavailable("The graph is unavailable")

    with monkeypatch.context() as patch:
        patch.setattr(site.runtime.graph, "_attempt", down)
        with pytest.raises(GraphUnavailable):
            site.ingest(restricted())
        answer = site.ask(MAY_LEND, "clerk")
        assert answer.reason == "graph_down" and EXCEPTIONS not in answer.retrieved
        assert "deposit" not in str(site.audit(answer)).lower()
    assert verdict(site) == "graph_down"
    site.ingest(restricted())
    assert (verdict(site), verdict(site, "insider")) == ("no", "conditional")


def test_it_does_not_wait_for_a_long_ingest_which_does_not_undo_it(site):
    slow, revoking, seen = library(), restricted(), []
    for folder in (slow, revoking):
        folder.state("docs/new.md", "Atlases are kept in the cellar.")
    revoking.files["people.csv"] = revoking.files["people.csv"].replace("role.clerk,board", "role.clerk,")

    def revoke_meanwhile(stage, done, total):
        if (stage, done) == ("Embedding", 0):
            scanned_at = site.sql("SELECT checked_at FROM sources")[0]["checked_at"]
            others.append(pool.submit(site.ingest, revoking))
            wait_for(lambda: site.sql("SELECT 1 FROM published WHERE generation = 2"))
            # The scan notes the people after it has published the documents' readers.
            wait_for(lambda: site.sql("SELECT 1 FROM sources WHERE checked_at > %s", scanned_at))
            seen.append((verdict(site), verdict(site, "insider")))
        if (stage, done) == ("Publishing", 1):
            seen.append((verdict(site), verdict(site, "insider")))

    with ThreadPoolExecutor(1) as pool:
        others = []
        site.ingest(slow, revoke_meanwhile)
    assert (seen, others[0].result().errors) == ([("no", "no")] * 2, [])


def test_until_it_is_published_nobody_is_withheld_anything_and_then_only_what_they_have_lost(site, monkeypatch):
    seen = []

    def ask_meanwhile(*arguments):
        seen.append((verdict(site), HOURS in site.ask(CLOSING, "clerk").retrieved))
        return write_holdings(*arguments)

    monkeypatch.setattr("agent.ingest.sync.revoking._HEAD_START_SECONDS", 600)
    monkeypatch.setattr(publishing, "write_holdings", ask_meanwhile)
    site.ingest(restricted())
    assert seen == [("conditional", True), ("no", True)]


def test_a_group_that_no_page_had_named_keeps_its_page_and_a_new_member_gains_none_that_is_closing(wiki, monkeypatch):
    site, seen = wiki.site, []
    wiki.server.groups["night"] = ["acc-chief"]
    parking, pay = wiki.put("Parking", "Use the yard."), wiki.put("Pay", "The bonus is 900 francs.", groups=["night"])
    wiki.sync()

    def watched(*arguments):
        seen.append((readers_of(site, parking), readers_of(site, pay)))
        publish_first(*arguments)
        seen.append((readers_of(site, parking), readers_of(site, pay)))

    monkeypatch.setattr("agent.ingest.sync.revoking._HEAD_START_SECONDS", 600)
    monkeypatch.setattr("agent.ingest.sync.scanning.publish_first", watched)
    wiki.server.groups["night"], wiki.server.groups["day"] = list(wiki.server.groups["board"]), ["acc-chief"]
    wiki.page("Pay").groups = ["day"]
    wiki.restrict("Parking")
    wiki.put("Rota", "Nights are long.", groups=["night"])
    wiki.refresh()
    assert seen == [(ALL, {"chief"}), (BOARD, {"chief"})]


@pytest.fixture
def scan_unpublished(tmp_path, monkeypatch):
    """As when the scan is behind a long publication, and its process is killed."""
    monkeypatch.setattr("agent.ingest.sync.scanning.publish_first", lambda *_: None)

    def scan(site, folder):
        source = KnowledgeFolder(lambda: list_folder(folder.write(tmp_path)), site.runtime.database)
        scan_source(source, site.runtime, is_thorough=False, pulse=lambda: None)

    return scan


def test_an_audience_that_is_lost_is_absent_before_that_is_published(new_site, scan_unpublished):
    site, folder = new_site(restricted()), restricted()
    folder.files["access.yaml"] = folder.files["access.yaml"].replace("group:board", "user:chief@example.org")

    def answers():
        return [what_the_asker_gets(site.ask(each, "insider", opens_ticket=False)) for each in (MAY_LEND, BUDGET)]

    with site.runtime.database.exclusively(Lock.INGEST):
        scan_unpublished(site, folder)
        meanwhile = answers()
        assert (meanwhile[0]["verdict"], "7400" in str(meanwhile)) == ("no", False)
        assert "7400" in site.ask(BUDGET, "chief").text
    site.ingest(folder)
    assert answers() == meanwhile


def test_an_audience_that_is_partly_lost_gives_no_yes_until_a_question_has_that_published(new_site, scan_unpublished):
    folder = library()
    folder.rule("exc.audit", "forbid", "docs/board/audit.md", "Not during the audit.", OVERRIDES="rule.chief")
    folder.find("exc.audit")["concealed"] = True
    site = new_site(folder)
    folder.files["access.yaml"] += f"- {{match: {MINUTES}, readers: [user:insider@example.org]}}"
    with site.runtime.database.exclusively(Lock.INGEST):
        scan_unpublished(site, folder)
        assert (verdict(site, "chief"), verdict(site, "insider")) == ("graph_down", "conditional")
        assert "18:30" in site.ask(CLOSING, "chief").text and "7400" not in str(site.ask(BUDGET, "chief"))
        # Nor to those with whom an answer is shared, although its asker keeps all of it.
        with open_snapshot(site.runtime.database, "insider@example.org") as own, pytest.raises(GraphUnavailable):
            own.shared_with(["board"]).relations_at(["rule.chief"], ["OVERRIDES"], outgoing=False)
    wait_for(lambda: verdict(site, "chief") == "no")
    assert readers_of(site, MINUTES) == {"insider"}


def test_who_loses_a_part_of_what_everyone_reads_is_handed_over_until_that_is_published(site, scan_unpublished):
    with site.runtime.database.exclusively(Lock.INGEST):
        scan_unpublished(site, restricted())
        answer = site.ask(MAY_LEND, "clerk")
        assert (answer.outcome, answer.retrieved, verdict(site, "insider")) == ("escalated", [], "conditional")
        assert "deposit" not in str(site.audit(answer)).lower()
    wait_for(lambda: verdict(site) == "no")


def test_the_marker_of_a_deleted_document_does_not_go_with_the_last_one_of_its_audience(new_site, scan_unpublished):
    folder, lost, question = library(), "docs/board/cards.md", "Must I shred catalogue cards?"
    duty = "Clerks must shred catalogue cards."
    folder.rule("rule.shred", "require", RULES, duty, APPLIES_TO="role.clerk", GOVERNS="act.shred")
    folder.rule("exc.keep", "waive", lost, "During the audit there is no need for that.", OVERRIDES="rule.shred")
    site = new_site(folder)
    del folder.files[lost]
    site.ingest(folder)
    assert site.ask(question, "insider").outcome == "escalated"
    folder.files["access.yaml"] += f"- {{match: {MINUTES}, readers: [user:chief@example.org]}}"
    with site.runtime.database.exclusively(Lock.INGEST):
        scan_unpublished(site, folder)
        assert site.ask(question, "insider").outcome == "escalated"


def test_a_page_that_is_restricted_between_scan_and_fetch_is_never_open(wiki):
    wiki.put("First", "Nothing much.")
    page = wiki.put("Pay", "Nothing yet.")

    def meanwhile(stage, done, total):
        if (stage, done) == ("Reading", 1):
            wiki.restrict("Pay")
            wiki.put("Pay", "The bonus is 900 francs.")

    wiki.sync(meanwhile)
    assert readers_of(wiki.site, page) == BOARD


def test_a_refresh_opens_no_text_that_has_been_replaced_and_hides_what_has_vanished(wiki):
    site, edited, same = (
        wiki.site,
        wiki.put("Pay", "The bonus is 900 francs.", groups=["board"]),
        wiki.put("Same", "Text.", groups=["board"]),
    )
    vanished = wiki.put("Vanished", "More text.")
    wiki.sync()
    wiki.put("Pay", "Ask the board.")
    wiki.release("Pay"), wiki.release("Same"), wiki.remove("Vanished")
    wiki.server.groups["board"].remove("acc-chief")
    wiki.refresh()
    assert [readers_of(site, each) for each in (edited, same, vanished)] == [{"insider"}, ALL, set()]


def test_old_or_unreadable_permissions_hide_documents_and_hold_their_verdicts_back(wiki):
    site, folder = wiki.site, library()
    quote = "During the audit, not even the chief lends rare books."
    page = wiki.put("Audit", quote)
    folder.rule("exc.audit", "forbid", page, quote, OVERRIDES="rule.chief")
    del folder.files[page]
    wiki.sync()
    assert (site.ingest(folder).errors, verdict(site, "chief")) == ([], "no")

    wiki.server.upset("", 401)
    assert wiki.refresh().errors and readers_of(site, page) == ALL
    site.sql("UPDATE sources SET checked_at = checked_at - interval '4 hours'")
    assert (readers_of(site, page), verdict(site, "chief")) == (set(), "graph_down")
    status = site.command("status")
    assert status.returncode == 1 and "so its documents are hidden" in status.stdout and "answered 401" in status.stdout

    wiki.recover()
    wiki.server.upset("/restriction", 403)
    wiki.refresh()
    assert (readers_of(site, page), verdict(site, "chief")) == (set(), "graph_down")
    wiki.recover()
    wiki.refresh()
    assert verdict(site, "chief") == "no"


def test_a_website_closes_while_it_is_down_and_a_page_when_it_is_barred(new_site, tmp_path):
    with opened(WebsitePlace, new_site(), tmp_path) as cms:
        site, barred = cms.site, cms.put("Barred", "Text.")
        other = cms.put(
            "Other", 'See <a href="/help/Barred">this</a> and <a href="https://else.example/help/Barred">that</a>.'
        )
        cms.server.lastmod.clear()
        cms.sync()
        assert {row["handle"] for row in site.sql("SELECT handle FROM referrals")} == {f"/{barred}"}
        cms.server.upset("/Barred", 403)
        assert "it is hidden" in cms.sync().errors[0].reason
        assert (readers_of(site, barred), readers_of(site, other)) == (set(), ALL)
        cms.recover()
        assert (cms.sync().unchanged, readers_of(site, barred)) == (2, ALL)

        cms.break_listing()
        cms.restrict(None)
        cms.sync()
        assert readers_of(site, other) == BOARD
        cms.recover()
        cms.server.pages.clear()
        assert "lists no document at all" in cms.sync().errors[0].reason
        with site.runtime.database.connection() as connection:
            assert (len(KnowledgeStore(connection).document_digests()), readers_of(site, other)) == (2, set())


@pytest.fixture
def illustrated(monkeypatch):
    """A folder whose page takes in an image's text."""
    monkeypatch.setattr("agent.documents.readers.ocr.read_screenshot", lambda _: ["The bonus is 900 francs."])
    folder = Folder()
    folder.files |= {PAGE: "# Pay\n\nSee: ![](pay.png)", IMAGE: screenshot("The bonus is 900 francs.")}
    return folder


def test_a_page_does_not_go_on_showing_an_image_that_was_restricted(new_site, illustrated):
    site, seen = new_site(illustrated), []
    assert len(site.sql("SELECT id FROM documents WHERE folded_text LIKE '%%900%%'")) == 2
    illustrated.files["access.yaml"] += f"- {{match: {IMAGE}, readers: [group:board]}}"
    site.ingest(illustrated, lambda *_: seen.append(readers_of(site, PAGE)))
    assert (seen[0], readers_of(site, PAGE)) == (set(), ALL)
    assert site.sql("SELECT id FROM documents WHERE folded_text LIKE '%%900%%'") == [{"id": IMAGE}]


def test_nor_during_or_after_a_publication_that_outlasts_the_scan(new_site, illustrated, tmp_path, monkeypatch):
    illustrated.files["access.yaml"] = access_file((PAGE, "group:board"), (IMAGE, "group:board, group:night"))
    site, is_writing, may_end = new_site(illustrated), Event(), Event()
    illustrated.files["access.yaml"] = access_file((PAGE, "group:board"), (IMAGE, "group:night"))

    def slowly(*arguments):
        is_writing.set(), may_end.wait(60)
        return write_holdings(*arguments)

    def outlasted(*arguments):
        publish_first(*arguments), is_writing.wait(60)

    monkeypatch.setattr("agent.ingest.sync.revoking._HEAD_START_SECONDS", 0)
    monkeypatch.setattr("agent.ingest.sync.scanning.publish_first", outlasted)
    monkeypatch.setattr(publishing, "write_holdings", slowly)
    source = KnowledgeFolder(lambda: list_folder(illustrated.write(tmp_path)), site.runtime.database)
    scan_source(source, site.runtime, is_thorough=False, pulse=lambda: None)
    with open_snapshot(site.runtime.database, "insider@example.org") as snapshot:
        meanwhile = snapshot.readable([PAGE])
    may_end.set()
    publishing.publish(publishing.Update(), site.runtime)
    assert (meanwhile, readers_of(site, PAGE)) == (set(), set())
