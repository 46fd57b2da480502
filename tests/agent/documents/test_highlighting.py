"""Finding a quote by its fingerprint, and linking to it in the original."""

import pytest

from agent.documents.highlighting import fingerprint, highlight
from agent.documents.lines import document_lines
from agent.documents.originals import link_into
from tests.support.documents import read

PAGE = """# Kilns

## Firing

Potters may fire “raku” ware alone. The kiln takes up to 500 pieces. Wear gloves.

1. Close the *door*.
2. Set the dial.

| Clay | Degrees |
|---|---|
| Stoneware | 1260 |

## Glazing

Wear gloves.
"""


def found(quote, section=""):
    document = read("a.md", PAGE)
    lines = document_lines(document.passages)
    return lines, highlight(lines, document.folded_text, fingerprint(quote, section))


@pytest.mark.parametrize(
    ("quote", "marked"),
    [
        ('fire "raku"   ware', ["fire “raku” ware"]),
        ("ware alone. The kiln", ["ware alone.", "The kiln"]),
        ("Close the **door**. Set the dial.", ["Close the door.", "Set the dial."]),
        ("1. Close the door.\n  2. Set the dial.", ["Close the door.", "Set the dial."]),
        ("| Stoneware | 1260 |", ["Clay: Stoneware; Degrees: 1260"]),
        ("Clay: Stoneware; Degrees: 1260", ["Clay: Stoneware; Degrees: 1260"]),
        ("Clay | Degrees | Stoneware | 1260", ["Clay: Stoneware; Degrees: 1260"]),
        ("Firing Potters may", ["Firing", "Potters may"]),
        ("Kilns", []),
    ],
)
def test_exactly_the_quote_is_marked_in_whatever_form_it_was_copied(quote, marked):
    lines, result = found(quote)
    assert [lines[number].shown[start:end] for number, (start, end) in result.spans.items()] == marked


@pytest.mark.parametrize("quote", ["up to 50", "otters may fire", "Potters may not fire", "", "***"])
def test_what_the_document_does_not_say_is_not_found(quote):
    assert found(quote)[1] is None


def test_a_repeated_sentence_is_marked_in_the_cited_section_or_else_where_it_first_stands():
    for section, wanted in {"Glazing": "Glazing", "Firing": "Firing", "Renamed": "Firing"}.items():
        lines, result = found("Wear gloves.", section)
        assert [lines[number].section for number in result.spans] == [wanted]


def test_a_sentence_that_two_passages_share_is_read_once():
    sentences = [f"Shelf {number} holds the jugs and bowls of one potter." for number in range(60)]
    passages = read("a.md", " ".join(sentences)).passages
    assert len(passages) > 1 and [line.text for line in document_lines(passages)] == sentences


@pytest.mark.parametrize(
    ("url", "page", "blocks", "link"),
    [
        (
            "https://x.org/a",
            None,
            ["Part-time, R&D: 5 %"],
            "https://x.org/a#:~:text=Part%2Dtime%2C%20R%26D%3A%205%20%25",
        ),
        ("https://x.org/a#top", None, ["für"], "https://x.org/a#top:~:text=f%C3%BCr"),
        ("https://x.org/a", None, ["a b c d e f g h i"], "https://x.org/a#:~:text=a%20b%20c%20d,f%20g%20h%20i"),
        ("https://x.org/a", None, ["Stoneware", "", "1260"], "https://x.org/a#:~:text=Stoneware,1260"),
        ("https://x.org/a.pdf?version=2#page=1", 7, ["words"], "https://x.org/a.pdf?version=2#page=7"),
        ("https://x.org/a.DOCX?web=1", None, ["words"], "https://x.org/a.DOCX?web=1"),
        ("https://x.org/a", None, [], "https://x.org/a"),
    ],
)
def test_the_original_opens_at_the_page_or_the_words(url, page, blocks, link):
    assert link_into(url, page, blocks) == link
