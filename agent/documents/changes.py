"""How the stored documents are to change."""

from dataclasses import dataclass, field

from agent.documents.document import Document


@dataclass
class DocumentChanges:
    written: dict[str, Document] = field(default_factory=dict)
    deleted: set[str] = field(default_factory=set)
    # Deleted, but not by their author: the same text has a new id, or the whole source was removed. Their facts are
    # not to be dropped in silence.
    moved: set[str] = field(default_factory=set)
