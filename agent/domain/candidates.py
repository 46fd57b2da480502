"""Candidates: facts that have passed the gates and await a person's decision."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agent.domain.findings import Cause
from agent.domain.readers import Readers
from graph_schema.facts import Entity, Fact, Relation

# alias: a further assertion of a reviewed entity, by a document that uses it and may have other names for it.
Kind = Literal["rule", "exception", "entity", "alias", "relation"]


class Candidate(BaseModel, frozen=True):
    """Decided as a whole. All its facts have `source` as their source, and only that document's words."""

    # The same whenever the same thing is found in the same document, by any extractor in any version.
    key: str
    kind: Kind
    source: str
    quote: str
    # None only for a relation. A rule or exception comes with all its outgoing relations.
    entity: Entity | None
    relations: tuple[Relation, ...] = ()
    # The keys of the candidates that declare what its relations point to.
    needs: tuple[str, ...] = ()
    # What a reviewer should look at, such as a sentence with two readings.
    doubts: tuple[str, ...] = ()
    extractor: str
    version: str
    confidence: float

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (self.entity, *self.relations) if self.entity else self.relations

    @property
    def title(self) -> str:
        """The key of its entity, or its relation as "FROM TYPE TO"."""
        return self.facts[0].title


@dataclass(frozen=True)
class Known:
    """What linking starts from."""

    # The reviewed facts, one for each source. Relations that no verdict needs may be left to `sources_of`.
    facts: Sequence[Fact]
    # Of every document. One that is missing here is used for no other.
    readers: Mapping[str, Readers]
    # The keys of rejected candidates. They are not proposed, and nothing is linked to them.
    refused: frozenset[str] = frozenset()
    # The rules and exceptions that reviewers have rejected, corrected or taken out.
    barred: Sequence[Entity] = ()
    # The documents that hold only for a time or for some people. Their rules stand for no other document's.
    limited: frozenset[str] = frozenset()
    # The documents in which a relation is reviewed, if it is not among the facts.
    sources_of: Callable[[Relation], Iterable[str | None]] = lambda _: ()


@dataclass(frozen=True)
class Proposals:
    # A candidate stands after those that it needs.
    candidates: list[Candidate]
    # By both steps: the readings' counts are included.
    rejected: Counter[Cause]


def stable_key(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:12]
