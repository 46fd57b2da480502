"""A knowledge folder: the files that a source hands to ingest, and the ids of the documents in them."""

import posixpath
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import unquote

from bs4 import UnicodeDammit

from agent.documents.report import BadFile
from agent.language.words import clean

MAX_FILE_BYTES = 20 * 1024 * 1024
# A page of NVD's API has 2,000 records, and single records list thousands of products.
MAX_FEED_BYTES = 250 * 1024 * 1024

ACCESS_FILE, PEOPLE_FILE, GROUPS_FILE, ONTOLOGY_FILE = "access.yaml", "people.csv", "groups.csv", "ontology.yaml"
DOCUMENTS_FILE, PROFILES_FILE = "documents.yaml", "profiles.csv"
DOCUMENTS, FACTS = "docs/", "facts/"
FEEDS, INVENTORY_FILE = "feeds/", "inventory.csv"


@dataclass(frozen=True)
class Listing:
    location: str
    # By path. A reader raises BadFile if it cannot deliver.
    files: Mapping[str, Callable[[], bytes]]
    # Folders that could not be listed, with the reason. What they held is not taken as deleted.
    gaps: Mapping[str, str] = field(default_factory=dict)
    # The other files in and around it, which are only searched for facts that have gone astray.
    strays: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)

    def under(self, prefix: str) -> list[str]:
        return sorted(path for path in self.files if path.startswith(prefix))

    def in_gap(self, path: str) -> bool:
        return path.startswith(tuple(self.gaps))

    def text(self, path: str) -> str:
        return decode(self.files[path]())

    def image(self, page: str, reference: str, may_take: Callable[[str], bool] = lambda _: True) -> bytes | None:
        """The file that a page refers to, if it is among the documents and the page may take in that path."""
        address = unquote(reference.partition("#")[0].partition("?")[0]).replace("\\", "/")
        base = DOCUMENTS if address.startswith("/") else posixpath.dirname(page)
        path = document_id(posixpath.normpath(posixpath.join(base, address.lstrip("/"))))
        with suppress(BadFile):  # It is reported under its own name.
            data = self.files[path]() if path.startswith(DOCUMENTS) and path in self.files else None
            return data if data is not None and may_take(path) else None
        return None


def decode(data: bytes) -> str:
    text = (UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "") if data else ""
    if "\x00" in text:
        raise BadFile("this is not a text file; save it as UTF-8")
    return text


def document_id(path: str) -> str:
    return clean(path).replace("\\", "/").removeprefix("./").removeprefix("/")


def record_id(file: str, name: str) -> str:
    return f"{file}#{name}"


def file_of(document: str) -> str:
    """The file that holds a document. Only a feed holds several."""
    return document.rsplit("#", 1)[0] if document.startswith(FEEDS) else document


def name_of(document: str) -> str:
    """What stays when it is moved or converted: its file's name without the ending, or its name in a feed."""
    return (document.removeprefix(file_of(document)) or PurePosixPath(document).stem).casefold()
