"""A revocation holds from the next question on, whatever else is going on, and permissions fail closed."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from agent.domain.answers import Question
from agent.errors import GraphUnavailable, Unavailable
from agent.ingest.sync.scanning import scan_source
from agent.stores.database import Lock
from agent.stores.record import KnowledgeStore
from connectors.sources.choice import open_sources
from tests.support.folders import EXCEPTIONS, MAY_LEND, Folder, library
from tests.support.pdfs import screenshot
from tests.support.places import ALL, ASKERS, BOARD, ConfluencePlace, WebsitePlace, opened, readers_of
from tests.support.serving import wait_for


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
            others.append(pool.submit(site.ingest, revoking))
            wait_for(lambda: site.sql("SELECT 1 FROM published WHERE generation = 2"))
            seen.append((verdict(site), verdict(site, "insider")))
        if (stage, done) == ("Publishing", 1):
            seen.append((verdict(site), verdict(site, "insider")))

    with ThreadPoolExecutor(1) as pool:
        others = []
        site.ingest(slow, revoke_meanwhile)
    assert (seen, others[0].result().errors) == ([("no", "no")] * 2, [])


def test_a_question_waits_for_a_revocation_that_is_not_published_or_publishes_it(wiki, monkeypatch):
    site, page = wiki.site, wiki.put("Pay", "The bonus is 900 francs.")
    wiki.sync()
    wiki.restrict("Pay")
    with open_sources(site.runtime.database) as (source,):
        scan_source(source, site.runtime.database, is_thorough=False, pulse=lambda: None)

    def retrieved(asker):
        return site.assistant.ask(Question("How high is the bonus?", ASKERS[asker])).retrieved

    monkeypatch.setattr("agent.service.assistant._WAITS_FOR_READERS", 1)
    with site.runtime.database.exclusively(Lock.INGEST):
        assert retrieved("chief") == [page]
        with pytest.raises(Unavailable, match="Permissions have just changed"):
            retrieved("clerk")
    assert (retrieved("clerk"), readers_of(site, page)) == ([], BOARD)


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


def test_a_page_does_not_go_on_showing_an_image_that_was_restricted(new_site, monkeypatch):
    monkeypatch.setattr("agent.documents.readers.ocr.read_screenshot", lambda _: ["The bonus is 900 francs."])
    folder, page = Folder(), "docs/page.md"
    folder.files |= {page: "# Pay\n\nSee: ![](pay.png)", "docs/pay.png": screenshot("The bonus is 900 francs.")}
    site, seen = new_site(folder), []
    assert len(site.sql("SELECT id FROM documents WHERE folded_text LIKE '%%900%%'")) == 2
    folder.files["access.yaml"] += "- {match: docs/pay.png, readers: [group:board]}"
    site.ingest(folder, lambda *_: seen.append(readers_of(site, page)))
    assert (seen[0], readers_of(site, page)) == (set(), ALL)
    assert site.sql("SELECT id FROM documents WHERE folded_text LIKE '%%900%%'") == [{"id": "docs/pay.png"}]
