"""Exceptions that fewer people may read than their rule. The others are handed over, or get an incomplete answer."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache, cached_property, partial

from agent.checking.findings import CheckFinding, finding, listed
from agent.checking.stated_rules import StatedRule, StatedRules
from agent.domain.readers import Readers, all_of, within
from agent.stores import survey
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk


def find_restricted(rules: StatedRules, snapshot: Snapshot, today: date) -> Iterator[CheckFinding]:
    audiences = _Audiences(snapshot)
    for rule in (each for each in rules.whole if each.is_to_come(today)):
        versions = [each for each in rules.by_key[rule.key] if each.is_to_come(today)]
        targets = _narrowed_by(rule, rules) if rule.is_rule else rules.with_keys(sorted(rule.overrides))
        # The same key in a more widely read document closes the gap.
        unclosed = (t for t in targets if t.is_to_come(today) and all(audiences.gap(t, each) for each in versions))
        gaps = {target: audiences.gap(target, rule) for target in unclosed if rules.coincide(target, rule)}
        if gaps and rule is versions[0]:
            yield _finding(rule, list(gaps), set[str]().union(*gaps.values()), audiences, rules)


def _narrowed_by(rule: StatedRule, rules: StatedRules) -> list[StatedRule]:
    """A rule for a more special role sets aside the opposite rule for a general one, as an exception would."""
    above = {each for role in rule.roles for level in rules.ancestry.get(role, ()) for each in level} - rule.roles
    others = (other for action in sorted(rule.actions) for other in rules.by_action[action])
    alike = (each for each in others if desk.kind_of(each.fact) == desk.kind_of(rule.fact))
    return [each for each in alike if each.outcome != rule.outcome and each.roles & above]


class _Audiences:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._misses = cache(self._can_miss)

    def gap(self, target: StatedRule, rule: StatedRule) -> set[str]:
        """The key of `rule`, or those of its conditions and roles, that some who read the target cannot see."""
        parts: dict[str, tuple[int, ...]] = {rule.key: (rule.assertion.audience,)}
        parts |= {each.fact.target: each.to_audiences for each in rule.outgoing if each.fact.target != target.key}
        misses = partial(self._misses, target.assertion.audience)
        return {key for key, sources in parts.items() if all(misses(each) for each in sources if each in self.readers)}

    def described(self, audience: int) -> str:
        demands = (listed(needed).replace(" and ", " or ") or "nobody" for needed in self.readers[audience])
        return " and also ".join(demands)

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
        if within(first, second):
            return False
        people, open_ended = self._population
        reading = [person for person in people if _admits(first, person)]
        if not reading or all(open_ended.intersection(needed) for needed in first):
            return True
        return not all(_admits(second, person) for person in reading)


def _admits(readers: Readers, principals: Iterable[str]) -> bool:
    return all(not set(needed).isdisjoint(principals) for needed in readers)


def _finding(
    rule: StatedRule, targets: Sequence[StatedRule], hidden: set[str], audiences: _Audiences, rules: StatedRules
) -> CheckFinding:
    wide = listed(audiences.described(each.assertion.audience) for each in targets)
    what = f"{rule.key} {'sets aside' if rule.is_rule else 'overrides'} {listed(each.key for each in targets)}"
    parts = [] if rule.key in hidden else [rules.entities[key][0] for key in sorted(hidden)]
    narrow = listed(audiences.described(each.audience) for each in parts or [rule.assertion])
    part = f"depends on {listed(hidden)}, which" if parts else "its own document"
    if not rule.is_of("may"):
        others, choice = "get the answer without it", ""
    elif rule.affirms:
        others, choice = "may be told no where it permits", ""
    elif rule.fact.properties.get(desk.CONCEALED):
        others, choice = "may be told yes where it forbids, since it is `concealed`", ""
    else:
        others = "are handed over where it could forbid, and are not told why"
        choice = " With `concealed: true`, they get the answer without it."
    return finding(
        "restricted_exception",
        f"{what}, which is readable by {wide}, but {part} is readable only by {narrow}. The others {others}.",
        "Let the rule's readers read it too, or state it in a document that they may read. "
        f"If it is meant to be confidential, add a sentence to the rule that says whom to ask.{choice}",
        *[rule.fact, *(each.fact for each in parts), *(each.fact for each in targets)],
    )
