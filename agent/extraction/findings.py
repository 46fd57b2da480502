"""What is read from one section, in the section's own words. It depends on no other document and on no vocabulary."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from graph_schema.properties import Value

Effect = Literal["permit", "forbid"]
# Why a gate turned a finding away.
Cause = Literal["quote", "class", "relation type", "ends", "property", "identifier", "name", "incomplete"]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Thing(_Frozen):
    # Empty where the text does not tell the class. Then it can only be a known entity.
    type: str
    name: str
    aliases: tuple[str, ...] = ()
    properties: dict[str, Value] = {}


class _Finding(_Frozen):
    quote: str
    extractor: str
    version: str
    confidence: float


class Mention(_Finding):
    thing: Thing


class Connection(_Finding):
    origin: Thing
    type: str
    target: Thing
    properties: dict[str, Value] = {}


class Norm(_Finding):
    """A permission or a prohibition. Whether it is a rule or an exception shows only beside the others."""

    effect: Effect
    language: str
    # Those whom it addresses. Empty if it names nobody.
    subjects: tuple[str, ...] = ()
    action: str
    conditions: tuple[str, ...] = ()
    properties: dict[str, Value] = {}


class Reading(_Frozen):
    """Store it as JSON under `Extraction.digest`, and hand it back to `Extraction.link`."""

    document: str
    mentions: tuple[Mention, ...] = ()
    connections: tuple[Connection, ...] = ()
    norms: tuple[Norm, ...] = ()
    rejected: dict[Cause, int] = {}

    @property
    def is_empty(self) -> bool:
        return not (self.mentions or self.connections or self.norms or self.rejected)
