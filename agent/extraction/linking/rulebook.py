"""The rules and exceptions so far, and how a draft that has found its place joins them as a candidate."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Sequence

from agent.documents.quotes import fold_markup
from agent.extraction.linking.collection import Collection, EntityMatch
from agent.extraction.linking.units import NormDraft, ProposedRule
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Relation

_OWN_KEY = re.compile(r"(?:rule|exception)\.([0-9a-f]{12})")
_NAME_CHARACTERS = 120
_NO_ROLE = EntityMatch(confidence=0.8, doubt="It names no role, so it applies to all those that its target does.")


class KnownRules:
    def __init__(self, collection: Collection, reviewed: Sequence[ProposedRule]) -> None:
        self._collection, self._units = collection, list(reviewed)
        self._approved = {found[1]: unit for unit in reviewed if (found := _OWN_KEY.fullmatch(unit.key))}
        self._written: dict[str, list[ProposedRule]] = defaultdict(list)
        self._unquoted: dict[str, list[ProposedRule]] = defaultdict(list)
        for unit in reviewed:
            if not _OWN_KEY.fullmatch(unit.key):
                (self._written if unit.quote else self._unquoted)[unit.source].append(unit)

    def unquoted(self, document: str) -> Sequence[ProposedRule]:
        """The reviewed ones that name the document as their source, but no sentence in it."""
        return self._unquoted.get(document, ())

    def note_sentence(self, unit: ProposedRule, draft: NormDraft) -> None:
        unit.quote = draft.norm.quote
        self._written[unit.source].append(unit)

    def by_action(self, document: str) -> dict[str, list[ProposedRule]]:
        """Those that may be lent to the document."""
        lends, units = self._collection.vocabulary.audiences.lends, defaultdict(list)
        for unit in self._units:
            if lends(unit.source, document):
                for action in sorted(unit.actions):
                    units[action].append(unit)
        return dict(units)

    def approved(self, draft: NormDraft) -> ProposedRule | None:
        """What a reviewer made of this very draft."""
        if unit := self._approved.get(draft.key):
            unit.learn_wording(draft)
        return unit

    def is_written(self, draft: NormDraft) -> bool:
        """Whether a person has written the facts of its sentence."""
        quote = fold_markup(draft.norm.quote)
        units = [u for u in self._written[draft.document] if quote in (own := fold_markup(u.quote)) or own in quote]
        for unit in units:
            unit.learn_wording(draft)
        return any(unit.permits == draft.permits for unit in units)

    def propose(self, draft: NormDraft, targets: Sequence[ProposedRule]) -> ProposedRule | None:
        """The unit that says what the draft does. None if the draft, or a part of it, was refused."""
        if draft.key in self._approved or draft.key in self._collection.refused:
            return self._approved.get(draft.key)
        matches = {desk.APPLIES_TO: draft.roles, desk.REQUIRES: draft.conditions, desk.GOVERNS: draft.actions}
        ends = {
            kind: [self._collection.realise(each, draft.place) or "" for each in own] for kind, own in matches.items()
        }
        if not all(map(all, ends.values())):
            return None
        kind = desk.EXCEPTION if targets else desk.RULE
        roles, conditions, actions = map(set, ends.values())
        key, source = f"{kind.lower()}.{draft.key}", draft.document
        unit = ProposedRule(key, source, draft.norm.quote, draft.permits, actions, roles, conditions, set(draft.types))
        unit.targets += targets
        unit.is_guessed = any(each.doubt for each in draft.actions)
        unit.learn_wording(draft)
        if same := next(filter(unit.adds_nothing_to, self.by_action(source).get(min(actions), ())), None):
            return same
        if targets:
            del ends[desk.GOVERNS]
            if all(target.addressed == roles for target in targets):
                del ends[desk.APPLIES_TO]
        ends |= {desk.OVERRIDES: [target.key for target in targets], desk.LIMITED_TO: draft.types}
        relations = [
            Relation.model_validate({"from": key, "type": relation, "to": end, "source": source})
            for relation, own in ends.items()
            for end in dict.fromkeys(own)
        ]
        grounds = [each for own in matches.values() for each in own] + [_NO_ROLE] * (draft.permits and not roles)
        entity = _entity(key, kind, draft)
        if not self._collection.add(
            draft.key, "exception" if targets else "rule", draft.place, entity, relations, grounds
        ):
            return None
        self._units.append(unit)
        return unit


def _entity(key: str, kind: str, draft: NormDraft) -> Entity:
    """Named in the document's own words, since an entity's name may come from elsewhere."""
    norm = draft.norm
    name = f"{draft.parse.action}: {', '.join(draft.parse.subjects)}" if norm.force == "tabled" else norm.quote
    return Entity(
        key=key,
        type=kind,
        name=textwrap.shorten(name, _NAME_CHARACTERS, placeholder=" …"),
        source=draft.document,
        quote=norm.quote,
        properties={**norm.properties, "effect": norm.effect},
    )
