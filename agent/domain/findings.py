"""What is read from a document, by its wording or by a chat model, before it is tied to entities."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from graph_schema.facts import Value

Effect = Literal["permit", "forbid", "require", "waive", "set"]
# Why a gate turned a finding away.
Cause = Literal["quote", "class", "relation type", "ends", "property", "identifier", "name", "number", "incomplete"]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Thing(_Frozen):
    """An entity as a text names it."""

    # Empty where the text does not tell the class. Then it can only be a known entity.
    type: str
    name: str
    aliases: tuple[str, ...] = ()
    labels: dict[str, str] = {}
    # Such as a quantity's unit, a scope's dimension or a condition's bounds.
    properties: dict[str, Value] = {}
    # Set where the reader has chosen it from the vocabulary.
    key: str = ""


class Finding(_Frozen):
    quote: str
    extractor: str
    confidence: float
    # Something in particular for the reviewer to check. Most findings have none.
    doubt: str = ""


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


class StatedCondition(_Frozen):
    thing: Thing
    # The quantity whose bounds are the thing's properties.
    measures: Thing | None = None
    # The roles or teams whose approval it is.
    approvers: tuple[Thing, ...] = ()


class RuleStatement(Finding):
    """A rule or exception with all that its quote says of it. Alternatives are separate statements."""

    effect: Effect
    # Empty for an exception that holds for all whom its rule addresses.
    roles: tuple[Thing, ...]
    # An action, or with the effect `set` a quantity. None for an exception that names none.
    governs: Thing | None
    conditions: tuple[StatedCondition, ...] = ()
    scopes: tuple[Thing, ...] = ()
    refers_to: tuple[Thing, ...] = ()
    # `value`, `valid_from` and `valid_until`.
    properties: dict[str, Value] = {}
    # By its wording it sets another rule aside.
    is_exceptional: bool = False
    # How other statements of the same reading call it, and those of them that it sets aside, as "unless" does.
    label: str = ""
    overrides: tuple[str, ...] = ()
    # Its roles are those of what it overrides, in other words.
    is_for_all: bool = False
    # The rule that says all of this already.
    repeats: str = ""
    # A chat model has compared it with the other documents' rules.
    is_compared: bool = False


class SectionReading(_Frozen):
    """All findings of a section, or of the sections that a chat model has read together."""

    document: str
    heading: str = ""
    version: str = ""
    mentions: tuple[EntityMention, ...] = ()
    connections: tuple[Connection, ...] = ()
    cues: tuple[RelationCue, ...] = ()
    rules: tuple[RuleStatement, ...] = ()
    rejected: dict[Cause, int] = {}

    @property
    def is_empty(self) -> bool:
        return not (self.mentions or self.connections or self.cues or self.rules or self.rejected)
