"""From a rule closure and what the question says to the ruling that the answer will word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from agent.domain.assertions import RelationAssertion
from agent.grouping import grouped
from agent.understanding.case import Permission
from agent.understanding.lexicon import Lexicon
from agent.verdicts.decide import Decision, decide, takes_back
from agent.verdicts.rules import RuleContext, RuleSet, assemble, is_reliable, is_sound
from graph_schema import service_desk as desk


@dataclass(frozen=True)
class Ruling:
    rules: RuleSet
    # None if it differs from role to role and the question does not say which is meant.
    decision: Decision | None
    by_role: dict[str, Decision] = field(default_factory=dict)
    # The states that can block the action, and the relations that show that one does so now.
    blockers: Sequence[RelationAssertion] = ()
    blocked_by: Sequence[RelationAssertion] = ()
    remedies: Sequence[RelationAssertion] = ()

    @property
    def unresolved(self) -> Decision | None:
        """A conflict, or another reason to give no verdict. A list of who may needs one for every role."""
        needed = [self.decision] if self.decision else self.by_role.values()
        return next((each for each in needed if not each.answers and each.result != "none"), None)


def rule_on(permission: Permission, closure: Sequence[RelationAssertion], lexicon: Lexicon, today: date) -> Ruling:
    context = RuleContext.of(lexicon, today, permission.day)
    rules = assemble(permission.action.key, permission.kind, closure, context)
    subject = permission.subject

    def reliable(relations: Iterable[RelationAssertion]) -> list[RelationAssertion]:
        return [relation for relation in relations if is_reliable(relation, lexicon.entities)]

    # A fault keeps people from doing a thing, and does not let them off it.
    current = (each for each in closure if rules.kind == "may" and context.standing(each.fact).holds_on(context.day))
    by_type = grouped((relation.fact.type, relation) for relation in current)
    blockers, codes = by_type.get(desk.BLOCKS, []), by_type.get(desk.INDICATES, [])
    stated_codes = [code for code in codes if code.fact.origin in permission.faults]
    holding = permission.faults | {code.fact.target for code in stated_codes}
    blocked_by = [*stated_codes, *(relation for relation in blockers if relation.fact.origin in holding)]
    # A rejected state, code or role has no name, so the question may have named it unnoticed.
    unnoticed = [relation.fact.origin for relation in (*blockers, *codes)]
    unnoticed += [] if subject.roles else [role for unit in rules.units for role in unit.roles]
    is_known = is_sound(lexicon.entities[permission.action.key]) and all(map(lexicon.names, unnoticed))
    if not is_known or reliable(blocked_by) != blocked_by:
        return Ruling(rules, Decision("doubtful"))
    if blocked_by:
        remedies = reliable(remedy for remedy in by_type.get(desk.RESOLVED_BY, []) if remedy.fact.origin in holding)
        return Ruling(rules, Decision("no", subject.roles), blocked_by=blocked_by, remedies=remedies)

    blockers = reliable(blockers)
    if subject.roles:
        is_banned = subject.also and (
            rules.kind == "may" and takes_back(rules, rules, subject.roles, permission.stated, subject.also)
        )
        roles = subject.roles + subject.also if is_banned else subject.roles
        return Ruling(rules, decide(rules, roles, permission.stated), blockers=blockers)
    by_role = {role: decide(rules, [role], permission.stated) for role in subject.candidates}
    common = _common(list(by_role.values()))
    return Ruling(rules, None if subject.may_be_other and common and common.answers else common, by_role, blockers)


def _common(decisions: Sequence[Decision]) -> Decision | None:
    if not decisions:
        return Decision("none")
    first = decisions[0]
    if not all(map(first.is_like, decisions)):
        return None
    roles = tuple(role for decision in decisions for role in decision.roles)
    units = tuple(dict.fromkeys(unit for decision in decisions for unit in decision.units))
    return replace(
        first, roles=roles, units=units, ruled_out=(), unforbidden=all(each.unforbidden for each in decisions)
    )
