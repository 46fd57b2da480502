"""What a reviewer is shown: the items of the queue, and what was decided on them."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from agent.domain.answers import Typed
from agent.domain.vocabulary_changes import ASKERS
from agent.errors import Refusal
from graph_schema.facts import Fact

# The first five are extraction's. stale: a reviewed fact whose quote or surroundings have changed. lost: a restriction
# whose document is gone. fact: one that a reviewer deleted. restriction: a sentence that may restrict a reviewed rule.
# phrasing: a chat model's other words for an action or a condition.
Kind = Literal[
    "rule",
    "exception",
    "entity",
    "alias",
    "relation",
    "stale",
    "lost",
    "fact",
    "restriction",
    "feedback",
    "resolution",
    "phrasing",
]
State = Literal["proposed", "approved", "edited", "merged", "rejected"]

EXTRACTED: tuple[Kind, ...] = ("rule", "exception", "entity", "alias", "relation")


class Signature(BaseModel, frozen=True):
    reviewer: str
    at: datetime
    reason: str


class TextDifference(BaseModel, frozen=True):
    """The surroundings of a stale fact, a sentence or a heading a line."""

    # None if the reviewer could not read the old text, or if that went with its document.
    before: tuple[str, ...] | None
    now: tuple[str, ...]


class Part(BaseModel, frozen=True):
    """A proposal that is approved with an item, since that needs it."""

    id: str
    # Such as: new role “Clerk”.
    summary: str
    doubts: tuple[str, ...] = ()


class Item(BaseModel, frozen=True):
    # It changes with the content, so that nobody decides on what they have not seen.
    id: str
    kind: Kind
    state: State = "proposed"
    summary: str = ""
    # A fact's source, or what an answer or ticket quoted.
    documents: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    # Of the entities that the facts name, by key.
    names: dict[str, str] = {}
    quote: str = ""
    # Of a stale fact: the sentence that is now most like its quote. Approving makes it the quote.
    new_quote: str = ""
    quote_is_gone: bool = False
    difference: TextDifference | None = None
    # Names that difference.
    confirmation: str = Field("", exclude=True)
    # The ids of the open items that declare what this one points to.
    needs: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    # If it stands for several proposals from one sentence: their ids.
    members: tuple[str, ...] = ()
    # Of a restriction: the keys of the reviewed rules that it may restrict. `names` has their names.
    restricts: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    extractor: str = ""
    confidence: float | None = None
    # How many recent questions have led to its sentence, and to its document.
    asked: int = 0
    document_asked: int = 0
    # Of feedback and resolutions. `answer` is empty if it could rest on what the reviewer may not read.
    trace_id: str = ""
    question: str = ""
    answer: str = ""
    comment: str = ""
    decided: Signature | None = None

    @property
    def is_confirmable(self) -> bool:
        """Whether it is stale though its quote stands, so that it can be kept as it is."""
        return bool(self.confirmation) and not self.quote_is_gone

    @property
    def is_learned(self) -> bool:
        """Whether it is a name that askers have confirmed."""
        return self.extractor.partition(" ")[0] == ASKERS

    @property
    def is_extracted(self) -> bool:
        """Only what a document says may be decided in bulk."""
        return self.kind in EXTRACTED and not self.is_learned

    @property
    def all_doubts(self) -> tuple[str, ...]:
        """With those on its parts."""
        return tuple(dict.fromkeys([*self.doubts, *(doubt for each in self.parts for doubt in each.doubts)]))


class ItemRefusal(Refusal):
    """It is about these items. The console links to them, and the command line gives their ids."""

    def __init__(self, message: str, *items: Item) -> None:
        super().__init__(message)
        self.items = items


class QuoteContext(BaseModel):
    """A quote within its section."""

    document: str
    heading: str
    before: str
    quote: str
    after: str
    is_in_table: bool = False


class Detail(BaseModel):
    item: Item
    context: QuoteContext | None = None
    # What `edit` takes back, as in a facts file. For a resolution, the Markdown that would be published.
    editable: str = ""
    # Reviewed entities that a proposed one could be merged into, the likeliest first.
    similar: list[Typed] = []


class ReviewOutcome(BaseModel):
    # With the entities that were approved because those asked for need them.
    ids: list[str]
    generation: int
    # The keys of the rules and exceptions that were approved or confirmed.
    rules: list[str] = []
