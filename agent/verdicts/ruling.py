"""From a rule closure and what the question says to the ruling that the answer will word."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from agent.knowledge.assertions import RelationAssertion
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import Permission
from agent.verdicts.decide import Decision, decide
from agent.verdicts.rules import RuleSet, assemble, is_sound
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

    def is_reliable(relation: RelationAssertion) -> bool:
        ends = (relation.fact.origin, relation.fact.target)
        return not relation.flaw and all(is_sound(lexicon.entities[key]) for key in ends)

    blockers = [relation for relation in closure if relation.fact.type == desk.BLOCKS]
    codes = [r for r in closure if r.fact.type == desk.INDICATES and r.fact.origin in permission.faults]
    holding = permission.faults | {code.fact.target for code in codes}
    blocked_by = [*codes, *(relation for relation in blockers if relation.fact.origin in holding)]
    if not is_sound(lexicon.entities[permission.action.key]) or not all(map(is_reliable, blocked_by)):
        return Ruling(rules, Decision("doubtful"))
    if blocked_by:
        remedies = [
            r for r in closure if r.fact.type == desk.RESOLVED_BY and r.fact.origin in holding and is_reliable(r)
        ]
        return Ruling(rules, Decision("no", subject.roles), blocked_by=blocked_by, remedies=remedies)

    blockers = list(filter(is_reliable, blockers))
    if subject.roles:
        return Ruling(rules, decide(rules, subject.roles, permission.stated), blockers=blockers)
    by_role = {role: decide(rules, [role], permission.stated) for role in subject.candidates}
    return Ruling(rules, _common(list(by_role.values())), by_role, blockers)


def _common(decisions: Sequence[Decision]) -> Decision | None:
    if not decisions:
        return Decision("none")
    first = decisions[0]
    if any((other.result, other.formula) != (first.result, first.formula) for other in decisions):
        return None
    return Decision(
        first.result,
        tuple(role for decision in decisions for role in decision.roles),
        tuple(dict.fromkeys(unit for decision in decisions for unit in decision.units)),
        (),
        first.open_points,
        first.formula,
        all(decision.unforbidden for decision in decisions),
    )
