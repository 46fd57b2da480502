"""Turns the statements of documents with the same readers into proposed rules and exceptions."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from agent.domain.candidates import Kind, stable_key
from agent.domain.findings import ConditionText, SectionReading
from agent.domain.written_facts import quotes_overlap
from agent.extraction.linking.actions import ActionLinker
from agent.extraction.linking.conditions import ConditionLinker
from agent.extraction.linking.drafts import RuleDraft, drafts_of
from agent.extraction.linking.precedence import KnownRule, Precedence, known_rules
from agent.extraction.linking.proposer import Proposer
from agent.extraction.linking.roles import Roles
from agent.extraction.linking.vocabulary import EntityMatch
from agent.language.words import words
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation

# How likely its action must be for a draft to be placed, round by round. What is placed tells about the rest.
_ROUNDS = (0.85, 0.7, 0.7, 0.7, 0.5, 0.5, 0.5)
# From this round on, a draft that has found nothing to override is a rule. No unsure one is placed before those are.
_SETTLING = 2
_LIKELY_FOR_A_RULE = 0.7
_OWN_KEY = re.compile(r"(?:rule|exception)\.([0-9a-f]{12})")
_NAME_CHARACTERS = 120
_NO_ROLE = EntityMatch(confidence=0.8, doubt="It names no role, so it applies to all those that its target does.")


class RuleLinker:
    def __init__(self, proposer: Proposer, facts: Sequence[Fact]) -> None:
        reviewed = known_rules(facts)
        self._proposer, self._roles, self._conditions = proposer, Roles(proposer), ConditionLinker(proposer)
        self._rules = Precedence(proposer, reviewed, others=known_rules(facts, ("must", "how_much")))
        self._actions = ActionLinker(proposer, self._rules)
        # What reviewers made of earlier drafts, by the draft's key; and what people wrote themselves, by document.
        self._approved = {found[1]: rule for rule in reviewed if (found := _OWN_KEY.fullmatch(rule.key))}
        self._written: dict[str, list[KnownRule]] = defaultdict(list)
        for rule in (each for each in reviewed if not _OWN_KEY.fullmatch(each.key)):
            self._written[rule.source].append(rule)

    def link(self, readings: Sequence[SectionReading]) -> None:
        waiting, isolating = [], self._proposer.isolating
        drafts = [each for reading in readings for each in drafts_of(reading, self._roles, self._proposer.faults)]
        self._find_quotes(drafts)
        for draft in drafts:
            with isolating(draft):
                draft.actions = self._actions.by_name(draft)
                if not self._is_reviewed(draft) and self._may_be_a_rule(draft):
                    waiting.append(draft)
        for draft in (each for each in drafts if each.key in self._approved):
            with isolating(draft):
                rule = self._approved[draft.key]
                self._note_concession(replace(draft, actions=[EntityMatch(key) for key in rule.actions]))
                self._propose_carve_outs(draft, rule)
        # The plainest first: they are the rules against which the others are read.
        waiting.sort(key=_plainness)
        for turn, likely in enumerate(_ROUNDS):
            due, waiting = waiting, []
            for draft in due:
                with isolating(draft):
                    if not self._place(replace(draft), likely, turn >= _SETTLING):
                        waiting.append(draft)

    def _find_quotes(self, drafts: Sequence[RuleDraft]) -> None:
        """A reviewed fact need not quote. Its sentence would then be proposed again, and might be read otherwise."""
        fits = {}
        for draft in drafts:
            with self._proposer.isolating(draft):
                for rule in self._written[draft.document]:
                    if not rule.quote and rule.permits == draft.permits and (fit := self._fit(replace(draft), rule)):
                        fits[rule, draft] = fit
        taken: set[KnownRule | RuleDraft] = set()
        # One sentence for each fact, so that a further one on the same action is still proposed.
        for rule, draft in sorted(fits, key=lambda pair: -fits[pair]):
            if taken.isdisjoint((rule, draft)):
                rule.quote = draft.finding.quote
                taken |= {rule, draft}

    def _fit(self, draft: RuleDraft, rule: KnownRule) -> float:
        """How well the draft says what the rule does. 0 if it names another action, or nothing of the rule."""
        draft.actions = self._actions.by_name(draft)
        actions = {each.key for each in draft.actions}
        if (actions and not actions & rule.actions) or not self._may_be_a_rule(draft):
            return 0
        self._conditions.qualify(draft, draft.terms)
        ours, theirs = {each.key for each in draft.conditions} | set(draft.types), rule.conditions | rule.types
        signs = bool(actions) + bool(draft.role_keys & rule.addressed) + len(ours & theirs)
        return signs + (ours == theirs) + self._actions.closeness(draft, rule.actions) if signs else 0

    def _is_reviewed(self, draft: RuleDraft) -> bool:
        """Whether a reviewed rule states its sentence. That rule learns its wording from it."""
        if approved := self._approved.get(draft.key):
            approved.draft = draft
            return True
        written = [rule for rule in self._written[draft.document] if quotes_overlap(rule.quote, draft.finding.quote)]
        for rule in written:
            rule.draft = draft
        return self._rules.is_stated_otherwise(draft) or any(rule.permits == draft.permits for rule in written)

    def _introduces_tiers(self, draft: RuleDraft) -> bool:
        """Whether it only says "you may" above the reviewed rules that say up to what."""
        actions, text = {each.key for each in draft.actions}, draft.reading.text
        own = (rule for rule in self._written[draft.document] if rule.permits and rule.conditions and not rule.targets)
        tiers = [r for r in own if actions <= r.actions and draft.role_keys <= r.roles and _stands_in(r.quote, text)]
        return draft.permits and not (draft.conditions or draft.types or draft.finding.unless) and len(tiers) > 1

    def _may_be_a_rule(self, draft: RuleDraft) -> bool:
        """Most sentences with "can" or "not" state none, and are left here before any model sees them."""
        said = draft.finding
        is_narrow = draft.is_qualified or bool(self._conditions.scopes(said.quote))
        if said.is_explicit:
            is_general = said.is_impersonal or draft.addresses_reader
            return bool(draft.roles or draft.actions) or is_narrow or said.is_exceptional or is_general
        if said.force == "possible" and not (draft.wording.subjects or said.is_impersonal):
            return False  # What a thing can or cannot do is nobody's permission.
        if draft.role_keys or (draft.actions and (draft.roles or draft.is_qualified)):
            return True
        hits = self._proposer.vocabulary.hits(" ".join(term.text for term in draft.terms), desk.CONDITION)
        is_known = draft.is_qualified and any(hit.share >= 0.5 for hit in hits)
        return is_known or (is_narrow and (said.is_exceptional or bool(draft.roles)))

    def _place(self, draft: RuleDraft, likely: float, is_settling: bool) -> bool:
        """False if it must wait for what it may override."""
        draft = self._for_a_rival_role(draft, likely) or draft
        draft.actions = self._actions.known(draft, likely) or self._actions.new(draft, is_settling)
        if not draft.actions:
            return False
        self._note_concession(draft)
        self._conditions.qualify(draft, draft.terms)
        if not (targets := self._rules.overridden(draft)) and not self._stands_alone(draft, is_settling):
            return False
        if (targets or not self._introduces_tiers(draft)) and (rule := self._propose(draft, targets)):
            self._propose_carve_outs(draft, rule)
        return True

    def _note_concession(self, draft: RuleDraft) -> None:
        if draft.finding.despite:
            self._actions.conceding[draft.key] = draft

    def _for_a_rival_role(self, draft: RuleDraft, likely: float) -> RuleDraft | None:
        """Of the known roles that its subject may mean, it means the one whose rule it makes an exception to."""
        rivals = draft.roles[0].rivals if len(draft.roles) == 1 and draft.is_qualified else ()
        tried = [replace(draft, roles=[role]) for role in rivals]
        for each in tried:
            each.actions = self._actions.known(each, likely)
            self._conditions.qualify(each, each.terms)
        return max(filter(self._rules.overridden, tried), key=lambda each: each.actions[0].confidence, default=None)

    def _stands_alone(self, draft: RuleDraft, is_settling: bool) -> bool:
        """Whether it is a rule, given that it overrides nothing."""
        said, is_named = draft.finding, draft.names_its_action
        if said.force == "tabled":
            return True
        if any(each.doubt and each.confidence < _LIKELY_FOR_A_RULE for each in draft.actions):
            return False
        if not draft.roles:
            everyone = self._roles.everyone(said.language)
            draft.roles = [replace(everyone, confidence=0.6, doubt="It names no role, and is taken for everyone.")]
            is_general = said.is_impersonal or draft.addresses_reader
            return is_settling and said.force == "stated" and is_general and (is_named or bool(draft.types))
        if said.force != "stated" and not (draft.role_keys and (is_named or not draft.is_qualified)):
            return False
        if said.force != "stated" and not is_named and all(each.doubt for each in draft.roles):
            return False  # Neither who nor what is named, and no word says that it is a rule.
        is_covered = any(self._rules.in_force(draft, each.key) for each in draft.actions)
        is_plain = not (draft.conditions or draft.types or said.is_exceptional)
        return is_settling or is_plain or (is_named and not is_covered and not said.is_exceptional)

    def _propose_carve_outs(self, draft: RuleDraft, rule: KnownRule) -> None:
        """What the same sentence takes back: "unless", "only these"."""
        if not (actions := [EntityMatch(key) for key in sorted(rule.actions)]):
            return
        opposite = draft.finding.model_copy(update={"effect": "forbid" if draft.permits else "permit"})
        bare = RuleDraft(draft.reading, opposite, "", draft.wording.model_copy(update={"action": ""}), actions=actions)
        for term in opposite.unless:
            each = replace(bare, key=stable_key(draft.key, term.text))
            if (role := self._roles.by_name(term.text, draft, opposite.language)) and not role.doubt:
                each.roles = [role]
            else:
                self._conditions.qualify(each, [ConditionText(text=term.text)])
            if each.roles or each.conditions or each.types:
                self._propose(each, [rule])
        if opposite.is_exclusive and not rule.targets:
            everyone = self._roles.everyone(opposite.language)
            if everyone.key not in rule.roles:
                self._propose(replace(bare, key=stable_key(draft.key, "others"), roles=[everyone]), [])

    def _propose(self, draft: RuleDraft, targets: list[KnownRule]) -> KnownRule | None:
        """The rule or exception that says what the draft does. None if the draft, or a part of it, was refused."""
        if draft.key in self._approved or draft.key in self._proposer.refused:
            return self._approved.get(draft.key)
        matches = {desk.APPLIES_TO: draft.roles, desk.REQUIRES: draft.conditions, desk.GOVERNS: draft.actions}
        ends = {kind: [self._proposer.key_of(each, draft) for each in own] for kind, own in matches.items()}
        if not all(map(all, ends.values())):
            return None
        ends |= {desk.OVERRIDES: [target.key for target in targets], desk.LIMITED_TO: draft.types}
        kind: Kind = "exception" if targets else "rule"
        key, source, quote = f"{kind}.{draft.key}", draft.document, draft.finding.quote
        relations = (desk.APPLIES_TO, desk.REQUIRES, desk.GOVERNS, desk.LIMITED_TO)
        roles, conditions, actions, types = (set(ends[each]) for each in relations)
        rule = KnownRule(key, source, quote, draft.permits, roles, conditions, actions, types, targets, draft)
        rule.is_guessed = not draft.names_its_action
        if same := next(filter(rule.adds_nothing_to, self._rules.on(min(actions))), None):
            return same
        if targets:
            del ends[desk.GOVERNS]
            if all(target.addressed == roles for target in targets):
                del ends[desk.APPLIES_TO]
        facts: list[Fact] = [_entity(rule, draft)]
        for relation, own in ends.items():
            facts += (Relation(origin=key, type=relation, target=end, source=source) for end in dict.fromkeys(own))
        grounds = [*draft.roles, *draft.conditions, *draft.actions, *[_NO_ROLE] * (draft.permits and not roles)]
        if not self._proposer.add(draft.key, kind, draft, facts, grounds):
            return None
        self._rules.add(rule)
        return rule


def _entity(rule: KnownRule, draft: RuleDraft) -> Entity:
    """Named in the document's own words, since an entity's name may come from elsewhere."""
    said, wording, kind = draft.finding, draft.wording, desk.EXCEPTION if rule.targets else desk.RULE
    text = f"{wording.action}: {', '.join(wording.subjects)}" if said.force == "tabled" else said.quote
    name = textwrap.shorten(text, _NAME_CHARACTERS, placeholder=" …")
    values = said.properties | {"effect": said.effect}
    return Entity(key=rule.key, type=kind, name=name, source=rule.source, quote=rule.quote, properties=values)


def _stands_in(quote: str, text: str) -> bool:
    """By its words, since a section's text has a table's rows with their headings."""
    return bool(quote) and set(words(quote)) <= set(words(text))


def _plainness(draft: RuleDraft) -> tuple[bool | int, ...]:
    is_unsure = (not draft.actions, not draft.roles, not draft.finding.is_explicit)
    return *is_unsure, draft.finding.is_exceptional, draft.is_qualified, len(draft.wording.action)
