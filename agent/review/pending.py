"""Which proposals bear on an answer. Only those that the asker may read are ever looked at."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from agent.documents.passages import Window
from agent.domain.candidates import Candidate
from agent.domain.role_hierarchy import lineage
from agent.domain.written_facts import ends_of, targets
from agent.stores.proposals import proposals_at, proposals_in
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Permission
from agent.understanding.fact_sources import quoted_window
from agent.verdicts.decide import Decision, decide
from agent.verdicts.rules import RuleSet
from agent.verdicts.ruling import Ruling
from graph_schema import service_desk as desk

_STEERING = 5


class PendingProposals:
    def __init__(self, snapshot: Snapshot, today: date, on_the_spot: Sequence[Candidate] = ()) -> None:
        self._snapshot, self._today, self._on_the_spot = snapshot, today, on_the_spot

    def windows(self, candidates: Iterable[Candidate]) -> dict[Window, Candidate]:
        wanted = list(candidates)
        passages = self._snapshot.passages({each.source for each in wanted}) if wanted else []
        found: dict[Window, Candidate] = {}
        for each in wanted:
            places = (quoted_window(each.quote, passage) for passage in passages if passage.document == each.source)
            if window := next(filter(None, places), None):
                found.setdefault(window, each)
        return found

    def about(self, keys: Iterable[str]) -> list[Window]:
        """Where something is proposed about these entities, or against what is: more of them first, then surer."""
        if not (wanted := set(keys)):
            return []
        found = sorted(self._at(wanted), key=lambda c: (-len(wanted & ends_of(c.facts)), -c.confidence))[:_STEERING]
        exceptions = self.exceptions_to(each.entity.key for each in found if each.entity)
        return list(self.windows([*found, *exceptions[:_STEERING]]))

    def exceptions_to(self, keys: Iterable[str]) -> list[Candidate]:
        """And the exceptions to those."""
        found, frontier = list[Candidate](), set(keys)
        while frontier:
            overriding = (c for c in self._at(frontier) if not frontier.isdisjoint(targets(c.facts, desk.OVERRIDES)))
            new = [each for each in overriding if each not in found]
            found, frontier = found + new, {each.facts[0].title for each in new}
        return found

    def rules_in(self, windows: Sequence[Window]) -> list[str]:
        """The keys of the proposed rules and exceptions that the windows state."""
        documents = {window.passage.document for window in windows}
        found = [*proposals_in(self._snapshot, documents), *self._on_the_spot]
        return [
            each.facts[0].title
            for each in found
            if each.kind in ("rule", "exception") and any(is_quoted(window, each) for window in windows)
        ]

    def changing(self, permission: Permission, ruling: Ruling) -> list[Candidate]:
        """Those that would change a role's verdict: each with what it builds on, or else all together."""
        action, rules = permission.action.key, ruling.rules
        if blocking := self._blocking(permission, ruling):
            return blocking
        governing = [each for each in self._at({action}) if action in targets(each.facts, desk.GOVERNS)]
        keys = [*(unit.key for unit in rules.units), *(each.facts[0].title for each in governing)]
        subject = permission.subject
        inheritance, rules = self._inheritance(subject.roles or subject.candidates, rules)
        found = [*governing, *self.exceptions_to(keys), *inheritance]
        if not found or ruling.blocked_by:
            return []

        @cache
        def decisions(keys: frozenset[str]) -> list[Decision]:
            facts = [fact for each in found if each.key in keys for fact in each.facts]
            changed = rules.changed(action, self._today, facts)
            subjects = [subject.roles] if subject.roles else [(role,) for role in subject.candidates]
            return [decide(changed, roles, permission.stated) for roles in subjects]

        def change(added: Iterable[Candidate], base: Iterable[Candidate]) -> bool:
            before = frozenset(each.key for each in base)
            return not all(map(Decision.is_like, decisions(before), decisions(before | {each.key for each in added})))

        def matters(candidate: Candidate) -> bool:
            below = _below(candidate, found)
            return change([candidate], below) or change([candidate], [*below, *inheritance])

        if single := list(filter(matters, found)):
            return single
        return found if change(found, []) else []

    def _blocking(self, permission: Permission, ruling: Ruling) -> list[Candidate]:
        """Those by which a fault that the question states would block the action."""
        if not permission.faults or (ruling.decision and ruling.decision.result == "no"):
            return []
        proposed = self._at({permission.action.key, *permission.faults})
        reviewed = self._snapshot.relations_at(permission.faults, [desk.INDICATES], outgoing=True).values()
        facts = [*(r.fact for r in (*reviewed, *ruling.blockers)), *(r for each in proposed for r in each.relations)]
        holding = {*permission.faults, *(f.target for f in facts if f.type == desk.INDICATES)}
        is_quoted = holding & {f.origin for f in facts if f.type == desk.BLOCKS and f.target == permission.action.key}
        kinds = (desk.BLOCKS, desk.INDICATES)
        return [c for c in proposed if any(r.type in kinds and is_quoted & {r.origin, r.target} for r in c.relations)]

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
        stored = proposals_at(self._snapshot, keys)
        known = {each.key for each in stored}
        return stored + [c for c in self._on_the_spot if c.key not in known and keys & ends_of(c.facts)]


def is_quoted(window: Window, candidate: Candidate) -> bool:
    place = quoted_window(candidate.quote, window.passage) if candidate.source == window.passage.document else None
    return place is not None and place.first <= window.last and window.first <= place.last


def _below(candidate: Candidate, among: Sequence[Candidate]) -> list[Candidate]:
    """The proposed rules and exceptions that it overrides, however indirectly."""
    chain = [candidate]
    for each in chain:
        overridden = targets(each.facts, desk.OVERRIDES)
        chain += [other for other in among if other.facts[0].title in overridden and other not in chain]
    return chain[1:]
