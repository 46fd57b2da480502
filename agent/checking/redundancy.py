"""Facts that add nothing: orphans, which can have no effect, and duplicates, which are one thing under two keys."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations

from agent.checking.findings import CheckFinding, finding, listed
from agent.checking.stated_rules import REVIEWED, StatedRule, StatedRules
from agent.domain.assertions import order
from agent.language.words import fold
from agent.stores import survey
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

_ORPHANS_SHOWN = 50
# A name that more bear is a kind of thing.
_MOST_NAMESAKES = 10


def find_orphans(rules: StatedRules, snapshot: Snapshot, today: date) -> Iterator[CheckFinding]:
    for rule in (each for each in rules.whole if each.is_to_come(today)):
        targets = rules.with_keys(sorted(rule.overrides))
        if found := _why_idle(rule, targets, rules, today):
            reason, remedy = found
            yield finding("orphan", f"{rule.key} {reason}.", remedy, rule.fact, *(each.fact for each in targets))

    alone = [each.fact for each in sorted(survey.unrelated(snapshot), key=order) if each.fact.key not in rules.by_key]
    # Properties answer questions without any relation.
    described = {entity.key for entity in alone if entity.properties}
    by_class: dict[str, dict[str, Entity]] = defaultdict(dict)
    for entity in (each for each in alone if each.key not in described):
        by_class[entity.type].setdefault(entity.key, entity)
    for kind, own in sorted(by_class.items()):
        message = f"No relation leads to or from the {kind} {'entities ' * (len(own) > 1)}{listed(own)}."
        remedy = "Add the relations that the documents state, or remove what is no longer needed."
        yield finding("orphan", message, remedy, *list(own.values())[:_ORPHANS_SHOWN])


def _why_idle(rule: StatedRule, targets: list[StatedRule], rules: StatedRules, today: date) -> tuple[str, str] | None:
    """The reason and its remedy. `targets` are what it overrides."""
    needed = (desk.GOVERNS, desk.APPLIES_TO) if rule.is_rule else (desk.OVERRIDES,)
    if missing := [kind for kind in needed if all(each.fact.type != kind for each in rule.outgoing)]:
        return f"has no {' and no '.join(missing)} relation, so it never applies", "Add what is missing, or remove it."
    if not rules.coincide(rule):
        remedy = "Correct its bounds or its LIMITED_TO. Alternatives are separate rules."
        return "has bounds or scopes that exclude each other, so it never holds", remedy
    if not targets or {each.key for each in targets} != rule.overrides:
        return None
    named = listed(rule.overrides)
    if not (targets := [each for each in targets if each.end >= today]):
        remedy = "Let it override the rule that has taken its place, or end it with `valid_until`."
        return f"overrides only what has expired ({named}), so it no longer applies", remedy
    if not (targets := [each for each in targets if rules.coincide(each, rule)]):
        remedy = "Correct its LIMITED_TO, its bounds or its dates, or make it a Rule."
        return f"has no date, scope or amount in common with {named}, so it never applies", remedy
    if not (targets := [each for each in targets if rules.concerned(each) & rules.concerned(rule)]):
        remedy = "Correct its APPLIES_TO, add the INHERITS that is missing, or make it a Rule."
        return f"has no role in common with {named}, so it never applies", remedy
    if all(each.outcome == rule.outcome for each in targets):
        remedy = "Correct its `effect`, or let it override what it departs from."
        return f"has the same effect as {named}, which it overrides, so it is no exception", remedy
    return None


def find_duplicates(rules: StatedRules, snapshot: Snapshot) -> Iterator[CheckFinding]:
    """Questions and exceptions reach only one of two keys."""
    alike: dict[object, dict[str, Entity]] = defaultdict(dict)
    for rule in (each for each in rules.whole if each.actions or each.overrides):
        ends = (rule.actions, rule.roles, rule.overrides, rule.conditions, rule.scopes, rule.document_scopes)
        alike[rule.effect, rule.value, rule.start, rule.end, ends].setdefault(rule.key, rule.fact)
    for same in (each for each in alike.values() if len(each) > 1):
        message = f"{listed(same)} say the same. An exception to only one of them makes a conflict."
        remedy = "Give them one key: several documents may state the same rule."
        yield finding("duplicate", message, remedy, *same.values())

    groups = survey.namesakes(snapshot, _MOST_NAMESAKES)
    versions: dict[str, list[Entity]] = defaultdict(list)
    for each in snapshot.entities({key for keys in groups for key in keys}):
        if each.flaw in REVIEWED and not survey.is_fed(each.fact.source):
            versions[each.fact.key].append(each.fact)
    for one, other in sorted({pair for keys in groups for pair in combinations(sorted(keys), 2)}):
        if name := _common_name(versions[one], versions[other]):
            first, second = versions[one][0], versions[other][0]
            message = f'The {first.type} entities {one} and {other} are both called "{name}".'
            remedy = "If they are one thing, give them one key. If not, give them names that tell them apart."
            yield finding("duplicate", message, remedy, first, second)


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
