"""Exceptions that fewer people may read than their rule. The others are handed over, or get an incomplete answer."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache, cached_property

from agent.checking.findings import CheckFinding, FindingLocation, listed
from agent.checking.stated_rules import StatedRule, StatedRules
from agent.domain.readers import Readers, all_of
from agent.stores import survey
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk


def find_restricted(norms: StatedRules, snapshot: Snapshot, today: date) -> Iterator[CheckFinding]:
    audiences = _Audiences(snapshot)
    for norm in (each for each in norms.all if each.period[1] >= today.isoformat()):
        versions = norms.by_key[norm.key]
        targets = _narrowed_by(norm, norms) if norm.is_rule else norms.overridden(norm)
        gaps = {}
        for target in (each for each in targets if each.coincides_with(norm)):
            # The same key in a more widely read document closes the gap.
            if all(audiences.gap(target, version) for version in versions):
                gaps[target] = audiences.gap(target, norm)
        if gaps and norm is versions[0]:
            yield _finding(norm, list(gaps), set[str]().union(*gaps.values()), audiences, norms)


def _narrowed_by(rule: StatedRule, norms: StatedRules) -> list[StatedRule]:
    """A rule for a more special role sets aside the opposite rule for a general one, as an exception would."""
    named = rule.targets(desk.APPLIES_TO)
    lineage = set[str]().union(*(level for role in named for level in norms.levels.get(role, ())))
    others = (other for action in sorted(rule.targets(desk.GOVERNS)) for other in norms.rules_of[action])
    return [each for each in others if each.effect != rule.effect and each.targets(desk.APPLIES_TO) & (lineage - named)]


class _Audiences:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._misses = cache(self._can_miss)

    def gap(self, target: StatedRule, norm: StatedRule) -> set[str]:
        """The norm's key, or those of its conditions and roles, that some who read the target cannot see."""
        audience, hidden = target.assertion.audience, set[str]()
        parts: dict[str, tuple[int, ...]] = {norm.key: (norm.assertion.audience,)}
        parts |= {each.fact.target: each.to_audiences for each in norm.relations if each.fact.target != target.key}
        for key, sources in parts.items():
            if all(self._misses(audience, each) for each in sources if each in self.readers):
                hidden.add(key)
        return hidden

    def described(self, audience: int) -> str:
        return " and also ".join(
            listed(needed).replace(" and ", " or ") or "nobody" for needed in self.readers[audience]
        )

    @cached_property
    def readers(self) -> dict[int, Readers]:
        return {audience: all_of(each) for audience, each in survey.readers_in_own_terms(self._snapshot).items()}

    @cached_property
    def _population(self) -> tuple[list[frozenset[str]], set[str]]:
        """The principals of each person in people.csv, and those that others may hold as well."""
        people, groups = survey.people_and_groups(self._snapshot)
        linked = {f"group:{group.name}" for group in groups if group.slack_ids or group.entra_ids}
        return [frozenset(person.principals) for person in people], {"everyone", *linked}

    def _can_miss(self, wide: int, narrow: int) -> bool:
        """Whether someone reads the first audience and not the second."""
        first, second = self.readers[wide], self.readers[narrow]
        if all("everyone" in needed or any(set(held) <= set(needed) for held in first) for needed in second):
            return False
        people, open_ended = self._population
        reading = [person for person in people if _admits(first, person)]
        if not reading or all(open_ended.intersection(needed) for needed in first):
            return True
        return not all(_admits(second, person) for person in reading)


def _admits(readers: Readers, principals: Iterable[str]) -> bool:
    return all(not set(needed).isdisjoint(principals) for needed in readers)


def _finding(
    norm: StatedRule, targets: Sequence[StatedRule], hidden: set[str], audiences: _Audiences, norms: StatedRules
) -> CheckFinding:
    wide = listed(audiences.described(each.assertion.audience) for each in targets)
    what = f"{norm.key} {'sets aside' if norm.is_rule else 'overrides'} {listed(each.key for each in targets)}"
    parts = [] if norm.key in hidden else [norms.entities[key][0] for key in sorted(hidden)]
    narrow = listed(audiences.described(each.audience) for each in parts or [norm.assertion])
    part = f"depends on {listed(hidden)}, which" if parts else "its own document"
    if norm.effect == "permit":
        others, choice = "may be told no where it permits", ""
    elif norm.assertion.fact.properties.get(desk.CONCEALED):
        others, choice = "may be told yes where it forbids, since it is `concealed`", ""
    else:
        others = "are handed over where it could forbid, and are not told why"
        choice = " With `concealed: true`, they get the answer without it."
    return CheckFinding(
        kind="restricted_exception",
        message=f"{what}, which is readable by {wide}, but {part} is readable only by {narrow}. The others {others}.",
        remedy="Let the rule's readers read it too, or state it in a document that they may read. "
        f"If it is meant to be confidential, add a sentence to the rule that says whom to ask.{choice}",
        places=(norm.place, *(FindingLocation.of(each.fact) for each in parts), *(each.place for each in targets)),
    )
