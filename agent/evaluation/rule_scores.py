"""Compares proposed rules with reviewed ones by what they would make Proviso answer, and not by their names or form."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from agent.domain.role_hierarchy import ancestry, lineage
from agent.domain.written_facts import entities_in, quotes_overlap, relations_in
from agent.evaluation.alignment import quote_the_same
from agent.extraction.linking.known_rules import KnownRule, known_rules
from agent.grouping import grouped
from graph_schema import service_desk as desk
from graph_schema.facts import Fact

_QUOTE_CHARACTERS = 120
# For each bound, its side and what makes a whole number inclusive: "less than 20" is "at most 19".
_BOUNDS = {"at_least": ("from", 0), "more_than": ("from", 1), "at_most": ("to", 0), "less_than": ("to", -1)}


@dataclass
class ExtractionScore:
    # Of the proposals. The reviewed facts say nothing on what the unlabelled ones are about.
    right: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    unlabelled: list[str] = field(default_factory=list)
    # Of the reviewed facts.
    found: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    @property
    def precision(self) -> float:
        """0 where nothing was proposed."""
        return len(self.right) / (len(self.right) + len(self.wrong) or 1)

    @property
    def recall(self) -> float:
        return len(self.found) / (len(self.found) + len(self.missed) or 1)


class RuleSide:
    """The proposed rules or the reviewed ones, with what their terms mean."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self.rules, self.entities = known_rules(facts), {each.key: each for each in reversed(entities_in(facts))}
        relations = relations_in(facts)
        self._measures = {each.origin: each.target for each in relations if each.type == desk.MEASURES}
        self._approvers = grouped((each.origin, each.target) for each in relations if each.type == desk.APPROVED_BY)
        above = grouped((each.origin, each.target) for each in relations if each.type in (desk.INHERITS, desk.PART_OF))
        self.parents = {key: set(own) for key, own in above.items()}

    def bounds(self, rule: KnownRule) -> set[tuple[str, float]]:
        values = (self.entities[key].properties for key in rule.conditions)
        return {(side, float(own[n]) + step) for own in values for n, (side, step) in _BOUNDS.items() if n in own}

    def conditions(self, rule: KnownRule) -> set[str]:
        """The bounds on one quantity are one."""
        return {self._measures.get(key, key) for key in rule.conditions}

    def approvers(self, rule: KnownRule) -> set[str]:
        return {approver for key in rule.conditions for approver in self._approvers.get(key, ())}

    def dimensions(self, scopes: Iterable[str]) -> set[str]:
        return {desk.dimension_of(self.entities[key]) for key in scopes}

    def described(self, rule: KnownRule, roles: Iterable[str]) -> str:
        parts = (roles, rule.governs, rule.limits)
        who, what, limits = (", ".join(sorted(self.entities[key].name for key in keys)) for keys in parts)
        values = " ".join(map(str, rule.properties.values()))
        over = "".join(f' over "{each.quote[: _QUOTE_CHARACTERS // 2]}"' for each in rule.targets)
        place = f'{rule.source}: "{rule.quote[:_QUOTE_CHARACTERS]}"'
        return f"{who}: {values}: {what}{f' if {limits}' * bool(limits)}{over} ({place})"


class RuleScores:
    """A rule counts once for each of its roles, and an exception once."""

    def __init__(
        self, ours: RuleSide, theirs: RuleSide, same: Mapping[str, str], scopes_of: Mapping[str, Collection[str]]
    ) -> None:
        """`same` gives the reviewed key for a proposed one, and `scopes_of` the scopes of whole documents."""
        self._ours, self._theirs, self._same, self._scopes_of = ours, theirs, same, scopes_of
        self._children = grouped((parent, key) for key, own in theirs.parents.items() for parent in own)
        self.rules, self.exceptions = ExtractionScore(), ExtractionScore()
        # For each reviewed rule the roles that were found, and for each exception the targets.
        self._found: dict[KnownRule, set[str]] = {rule: set() for rule in theirs.rules}
        for rule in ours.rules:
            self._judge(rule)
        for rule in theirs.rules:
            self._count(rule)

    def _judge(self, rule: KnownRule) -> None:
        alike = [other for other in self._theirs.rules if self._says_the_same(rule, other)]
        excepted = {other: keys for other in alike if (keys := self._overridden_alike(rule, other))}
        for other, keys in excepted.items():
            self._found[other] |= keys
        if excepted:
            self.exceptions.right.append(self._ours.described(rule, rule.addressed))
            return
        stated = {role: [each for each in alike if self._decides_for(each, role)] for role in sorted(rule.addressed)}
        if rule.targets and not all(stated.values()):
            self._not_right(rule, self.exceptions).append(self._ours.described(rule, rule.addressed))
            return
        for role, others in stated.items():
            (self.rules.right if others else self._not_right(rule, self.rules)).append(
                self._ours.described(rule, [role])
            )
            for other in others:
                self._found[other].add(self._same[role])

    def _not_right(self, rule: KnownRule, score: ExtractionScore) -> list[str]:
        """It is wrong if the reviewed facts answer its question otherwise, or have another reading of its sentence."""
        kind, governs = desk.KIND_OF_EFFECT[rule.effect], self._renamed(rule.governs)
        is_labelled = any(
            desk.KIND_OF_EFFECT[other.effect] == kind
            and (governs & other.governs or (other.source == rule.source and quotes_overlap(other.quote, rule.quote)))
            for other in self._theirs.rules
        )
        return score.wrong if is_labelled else score.unlabelled

    def _count(self, rule: KnownRule) -> None:
        if rule.targets:
            is_found = self._found[rule] == {each.key for each in rule.targets}
            (self.exceptions.found if is_found else self.exceptions.missed).append(
                self._theirs.described(rule, rule.addressed)
            )
            return
        for role in sorted(rule.roles):
            is_found = self._is_covered(role, self._found[rule])
            (self.rules.found if is_found else self.rules.missed).append(self._theirs.described(rule, [role]))

    def _says_the_same(self, rule: KnownRule, other: KnownRule) -> bool:
        """Of the same action or quantity, with the same effect, value and dates, and in the same cases."""
        stated = {name: value for name, value in other.properties.items() if name != desk.CONCEALED}
        is_same = stated.items() <= rule.properties.items() and self._renamed(rule.governs) & other.governs
        return bool(is_same) and self._limits_agree(rule, other)

    def _limits_agree(self, rule: KnownRule, other: KnownRule) -> bool:
        """Bounds, scopes and approvers must be right. Other conditions are free text, and are only counted."""
        ours, theirs = self._ours, self._theirs
        implied = set(self._scopes_of.get(rule.source, ()))
        scopes = {key for key in rule.scopes if self._same.get(key) not in implied}
        named = [key for key in self._renamed(scopes) if key in theirs.entities]
        rivals = (key for key in named if theirs.dimensions([key]) <= theirs.dimensions(other.scopes))
        if any(lineage([key], theirs.parents).isdisjoint(other.scopes) for key in rivals):
            return False
        approvers = self._renamed(ours.approvers(rule)) & theirs.entities.keys()
        if theirs.approvers(other) and not approvers <= theirs.approvers(other):
            return False
        own = len(ours.conditions(rule)) + len(ours.dimensions(scopes))
        wanted = len(theirs.conditions(other)) + len(theirs.dimensions(other.scopes - implied))
        return theirs.bounds(other) <= ours.bounds(rule) and own >= wanted and bool(own) == bool(wanted)

    def _overridden_alike(self, rule: KnownRule, other: KnownRule) -> set[str]:
        """The reviewed exception's targets that the proposal sets aside for the same people."""
        roles = self._renamed(rule.addressed)
        if not other.targets or not all(self._is_covered(role, other.addressed) for role in roles):
            return set()
        reached = [
            target
            for target in other.targets
            if all(self._is_covered(role, roles) for role in other.roles or target.addressed)
        ]
        if rule.targets:
            return {target.key for target in reached if any(self._is_twin(own, target) for own in rule.targets)}
        # A rule for a narrower role decides first, and so does the same as an exception.
        return {target.key for target in reached if not target.targets and roles.isdisjoint(target.roles)}

    def _is_twin(self, rule: KnownRule, other: KnownRule) -> bool:
        return quote_the_same(rule, other) or self._says_the_same(rule, other)

    def _decides_for(self, other: KnownRule, role: str) -> bool:
        """Whether the reviewed rule is among the nearest that the role has on its question."""
        kind = desk.KIND_OF_EFFECT[other.effect]
        rules = (each for each in self._theirs.rules if not each.targets and desk.KIND_OF_EFFECT[each.effect] == kind)
        addressed = {key for each in rules if each.governs & other.governs for key in each.roles}
        levels = ancestry(self._renamed([role]), self._theirs.parents)
        return not other.targets and bool(next((each for each in levels if each & addressed), set()) & other.roles)

    def _is_covered(self, role: str, roles: Collection[str]) -> bool:
        """By one of its ancestors, or by all the roles that it consists of."""
        if not lineage([role], self._theirs.parents).isdisjoint(roles):
            return True
        children = self._children.get(role, ())
        return len(children) > 1 and all(self._is_covered(each, roles) for each in children)

    def _renamed(self, keys: Iterable[str]) -> set[str]:
        return {self._same.get(key, key) for key in keys}
