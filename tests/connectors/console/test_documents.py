"""The list of documents, and one document with its quote."""

import pytest

from agent.console import documents
from connectors.console.addresses import source_url
from tests.support.console import MARKED_UP, SCRIPT, console_library, parsed, rows, text
from tests.support.folders import BOARD, RULES
from tests.support.pdfs import Sheet, pdf

FEES, OLD_FEES, MANUAL = "docs/fees & fines.html", "docs/old-fees.md", "docs/manual.pdf"
TABLES = """<h1>Gebühren</h1><h2>Loans</h2><p>Loans are free. Fines are not.</p><p>Ask at the desk.</p>
<ol start="3"><li>Fill in the form.<ul><li>Name</li><li>Street</li></ul></li><li>Sign it.</li></ol>
<table><tr><th>Reader</th><th>Item</th><th>Fee</th></tr>
<tr><td rowspan="2">Adult</td><td>Map; folded</td><td>4</td></tr><tr><td>Note: rare</td><td>9</td></tr>
<tr><td>Child</td><td></td><td>0</td></tr></table>"""
STANDINGS = f'- {{match: "{FEES}", valid_from: 2020-03-01, supersedes: [{OLD_FEES}]}}\n'


@pytest.fixture(scope="module")
def house(module_site):
    folder = console_library()
    sheets = (
        Sheet().text(70, 100, f"The key of the {name} is with the porter.") for name in ("attic", "vault", "yard")
    )
    folder.files |= {FEES: TABLES, MANUAL: pdf(*sheets), "documents.yaml": STANDINGS}
    folder.state(OLD_FEES, "A loan costs two francs.")
    return module_site(folder)


def test_the_list_holds_what_the_viewer_may_read_by_title_and_path(visitor, monkeypatch):
    clerk, chief = visitor("clerk", "desk"), visitor("chief", "desk")
    assert "Minutes" in text(chief.page("documents")) and "Minutes" not in text(clerk.page("documents"))
    assert text(clerk.page("documents", q="board"), ".empty") == text(clerk.page("documents", q="zzz"), ".empty") != ""
    assert [row[0] for row in rows(clerk.page("documents", q="GEBUHR"), "table")] == ["Gebühren"]
    assert [row[0] for row in rows(clerk.page("documents", q="fees"), "table")] == ["Gebühren", "Old-Fees not in force"]
    monkeypatch.setattr(documents, "DOCUMENTS_A_PAGE", 1)
    assert rows(clerk.page("documents", q="fees", page=2), "table")[0][1] == OLD_FEES


def test_a_hidden_document_answers_like_a_missing_one(visitor):
    clerk = visitor("clerk", "admin")
    hidden, missing = (clerk.get(source_url(each, "7400 francs")) for each in (BOARD, "docs/board/none.md"))
    assert (hidden.status_code, hidden.text) == (404, missing.text)
    assert text(parsed(visitor("chief", "desk").get(source_url(BOARD, "7400 francs"))), "mark") == "7400 francs"


def test_a_document_has_its_paragraphs_lists_and_tables(visitor):
    page = visitor("clerk", "desk").page("documents/read", id=FEES, quote="Note: rare | 9")
    assert [text(page, "h1"), text(page, ".document h2")] == ["Gebühren", "Loans"]
    assert [each.text for each in page.select(".document > p")] == [
        "Loans are free. Fines are not.",
        "Ask at the desk.",
    ]
    assert text(page, ".document ol .marker") == "3. 4."
    assert [each.text for each in page.select(".document ol ul li")] == ["Name", "Street"]
    assert text(page, ".document thead") == "Reader Item Fee"
    assert rows(page, ".document") == [["Adult", "Map; folded", "4"], ["Adult", "Note: rare", "9"], ["Child", "", "0"]]
    assert text(page, "mark") == "Adult Note: rare 9" and len(page.select("mark#quote[autofocus]")) == 1


def test_a_document_says_what_keeps_it_from_being_relied_on(visitor):
    clerk = visitor("clerk", "desk")
    old = clerk.page("documents/read", id=OLD_FEES, quote="A loan costs three francs.")
    assert "Its last day was 2020-02-29. It is superseded by Gebühren" in text(old, ".pinned")
    assert "no longer in this document" in text(old, ".pinned") and not old.select("mark")
    assert text(parsed(clerk.get(old.select_one(".pinned a")["href"])), "h1") == "Gebühren"
    assert not clerk.page("documents/read", id=RULES).select(".notice")
    marked_up = clerk.page("documents/read", id=MARKED_UP, quote=SCRIPT, at=SCRIPT)
    assert SCRIPT in text(marked_up, "h1") and not marked_up.select("main script")


def test_a_long_document_opens_at_the_part_with_the_quote_or_the_page(visitor, house, monkeypatch):
    monkeypatch.setattr(documents, "_PART_CHARACTERS", 10)
    published = house.runtime.settings.model_copy(update={"document_url": "https://files.example.org"})
    monkeypatch.setattr(house.runtime, "settings", published)
    reviewer, address = visitor("clerk", "reviewer"), source_url(MANUAL, "key of the vault")
    page = parsed(reviewer.get(address))
    assert "vault" not in address and text(page, ".document") == "Page 2 The key of the vault is with the porter."
    assert [link["href"] for link in page.select(".actions a")] == [
        "https://files.example.org/docs/manual.pdf#page=2",
        "/console/rules/document?id=docs%2Fmanual.pdf",
    ]
    following = parsed(reviewer.get(page.select_one("[rel=next]")["href"]))
    assert "yard" in text(following, ".document") and "Back to the quote" in text(following, ".actions")
    assert text(reviewer.page("documents/read", id=MANUAL, page=3), "#page") == "Page 3"
    rules = visitor("clerk", "desk").page("documents/read", id=RULES, quote="The chief may lend")
    assert [link["href"] for link in rules.select(".actions a")] == [
        "https://files.example.org/docs/rules.md#:~:text=The%20chief%20may%20lend"
    ]
