"""One thing under two keys. Questions and exceptions then reach only one of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from agent.checking.findings import CheckFinding, FindingLocation, listed
from agent.checking.stated_rules import REVIEWED, StatedRule, StatedRules
from agent.language.words import fold
from agent.stores import survey
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

# A name that more bear is a kind of thing.
_MOST_NAMESAKES = 10


def find_duplicates(norms: StatedRules, snapshot: Snapshot) -> Iterator[CheckFinding]:
    yield from _same_norms(norms)
    yield from _same_entities(snapshot)


def _same_norms(norms: StatedRules) -> Iterator[CheckFinding]:
    alike: dict[object, dict[str, StatedRule]] = defaultdict(dict)
    for norm in norms.all:
        if norm.targets(desk.GOVERNS if norm.is_rule else desk.OVERRIDES):
            alike[norm.effect, norm.period, *map(norm.targets, desk.RULE_RELATIONS)].setdefault(norm.key, norm)
    for same in (each for each in alike.values() if len(each) > 1):
        yield CheckFinding(
            kind="duplicate",
            message=f"{listed(same)} say the same. An exception to only one of them makes a conflict.",
            remedy="Give them one key: several documents may state the same rule.",
            places=tuple(norm.place for norm in same.values()),
        )


def _same_entities(snapshot: Snapshot) -> Iterator[CheckFinding]:
    groups = survey.namesakes(snapshot, _MOST_NAMESAKES)
    versions: dict[str, list[Entity]] = defaultdict(list)
    for each in snapshot.entities({key for keys in groups for key in keys}):
        if each.flaw in REVIEWED and not survey.is_fed(each.fact.source):
            versions[each.fact.key].append(each.fact)
    for one, other in sorted({pair for keys in groups for pair in combinations(sorted(keys), 2)}):
        if name := _common_name(versions[one], versions[other]):
            first, second = versions[one][0], versions[other][0]
            yield CheckFinding(
                kind="duplicate",
                message=f'The {first.type} entities {one} and {other} are both called "{name}".',
                remedy="If they are one thing, give them one key. If not, give them names that tell them apart.",
                places=(FindingLocation.of(first), FindingLocation.of(second)),
            )


def _common_name(one: Sequence[Entity], other: Sequence[Entity]) -> str | None:
    """None where they only share an alias, as relatives share a surname, or where a property tells them apart."""
    if not (one and other) or one[0].type != other[0].type:
        return None
    known = {name: value for entity in one for name, value in entity.properties.items()}
    if any(known.get(name, value) != value for entity in other for name, value in entity.properties.items()):
        return None
    for first, second in ((one, other), (other, one)):
        theirs = {_spelling(name) for entity in second for name in entity.names}
        for name in (name for entity in first for name in (entity.name, *entity.labels.values())):
            if _spelling(name) in theirs:
                return name
    return None


def _spelling(name: str) -> str:
    """Other signs count: C is not C++."""
    return " ".join(fold(name).replace("-", " ").split())
