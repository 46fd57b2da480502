"""Which paths from a vulnerability to an application hold, once the versions are compared."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product
from typing import NamedTuple

from agent.domain.assertions import EntityAssertion
from agent.grouping import grouped
from agent.retrieval.matches import FoundPath, Matches
from agent.retrieval.matching import Matcher
from agent.understanding.lexicon import Lexicon
from agent.verdicts.rules import is_reliable
from agent.vulnerabilities import names as pack
from agent.vulnerabilities.versions import ANY, PRODUCT_LEVEL, VersionMatch, matches
from graph_schema.facts import Entity, Fact, Relation


class Exposure(NamedTuple):
    """A vulnerability and an application that meet at a product."""

    affects: Relation
    uses: Relation
    # The surest first. Empty if no pinned version is affected.
    matches: Sequence[VersionMatch]


class ExposureMatcher(Matcher):
    """A path whose versions cannot be compared is to be mentioned, but is not in the answer set."""

    # Lenient is the second pass, which admits such paths. It is made only if the first has met one.
    _is_lenient = _has_met_vague = False

    def run(self) -> Matches:
        found = super().run()
        if self._has_met_vague:
            self._is_lenient = True
            found = replace(found, possible=[p for paths in self._ends().values() for p in paths if _is_vague(p)])
            self._traversal.confirm()
        anchors = (key for branch in self._pattern.branches for key in branch.anchors)
        notes: list[Fact] = [each.fact for key in anchors for each in self.current(key)[:1] if is_rejected(each.fact)]
        if applications := sorted({each.uses.origin for each in exposures([*found.paths, *found.possible])}):
            owning = self._snapshot.relations_at(applications, [pack.OWNS], outgoing=False).values()
            owners = (each.fact for each in owning if is_reliable(each, self._lexicon.entities))
            notes += [*(each.fact for each in found.relations), *sorted(owners, key=lambda each: each.title)]
            notes += [fact for key in applications for fact in self._stating(key, pack.CRITICALITY)]
        # The score's properties are worded together, so the answer is the same whichever of them is meant.
        gist = (frozenset(found.grounds), pack.SCORE) if self._pattern.property in pack.SCORE_PROPERTIES else found.gist
        return replace(found, facts=[*found.facts, *notes], gist=gist, notes=notes)

    def admitted(self, paths: list[FoundPath]) -> list[FoundPath]:
        holding = self.conceivable(paths)
        sure = [path for path in holding if not _is_vague(path)]
        self._has_met_vague |= len(sure) < len(holding)
        return sorted(holding, key=_is_vague) if self._is_lenient else sure

    def conceivable(self, paths: list[FoundPath]) -> list[FoundPath]:
        affected = (path for path in paths if all(each.matches for each in exposures([path])))
        return [p for p in affected if not any(is_superseded(each.fact, self._lexicon) for each in p.relations)]

    def agree(self, paths: list[FoundPath]) -> bool:
        """Versions must match also where two branches meet at the product."""
        pairs = combinations(grouped((path.route, path) for path in paths).values(), 2)
        return all(self.admitted([one.then(other.reversed()) for one, other in product(*pair)]) for pair in pairs)

    def current(self, key: str) -> list[EntityAssertion]:
        return current(super().current(key))


def exposures(paths: Iterable[FoundPath]) -> Iterable[Exposure]:
    for one, other in (pair for path in paths for pair in pairwise(each.fact for each in path.relations)):
        if {one.type, other.type} == {pack.AFFECTS, pack.USES} and one.target == other.target:
            affects, uses = (one, other) if one.type == pack.AFFECTS else (other, one)
            pinned, versions = uses.properties.get(pack.VERSION, ANY), affects.properties.get(pack.VERSIONS, ANY)
            yield Exposure(affects, uses, matches(str(pinned), str(versions)))


def current(assertions: Sequence[EntityAssertion]) -> list[EntityAssertion]:
    """Of one entity's visible assertions, those that count: the newest feed record first, then all that are no record.

    It is decided here and not at ingest, because a record that the asker cannot read must supersede nothing.
    """
    records = [a for a in assertions if a.fact.type == pack.VULNERABILITY and pack.LAST_MODIFIED in a.fact.properties]
    records.sort(key=lambda each: (str(each.fact.properties[pack.LAST_MODIFIED]), each.fact.source or ""))
    return [*records[-1:], *(each for each in assertions if each not in records)]


def is_superseded(relation: Relation, lexicon: Lexicon) -> bool:
    """Whether it comes from a record of which the asker can read a newer one."""
    assertions = lexicon.entities[relation.origin] if relation.type in (pack.AFFECTS, pack.HAS_WEAKNESS) else []
    return relation.source in {a.fact.source for a in assertions} - {a.fact.source for a in current(assertions)}


def is_rejected(fact: Entity) -> bool:
    status = str(fact.properties.get(pack.STATUS))
    return fact.type == pack.VULNERABILITY and status.casefold() == pack.REJECTED.casefold()


def _is_vague(path: FoundPath) -> bool:
    return any(surest.precision == PRODUCT_LEVEL for each in exposures([path]) for surest in each.matches[:1])
