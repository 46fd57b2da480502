"""All rules and exceptions that a viewer can see whole, of any date, and how they hang together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from agent.domain.assertions import EntityAssertion, RelationAssertion, order
from agent.domain.role_hierarchy import ancestry
from agent.domain.standing import ALWAYS, NOT_YET, Standing
from agent.stores.snapshot import Snapshot
from agent.understanding.circumstances import Stated
from agent.understanding.terms import Terms
from agent.verdicts.rules import Rule
from agent.verdicts.situations import Situations
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, keys_in

REVIEWED = (None, "stale")


@dataclass(frozen=True, eq=False, kw_only=True)
class StatedRule(Rule):
    """A rule or exception with the assertions that it is made of."""

    fact: Entity
    assertion: EntityAssertion
    outgoing: Sequence[RelationAssertion]
    standing: Standing

    @property
    def start(self) -> date:
        own = date.fromisoformat(str(self.fact.properties.get("valid_from", date.min)))
        return max(own, self.standing.valid_from or date.min)

    @property
    def end(self) -> date:
        own = date.fromisoformat(str(self.fact.properties.get("valid_until", date.max)))
        return min(own, self.standing.valid_until or date.max)

    def is_to_come(self, today: date) -> bool:
        """Whether it is in force today or on a later day. A draft's rules are not."""
        return max(self.start, today) <= self.end and self.start != NOT_YET


class StatedRules:
    def __init__(self, snapshot: Snapshot) -> None:
        has_rules = desk.has_rules(snapshot.ontology)
        kinds = (*desk.RULE_RELATIONS, *desk.TERM_RELATIONS, desk.INHERITS)
        relations = sorted(snapshot.relations_of_type(kinds).values(), key=order) if has_rules else []
        stated = snapshot.entities_of_class((*desk.RULE_CLASSES, desk.ROLE, *desk.SCOPE_CLASSES)) if has_rules else []
        others = keys_in(each.fact for each in relations) - {each.fact.key for each in stated}
        self.entities: dict[str, list[EntityAssertion]] = defaultdict(list)
        for assertion in (*stated, *snapshot.entities(others)):
            self.entities[assertion.fact.key].append(assertion)
        self.terms, self.standings = Terms.of(self.entities, relations), snapshot.standings()

        outgoing, parents = defaultdict(list), defaultdict(set)
        for relation in (each for each in relations if each.flaw in REVIEWED):
            outgoing[relation.fact.origin, relation.fact.source].append(relation)
            if relation.fact.type == desk.INHERITS:
                parents[relation.fact.origin].add(relation.fact.target)
        roles = sorted({each.fact.key for each in stated if each.fact.type == desk.ROLE and each.flaw in REVIEWED})
        # Of each role: itself, then its ancestors by distance.
        self.ancestry = {role: ancestry([role], parents) for role in roles}
        self._descendants = defaultdict(set)
        for role, levels in self.ancestry.items():
            for ancestor in set().union(*levels):
                self._descendants[ancestor].add(role)

        self.whole: list[StatedRule] = []
        for assertion in (each for each in stated if each.fact.type in desk.RULE_CLASSES and each.flaw in REVIEWED):
            fact, own = assertion.fact, outgoing[assertion.fact.key, assertion.fact.source]
            standing = self.standings.get(fact.source or "", ALWAYS)
            parts, scopes = [each.fact for each in own], frozenset(standing.scopes)
            is_whole = Counter(each.type for each in parts) >= Counter(assertion.expects)
            if is_whole and scopes <= self.terms.dimensions.keys():
                more = {"fact": fact, "assertion": assertion, "outgoing": own, "standing": standing}
                self.whole.append(StatedRule.of(fact, parts, document_scopes=scopes, **more))
        self.by_key = self._index(lambda rule: [rule.key])
        self.by_action = self._index(lambda rule: rule.actions)
        self._exceptions_to = self._index(lambda rule: rule.overrides)

    def concerned(self, rule: StatedRule) -> set[str]:
        """The roles that it names, with their descendants. All, if it names none."""
        return {each for role in rule.roles for each in self._descendants[role]} if rule.roles else set(self.ancestry)

    def coincide(self, *units: StatedRule) -> bool:
        """Whether there are a day, amounts and scopes for which all could hold."""
        typed = [replace(unit, conditions=unit.conditions.intersection(self.terms.bounds)) for unit in units]
        cases = Situations(typed, Stated(), self.terms)
        common = cases.all
        for unit in typed:
            common &= cases.where_all(unit.conditions)
            common &= cases.where_within(unit.scopes) & cases.where_within(unit.document_scopes)
        return bool(common) and max(unit.start for unit in units) <= min(unit.end for unit in units)

    def closure(self, rules: Iterable[StatedRule]) -> list[StatedRule]:
        """With their exceptions, and theirs."""
        reached = list(rules)
        seen = set(reached)
        for rule in reached:
            reached += (new := [each for each in self._exceptions_to.get(rule.key, ()) if each not in seen])
            seen.update(new)
        return reached

    def with_keys(self, keys: Iterable[str]) -> list[StatedRule]:
        return [rule for key in keys for rule in self.by_key.get(key, ())]

    def name(self, key: str) -> str:
        return self.entities[key][0].fact.name

    def _index(self, keys_of: Callable[[StatedRule], Iterable[str]]) -> dict[str, list[StatedRule]]:
        index = defaultdict(list)
        for rule in self.whole:
            for key in keys_of(rule):
                index[key].append(rule)
        return dict(index)
