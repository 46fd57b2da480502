"""Finds each norm's action, conditions and place among the others, for documents with the same readers."""

from collections.abc import Sequence
from dataclasses import replace

from agent.domain.candidates import stable_key
from agent.domain.findings import ConditionWording, SectionReading, Thing
from agent.extraction.linking.actions import Actions
from agent.extraction.linking.collection import Collection, EntityMatch
from agent.extraction.linking.conditions import ConditionLinker
from agent.extraction.linking.drafts import action_name, addresses_reader, drafts_of
from agent.extraction.linking.meanings import Meanings
from agent.extraction.linking.precedence import Precedence
from agent.extraction.linking.roles import Roles
from agent.extraction.linking.rulebook import KnownRules
from agent.extraction.linking.units import NormDraft, ProposedRule
from graph_schema import service_desk as desk

# How likely its action must be for a norm to be placed, round by round. What is placed tells about the rest.
_ROUNDS = (0.85, 0.7, 0.7, 0.7, 0.5, 0.5, 0.5)
# From this round on, a norm that has found nothing to override is a rule. No unsure one is placed before those are.
_SETTLING = 2
_LIKELY_FOR_A_RULE = 0.7


class NormLinker:
    def __init__(
        self, collection: Collection, meanings: Meanings, roles: Roles, reviewed: Sequence[ProposedRule]
    ) -> None:
        self._collection, self._vocabulary, self._roles = collection, collection.vocabulary, roles
        self._rulebook = KnownRules(collection, reviewed)
        self._conditions = ConditionLinker(self._vocabulary, meanings)
        self._precedence = Precedence(roles, self._conditions)
        self._actions = Actions(self._vocabulary, meanings, self._precedence)

    def link(self, readings: Sequence[SectionReading]) -> None:
        waiting, approved, containing = [], [], self._collection.containing
        drafts = [each for reading in readings for each in drafts_of(reading, self._roles, self._collection.faults)]
        self._find_sentences(drafts)
        for draft in drafts:
            with containing(draft.place):
                if unit := self._rulebook.approved(draft):
                    approved.append((draft, unit))
                elif not self._rulebook.is_written(draft):
                    draft.actions = self._actions.by_name(draft.parse.action, draft.document)
                    waiting += [draft] if self._may_be_a_rule(draft) else []
        for draft, unit in approved:
            with containing(draft.place):
                self._actions.note(replace(draft, actions=[EntityMatch(key) for key in unit.actions]))
                self._propose_carve_outs(draft, unit)
        # The plainest first: they are the rules against which the others are read.
        waiting.sort(key=_plainness)
        for turn, likely in enumerate(_ROUNDS):
            due, waiting = waiting, []
            for draft in due:
                with containing(draft.place):
                    if not self._place(replace(draft), likely, turn >= _SETTLING):
                        waiting.append(draft)

    def _find_sentences(self, drafts: Sequence[NormDraft]) -> None:
        """A reviewed fact need not quote. Its sentence would then be proposed again, and might be read otherwise."""
        fits = {}
        for draft in drafts:
            with self._collection.containing(draft.place):
                for unit in self._rulebook.unquoted(draft.document):
                    if unit.permits == draft.permits and (fit := self._fit(replace(draft), unit)):
                        fits[unit, draft] = fit
        taken: set[ProposedRule | NormDraft] = set()
        # One sentence for each fact, so that a further one on the same action is still proposed.
        for unit, draft in sorted(fits, key=lambda pair: -fits[pair]):
            if taken.isdisjoint((unit, draft)):
                self._rulebook.note_sentence(unit, draft)
                taken |= {unit, draft}

    def _fit(self, draft: NormDraft, unit: ProposedRule) -> float:
        """How well the draft says what the unit does. 0 if it names another action, or nothing of the unit."""
        draft.actions = self._actions.by_name(draft.parse.action, draft.document)
        actions = {each.key for each in draft.actions}
        if (actions and not actions & unit.actions) or not self._may_be_a_rule(draft):
            return 0
        self._qualify(draft, draft.terms)
        ours, theirs = {each.key for each in draft.conditions} | set(draft.types), unit.conditions | unit.types
        signs = bool(actions) + bool(draft.role_keys & unit.addressed) + len(ours & theirs)
        nearest = max((self._actions.closeness(draft, key) for key in unit.actions), default=0.0)
        return signs + bool(ours == theirs) + nearest if signs else 0

    def _may_be_a_rule(self, draft: NormDraft) -> bool:
        """Most sentences with "can" or "not" state none, and are left here before any model sees them."""
        norm, document = draft.norm, draft.document
        is_limited = bool(self._conditions.insurance_types(norm.quote, document))
        if norm.force in ("stated", "tabled"):
            is_narrow = draft.is_qualified or is_limited or norm.is_exceptional
            return bool(draft.roles or draft.actions) or is_narrow or norm.is_impersonal or addresses_reader(norm)
        if norm.force == "possible" and not (draft.parse.subjects or norm.is_impersonal):
            return False  # What a thing can or cannot do is nobody's permission.
        if draft.role_keys or (draft.actions and (draft.roles or draft.is_qualified)):
            return True
        hits = self._vocabulary.hits(" ".join(term.text for term in draft.terms), desk.CONDITION, document)
        is_known = draft.is_qualified and any(hit.share >= 0.5 for hit in hits)
        return is_known or ((is_limited or draft.is_qualified) and (norm.is_exceptional or bool(draft.roles)))

    def _place(self, draft: NormDraft, likely: float, is_settling: bool) -> bool:
        """False if it must wait for what it may override."""
        units = self._rulebook.by_action(draft.document)
        draft = self._for_a_rival_role(draft, units, likely) or draft
        draft.actions = (
            draft.actions or self._known_action(draft, units, likely) or self._new_action(draft, is_settling)
        )
        if not draft.actions:
            return False
        self._actions.note(draft)
        self._qualify(draft, draft.terms)
        targets = [unit for each in draft.actions for unit in self._precedence.targets(draft, units.get(each.key, []))]
        if not targets and not self._stands_alone(draft, units, is_settling):
            return False
        if unit := self._rulebook.propose(draft, list(dict.fromkeys(targets))):
            self._propose_carve_outs(draft, unit)
        return True

    def _for_a_rival_role(
        self, draft: NormDraft, units: dict[str, list[ProposedRule]], likely: float
    ) -> NormDraft | None:
        """Of the known roles that its subject may mean, it means the one whose rule it makes an exception to."""
        fitting = []
        for role in draft.roles[0].rivals if len(draft.roles) == 1 and draft.is_qualified else ():
            tried = replace(draft, roles=[role])
            tried.actions = tried.actions or self._known_action(tried, units, likely)
            self._qualify(tried, tried.terms)
            if any(self._precedence.targets(tried, units.get(each.key, [])) for each in tried.actions):
                fitting.append(tried)
        return max(fitting, key=lambda each: each.actions[0].confidence, default=None)

    def _qualify(self, draft: NormDraft, terms: Sequence[ConditionWording]) -> None:
        versions = (each for match in draft.actions for each in self._vocabulary.versions(match.key, draft.document))
        names = [name for each in versions for name in each.names]
        draft.conditions = self._conditions.of(terms, names, draft.document, draft.norm.language)
        said = " ".join([draft.parse.action, *(term.text for term in terms)])
        draft.types = self._conditions.insurance_types(said, draft.document)

    def _known_action(self, draft: NormDraft, units: dict[str, list[ProposedRule]], likely: float) -> list[EntityMatch]:
        norm = draft.norm
        if named := self._actions.by_name(draft.parse.action, draft.document):
            return named
        is_plain = not (draft.is_qualified or norm.is_exceptional or norm.unless)
        is_plain = is_plain and not self._conditions.insurance_types(norm.quote, draft.document)
        is_listed = self._vocabulary.has_shared(desk.ACTION)
        # A plain permission in other words is mostly about another deed, and taken for this one it would widen it.
        if norm.force == "tabled" or (is_plain and (draft.permits or not is_listed or not draft.role_keys)):
            return list(filter(None, [self._actions.by_wording(draft)]))
        if not (is_listed or draft.role_keys or norm.is_exceptional):
            return list(filter(None, [self._actions.by_wording(draft)]))
        self._qualify(draft, draft.terms)
        match = self._actions.by_context(draft, units)
        if match and match.confidence >= likely:
            is_opposed = any(u.permits != draft.permits for u in self._precedence.in_force(draft, units[match.key]))
            # With no list, the likeliest of a few actions is often not the one: a plain "may" brings its own.
            has_own = norm.force == "stated" and not norm.is_exceptional and bool(action_name(draft))
            if is_listed or (is_opposed and (not has_own or self._actions.is_related(draft, match.key))):
                return [match]
        worded = self._actions.by_wording(draft)
        # The context has weighed every action that has rules, and its wording with it.
        is_outweighed = worded and match and worded.key in units and worded.key != match.key
        return [worded] if worded and not is_outweighed else []

    def _new_action(self, draft: NormDraft, is_settling: bool) -> list[EntityMatch]:
        is_addressed, name = bool(draft.roles) or addresses_reader(draft.norm), action_name(draft)
        if draft.norm.force not in ("stated", "tabled") or not is_addressed or not name:
            return []
        new = EntityMatch(new=Thing(type=desk.ACTION, name=name), confidence=0.7)
        if not self._vocabulary.has_shared(desk.ACTION):
            return [new] if is_settling or not draft.is_qualified else []
        # Where people keep a list of actions, they first say whether this one belongs in it.
        if is_settling and draft.role_keys:
            self._collection.postpone(new, draft.place)
        return []

    def _stands_alone(self, draft: NormDraft, units: dict[str, list[ProposedRule]], is_settling: bool) -> bool:
        """Whether it is a rule, given that it overrides nothing."""
        norm, is_named = draft.norm, not any(each.doubt for each in draft.actions)
        if norm.force == "tabled":
            return True
        if any(each.doubt and each.confidence < _LIKELY_FOR_A_RULE for each in draft.actions):
            return False
        if not draft.roles:
            everyone = self._roles.everyone(draft.document, norm.language)
            draft.roles = [replace(everyone, confidence=0.6, doubt="It names no role, and is taken for everyone.")]
            is_general = norm.is_impersonal or addresses_reader(norm)
            return is_settling and norm.force == "stated" and is_general and (is_named or bool(draft.types))
        if norm.force != "stated" and not (draft.role_keys and (is_named or not draft.is_qualified)):
            return False
        if norm.force != "stated" and not is_named and all(each.doubt for each in draft.roles):
            return False  # Neither who nor what is named, and no word says that it is a rule.
        is_covered = any(self._precedence.in_force(draft, units.get(each.key, [])) for each in draft.actions)
        is_plain = not (draft.conditions or draft.types or norm.is_exceptional)
        return is_settling or is_plain or (is_named and not is_covered and not norm.is_exceptional)

    def _propose_carve_outs(self, draft: NormDraft, unit: ProposedRule) -> None:
        """What the same sentence takes back: "unless", "only these"."""
        opposite = draft.norm.model_copy(update={"effect": "forbid" if draft.permits else "permit"})
        actions, parse = (
            [EntityMatch(key) for key in sorted(unit.actions)],
            draft.parse.model_copy(update={"action": ""}),
        )
        bare = NormDraft(draft.key, draft.place, opposite, parse, [], actions)
        for term in draft.norm.unless if actions else ():
            each = replace(bare, key=stable_key(draft.key, term.text))
            role = self._roles.by_name(term.text, draft.place, opposite.language)
            if role and not role.doubt:
                each.roles = [role]
            else:
                self._qualify(each, [ConditionWording(text=term.text)])
            if each.roles or each.conditions or each.types:
                self._rulebook.propose(each, [unit])
        if actions and draft.norm.is_exclusive and not unit.targets:
            everyone = self._roles.everyone(draft.document, opposite.language)
            if everyone.key not in unit.roles:
                self._rulebook.propose(replace(bare, key=stable_key(draft.key, "others"), roles=[everyone]), [])


def _plainness(draft: NormDraft) -> tuple[bool | int, ...]:
    norm, is_stated = draft.norm, draft.norm.force in ("stated", "tabled")
    is_narrow = draft.is_qualified
    return not draft.actions, not draft.roles, not is_stated, norm.is_exceptional, is_narrow, len(draft.parse.action)
