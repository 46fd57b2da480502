"""What a click on a source shows."""

import pytest

from agent.chat.excerpts import excerpt_message, source_button
from agent.domain.answers import Citation
from agent.errors import NotFound
from agent.settings import Settings
from agent.stores.snapshot import open_snapshot
from tests.support.folders import Folder

FILLER = " ".join(f"Shelf {number} holds the jugs and bowls of one potter." for number in range(40))
KILNS = f"""# Kilns

Ask before you begin.

## Firing

{FILLER} Potters may fire alone. However, not at night.

## Glazing

Wear:

- gloves
- a mask

## Drying

It takes a week.
"""


@pytest.fixture(scope="module")
def shown(module_site):
    folder = Folder()
    folder.files |= {"docs/kilns.md": KILNS, "documents.yaml": "- {match: docs/kilns.md, valid_until: 2001-01-01}"}
    site = module_site(folder)

    def show(*quotes, value=None):
        citations = [Citation(tag="S1", document="docs/kilns.md", quote=quote) for quote in quotes]
        with open_snapshot(site.runtime.database, None) as snapshot:
            settings = Settings(document_url="https://example.org")
            return excerpt_message(value or source_button(citations, "en").value, snapshot, settings)

    return show


def paragraphs(message):
    return ["".join(f"*{s.text}*" if s.is_highlighted else s.text for s in each) for each in message.excerpt]


def test_the_cited_sections_are_shown_around_their_quotes(shown):
    message = shown("may fire", "Potters may fire alone.", "a mask")
    firing, gap, prose, *glazing = paragraphs(message)
    assert (firing, gap, glazing) == ("▸ Firing", "…", ["▸ Glazing", "Wear:", "• gloves", "• *a mask*"])
    assert prose.endswith("one potter. *Potters may fire alone.* However, not at night.") and len(prose) < len(FILLER)
    assert (message.heading, message.text) == ("Kilns", "This document is not in force today.")
    assert message.sources[0].url == "https://example.org/docs/kilns.md#:~:text=may%20fire"


def test_no_other_text_stands_in_for_a_quote_that_is_gone(shown):
    message = shown("Potters may fire at night.")
    assert "no longer in this document" in message.text and message.excerpt == []
    assert paragraphs(shown("")) == ["Ask before you begin."]
    with pytest.raises(NotFound):
        shown(value="source:xx:%:")
