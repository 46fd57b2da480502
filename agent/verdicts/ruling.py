"""From a rule closure and what the question says to the ruling that the answer will word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from agent.domain.assertions import RelationAssertion
from agent.understanding.case import Permission
from agent.understanding.lexicon import Lexicon
from agent.verdicts.decide import Decision, decide, takes_back
from agent.verdicts.rules import RuleSet, assemble, is_reliable, is_sound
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


def rule_on(permission: Permission, closure: Sequence[RelationAssertion], lexicon: Lexicon, today: date) -> Ruling:
    rules = assemble(permission.action.key, closure, lexicon.entities, today)
    subject = permission.subject

    def reliable(relations: Iterable[RelationAssertion]) -> list[RelationAssertion]:
        return [relation for relation in relations if is_reliable(relation, lexicon.entities)]

    def is_unnamed(key: str) -> bool:
        return not lexicon.names(key)

    blockers, codes, remedies = (
        [relation for relation in closure if relation.fact.type == kind]
        for kind in (desk.BLOCKS, desk.INDICATES, desk.RESOLVED_BY)
    )
    stated_codes = [code for code in codes if code.fact.origin in permission.faults]
    holding = permission.faults | {code.fact.target for code in stated_codes}
    blocked_by = [*stated_codes, *(relation for relation in blockers if relation.fact.origin in holding)]
    # A rejected state, code or role has no name, so the question may have named it unnoticed.
    unnoticed = [relation.fact.origin for relation in (*blockers, *codes)]
    unnoticed += [] if subject.roles else [role for unit in rules.units for role in unit.roles]
    is_known = is_sound(lexicon.entities[permission.action.key]) and not any(map(is_unnamed, unnoticed))
    if not is_known or reliable(blocked_by) != blocked_by:
        return Ruling(rules, Decision("doubtful"))
    if blocked_by:
        remedies = reliable(remedy for remedy in remedies if remedy.fact.origin in holding)
        return Ruling(rules, Decision("no", subject.roles), blocked_by=blocked_by, remedies=remedies)

    blockers = reliable(blockers)
    if subject.roles:
        is_banned = subject.also and takes_back(rules, rules, subject.roles, permission.stated, subject.also)
        roles = subject.roles + subject.also if is_banned else subject.roles
        return Ruling(rules, decide(rules, roles, permission.stated), blockers=blockers)
    by_role = {role: decide(rules, [role], permission.stated) for role in subject.candidates}
    common = _common(list(by_role.values()))
    return Ruling(rules, None if subject.may_be_other and common and common.verdict else common, by_role, blockers)


def _common(decisions: Sequence[Decision]) -> Decision | None:
    if not decisions:
        return Decision("none")
    first = decisions[0]
    if not all(map(first.is_like, decisions)):
        return None
    return Decision(
        first.result,
        tuple(role for decision in decisions for role in decision.roles),
        tuple(dict.fromkeys(unit for decision in decisions for unit in decision.units)),
        (),
        first.open_points,
        first.formula,
        all(decision.unforbidden for decision in decisions),
        first.by_weight,
    )
