import pytest

from agent.documents.listing import Listing
from agent.domain.readers import EVERYONE
from agent.ingest.sync.folders import FolderDocuments

BOARD, BOTH = (("group:board",),), (("group:board", "group:staff"),)


@pytest.mark.parametrize(
    ("page", "image", "reference", "is_given"),
    [
        (EVERYONE, EVERYONE, "../img/a%20b.png?v=2", True),
        (BOARD, EVERYONE, "/img/a b.png", True),
        (BOARD, BOTH, "/img/a b.png", True),
        (BOTH, BOARD, "/img/a b.png", False),
        (BOARD, (*BOARD, ("group:staff",)), "/img/a b.png", False),
        (EVERYONE, BOARD, "/img/a b.png", False),
        (EVERYONE, ((),), "/img/a b.png", False),
        (EVERYONE, EVERYONE, "../../people.csv", False),
        (EVERYONE, EVERYONE, "https://example.org/img/a b.png", False),
    ],
)
def test_a_page_takes_in_only_an_image_that_all_its_readers_may_see(page, image, reference, is_given):
    listing = Listing("here", dict.fromkeys(["docs/img/a b.png", "docs/desk/page.md", "people.csv"], lambda: b"data"))
    documents = FolderDocuments("docs", listing, lambda path: page if path.endswith(".md") else image, None)
    resolve = documents.original("docs/desk/page.md", set()).images
    assert (resolve(reference) == b"data") == is_given
