"""The rules and exceptions so far, and which of them a draft overrides. It follows the way of the verdicts."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field

from agent.domain.written_facts import quotes_overlap, relations_in, rules_with_relations, targets
from agent.extraction.linking.conditions import ConditionLinker
from agent.extraction.linking.drafts import RuleDraft
from agent.extraction.linking.proposer import Proposer
from agent.extraction.linking.roles import Roles
from agent.language.grammar import share_in
from graph_schema import service_desk as desk
from graph_schema.facts import Fact


@dataclass(eq=False)
class KnownRule:
    """A rule or exception, reviewed or proposed."""

    key: str
    source: str
    quote: str
    permits: bool
    # Empty for an exception that applies to all that its targets do.
    roles: set[str]
    conditions: set[str]
    actions: set[str]
    types: set[str]
    targets: list["KnownRule"] = field(default_factory=list)
    # Of its sentence, where that was read: it tells how the document words the action.
    draft: RuleDraft | None = None
    # Its action is not named, and no person has confirmed it. So it tells nothing about how that action is worded.
    is_guessed: bool = False

    def adds_nothing_to(self, other: "KnownRule") -> bool:
        ours, theirs = ((each.permits, each.conditions, each.types, set(each.targets)) for each in (self, other))
        return ours == theirs and self.actions <= other.actions and self.addressed <= other.addressed

    @property
    def addressed(self) -> set[str]:
        return {role for rule in self.chain(ends_at_roles=True) for role in rule.roles}

    def chain(self, ends_at_roles: bool = False) -> set["KnownRule"]:
        """Itself and all that it overrides, however indirectly. Each is visited once, since paths can be very many."""
        seen, due = {self}, [self]
        for rule in due:
            due += (new := set() if ends_at_roles and rule.roles else set(rule.targets) - seen)
            seen |= new
        return seen


def known_rules(facts: Sequence[Fact], kinds: Container[desk.RuleKind | None] = ("may",)) -> list[KnownRule]:
    rules, by_key = {}, defaultdict(list)
    for fact, own in (each for each in rules_with_relations(facts) if desk.kind_of(each[0]) in kinds):
        parts = (desk.APPLIES_TO, desk.REQUIRES, desk.GOVERNS, desk.LIMITED_TO)
        roles, conditions, actions, types = (set(targets(own, kind)) for kind in parts)
        permits = fact.properties.get("effect") == "permit"
        rule = KnownRule(fact.key, fact.source or "", fact.quote or "", permits, roles, conditions, actions, types)
        rules[fact.key, fact.source] = rule
        by_key[fact.key].append(rule)
    for relation in relations_in(facts):
        if relation.type == desk.OVERRIDES and (exception := rules.get((relation.origin, relation.source))):
            # Reviewed facts can hold a cycle.
            exception.targets += [each for each in by_key[relation.target] if exception not in each.chain()]
    for rule in rules.values():
        rule.actions = {action for each in rule.chain() if not each.targets for action in each.actions}
    return list(rules.values())


class Precedence:
    def __init__(self, proposer: Proposer, rules: Iterable[KnownRule], others: Sequence[KnownRule]) -> None:
        """`others` are duties and values. No statement is read against those."""
        self._vocabulary, self._others = proposer.vocabulary, others
        self._roles, self._conditions = Roles(proposer), ConditionLinker(proposer)
        self._by_action: dict[str, list[KnownRule]] = defaultdict(list)
        for rule in rules:
            self.add(rule)

    def add(self, rule: KnownRule) -> None:
        for action in rule.actions:
            self._by_action[action].append(rule)

    def on(self, action: str) -> list[KnownRule]:
        """Those that the document may draw on."""
        return [rule for rule in self._by_action.get(action, ()) if self._vocabulary.sees(rule.source)]

    def is_stated_otherwise(self, draft: RuleDraft) -> bool:
        """Whether a reviewed duty or value quotes its sentence."""
        own = (rule for rule in self._others if rule.source == draft.document)
        return any(quotes_overlap(rule.quote, draft.finding.quote) for rule in own)

    def is_only_a_duty(self, action: str) -> bool:
        duties = (rule for rule in self._others if action in rule.actions and self._vocabulary.sees(rule.source))
        return any(duties) and not self.on(action)

    def used_conditions(self) -> set[str]:
        return {key for action in self._by_action for rule in self.on(action) for key in rule.conditions}

    def in_force(self, draft: RuleDraft, action: str) -> list[KnownRule]:
        """Those with a say for the draft's roles: the nearest rules and their exceptions."""
        rules, found = self.on(action), list[KnownRule]()
        for role in sorted(draft.role_keys):
            by_level = ([r for r in rules if not r.targets and r.roles & level] for level in self._roles.levels(role))
            nearest, lineage = next(filter(None, by_level), []), self._roles.lineage([role])
            found += [*nearest, *(r for r in rules if r.targets and r.chain() & set(nearest) and r.addressed & lineage)]
        if len(draft.role_keys) < len(draft.roles):
            general = self._roles.everyone(draft.finding.language).key
            found += (rule for rule in rules if general in rule.roles)
        return list(dict.fromkeys(found)) if draft.roles else rules

    def opposed(self, draft: RuleDraft, action: str) -> list[KnownRule]:
        """Those that say the opposite to the draft's roles."""
        opposed = [rule for rule in self.in_force(draft, action) if rule.permits != draft.permits]
        if opposed or not draft.roles or draft.finding.force == "tabled" or not draft.conditions:
            return opposed
        # "Doctors in training may if": it names more people than the prohibition that it lifts.
        exceptions = (rule for rule in self.on(action) if rule.permits != draft.permits and rule.targets)
        named = draft.role_keys - {self._roles.everyone(draft.finding.language).key}
        return [rule for rule in exceptions if named & self._roles.lineage(rule.addressed)]

    def overridden(self, draft: RuleDraft) -> list[KnownRule]:
        """Empty if the draft is a rule."""
        return list(dict.fromkeys(rule for each in draft.actions for rule in self._overridden(draft, each.key)))

    def _overridden(self, draft: RuleDraft, action: str) -> list[KnownRule]:
        apart = self._vocabulary.exclude_each_other
        meeting = (rule for rule in self.opposed(draft, action) if not (draft.types and apart(draft.types, rule.types)))
        signs = {rule: self._signs(draft, rule) for rule in meeting if _can_override(draft, rule)}
        if most := max(signs.values(), default=0):
            return [rule for rule in signs if signs[rule] == most]
        if draft.permits and not draft.roles:
            # A permission is taken as narrowly as it can be read: it lifts the most special prohibition.
            return sorted(signs, key=lambda rule: (not rule.targets, -self._depth(rule)))[:1]
        return [rule for rule in signs if draft.permits and not rule.targets] or list(signs)

    def _signs(self, draft: RuleDraft, rule: KnownRule) -> int:
        """How many there are that the draft answers this rule."""
        despite = " ".join(draft.finding.despite)
        is_named = not rule.conditions.isdisjoint(self._conditions.named(despite))
        is_echoed = bool(rule.conditions) and share_in(despite, rule.quote) >= 0.5
        heading = rule.draft.reading.heading if rule.draft else ""
        is_beside = (rule.source, heading) == (draft.document, draft.reading.heading)
        signs = (is_named or is_echoed, is_beside, despite and rule.targets, rule.types.intersection(draft.types))
        return sum(map(bool, signs))

    def _depth(self, rule: KnownRule) -> int:
        return len(self._roles.lineage(rule.addressed)) - len(rule.addressed)


def _can_override(draft: RuleDraft, rule: KnownRule) -> bool:
    is_narrow, is_exceptional = bool(draft.conditions or draft.types), draft.finding.is_exceptional
    if draft.finding.force == "tabled":
        return False
    if rule.types.intersection(draft.types) and not (draft.conditions or rule.targets or is_exceptional):
        return False  # Both name the scope, so they contradict each other, and a person must see that.
    is_for_fewer = bool(draft.roles) and not draft.role_keys & rule.addressed
    if is_for_fewer and not rule.targets:
        # Rules for a more special role go first anyway, and one chapter sets its rules side by side.
        return rule.source != draft.document and (is_narrow or is_exceptional)
    # With no role and no condition it would cancel the rule outright, which a guessed action cannot carry.
    return is_narrow or is_for_fewer or (not draft.roles and is_exceptional and draft.names_its_action)
