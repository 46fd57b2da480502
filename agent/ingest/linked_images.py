"""Which of a folder's images a page may take in."""

import posixpath
from collections.abc import Callable
from urllib.parse import unquote

from agent.documents.listing import DOCUMENTS, Listing, document_id
from agent.documents.readers.images import ImageResolver
from agent.documents.report import BadFile
from agent.domain.readers import Readers, within


def folder_images(listing: Listing, readers: Callable[[str], Readers], page: str) -> ImageResolver:
    def resolve(reference: str) -> bytes | None:
        address = unquote(reference.partition("#")[0].partition("?")[0]).replace("\\", "/")
        base = DOCUMENTS if address.startswith("/") else posixpath.dirname(page)
        path = document_id(posixpath.normpath(posixpath.join(base, address.lstrip("/"))))
        if not (path.startswith(DOCUMENTS) and path in listing.files and within(readers(page), readers(path))):
            return None
        try:
            return listing.files[path]()
        except BadFile:
            return None  # It is reported under its own name.

    return resolve
