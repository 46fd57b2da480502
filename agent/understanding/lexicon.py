"""The entities that one asker can see. They are read as they are needed, so their number does not matter."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from agent.documents.passages import Passage, Window
from agent.domain.assertions import EntityAssertion
from agent.domain.memory import Asks
from agent.domain.people import Person
from agent.domain.role_hierarchy import lineage
from agent.domain.standing import Standings
from agent.language.grammar import detect_language, telling_words
from agent.language.words import closest, likeness
from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.stores.browsing import people_named
from agent.stores.names import Name, look_up
from agent.stores.snapshot import Snapshot
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.rulebook import Rulebook
from graph_schema import service_desk as desk
from graph_schema.facts import Entity
from graph_schema.service_desk import RuleKind

if TYPE_CHECKING:
    from agent.understanding.anchors import Anchor


class Entities(Mapping[str, list[EntityAssertion]]):
    """Each entity's visible assertions. Iteration gives only those read so far."""

    def __init__(self, snapshot: Snapshot, known: Mapping[str, list[EntityAssertion]]) -> None:
        self._snapshot, self._read = snapshot, dict(known)

    def load(self, keys: Iterable[str]) -> None:
        if wanted := {key for key in keys if key not in self._read}:
            self._read |= {key: [] for key in wanted}
            for assertion in self._snapshot.entities(wanted):
                self._read[assertion.fact.key].append(assertion)

    def __getitem__(self, key: str) -> list[EntityAssertion]:
        if key not in self._read:
            self.load([key])
        if not self._read[key]:
            raise KeyError(key)
        return self._read[key]

    def __iter__(self) -> Iterator[str]:
        return (key for key, assertions in self._read.items() if assertions)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Lexicon:
    """Good for as long as its snapshot is open."""

    def __init__(self, snapshot: Snapshot, rulebook: Rulebook | None = None) -> None:
        self._snapshot, self._rulebook = snapshot, rulebook or Rulebook(snapshot)
        self.ontology, self.has_rules = snapshot.ontology, desk.has_rules(snapshot.ontology)
        self.entities = Entities(snapshot, self._rulebook.entities)
        self.actions_of, self.overridden_by = self._rulebook.actions_of, self._rulebook.overridden_by
        self.rule_passages, self.vectors = self._rulebook.passages, self._rulebook.vectors
        self.terms = self._rulebook.terms
        self._filed: dict[str, list[Name]] = {}
        # By text and language, since several steps read the same message.
        self.anchors: dict[tuple[str, str], list[Anchor]] = {}
        self._names: dict[str, list[str]] = {}

    @property
    def standings(self) -> Standings:
        return self._snapshot.standings()

    def type(self, key: str) -> str:
        return self.entities[key][0].fact.type

    def knows(self, key: str) -> bool:
        return key in self.entities and bool(self.names(key))

    def keys(self, entity_class: str) -> list[str]:
        """Of a class that the rulebook holds."""
        if entity_class not in (known := self._rulebook.keys):
            known[entity_class] = [k for k in self._rulebook.entities if self.type(k) == entity_class and self.names(k)]
        return list(known[entity_class])

    def is_in_rulebook(self, key: str) -> bool:
        return key in self._rulebook.entities

    def plain_relations(self) -> list[str]:
        """Without a rule's own, which mislead without its verdict."""
        return [name for name in self.ontology.relations if not (self.has_rules and name in desk.RULE_RELATIONS)]

    def first_members(self, entity_class: str, limit: int) -> list[str]:
        if (entity_class, limit) not in self._rulebook.members:
            self._rulebook.members[entity_class, limit] = self._snapshot.members(entity_class, (), limit)
        return self._rulebook.members[entity_class, limit]

    def people_named(self, name: str) -> list[Person]:
        return people_named(self._snapshot, name)

    def document_languages(self) -> list[str]:
        """Those of a sample of the visible documents, the most common first."""
        if self._rulebook.languages is None:
            found = Counter(map(detect_language, self._snapshot.sample_texts()))
            self._rulebook.languages = sorted(found, key=lambda language: (-found[language], language))
        return self._rulebook.languages

    def names(self, key: str) -> list[str]:
        if key not in self._names:
            self._names[key] = list(dict.fromkeys(name for fact in self._facts(key) for name in fact.names))
        return list(self._names[key])

    def name_words(self, key: str) -> set[str]:
        """The folded key words of all its names."""
        return {word for name in self.names(key) for word in telling_words(name)}

    def called(self, key: str, language: str) -> str:
        facts = self._facts(key)
        return next((fact for fact in facts if language in fact.labels), facts[0]).called(language)

    def quotes(self, key: str) -> list[str]:
        return [assertion.fact.quote for assertion in self.entities[key] if assertion.fact.quote]

    def stated_in(self, key: str, source: str) -> Entity:
        return next(assertion.fact for assertion in self.entities[key] if assertion.fact.source == source)

    def rules_of(self, action: str) -> list[str]:
        return list(self._rulebook.rules_of.get(action, ()))

    def kinds_of(self, action: str) -> set[RuleKind]:
        """The questions that its rules answer."""
        effects = (each.fact.properties.get("effect") for key in self.rules_of(action) for each in self.entities[key])
        return {desk.KIND_OF_EFFECT[each] for each in map(str, effects) if each in desk.KIND_OF_EFFECT}

    def answers(self, action: str, asks: Asks) -> bool:
        """Whether it has rules for this kind of question."""
        if asks == "approval":
            return self.terms.has_approvals and "may" in self.kinds_of(action)
        return asks in self.kinds_of(action)

    def quotes_on(self, action: str) -> list[str]:
        """Those of its rules and exceptions."""
        return list(dict.fromkeys(quote for rule in self.rules_of(action) for quote in self.quotes(rule)))

    def passages_on(self, action: str) -> list[Passage]:
        """Those that state its rules and exceptions."""
        return [passage for rule in self.rules_of(action) for passage in self.rule_passages.get(rule, ())]

    def conditions_for(self, action: str) -> list[str]:
        return sorted(self._rulebook.targets(desk.REQUIRES, self.rules_of(action)))

    def effects_with(self, action: str, condition: str) -> set[str]:
        """Those of its rules and exceptions that require the condition."""
        rules = self._rulebook.origins(desk.REQUIRES, [condition]).intersection(self.rules_of(action))
        return {str(each.fact.properties.get("effect")) for key in rules for each in self.entities[key]}

    def quantities_for(self, action: str) -> list[str]:
        """Those that the conditions of its rules measure."""
        bounds = self.terms.bounds
        return sorted({bounds[key].quantity for key in self.conditions_for(action) if key in bounds})

    def scopes_for(self, action: str) -> set[str]:
        """Those that its rules, or their documents, are limited to."""
        rules = self.rules_of(action)
        sources = {each.fact.source for key in rules for each in self.entities[key]}
        of_documents = (key for source, each in self.standings.items() if source in sources for key in each.scopes)
        return self._rulebook.targets(desk.LIMITED_TO, rules) | (set(of_documents) & self.terms.dimensions.keys())

    def states_blocking(self, action: str) -> set[str]:
        return self._rulebook.origins(desk.BLOCKS, [action])

    def circumstances_of(self, action: str) -> set[str]:
        """The conditions and scopes of its rules, and the states and codes that block it."""
        states = self.states_blocking(action)
        codes = self._rulebook.origins(desk.INDICATES, states)
        return {*self.conditions_for(action), *self.scopes_for(action), *states, *codes}

    def embedded(self, own_words: Sequence[str], models: Models) -> Vectors:
        """Of names and their single words, which are kept for the next question."""
        if new := sorted(set(own_words) - self._rulebook.word_vectors.keys()):
            self._rulebook.word_vectors.update(zip(new, models.embed(new), strict=True))
        return np.array([self._rulebook.word_vectors[word] for word in own_words])

    def nearest_windows(self, vector: Vectors, limit: int) -> list[Window]:
        return self._snapshot.nearest(vector)[:limit]

    def lineage(self, roles: Iterable[str]) -> set[str]:
        """The visible ones of these roles, with their ancestors."""
        return lineage((role for role in roles if role in self._rulebook.entities), self._rulebook.parents)

    def words_of(self, key: str, question: ParsedQuestion) -> set[int]:
        """The positions of the question's words that belong to one of the entity's names."""
        known = self.name_words(key)
        return {i for i in question.content(question.whole) if closest(question.words[i], known, question.language)}

    def words_naming(self, key: str, question: ParsedQuestion) -> set[int]:
        """Of those, the closest to each word of the names: not the driver in "may a driver drive"."""
        asked, found = {i: question.words[i] for i in self.words_of(key, question)}, set[int]()
        for word in self.name_words(key):
            scores = {i: likeness(each, word, question.language) + (each == word) for i, each in asked.items()}
            best = max(scores.values(), default=0)
            found.update(i for i in scores if scores[i] == best > 0)
        # What the background says more exactly takes nothing from the request.
        return found if found.issubset(question.request) else set(asked)

    def filed_under(self, signatures: Iterable[str]) -> dict[str, list[Name]]:
        wanted = set(signatures)
        if missing := wanted - self._filed.keys():
            self._filed |= {signature: [] for signature in missing} | look_up(self._snapshot, missing)
        return {signature: self._filed[signature] for signature in wanted}

    def first_under(self, signatures: Iterable[str], limit: int) -> dict[str, list[Name]]:
        """For signatures that very many names may share."""
        return look_up(self._snapshot, signatures, limit)

    def _facts(self, key: str) -> list[Entity]:
        """A marker for a rejected fact has no name, so it can be neither matched nor shown."""
        return [assertion.fact for assertion in self.entities[key] if assertion.flaw != "marker"]
