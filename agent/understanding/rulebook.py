"""What every question on a permission is compared with, as one set of readers sees it."""

import threading
from collections import defaultdict

from cachetools import LRUCache

from agent.documents.passages import Passage
from agent.documents.quotes import find_quote
from agent.domain.assertions import EntityAssertion
from agent.models.vectors import Vectors
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk

_CACHED_VIEWS = 32
_CLASSES = (desk.ROLE, desk.ACTION, desk.CONDITION, desk.INSURANCE_TYPE, desk.SYSTEM_STATE, *desk.RULE_CLASSES)


class Rulebook:
    def __init__(self, snapshot: Snapshot | None) -> None:
        """Without a snapshot it is empty."""
        self.entities: dict[str, list[EntityAssertion]] = {}
        # Of each rule and exception: the actions that it bears on, its conditions, exceptions and passages.
        self.actions_of: dict[str, set[str]] = defaultdict(set)
        self.conditions_of: dict[str, set[str]] = defaultdict(set)
        self.overridden_by: dict[str, set[str]] = defaultdict(set)
        self.passages: dict[str, list[Passage]] = defaultdict(list)
        self.parents: dict[str, set[str]] = defaultdict(set)
        # Of each action: the conditions and insurance types of its rules, and the states and codes that block it.
        self.circumstances: dict[str, set[str]] = defaultdict(set)
        self.vectors: dict[str, Vectors] = {}
        # Of the single words of names, filled as they are needed.
        self.word_vectors: dict[str, Vectors] = {}
        if snapshot and desk.has_rules(snapshot.ontology):
            for assertion in snapshot.entities_of_class(_CLASSES):
                self.entities.setdefault(assertion.fact.key, []).append(assertion)
            self._link_rules(snapshot)
            self._link_circumstances(snapshot)
            self._find_passages(snapshot)
            phrasings = sorted({text for each in self.entities.values() for a in each for text in a.phrasings})
            self.vectors = dict(zip(phrasings, snapshot.vectors(phrasings), strict=True))

    def _link_rules(self, snapshot: Snapshot) -> None:
        governing: list[tuple[str, str]] = []
        for relation in snapshot.relations_of_type(
            (desk.GOVERNS, desk.OVERRIDES, desk.REQUIRES, desk.INHERITS)
        ).values():
            fact = relation.fact
            if fact.type == desk.GOVERNS:
                governing.append((fact.origin, fact.target))
            elif fact.type == desk.OVERRIDES:
                self.overridden_by[fact.target].add(fact.origin)
            elif fact.type == desk.INHERITS:
                self.parents[fact.origin].add(fact.target)
            else:
                self.conditions_of[fact.origin].add(fact.target)
        for key, action in governing:
            if action not in self.actions_of[key]:
                self.actions_of[key].add(action)
                governing += [(exception, action) for exception in self.overridden_by.get(key, ())]

    def _link_circumstances(self, snapshot: Snapshot) -> None:
        facts = [r.fact for r in snapshot.relations_of_type((desk.LIMITED_TO, desk.BLOCKS, desk.INDICATES)).values()]
        required = ((rule, key) for rule, keys in self.conditions_of.items() for key in keys)
        for rule, key in (*required, *((f.origin, f.target) for f in facts if f.type == desk.LIMITED_TO)):
            for action in self.actions_of.get(rule, ()):
                self.circumstances[action].add(key)
        codes: dict[str, set[str]] = defaultdict(set)
        for fact in (fact for fact in facts if fact.type == desk.INDICATES):
            codes[fact.target].add(fact.origin)
        for fact in (fact for fact in facts if fact.type == desk.BLOCKS):
            self.circumstances[fact.target] |= {fact.origin, *codes[fact.origin]}

    def _find_passages(self, snapshot: Snapshot) -> None:
        quoted: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for key in sorted(self.actions_of):
            for rule in (assertion.fact for assertion in self.entities.get(key, ())):
                if rule.source and rule.quote:
                    quoted[rule.source].append((key, rule.quote))
        for passage in snapshot.passages(quoted):
            for key, quote in quoted[passage.document]:
                if find_quote(quote, passage.folded):
                    self.passages[key].append(passage)


class Rulebooks:
    """Keeps the most recent ones, by generation, embedder and audiences."""

    def __init__(self) -> None:
        self._cached: LRUCache[tuple[str, str, tuple[int, ...]], Rulebook] = LRUCache(_CACHED_VIEWS)
        self._lock = threading.Lock()

    def of(self, snapshot: Snapshot) -> Rulebook:
        view = (snapshot.published.stamp, snapshot.space.id, snapshot.audiences)
        with self._lock:
            if view not in self._cached:
                self._cached[view] = Rulebook(snapshot)
            return self._cached[view]
