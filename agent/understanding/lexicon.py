"""The entities that one viewer may see, arranged for matching. Hidden names never enter it."""

import re
import threading
from collections import OrderedDict, defaultdict
from dataclasses import dataclass
from functools import cached_property

from agent.knowledge.assertions import EntityAssertion
from agent.knowledge.passages import Passage
from agent.knowledge.quotes import find_quote
from agent.language.grammar import key_words
from agent.language.words import closest, fold, likeness, words
from agent.models.local import Vectors
from agent.stores.snapshot import Snapshot
from agent.understanding.parsing import ParsedQuestion
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

_CACHED_VIEWS = 32


@dataclass(frozen=True)
class Name:
    key: str
    text: str

    @cached_property
    def words(self) -> list[str]:
        return words(self.text)


class Lexicon:
    def __init__(self, snapshot: Snapshot) -> None:
        self.ontology = snapshot.ontology
        self.has_rules = desk.has_rules(snapshot.ontology)
        entities: dict[str, list[EntityAssertion]] = defaultdict(list)
        for assertion in snapshot.entities():
            entities[assertion.fact.key].append(assertion)
        self.entities = dict(entities)

        self._names_by_word: dict[str, list[Name]] = defaultdict(list)
        self.by_code: dict[str, list[str]] = defaultdict(list)
        for key in self.entities:
            if not self._is_rule(key) and self.names(key):
                self._index(key, snapshot.ontology.classes[self.type(key)].identifier)

        # Of each rule and exception: the actions that it bears on, its conditions, exceptions and passages.
        self.actions_of: dict[str, set[str]] = defaultdict(set)
        self.conditions_of: dict[str, set[str]] = defaultdict(set)
        self.overridden_by: dict[str, set[str]] = defaultdict(set)
        self.rule_passages: dict[str, list[Passage]] = defaultdict(list)
        if self.has_rules:
            self._link_rules(snapshot)
        phrasings = sorted({text for each in self.entities.values() for a in each for text in a.phrasings})
        self.vectors: dict[str, Vectors] = dict(zip(phrasings, snapshot.vectors(phrasings), strict=True))

    def type(self, key: str) -> str:
        return self.entities[key][0].fact.type

    def knows(self, key: str) -> bool:
        return key in self.entities and bool(self.names(key))

    def keys(self, entity_class: str) -> list[str]:
        return [key for key in self.entities if self.type(key) == entity_class and self.names(key)]

    def names(self, key: str) -> list[str]:
        return list(dict.fromkeys(name for fact in self._facts(key) for name in fact.names))

    def called(self, key: str, language: str) -> str:
        facts = self._facts(key)
        return next((fact for fact in facts if language in fact.labels), facts[0]).called(language)

    def quotes(self, key: str) -> list[str]:
        return [assertion.fact.quote for assertion in self.entities[key] if assertion.fact.quote]

    def stated_in(self, key: str, source: str) -> Entity:
        return next(assertion.fact for assertion in self.entities[key] if assertion.fact.source == source)

    def rules_of(self, action: str) -> list[str]:
        return sorted(key for key, actions in self.actions_of.items() if action in actions)

    def conditions_for(self, action: str) -> list[str]:
        return sorted({key for rule in self.rules_of(action) for key in self.conditions_of.get(rule, ())})

    def words_of(self, key: str, question: ParsedQuestion) -> set[int]:
        """The positions of the question's words that belong to one of the entity's names."""
        known = {fold(word) for name in self.names(key) for word in key_words(name)}
        return {i for i in question.content(question.whole) if closest(question.words[i], known, question.language)}

    def names_with(self, word: str, language: str) -> list[Name]:
        """The names that hold this word or one like it."""
        near = (known for known in self._names_by_word if known[:2] == word[:2] and likeness(word, known, language))
        return [name for known in near for name in self._names_by_word[known]]

    def names_beginning(self, start: str) -> list[Name]:
        """The names of one word that begin so."""
        longer = (known for known in self._names_by_word if known.startswith(start))
        return [name for known in longer for name in self._names_by_word[known] if len(name.words) == 1]

    def _facts(self, key: str) -> list[Entity]:
        """A marker for a rejected fact has no name, so it can be neither matched nor shown."""
        return [assertion.fact for assertion in self.entities[key] if assertion.flaw != "marker"]

    def _is_rule(self, key: str) -> bool:
        return self.has_rules and self.type(key) in desk.RULE_CLASSES

    def _index(self, key: str, identifier: str | None) -> None:
        for name in (Name(key, text) for text in self.names(key)):
            for word in set(name.words):
                self._names_by_word[word].append(name)
        if self.has_rules and self.type(key) == desk.ERROR_CODE:
            codes = [fact.name for fact in self._facts(key)]
        else:
            codes = [text for text in (key, *self.names(key)) if identifier and re.fullmatch(identifier, text)]
        for code in {"".join(words(code)) for code in codes}:
            self.by_code[code].append(key)

    def _link_rules(self, snapshot: Snapshot) -> None:
        governing: list[tuple[str, str]] = []
        for relation in snapshot.relations_of_type((desk.GOVERNS, desk.OVERRIDES, desk.REQUIRES)).values():
            fact = relation.fact
            if fact.type == desk.GOVERNS:
                governing.append((fact.origin, fact.target))
            elif fact.type == desk.OVERRIDES:
                self.overridden_by[fact.target].add(fact.origin)
            else:
                self.conditions_of[fact.origin].add(fact.target)
        for key, action in governing:
            if action not in self.actions_of[key]:
                self.actions_of[key].add(action)
                governing += [(exception, action) for exception in self.overridden_by.get(key, ())]

        quoted: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for key in sorted(self.actions_of):
            for rule in (assertion.fact for assertion in self.entities[key]):
                if rule.source and rule.quote:
                    quoted[rule.source].append((key, rule.quote))
        for passage in snapshot.passages(quoted):
            for key, quote in quoted[passage.document]:
                if find_quote(quote, passage.folded):
                    self.rule_passages[key].append(passage)


class Lexicons:
    """Keeps the most recent lexicons, by generation and audiences."""

    def __init__(self) -> None:
        self._cached: OrderedDict[tuple[str, tuple[int, ...]], Lexicon] = OrderedDict()
        self._lock = threading.Lock()

    def of(self, snapshot: Snapshot) -> Lexicon:
        view = (snapshot.published.stamp, snapshot.audiences)
        with self._lock:
            lexicon = self._cached.pop(view, None) or Lexicon(snapshot)
            self._cached[view] = lexicon
            if len(self._cached) > _CACHED_VIEWS:
                self._cached.popitem(last=False)
        return lexicon
