"""Which verdicts a decision would change. They are computed in memory, from what the reviewer may read."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache, cached_property, partial
from itertools import product
from typing import get_args

from cachetools import LRUCache, cached
from pydantic import BaseModel

from agent import clock
from agent.domain.answers import Named, Verdict
from agent.domain.assertions import EntityAssertion, RelationAssertion
from agent.domain.written_facts import entities_in, relations_in, targets
from agent.errors import UnknownPerson
from agent.grouping import grouped
from agent.models.search_models import Models
from agent.review.changes import ReviewChange
from agent.review.pending import decide_each
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.profiles import with_profile
from agent.understanding.reading import parse, understand
from agent.understanding.terms import Terms
from agent.verdicts.decide import Decision, Result, decide
from agent.verdicts.rules import RuleContext, RuleSet, assemble
from agent.verdicts.tiers import result_text
from graph_schema import service_desk as desk
from graph_schema.facts import keys_in
from graph_schema.service_desk import RuleKind


class Shift(BaseModel):
    kind: RuleKind
    before: Result
    after: Result
    # The results in words: "required" for a duty's yes, and the amounts for values.
    before_text: str
    after_text: str
    # The open points afterwards. They can change while the verdict stays conditional.
    conditions: list[Named]


class ChangedVerdict(Shift):
    role: Named
    action: Named


class CatalogueQuestion(BaseModel):
    id: str
    question: str
    asker: str | None
    expected: Verdict | None


Questions = Sequence[CatalogueQuestion]


class ChangedAnswer(CatalogueQuestion):
    # None if the question only names an entity whose facts change, so that its answer may change.
    shift: Shift | None


class Preview(BaseModel):
    # With nothing stated.
    verdicts: list[ChangedVerdict] = []
    answers: list[ChangedAnswer] = []


def preview(change: ReviewChange, snapshot: Snapshot, questions: Questions, models: Models) -> Preview:
    if not (change.added or change.removed):
        return Preview()
    answers, seen_by = [], cache(lambda asker: _Comparison(change, snapshot.shared_with_person(asker)))
    for question in questions:
        with suppress(UnknownPerson):  # `proviso eval` reports them.
            answers += seen_by(question.asker).answer(question, models)
    return Preview(verdicts=list(_Comparison(change, snapshot).verdicts()), answers=answers)


class _Comparison:
    def __init__(self, change: ReviewChange, snapshot: Snapshot) -> None:
        self._snapshot, self._lexicon, self._today = snapshot, Lexicon(snapshot), clock.today()
        readable = snapshot.readable({fact.source for fact in (*change.added, *change.removed) if fact.source})
        self._added = [fact for fact in change.added if fact.source is None or fact.source in readable]
        self._removed = [fact for fact in change.removed if fact.source is None or fact.source in readable]
        kinds = (*desk.RULE_RELATIONS, desk.INHERITS) if self._lexicon.has_rules else ()
        self._relations = list(snapshot.relations_of_type(kinds).values())
        others = [f for f in (*self._added, *self._removed) if f.type not in kinds and f.type not in desk.RULE_CLASSES]
        self._touched = keys_in(others)

    def verdicts(self) -> Iterator[ChangedVerdict]:
        changed = [*self._added, *self._removed]
        rules = (key for entity in entities_in(changed) for key in (entity.key, *targets(changed, desk.OVERRIDES)))
        actions = {*targets(changed, desk.GOVERNS), *(a for k in rules for a in self._lexicon.actions_of.get(k, ()))}
        if targets(changed, desk.INHERITS):
            actions |= {*self._lexicon.keys(desk.ACTION), *self._lexicon.keys(desk.QUANTITY)}
        roles = {*self._lexicon.keys(desk.ROLE), *(e.key for e in entities_in(self._added) if e.type == desk.ROLE)}
        for action in sorted(actions) if self._lexicon.has_rules else ():
            for rule_sets, role in product(
                [self._before_and_after(action, kind) for kind in get_args(RuleKind)], sorted(roles)
            ):
                if shift := self._shift(action, rule_sets[1], *(decide(each, [role], Stated()) for each in rule_sets)):
                    yield ChangedVerdict(role=self._named(role), action=self._named(action), **dict(shift))

    def answer(self, question: CatalogueQuestion, models: Models) -> list[ChangedAnswer]:
        permission, named = _understand(question.question, self._snapshot, self._lexicon, models)
        if not permission:
            return [ChangedAnswer(shift=None, **dict(question))] if named & self._touched else []
        permission = with_profile(permission, self._snapshot.person, self._lexicon.terms, self._today)
        rule_sets = self._before_and_after(permission.action.key, permission.kind, permission.day)
        before, after = (decide_each(each, permission) for each in rule_sets)
        shift = next(filter(None, map(partial(self._shift, permission.action.key, rule_sets[1]), before, after)), None)
        return [ChangedAnswer(shift=shift, **dict(question))] if shift else []

    def _before_and_after(self, action: str, kind: RuleKind, day: date | None = None) -> tuple[RuleSet, RuleSet]:
        context = RuleContext.of(self._lexicon, self._today, day)
        rules, later = assemble(action, kind, self._relations, context), replace(context, terms=self._later_terms)
        kept = rules if later.terms is context.terms else assemble(action, kind, self._relations, later)
        return rules, kept.changed(action, later, self._added, self._removed)

    @cached_property
    def _later_terms(self) -> Terms:
        """With the bounds, units, approvers and scopes that the change declares or takes away."""
        lexicon, classes = self._lexicon, (desk.CONDITION, desk.QUANTITY, *desk.SCOPE_CLASSES)
        if not any(each.type in (*classes, *desk.TERM_RELATIONS) for each in (*self._added, *self._removed)):
            return lexicon.terms
        gone = {(each.title, each.source) for each in self._removed}
        stored = self._snapshot.relations_of_type(desk.TERM_RELATIONS).values()
        relations = [each for each in stored if (each.fact.title, each.fact.source) not in gone]
        keys = keys_in([*self._added, *(each.fact for each in relations)]).union(*map(lexicon.keys, classes))
        lexicon.entities.load(keys)
        known = (each for key in sorted(keys) for each in lexicon.entities.get(key, ()))
        staying = (each for each in known if (each.fact.key, each.fact.source) not in gone)
        new = (EntityAssertion(fact=each, audience=0) for each in entities_in(self._added))
        entities = grouped((each.fact.key, each) for each in (*staying, *new))
        relations = [each for each in relations if keys_in([each.fact]) <= entities.keys()]
        for fact in relations_in(self._added):
            if fact.type in desk.TERM_RELATIONS and keys_in([fact]) <= entities.keys():
                ends = {
                    "from_class": entities[fact.origin][0].fact.type,
                    "to_class": entities[fact.target][0].fact.type,
                }
                relations.append(RelationAssertion(fact=fact, audience=0, from_audiences=(), to_audiences=(), **ends))
        return Terms.of(entities, relations)

    def _shift(self, about: str, rules: RuleSet, before: Decision, after: Decision) -> Shift | None:
        if before.is_like(after):
            return None
        return Shift(
            kind=rules.kind,
            before=before.result,
            after=after.result,
            before_text=result_text(before, rules, about),
            after_text=result_text(after, rules, about),
            conditions=list(map(self._named, after.open_points)),
        )

    def _named(self, key: str) -> Named:
        if self._lexicon.knows(key):
            return Named(key=key, name=self._lexicon.names(key)[0])
        return Named(key=key, name=next((each.name for each in entities_in(self._added) if each.key == key), key))


# It takes the models, and gives the same for every item until the knowledge changes.
@cached(
    LRUCache(20_000),
    key=lambda question, seen, *_: (question, seen.published.stamp, seen.space.id, seen.audiences, seen.person),
    lock=threading.Lock(),
)
def _understand(text: str, snapshot: Snapshot, lexicon: Lexicon, models: Models) -> tuple[Permission | None, set[str]]:
    """What the question asks permission for, and the keys of the entities that it names."""
    case = understand(parse(text, snapshot.person), snapshot.person, None, lexicon, models)
    return case.permission, {anchor.key for anchor in case.anchors}
