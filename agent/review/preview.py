"""Which verdicts a decision would change. They are computed in memory, from what the reviewer may read."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from cachetools import LRUCache
from pydantic import BaseModel

from agent.domain.answers import Named, Verdict
from agent.domain.written_facts import ends_of, entities_in, targets
from agent.errors import UnknownPerson
from agent.models.search_models import Models
from agent.review.changes import ReviewChange
from agent.stores.snapshot import Snapshot
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import parse, understand
from agent.verdicts.decide import Decision, Result, decide
from agent.verdicts.rules import assemble
from graph_schema import service_desk as desk

# Understanding a question takes the models, and gives the same for every item until the knowledge changes.
_understood: LRUCache[object, tuple[Permission | None, frozenset[str]]] = LRUCache(20_000)
_lock = threading.Lock()


class Shift(BaseModel):
    before: Result
    after: Result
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


class ChangedAnswer(CatalogueQuestion):
    # None if the question only names an entity whose facts change, so that its answer may change.
    shift: Shift | None


class Preview(BaseModel):
    # With nothing stated.
    verdicts: list[ChangedVerdict] = []
    answers: list[ChangedAnswer] = []


def preview(
    change: ReviewChange, snapshot: Snapshot, questions: Sequence[CatalogueQuestion], models: Models
) -> Preview:
    if not (change.added or change.removed):
        return Preview()
    own = _Comparison(change, snapshot)
    views: dict[str | None, _Comparison] = {}
    answers = []
    for expected in questions:
        with suppress(UnknownPerson):  # `proviso eval` reports them.
            if expected.asker not in views:
                views[expected.asker] = _Comparison(change, snapshot.shared_with_person(expected.asker))
            answers += views[expected.asker].answer(expected, models)
    return Preview(verdicts=list(own.verdicts()), answers=answers)


class _Comparison:
    def __init__(self, change: ReviewChange, snapshot: Snapshot) -> None:
        self._snapshot, self._lexicon, self._today = snapshot, Lexicon(snapshot), date.today()
        readable = snapshot.readable({fact.source for fact in (*change.added, *change.removed) if fact.source})
        self._added = [fact for fact in change.added if fact.source is None or fact.source in readable]
        self._removed = [fact for fact in change.removed if fact.source is None or fact.source in readable]
        kinds = (*desk.RULE_RELATIONS, desk.INHERITS) if self._lexicon.has_rules else ()
        self._relations = list(snapshot.relations_of_type(kinds).values())
        others = [f for f in (*self._added, *self._removed) if f.type not in kinds and f.type not in desk.RULE_CLASSES]
        self._touched = ends_of(others) | {entity.key for entity in entities_in(others)}

    def verdicts(self) -> Iterator[ChangedVerdict]:
        changed = [*self._added, *self._removed]
        rules = (key for entity in entities_in(changed) for key in (entity.key, *targets(changed, desk.OVERRIDES)))
        actions = {*targets(changed, desk.GOVERNS), *(a for k in rules for a in self._lexicon.actions_of.get(k, ()))}
        if targets(changed, desk.INHERITS):
            actions |= set(self._lexicon.keys(desk.ACTION))
        roles = {*self._lexicon.keys(desk.ROLE), *(e.key for e in entities_in(self._added) if e.type == desk.ROLE)}
        for action in sorted(actions) if self._lexicon.has_rules else ():
            for role, shift in zip(sorted(roles), self._shifts(action, [[r] for r in sorted(roles)]), strict=True):
                if shift:
                    yield ChangedVerdict(role=self._named(role), action=self._named(action), **dict(shift))

    def answer(self, expected: CatalogueQuestion, models: Models) -> list[ChangedAnswer]:
        permission, named = self._understand(expected.question, models)
        shift = None
        if permission:
            subject = permission.subject
            subjects = [subject.roles] if subject.roles else [(role,) for role in subject.candidates]
            shift = next(filter(None, self._shifts(permission.action.key, subjects, permission.stated)), None)
        if not shift and (permission or self._touched.isdisjoint(named)):
            return []
        return [ChangedAnswer(shift=shift, **dict(expected))]

    def _understand(self, question: str, models: Models) -> tuple[Permission | None, frozenset[str]]:
        """What it asks permission for, and the keys of the entities that it names."""
        snapshot, person = self._snapshot, self._snapshot.person
        key = snapshot.published.stamp, snapshot.space.id, snapshot.audiences, person, question
        with _lock:
            known = _understood.get(key)
        if known is None:
            reading = understand(parse(question, person), person, None, self._lexicon, models)
            known = reading.permission, frozenset(anchor.key for anchor in reading.anchors)
            with _lock:
                _understood[key] = known
        return known

    def _shifts(
        self, action: str, subjects: Sequence[Sequence[str]], stated: Stated | None = None
    ) -> Iterator[Shift | None]:
        rules = assemble(action, self._relations, self._lexicon.entities, self._today)
        changed = rules.changed(action, self._today, self._added, self._removed)
        for roles in subjects:
            before, after = (decide(each, roles, stated or Stated()) for each in (rules, changed))
            yield None if before.is_like(after) else self._shift(before, after)

    def _shift(self, before: Decision, after: Decision) -> Shift:
        return Shift(before=before.result, after=after.result, conditions=list(map(self._named, after.open_points)))

    def _named(self, key: str) -> Named:
        if self._lexicon.knows(key):
            return Named(key=key, name=self._lexicon.names(key)[0])
        return Named(key=key, name=next((each.name for each in entities_in(self._added) if each.key == key), key))
