"""When a document is in force, and for whom."""

from collections.abc import Collection, Mapping
from datetime import date

from pydantic import BaseModel

# The last day of a document that has ended at an unknown time, and the first of a draft.
LONG_AGO, NOT_YET = date.min, date.max


class Standing(BaseModel, frozen=True):
    valid_from: date | None = None
    # For a superseded document, no later than the day before its successor comes into force.
    valid_until: date | None = None
    # One of each dimension that they name must hold.
    scopes: tuple[str, ...] = ()

    def holds_on(self, day: date) -> bool:
        return (self.valid_from or day) <= day <= (self.valid_until or day)

    def __str__(self) -> str:
        """For an admin."""
        days = (("from", self.valid_from), ("until", self.valid_until))
        when = " ".join(f"{word} {day}" for word, day in days if day)
        parts = [f"in force {when}"] if when else []
        if self.valid_until == LONG_AGO or self.valid_from == NOT_YET:
            parts = ["no longer in force" if self.valid_until == LONG_AGO else "not yet in force"]
        return ", ".join([*parts, *([f"for {', '.join(self.scopes)}"] if self.scopes else [])]) or "in force"


ALWAYS = Standing()
# By document. One that is not listed holds always and for everyone.
Standings = Mapping[str, Standing]


class DocumentEntry(BaseModel, frozen=True):
    """One entry of documents.yaml. None leaves a field to earlier entries, and to what the documents say."""

    match: str
    valid_from: date | None = None
    valid_until: date | None = None
    scopes: tuple[str, ...] | None = None
    supersedes: tuple[str, ...] | None = None


class DocumentsFile(BaseModel, frozen=True):
    entries: tuple[DocumentEntry, ...] = ()
    is_missing: bool = False
    # Whether it, or an entry of it, could not be read.
    has_slips: bool = False


class DeclaredStanding(Standing, frozen=True):
    """What documents.yaml says of one document."""

    # Each with the document's last day before it.
    successors: dict[str, date] = {}


class Succession(BaseModel, frozen=True):
    last_day: date
    quote: str


class StoredStanding(BaseModel, frozen=True):
    """All that bears on one document. What it comes to depends on which of its successors the reader may see."""

    declared: DeclaredStanding = DeclaredStanding()
    # By its own words or its source, where documents.yaml leaves it open.
    own: Standing = Standing()
    # The day on which it was first seen to be withdrawn or archived, if no date is given for that.
    withdrawn_by: date | None = None
    grounds: tuple[str, ...] = ()
    # The documents that say that they replace it.
    claimants: dict[str, Succession] = {}

    def seen_with(self, visible: Collection[str]) -> Standing:
        declared, own = self.declared, self.own
        claimed = (each.last_day for key, each in self.claimants.items() if key in visible)
        ends = [declared.valid_until, own.valid_until, *declared.successors.values(), *claimed]
        end = min(filter(None, ends), default=None)
        if self.withdrawn_by and (end is None or end >= self.withdrawn_by):
            end = LONG_AGO
        start, scopes = declared.valid_from or own.valid_from, declared.scopes or own.scopes
        return Standing(valid_from=start, valid_until=end, scopes=scopes)

    def inferences(self, visible: Collection[str]) -> list[str]:
        """The grounds other than documents.yaml, for an admin."""
        said = (f'{key} says "{each.quote}"' for key, each in self.claimants.items() if key in visible)
        return [*self.grounds, *said]

    def reasons(self, visible: Collection[str]) -> list[str]:
        successors = [key if key in visible else "another document" for key in self.declared.successors]
        declared = f"documents.yaml: superseded by {', '.join(successors)}" if successors else "documents.yaml"
        return [declared] * (self.declared != DeclaredStanding()) + self.inferences(visible)
