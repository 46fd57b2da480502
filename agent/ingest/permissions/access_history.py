"""What earlier runs tell of who may read a knowledge folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from agent.domain.readers import Readers


class FormerDocument(BaseModel, frozen=True):
    """A restricted document, where it was."""

    id: str
    readers: Readers
    digest: str = ""
    # Of the entry that gave it those readers, if that is known.
    match: str | None = None


class AccessMemory(BaseModel, frozen=True):
    """Kept from scan to scan, so that a slip does not come to pass for the normal state."""

    # The last access.yaml that could be read.
    text: str | None = None
    # By their new ids, the documents that keep the readers of their old place.
    held: dict[str, FormerDocument] = {}
    # Moved documents that were opened on purpose, until they are published.
    released: list[str] = []
    # Restricted documents that are gone, and may turn up elsewhere. The latest come last.
    gone: list[FormerDocument] = []


@dataclass(frozen=True)
class AccessHistory:
    # Of the folder that was last published.
    location: str | None = None
    # As the last scan has left them, also of documents that are not published yet.
    readers: Mapping[str, Readers] = field(default_factory=dict)
    # Of the published documents.
    digests: Mapping[str, str] = field(default_factory=dict)
    text: Callable[[str], str | None] = lambda _: None
    memory: AccessMemory = field(default_factory=AccessMemory)
