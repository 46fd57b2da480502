"""Which paths from a vulnerability to an application hold, once the versions are compared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from agent.domain.assertions import EntityAssertion
from agent.retrieval.traversal import FoundPath
from agent.understanding.lexicon import Lexicon
from graph_schema import vulnerabilities as pack
from graph_schema.facts import Entity, Relation
from graph_schema.version_ranges import ANY, PRODUCT_LEVEL, VersionMatch, matches


@dataclass
class Sifted:
    kept: list[FoundPath] = field(default_factory=list)
    # To be mentioned, but not in the answer set.
    product_level: list[FoundPath] = field(default_factory=list)


@dataclass(frozen=True)
class Join:
    """A vulnerability and an application that meet at a product."""

    affects: Relation
    uses: Relation

    @cached_property
    def matches(self) -> list[VersionMatch]:
        """The surest first. Empty if no pinned version is affected."""
        pinned, versions = self.uses.properties.get(pack.VERSION, ANY), self.affects.properties.get(pack.VERSIONS, ANY)
        return matches(str(pinned), str(versions))


def sift(paths: Sequence[FoundPath], lexicon: Lexicon) -> Sifted:
    if not pack.is_used(lexicon.ontology):
        return Sifted(list(paths))
    sifted = Sifted()
    for path in paths:
        found = [join.matches for join in joins(path)]
        if all(found) and not any(is_superseded(relation.fact, lexicon) for relation in path.relations):
            is_vague = any(surest.precision == PRODUCT_LEVEL for surest, *_ in found)
            (sifted.product_level if is_vague else sifted.kept).append(path)
    return sifted


def joins(path: FoundPath) -> Iterator[Join]:
    for one, other in pairwise(relation.fact for relation in path.relations):
        if {one.type, other.type} == {pack.AFFECTS, pack.USES} and one.target == other.target:
            yield Join(one, other) if one.type == pack.AFFECTS else Join(other, one)


def current(assertions: Sequence[EntityAssertion]) -> list[EntityAssertion]:
    """Of one entity's visible assertions, those that count: the newest feed record first, then all that are no record.

    It is decided here and not at ingest, because a record that the asker cannot read must supersede nothing.
    """
    records = [each for each in assertions if _is_record(each)]
    records.sort(key=lambda each: (str(each.fact.properties[pack.LAST_MODIFIED]), each.fact.source or ""))
    return [*records[-1:], *(each for each in assertions if not _is_record(each))]


def is_superseded(relation: Relation, lexicon: Lexicon) -> bool:
    """Whether it comes from a record of which the asker can read a newer one."""
    if relation.type not in (pack.AFFECTS, pack.HAS_WEAKNESS):
        return False
    assertions = lexicon.entities[relation.origin]
    older = {each.fact.source for each in assertions} - {each.fact.source for each in current(assertions)}
    return relation.source in older


def is_rejected(fact: Entity) -> bool:
    status = str(fact.properties.get(pack.STATUS))
    return fact.type == pack.VULNERABILITY and status.casefold() == pack.REJECTED.casefold()


def _is_record(assertion: EntityAssertion) -> bool:
    return assertion.fact.type == pack.VULNERABILITY and pack.LAST_MODIFIED in assertion.fact.properties
