"""Turns the statements of documents with the same readers into proposed rules and exceptions."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from agent.domain.candidates import Kind, Known
from agent.domain.findings import RuleStatement, SectionReading, Thing
from agent.domain.written_facts import quotes_overlap
from agent.extraction.keys import label_of
from agent.extraction.linking.conditions import ConditionLinker
from agent.extraction.linking.known_rules import KnownRule, known_rules, may_override
from agent.extraction.linking.proposer import LocatedFinding, Proposer
from agent.grouping import grouped
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation

_NAME_CHARACTERS = 200
_WITHOUT_TARGET = (
    "It reads like an exception, but the rule that it sets aside was not found. Alone, it may say too much."
)
_RIVAL = "Another document permits this only under further conditions: “{}” If both are approved, either is enough."


@dataclass(eq=False)
class _Draft(LocatedFinding):
    """A statement whose names are tied to entities."""

    finding: RuleStatement
    rule: KnownRule
    teams: list[str]
    # False if a reviewer has refused one of them.
    is_whole: bool


class RuleLinker:
    def __init__(self, proposer: Proposer, known: Known, readings: Iterable[SectionReading]) -> None:
        """`readings` are all that will be linked."""
        self._proposer, self._vocabulary, self._limited = proposer, proposer.vocabulary, known.limited
        self._conditions = ConditionLinker(proposer, known.facts)
        labels, reviewed = {rule.label for each in readings for rule in each.rules}, known_rules(known.facts)
        self._reviewed = grouped((label_of(rule.key), rule) for rule in reviewed)
        # A decision on a statement bears on that statement alone. Any other bears on the sentence that it quotes.
        self._written = grouped((rule.source, rule) for rule in reviewed if label_of(rule.key) not in labels)
        self._barred = grouped((each.source, each) for each in known.barred if label_of(each.key) not in labels)
        self._drafts: dict[str, _Draft] = {}
        # By label, the rules that say what a statement does.
        self._placed: dict[str, list[KnownRule]] = {}
        self._standing: dict[str, list[KnownRule]] = defaultdict(list)
        self._stated: dict[str, list[tuple[str, KnownRule]]] = defaultdict(list)
        for rule in reviewed:
            for subject in rule.governs:
                self._standing[subject].append(rule)
                self._stated[subject] += [(label_of(rule.key), rule)] * (label_of(rule.key) not in labels)

    def link(self, readings: Sequence[SectionReading]) -> None:
        drafts = []
        for place, statement in ((LocatedFinding(r, each), each) for r in readings for each in r.rules):
            with self._proposer.isolating(place):
                drafts.append(draft := self._draft(statement, place))
                self._drafts.setdefault(statement.label, draft)
                for subject in draft.rule.governs:
                    self._stated[subject].append((statement.label, draft.rule))
        for draft in drafts:
            with self._proposer.isolating(draft):
                self._rules_for(draft.finding.label)

    def _draft(self, statement: RuleStatement, place: LocatedFinding) -> _Draft:
        def keys(things: Iterable[Thing | None]) -> frozenset[str]:
            return frozenset([self._proposer.entity(each, place) for each in things if each])

        roles, governs = keys(statement.roles), keys([statement.governs])
        scopes, teams = keys(statement.scopes), keys(statement.refers_to)
        conditions = frozenset([self._conditions.key_of(each, place) for each in statement.conditions])
        properties = statement.properties | {"effect": statement.effect}
        rule = KnownRule("", place.document, statement.quote, properties, roles, governs, conditions, scopes)
        is_whole = "" not in roles | governs | rule.limits
        return _Draft(place.reading, statement, rule, sorted(teams - {""}), is_whole)

    def _rules_for(self, label: str) -> list[KnownRule]:
        """Nothing for a statement that was refused, or that is being placed: exceptions form no circle."""
        if label in self._reviewed:
            found = self._reviewed[label]
        elif (draft := self._drafts.get(label)) and label not in self._placed:
            self._placed[label] = []
            found = self._placed[label] = self._written_for(draft) or self._place(draft)
        else:
            found = self._placed.get(label, [])
        return [rule for rule in found if self._vocabulary.sees(rule.source)]

    def _written_for(self, draft: _Draft) -> list[KnownRule]:
        """The reviewed rules that people have made of its sentence. They need not quote it."""
        own = draft.rule
        alike = (rule for rule in self._written.get(draft.document, ()) if rule.effect == own.effect)
        return [r for r in alike if (quotes_overlap(r.quote, own.quote) if r.quote else r.governs & own.governs)]

    def _is_refused(self, draft: _Draft) -> bool:
        barred = (e for e in self._barred.get(draft.document, ()) if e.properties.get("effect") == draft.rule.effect)
        is_barred = any(quotes_overlap(each.quote or "", draft.rule.quote) for each in barred)
        return is_barred or not draft.is_whole or draft.finding.label in self._proposer.refused

    def _place(self, draft: _Draft) -> list[KnownRule]:
        said, rule = draft.finding, draft.rule
        if self._is_refused(draft):
            return []
        fuller = (each for each in self._rules_for(said.repeats) if each.may_stand_for(rule))
        if repeated := [each for each in fuller if self._holds_wherever(each, rule)]:
            return repeated
        labels = said.overrides or (() if said.is_compared else self._opposed(draft))
        found = dict.fromkeys(each for label in labels for each in self._rules_for(label))
        doubts = [said.doubt] if said.doubt else []
        if targets := [each for each in found if may_override(rule.effect, each.effect)]:
            rule = self._as_exception(rule, targets, said.is_for_all)
        elif not (rule.roles and rule.governs):
            # Its sentence is still among the editor's starting points.
            self._proposer.rejected.update([] if labels else ["incomplete"])
            return []
        elif said.is_exceptional:
            doubts.append(_WITHOUT_TARGET)
        if not targets and (other := self._rival_permit(rule)):
            doubts.append(_RIVAL.format(textwrap.shorten(other.quote, _NAME_CHARACTERS, placeholder=" …")))
        same = (each for each in self._standing[min(rule.governs, default="")] if rule.adds_nothing_to(each))
        return [each for each in same if self._holds_wherever(each, rule)] or self._propose(rule, draft, doubts)

    def _as_exception(self, rule: KnownRule, targets: list[KnownRule], is_for_all: bool) -> KnownRule:
        """Without the roles and conditions that its targets have anyway."""
        general = self._vocabulary.general
        # Whatever a model says, a particular role is not another word for all staff or for several roles.
        is_for_all &= all(len(each.addressed) <= len(rule.roles) and general not in each.addressed for each in targets)
        is_for_all |= general in rule.roles or all(each.addressed == rule.roles for each in targets)
        given = frozenset.intersection(*(each.conditions for each in targets))
        return replace(
            rule,
            roles=frozenset() if is_for_all else rule.roles,
            governs=frozenset(key for each in targets for key in each.governs),
            conditions=rule.conditions - given,
            targets=targets,
        )

    def _rival_permit(self, rule: KnownRule) -> KnownRule | None:
        """One from another document that asks for more. Either is enough, so this one would lift its conditions."""
        stated = (other for subject in sorted(rule.governs) for _, other in self._stated[subject])
        rivals = (
            other
            for other in stated
            if rule.effect == other.effect == "permit" and other.roles & rule.roles and other.scopes == rule.scopes
            if other.source != rule.source and other.conditions - rule.conditions and self._holds_wherever(other, rule)
        )
        return next((each for each in rivals if not each.targets and each.quote), None)

    def _holds_wherever(self, other: KnownRule, rule: KnownRule) -> bool:
        """Whether its document is in force whenever the rule's is, and for the same readers."""
        return other.source == rule.source or (
            other.source not in self._limited and self._vocabulary.sees(other.source)
        )

    def _opposed(self, draft: _Draft) -> list[str]:
        """The statements and rules that say the opposite of it, to the same people and in more cases."""
        own = draft.rule
        return [
            label
            for subject in sorted(own.governs)
            for label, other in self._stated[subject]
            if may_override(own.effect, other.effect) and own.effect != "set" and other.limits < own.limits
            if own.roles and own.roles <= other.addressed
        ]

    def _propose(self, rule: KnownRule, draft: _Draft, doubts: Sequence[str]) -> list[KnownRule]:
        kind: Kind = "exception" if rule.targets else "rule"
        rule = replace(rule, key=f"{kind}.{draft.finding.label}")
        ends: dict[str, Iterable[str]] = {
            desk.APPLIES_TO: rule.roles,
            desk.GOVERNS: () if rule.targets else rule.governs,
            desk.OVERRIDES: {each.key for each in rule.targets},
            desk.REQUIRES: rule.conditions,
            desk.LIMITED_TO: rule.scopes,
            desk.REFERS_TO: draft.teams,
        }
        facts: list[Fact] = [_entity(rule, draft.finding)]
        for name, keys in ends.items():
            facts += (Relation(origin=rule.key, type=name, target=key, source=rule.source) for key in sorted(keys))
        if not self._proposer.add(draft.finding.label, kind, draft, facts, doubts):
            return []
        for subject in rule.governs:
            self._standing[subject].append(rule)
        return [rule]


def _entity(rule: KnownRule, said: RuleStatement) -> Entity:
    """Named by its sentence. A table's row says little without its headings, so it is named by what it is about."""
    roles = ", ".join(each.name for each in said.roles)
    text = f"{said.governs.name}: {roles}" if " | " in said.quote and said.governs and roles else said.quote
    name = textwrap.shorten(text, _NAME_CHARACTERS, placeholder=" …")
    kind = desk.EXCEPTION if rule.targets else desk.RULE
    return Entity(key=rule.key, type=kind, name=name, source=rule.source, quote=rule.quote, properties=rule.properties)
