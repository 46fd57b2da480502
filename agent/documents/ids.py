"""How documents are named."""

from pathlib import PurePosixPath

from agent.documents.listing import FEEDS
from agent.language.words import clean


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
