"""What an ingest did, and what its owner must look at."""

from dataclasses import dataclass, field


class BadFile(Exception):
    """Its message is the reason, for the person who wrote the file."""


@dataclass(frozen=True)
class FileProblem:
    file: str
    reason: str
    key: str = ""

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.key, self.reason) if part)


@dataclass
class IngestReport:
    errors: list[FileProblem] = field(default_factory=list)
    warnings: list[FileProblem] = field(default_factory=list)
    # What was inferred, and may be meant.
    notes: list[FileProblem] = field(default_factory=list)
    generation: int = 0
    published: bool = False
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    deleted: int = 0
    embedded: int = 0
    # In the documents that were read this time.
    unread_images: int = 0
    # The assertions that have come or gone.
    rewritten: int = 0
    entities: int = 0
    relations: int = 0
    people: int = 0

    def error(self, file: str, reason: str, key: str = "") -> None:
        self.errors.append(FileProblem(file, reason, key))

    def warn(self, file: str, reason: str, key: str = "") -> None:
        self.warnings.append(FileProblem(file, reason, key))

    def note(self, file: str, reason: str) -> None:
        self.notes.append(FileProblem(file, reason))

    def bad_file(self, file: str, error: BadFile, has_previous: bool) -> None:
        self.error(file, f"{error} (its previous version stays)" if has_previous else str(error))
