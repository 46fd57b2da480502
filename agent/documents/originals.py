"""Links into a document's original: to a page of a PDF, or to some words of a web page."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from agent.documents.readers.formats import SUFFIXES

# Longer quotes are given by their ends, which also lets a browser match across paragraphs.
_WHOLE_WORDS, _END_WORDS = 8, 4
_NO_WEB_PAGES = tuple(suffix for suffix, each in SUFFIXES.items() if each.kind == "binary" or each.name == "csv")


def blocks_of(quote: str) -> list[str]:
    """Where only the quote is at hand: cut wherever a sentence or a cell may end, and without its markup."""
    return re.split(r"\||\n|(?<=\w{3}[.:;!?])\s", re.sub("[*`]", "", quote))


def link_into(url: str, page: int | None, blocks: Sequence[str] = ()) -> str:
    """`blocks` are the quote's parts, none of which reaches over two paragraphs, list items or cells."""
    address, _, fragment = url.partition("#")
    path = address.partition("?")[0].lower()
    # Only a PDF has pages, whatever its address looks like.
    if page:
        return f"{address}#page={page}"
    if path.endswith(_NO_WEB_PAGES) or not (parts := [each.split() for each in blocks if each.strip()]):
        return url
    first, last = parts[0], parts[-1]
    ends = [first] if len(parts) == 1 and len(first) <= _WHOLE_WORDS else [first[:_END_WORDS], last[-_END_WORDS:]]
    # The directive gives a meaning to the hyphen, which `quote` leaves alone.
    terms = (quote(" ".join(words), safe="").replace("-", "%2D") for words in ends)
    return f"{address}#{fragment.partition(':~:')[0]}:~:text={','.join(terms)}"
