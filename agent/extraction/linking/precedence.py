"""Whether a norm is an exception, and to what. It follows the way in which verdicts are computed."""

from collections.abc import Sequence

from agent.extraction.linking.conditions import ConditionLinker
from agent.extraction.linking.roles import Roles
from agent.extraction.linking.units import NormDraft, ProposedRule
from agent.language.grammar import share_in


class Precedence:
    def __init__(self, roles: Roles, conditions: ConditionLinker) -> None:
        self._roles, self._conditions = roles, conditions

    def in_force(self, draft: NormDraft, units: Sequence[ProposedRule]) -> list[ProposedRule]:
        """Of one action's units, those with a say for the draft's roles: the nearest rules and their exceptions."""
        if not draft.roles:
            return list(units)
        found: dict[ProposedRule, None] = {}
        for role in sorted(draft.role_keys):
            levels = self._roles.levels(role, draft.document)
            nearest = next(
                filter(None, ([u for u in units if not u.targets and u.roles & each] for each in levels)), []
            )
            found |= dict.fromkeys(nearest)
            found |= {u: None for u in units if u.targets and u.rules & set(nearest) and self._meet(u, role, draft)}
        if len(draft.role_keys) < len(draft.roles):
            general = self._roles.everyone(draft.document, draft.norm.language).key
            found |= {unit: None for unit in units if general in unit.roles}
        return list(found)

    def opposed(self, draft: NormDraft, units: Sequence[ProposedRule]) -> list[ProposedRule]:
        """Of one action's units, those that say the opposite to the draft's roles."""
        opposed = [unit for unit in self.in_force(draft, units) if unit.permits != draft.permits]
        if not opposed and draft.roles and draft.norm.force != "tabled" and draft.conditions:
            # "Doctors in training may if": it names more people than the prohibition that it lifts.
            below = (unit for unit in units if unit.permits != draft.permits and unit.targets)
            named = draft.role_keys - {self._roles.everyone(draft.document, draft.norm.language).key}
            opposed = [unit for unit in below if named & self._roles.lineage(unit.addressed, draft.document)]
        return opposed

    def targets(self, draft: NormDraft, units: Sequence[ProposedRule]) -> list[ProposedRule]:
        """What the draft overrides among one action's units. Empty if it is a rule."""
        opposed = [unit for unit in self.opposed(draft, units) if self._can_override(draft, unit)]
        pointed = {unit: self._pointers(draft, unit) for unit in opposed}
        if most := max(pointed.values(), default=0):
            opposed = [unit for unit in opposed if pointed[unit] == most]
        elif draft.permits and not draft.roles:
            # A permission is taken as narrowly as it can be read: it lifts the most special prohibition.
            opposed = sorted(opposed, key=lambda unit: (not unit.targets, -self._depth(unit, draft)))[:1]
        elif draft.permits:
            opposed = [unit for unit in opposed if not unit.targets] or opposed
        return opposed

    def _can_override(self, draft: NormDraft, unit: ProposedRule) -> bool:
        is_narrow = bool(draft.conditions or draft.types)
        if draft.norm.force == "tabled" or (draft.types and unit.types and not unit.types & set(draft.types)):
            return False
        if draft.types and unit.types and not draft.conditions and not unit.targets and not draft.norm.is_exceptional:
            return False  # Both name the type, so they contradict each other, and a person must see that.
        is_for_fewer = bool(draft.roles) and not draft.role_keys & unit.addressed
        if is_for_fewer and not unit.targets:
            # Rules for a more special role go first anyway, and one chapter sets its rules side by side.
            return unit.source != draft.document and (is_narrow or draft.norm.is_exceptional)
        # With no role and no condition it would cancel the unit outright, which a guessed action cannot carry.
        is_named = not any(each.doubt for each in draft.actions)
        return is_narrow or is_for_fewer or (not draft.roles and draft.norm.is_exceptional and is_named)

    def _pointers(self, draft: NormDraft, unit: ProposedRule) -> int:
        """How many signs there are that the draft answers this unit."""
        despite = " ".join(draft.norm.despite)
        named = set(self._conditions.named(despite, draft.document)) & unit.conditions
        is_echoed = bool(despite) and bool(unit.conditions) and share_in(despite, unit.quote) >= 0.5
        is_beside = unit.source == draft.document and unit.heading == draft.place.reading.heading
        is_conceded = bool(despite) and bool(unit.targets)
        return sum([bool(named) or is_echoed, is_beside, is_conceded, bool(unit.types & set(draft.types))])

    def _meet(self, unit: ProposedRule, role: str, draft: NormDraft) -> bool:
        return bool(unit.addressed & self._roles.lineage([role], draft.document))

    def _depth(self, unit: ProposedRule, draft: NormDraft) -> int:
        return len(self._roles.lineage(unit.addressed, draft.document)) - len(unit.addressed)
