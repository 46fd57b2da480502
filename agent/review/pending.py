"""Which proposals could change an answer. Only those that the asker may read are ever looked at."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from agent.documents.passages import Window
from agent.domain.candidates import Candidate
from agent.domain.role_hierarchy import lineage
from agent.domain.written_facts import is_rule, targets
from agent.stores.proposals import proposals_at, proposals_in
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Permission
from agent.understanding.fact_sources import first_quoted, holds_quote
from agent.verdicts.decide import Decision, decide, in_reach
from agent.verdicts.rules import RuleContext, RuleSet
from agent.verdicts.ruling import Ruling
from graph_schema import service_desk as desk
from graph_schema.facts import Fact, Relation


class PendingProposals:
    def __init__(self, snapshot: Snapshot, context: RuleContext) -> None:
        self._snapshot, self._context = snapshot, context

    def windows(self, candidates: Iterable[Candidate]) -> list[Window]:
        """Where they are stated."""
        wanted = list(candidates)
        passages = self._snapshot.passages({each.source for each in wanted}) if wanted else []
        return list(dict.fromkeys(filter(None, (first_quoted(each.quote, each.source, passages) for each in wanted))))

    def exceptions_to(self, keys: Iterable[str]) -> list[Candidate]:
        """And the exceptions to those."""
        found, frontier = list[Candidate](), set(keys)
        while frontier:
            overriding = (c for c in self._at(frontier) if not frontier.isdisjoint(targets(c.facts, desk.OVERRIDES)))
            new = [each for each in overriding if each not in found]
            found, frontier = found + new, {each.title for each in new}
        return found

    def rules_in(self, windows: Sequence[Window]) -> list[str]:
        """The keys of the proposed rules and exceptions that the windows state."""
        found = proposals_in(self._snapshot, {window.passage.document for window in windows})
        return [c.title for c in found if is_rule(c.facts[0]) and any(is_quoted(window, c) for window in windows)]

    def changing(self, permission: Permission, ruling: Ruling) -> list[Candidate]:
        """Those that would change a role's verdict: each with what it builds on, or else all together."""
        action, rules = permission.action.key, ruling.rules
        if blocking := self._blocking(permission, ruling):
            return blocking
        governing = [each for each in self._at({action}) if action in targets(each.facts, desk.GOVERNS)]
        keys = [*(unit.key for unit in rules.units), *(each.title for each in governing)]
        subject = permission.subject
        inheritance, rules = self._inheritance(subject.roles or subject.candidates, rules)
        found = [*governing, *self.exceptions_to(keys), *inheritance]
        if ruling.blocked_by:
            return []
        redefining = self._redefining(permission, rules)
        if not found:
            return redefining

        @cache
        def decisions(keys: frozenset[str]) -> list[Decision]:
            facts = [fact for each in found if each.key in keys for fact in self._widest(each)]
            return decide_each(rules.changed(action, self._context, facts), permission)

        def change(added: Iterable[Candidate], base: Iterable[Candidate]) -> bool:
            before = frozenset(each.key for each in base)
            return not all(map(Decision.is_like, decisions(before), decisions(before | {each.key for each in added})))

        def matters(candidate: Candidate) -> bool:
            below = _below(candidate, found)
            return change([candidate], below) or change([candidate], [*below, *inheritance])

        return [*(list(filter(matters, found)) or (found if change(found, []) else [])), *redefining]

    def _widest(self, candidate: Candidate) -> Sequence[Fact]:
        """A new condition is weighed as open, whatever its bounds. So is a new scope, which may hold any known one."""
        known = self._context.terms.dimensions
        if known.keys() >= set(targets(candidate.facts, desk.LIMITED_TO)):
            return candidate.facts
        return [each for each in candidate.facts if not (isinstance(each, Relation) and each.target in known)]

    def _redefining(self, permission: Permission, rules: RuleSet) -> list[Candidate]:
        """Those that give a reviewed rule's condition a quantity or an approver, or put the case in its scope."""
        units = in_reach(rules, permission.subject.roles or permission.subject.candidates)
        conditions = {key for unit in units for key in unit.conditions}
        scopes = rules.terms.within(key for unit in units for key in unit.scopes | unit.document_scopes)
        inside = {wider for key in permission.stated.inside for wider in rules.terms.containing(key)}

        def redefines(fact: Relation) -> bool:
            if fact.type == desk.PART_OF:
                return fact.origin in inside - scopes and fact.target in scopes
            if fact.type == desk.APPROVED_BY:
                is_new = all(each.target != fact.target for each in rules.terms.approvals(fact.origin))
                return fact.origin in conditions and is_new and permission.asks == "approval"
            return fact.type == desk.MEASURES and fact.origin in conditions - rules.terms.bounds.keys()

        keys = conditions | scopes
        return [each for each in self._at(keys) if any(map(redefines, each.relations))] if keys else []

    def _blocking(self, permission: Permission, ruling: Ruling) -> list[Candidate]:
        """Those by which a fault that the question states would block the action."""
        if not permission.faults or permission.kind != "may" or (ruling.decision and ruling.decision.result == "no"):
            return []
        proposed = self._at({permission.action.key, *permission.faults})
        reviewed = self._snapshot.relations_at(permission.faults, [desk.INDICATES], outgoing=True).values()
        facts = [*(r.fact for r in (*reviewed, *ruling.blockers)), *(r for each in proposed for r in each.relations)]
        holding = {*permission.faults, *(f.target for f in facts if f.type == desk.INDICATES)}
        states = holding & {f.origin for f in facts if f.type == desk.BLOCKS and f.target == permission.action.key}
        kinds = (desk.BLOCKS, desk.INDICATES)
        return [c for c in proposed if any(r.type in kinds and states & {r.origin, r.target} for r in c.relations)]

    def _inheritance(self, roles: Iterable[str], rules: RuleSet) -> tuple[list[Candidate], RuleSet]:
        """The proposed parents, and the rule set with the reviewed ones above those."""
        found, parents, seen = list[Candidate](), dict(rules.parents), set[str]()
        frontier = lineage(roles, rules.parents)
        while frontier:
            seen |= frontier
            new = [c for c in self._at(frontier) if any(r.type == desk.INHERITS for r in c.relations)]
            new = [c for c in new if c.relations[0].origin in frontier]
            above = {parent for each in new for parent in targets(each.facts, desk.INHERITS)}
            for relation in self._snapshot.relations_at(frontier, [desk.INHERITS], True).values() if found else ():
                parents[relation.fact.origin] = parents.get(relation.fact.origin, frozenset()) | {relation.fact.target}
                above.add(relation.fact.target)
            found, frontier = found + new, above - seen
        return found, replace(rules, parents=parents)

    def _at(self, keys: set[str]) -> list[Candidate]:
        return proposals_at(self._snapshot, keys)


def decide_each(rules: RuleSet, permission: Permission) -> list[Decision]:
    """For the subject's roles, or else for each role that it may have."""
    subject = permission.subject
    subjects = [subject.roles] if subject.roles else [(role,) for role in subject.candidates]
    return [decide(rules, roles, permission.stated) for roles in subjects]


def is_quoted(window: Window, candidate: Candidate) -> bool:
    return candidate.source == window.passage.document and holds_quote(window, candidate.quote)


def _below(candidate: Candidate, among: Sequence[Candidate]) -> list[Candidate]:
    """The proposed rules and exceptions that it overrides, however indirectly."""
    chain = [candidate]
    for each in chain:
        overridden = targets(each.facts, desk.OVERRIDES)
        chain += [other for other in among if other.title in overridden and other not in chain]
    return chain[1:]
