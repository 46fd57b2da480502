from agent.chat.messages import public_message
from agent.documents.passages import Passage, Piece, Window
from agent.domain.answers import Citation
from agent.domain.tickets import Quote
from agent.drafting.citations import with_origins
from agent.settings import Settings
from agent.stores.snapshot import open_snapshot
from connectors.cli.asking import render
from connectors.tickets.description import _passage
from tests.support.folders import BOARD, MAY_LEND, RULES


def window(document, **place):
    return Window(Passage(document, 0, "Manual", "Loans", (Piece("text", "Text.", "Text.", False, **place),)), 0, 0)


def test_every_front_end_shows_page_date_and_link(shared_library):
    origin = {"date": "2031-02-03", "url": "https://example.org/m"}
    citations = [
        Citation.at(window("manual.pdf", page=12), tag="S1", **origin),
        Citation.at(window("manual.pdf", page=3), tag="G1", **origin),
        Citation.at(window("talk.pptx", slide=4), tag="S2"),
    ]
    answer = shared_library.ask(MAY_LEND, "clerk").model_copy(update={"citations": citations, "language": "de"})
    assert [(each.tags, each.title, each.url) for each in public_message(answer).sources] == [
        ("[S1][G1]", "Manual · S. 3, 12 · 2031-02-03", origin["url"]),
        ("[S2]", "Manual · Folie 4", None),
    ]
    assert "  manual.pdf  [S1, G1]  S. 3, 12 · 2031-02-03 · https://example.org/m\n" in render(answer, "")
    in_ticket = _passage(Quote.at(window("rates.xlsx", sheet="Rates"), quote="Text.", **origin))
    assert in_ticket[0] == "From Manual, Loans, sheet Rates, 2031-02-03, https://example.org/m"


def test_only_a_readable_document_gets_its_link(shared_library):
    places = [Citation.at(window(document), tag="S1") for document in (RULES, BOARD)]
    with open_snapshot(shared_library.runtime.database, None) as snapshot:
        linked = with_origins(places, snapshot, Settings(document_url="https://example.org/k"))
    assert [each.url for each in linked] == [f"https://example.org/k/{RULES}", None]
