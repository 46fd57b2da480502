"""Assertions: facts as they are stored, one for each source, with what a reader needs to trust them."""

import hashlib
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from agent.documents.surroundings import Places
from graph_schema.facts import Entity, Relation
from graph_schema.service_desk import ACTION, CONDITION, RULE_CLASSES, SYSTEM_STATE

# stale: its quote is gone, or the text around it has changed. incomplete: this rule lacks one of its relations.
# marker: it stands in for a fact that was rejected or lost.
Flaw = Literal["stale", "incomplete", "marker"]

# The key of the markers for restrictions of which nobody knows where they act. Each has a `role`, or none for all,
# and an `effect`, or none if it may be of any kind.
UNPLACED = "(unplaced)"

# Classes whose names a question may paraphrase.
MATCHED_BY_MEANING = (ACTION, CONDITION, SYSTEM_STATE, *RULE_CLASSES)


class _Assertion(BaseModel, frozen=True):
    audience: int
    flaw: Flaw | None = None

    @cached_property
    def id(self) -> str:
        """Assertions never change, so their content names them."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:32]


class EntityAssertion(_Assertion):
    fact: Entity
    # How many outgoing relations of each type a rule or exception was written with. Fewer means it is not whole.
    expects: dict[str, int] = {}

    @property
    def phrasings(self) -> tuple[str, ...]:
        """The texts that get an embedding."""
        if self.fact.type not in MATCHED_BY_MEANING or self.flaw == "marker":
            return ()
        return (*self.fact.names, self.fact.quote) if self.fact.quote else self.fact.names


class RelationAssertion(_Assertion):
    fact: Relation
    from_class: str
    to_class: str
    from_audiences: tuple[int, ...]
    to_audiences: tuple[int, ...]


Assertion = EntityAssertion | RelationAssertion


class Baseline(BaseModel, frozen=True):
    """What stood around a fact when it was written or confirmed. Stored only once the document says something else."""

    # Of the fact, or of the rule whose relations go with it.
    title: str
    places: Places
    # The digests of the surroundings then and now.
    before: str
    now: str = ""
    # Who could read the old text. Later readers may be meant for the later text alone.
    audience: int
    generation: int
    # The digest of the facts at that time, if a migration or a change to the vocabulary has rewritten them since.
    first_digest: str = ""


class Baselines(BaseModel):
    """Of one document."""

    # By the digest of the facts as they were written.
    units: dict[str, Baseline] = {}
    # The lines of surroundings, by their digest. Many facts share them.
    texts: dict[str, tuple[str, ...]] = {}


def phrasings_of(assertions: Iterable[Assertion]) -> list[str]:
    return [text for each in assertions if isinstance(each, EntityAssertion) for text in each.phrasings]


def order(assertion: Assertion) -> tuple[str, str]:
    """An order that does not depend on what else is stored."""
    return assertion.fact.title, assertion.fact.source or ""
