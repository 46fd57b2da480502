"""What every question on a permission is compared with, as one set of readers sees it."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from agent.documents.passages import Passage
from agent.documents.quotes import find_quote
from agent.domain.assertions import EntityAssertion, order
from agent.grouping import grouped
from agent.models.vectors import Vectors
from agent.stores.snapshot import Snapshot
from agent.understanding.terms import Terms
from graph_schema import service_desk as desk

_CACHED_VIEWS = 32
_CLASSES = (
    *(desk.ROLE, desk.ACTION, desk.CONDITION, desk.QUANTITY, desk.SYSTEM_STATE),
    *(*desk.SCOPE_CLASSES, *desk.RULE_CLASSES),
)
_RELATIONS = (desk.GOVERNS, desk.OVERRIDES, desk.REQUIRES, desk.LIMITED_TO, desk.INHERITS, desk.BLOCKS, desk.INDICATES)


class Rulebook:
    def __init__(self, snapshot: Snapshot | None) -> None:
        """Without a snapshot it is empty."""
        self.entities: dict[str, list[EntityAssertion]] = {}
        # By the type of relation and one of its ends.
        self._targets = {relation: defaultdict[str, set[str]](set) for relation in _RELATIONS}
        self._origins = {relation: defaultdict[str, set[str]](set) for relation in _RELATIONS}
        self.parents, self.overridden_by = self._targets[desk.INHERITS], self._origins[desk.OVERRIDES]
        # Of each rule and exception: the actions that it bears on, and the passages that state it.
        self.actions_of: dict[str, set[str]] = defaultdict(set)
        self.passages: dict[str, list[Passage]] = defaultdict(list)
        self.rules_of: Mapping[str, list[str]] = {}
        # By class, once they are asked for.
        self.keys: dict[str, list[str]] = {}
        self.terms = Terms()
        self.vectors: dict[str, Vectors] = {}
        # Of the single words of names, filled as they are needed.
        self.word_vectors: dict[str, Vectors] = {}
        # For a chat model, once they are asked for: the first members of a class, and the documents' languages.
        self.members: dict[tuple[str, int], list[str]] = {}
        self.languages: list[str] | None = None
        if snapshot and desk.has_rules(snapshot.ontology):
            self._read(snapshot)

    def targets(self, relation: str, origins: Iterable[str]) -> set[str]:
        return {target for key in origins for target in self._targets[relation].get(key, ())}

    def origins(self, relation: str, targets: Iterable[str]) -> set[str]:
        return {origin for key in targets for origin in self._origins[relation].get(key, ())}

    def _read(self, snapshot: Snapshot) -> None:
        for assertion in snapshot.entities_of_class(_CLASSES):
            self.entities.setdefault(assertion.fact.key, []).append(assertion)
        relations = sorted(snapshot.relations_of_type([*_RELATIONS, *desk.TERM_RELATIONS]).values(), key=order)
        teams = {each.fact.target for each in relations if each.fact.type == desk.APPROVED_BY} - self.entities.keys()
        approvers = grouped((each.fact.key, each) for each in (snapshot.entities(teams) if teams else ()))
        self.terms = Terms.of(self.entities | approvers, relations)
        for fact in (each.fact for each in relations if each.fact.type in _RELATIONS):
            self._targets[fact.type][fact.origin].add(fact.target)
            self._origins[fact.type][fact.target].add(fact.origin)
        governing = [(rule, action) for rule, actions in self._targets[desk.GOVERNS].items() for action in actions]
        for key, action in governing:
            if action not in self.actions_of[key]:
                self.actions_of[key].add(action)
                governing += [(exception, action) for exception in self.overridden_by.get(key, ())]
        self.rules_of = grouped((action, key) for key in sorted(self.actions_of) for action in self.actions_of[key])
        quoted: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for rule in (each.fact for key in sorted(self.actions_of) for each in self.entities.get(key, ())):
            if rule.source and rule.quote:
                quoted[rule.source].append((rule.key, rule.quote))
        for passage in snapshot.passages(quoted):
            for key in (key for key, quote in quoted[passage.document] if find_quote(quote, passage.folded)):
                self.passages[key].append(passage)
        phrasings = sorted({text for each in self.entities.values() for a in each for text in a.phrasings})
        self.vectors = dict(zip(phrasings, snapshot.vectors(phrasings), strict=True))


class Rulebooks:
    """Keeps the most recent ones, by generation, embedder and audiences. An asker waits only for their own."""

    def __init__(self) -> None:
        # A deadline can interrupt a question between any two lines of Python, but not inside this cache.
        self._slot = lru_cache(_CACHED_VIEWS)(lambda *view: (threading.Lock(), list[Rulebook]()))

    def of(self, snapshot: Snapshot) -> Rulebook:
        """If its builder fails or is abandoned, the next who waits builds it."""
        building, built = self._slot(snapshot.published.stamp, snapshot.space.id, snapshot.audiences)
        with building:
            if not built:
                built.append(Rulebook(snapshot))
            return built[0]
