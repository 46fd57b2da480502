"""What is read from one section, in the section's own words. It depends on no other document and on no vocabulary."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from graph_schema.facts import Value

Effect = Literal["permit", "forbid"]
# stated: "may", "is forbidden". possible: "can". implied: "does not", "does it alone". tabled: a cell of a table.
Force = Literal["stated", "possible", "implied", "tabled"]
# Why a gate turned a finding away.
Cause = Literal["quote", "class", "relation type", "ends", "property", "identifier", "name", "incomplete"]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Thing(_Frozen):
    """An entity as a text names it."""

    # Empty where the text does not tell the class. Then it can only be a known entity.
    type: str
    name: str
    aliases: tuple[str, ...] = ()
    properties: dict[str, Value] = {}


class Finding(_Frozen):
    quote: str
    extractor: str
    confidence: float


class EntityMention(Finding):
    thing: Thing


class Connection(Finding):
    origin: Thing
    # Empty for the one relation that the ontology has between the two classes, in either direction.
    type: str
    target: Thing
    properties: dict[str, Value] = {}


class RelationCue(Finding):
    """Words that state a relation if known entities stand on both sides."""

    type: str
    origins: str
    targets: str
    # The sides must hold nothing but names, since the verb alone says too little.
    is_bare: bool = False


class ConditionText(_Frozen):
    """Words that set a condition."""

    text: str
    # Else it may as well be a part of the action, and counts only if it names a known condition.
    is_sure: bool = True


class Interpretation(_Frozen):
    """One way to divide a sentence into who acts and what is done."""

    subjects: tuple[str, ...] = ()
    action: str
    terms: tuple[ConditionText, ...] = ()


class RuleStatement(Finding):
    """A permission or a prohibition. Whether it is a rule or an exception shows only beside the others."""

    effect: Effect
    force: Force
    language: str
    # The likeliest first. Only the vocabulary can tell which is right.
    parses: tuple[Interpretation, ...]
    terms: tuple[ConditionText, ...] = ()
    # Under each of these the opposite holds.
    unless: tuple[ConditionText, ...] = ()
    # "even if": these point to what it overrides.
    despite: tuple[str, ...] = ()
    is_exceptional: bool = False
    # "only": it forbids to all others.
    is_exclusive: bool = False
    # It names nobody who acts: "must not be", "it is forbidden".
    is_impersonal: bool = False
    # A chat model has said what in it is role, action and condition.
    is_divided: bool = False
    properties: dict[str, Value] = {}

    @property
    def is_explicit(self) -> bool:
        return self.force in ("stated", "tabled")


class SectionReading(_Frozen):
    """All findings of a section. Store it as JSON under `Extraction.digest`, and hand it to `Extraction.link`."""

    document: str
    heading: str = ""
    # Kept only beside statements of rules, whose actions it helps to tell apart.
    text: str = ""
    version: str = ""
    mentions: tuple[EntityMention, ...] = ()
    connections: tuple[Connection, ...] = ()
    # Stored readings hold the cues and the statements under these names.
    remarks: tuple[RelationCue, ...] = ()
    norms: tuple[RuleStatement, ...] = ()
    rejected: dict[Cause, int] = {}

    @property
    def title(self) -> str:
        """The last part of its heading."""
        return self.heading.rpartition(" › ")[2]

    @property
    def is_empty(self) -> bool:
        return not (self.mentions or self.connections or self.remarks or self.norms or self.rejected)
