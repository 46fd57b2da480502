"""What sync needs of a source: a scan of its documents with their readers, and each document's bytes."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Protocol

from pydantic import AfterValidator, BaseModel

from agent.documents.document import Composed, Original
from agent.documents.report import BadFile, IngestReport
from agent.domain.people import Group, Person
from agent.domain.readers import Readers
from agent.domain.standing import DocumentsFile
from agent.domain.written_facts import FactRecord
from agent.errors import ProvisoError
from agent.language.words import clean
from graph_schema.ontology import Ontology

# Every id starts with its source's name and a slash. The knowledge folder also owns its feeds and inventory.
KNOWLEDGE_FOLDER = "docs"
# The resolutions that reviewers have published. No declared source can have a dot in its name.
RESOLUTIONS = "desk.resolutions"

# Called with a stage's name, how much of it is done, and its size.
Progress = Callable[[str, int, int], None]


class SourceDown(ProvisoError):
    """The source as a whole does not answer, so there is no use in asking for the next document."""


class Denied(BadFile):
    """The source has answered that Proviso may not read this, or that it is not there."""


class SourceEntry(BaseModel, frozen=True):
    id: str
    # None if they could not be read.
    readers: Readers | None
    # Changes whenever the content does. Without one, the document is fetched each time.
    version: str = ""
    # As in `Original`.
    form: str = ""
    title: Annotated[str, AfterValidator(clean)] = ""
    url: str | None = None
    date: datetime.date | None = None
    is_archived: bool = False
    # What `fetch` needs to find it.
    address: Mapping[str, str] = {}
    # Why it is not to be fetched. An earlier version stays.
    fault: str = ""
    is_error: bool = True
    # Whether the stored text may hold something that its readers have lost, unless the version is the same.
    hides_old_text: bool = False


@dataclass(frozen=True)
class Fetched:
    content: Original | Composed
    # Handed to the next `fetch`, for a conditional request.
    validator: str = ""
    # For a page whose hyperlinks are URLs: the id of the document that one shows.
    document_at: Callable[[str], str | None] | None = None


class BatchSummary(NamedTuple):
    digest: str
    # The documents that its records name.
    sources: list[str]
    # Of the columns of a profile that its quantities name.
    units: dict[str, str]


class FactBatch(NamedTuple):
    """Records that are read and replaced together, unchecked: a facts file's, or a feed record's."""

    name: str
    summary: BatchSummary
    read: Callable[[], list[FactRecord]]


class Facts(BaseModel):
    """What the knowledge folder's records are checked with."""

    # None if it could not be read, so that no fact can be checked.
    ontology: Ontology | None
    # Who would read the sources that they name and the folder lacks.
    absent: dict[str, Readers] = {}
    # It may name the documents of any source too.
    documents: DocumentsFile = DocumentsFile()


@dataclass(frozen=True)
class Control:
    """What the knowledge folder has besides documents."""

    location: str
    facts: Facts
    # None if the stored records are to stay.
    batches: Sequence[FactBatch] | None
    people: Mapping[str, Person]
    groups: Mapping[str, Group]
    good_files: Mapping[str, str]


@dataclass
class Scan:
    """Filled in by the source. What it holds when the source fails is still used."""

    source: str
    # A quick scan serves the permissions only, and may rely on the memory for the rest.
    is_thorough: bool = True
    # The source's own, kept from scan to scan.
    memory: str = ""
    # Raises if the scan is to end early.
    pulse: Callable[[], None] = lambda: None
    # The principals among the readers of the stored documents. Their members count even if no entry names them now.
    in_use: frozenset[str] = frozenset()
    report: IngestReport = field(default_factory=IngestReport)
    entries: dict[str, SourceEntry] = field(default_factory=dict)
    # For each of the source's principals, those of Proviso that it stands for.
    members: dict[str, set[str]] = field(default_factory=dict)
    control: Control | None = None
    # Beginnings of ids that were not looked at.
    gaps: tuple[str, ...] = ()
    # If not, the documents that were not seen keep their readers, until those are too old.
    is_complete: bool = True
    # Whether losing all or most documents is a fault, such as a lost mount, and no wish to delete them.
    doubts_loss: bool = True
    # What readers must satisfy from now on as well, for stored documents that are not among the entries.
    narrowed: dict[str, Readers] = field(default_factory=dict)
    # If not, the documents that were not seen are hidden, and kept.
    may_delete: bool = True

    def add(self, entry: SourceEntry) -> None:
        self.pulse()
        self.entries[entry.id] = entry

    def principal(self, name: str) -> str:
        """Qualified, so that no source can name a group of another, or of people.csv."""
        return f"{self.source}/{name}"

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """For listing one space or library, whose failure is to leave the others alone."""
        try:
            yield
        except Denied as error:
            self.may_delete = False
            self.report.error(self.source, f"{error} (its documents are hidden, and nothing is deleted)", name)
        except BadFile as error:
            self.fail(error, name)

    def fail(self, error: Exception, part: str = "") -> None:
        self.is_complete = False
        self.report.error(self.source, f"{error} (nothing is deleted)", part)


class Source(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def max_age(self) -> datetime.timedelta | None:
        """How long the permissions of a complete scan are trusted. None where the operator states them."""

    def scan(self, scan: Scan) -> None:
        """Raises SourceDown or BadFile."""

    def fetch(self, entry: SourceEntry, validator: str) -> Fetched | None:
        """None if the validator still holds. Raises SourceDown or BadFile. Needs no scan in the same process."""


@dataclass(frozen=True)
class Removed:
    """Stands for a source that is no longer declared, and has nothing."""

    name: str
    max_age: None = None

    def scan(self, scan: Scan) -> None:
        scan.doubts_loss = False

    def fetch(self, entry: SourceEntry, validator: str) -> None:
        raise SourceDown("it is no longer declared")
