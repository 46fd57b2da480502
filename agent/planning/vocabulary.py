"""The words that an ontology has for its classes, relations, properties and listed values."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from agent.grouping import grouped
from agent.language.grammar import detect_language, grammar, key_words
from agent.language.graph_words import Nouns, Senses, implied_phrases, is_one_of, phrase_senses, senses_that_are
from agent.language.pattern_words import PatternWords
from agent.language.words import LANGUAGES, fold, words
from agent.planning.units import is_a_unit
from graph_schema import service_desk as desk
from graph_schema.facts import Property
from graph_schema.ontology import EntityClass, Ontology, RelationType

Asked = Literal["who", "where", "when", "why"]


class Element(NamedTuple):
    kind: Literal["class", "relation", "property", "value"]
    # The class or relation; of a property or value, the one that has it.
    name: str
    property: str = ""
    value: str = ""


@dataclass(frozen=True, eq=False)
class OntologyPhrase:
    element: Element
    text: str

    @cached_property
    def words(self) -> list[str]:
        return words(self.text)

    @cached_property
    def content(self) -> list[str]:
        """Empty for a phrase such as "is in"."""
        is_small = any(set(self.words) <= grammar(language).function_words for language in LANGUAGES)
        kept = PatternWords.load().meaningful.union(() if is_small else map(fold, key_words(self.text)))
        return [word for word in self.words if word in kept]

    @cached_property
    def head(self) -> str:
        """The word that says what it is: "sells" in "sells power to", "manager" in "line manager"."""
        is_verb = self.element.kind == "relation" and self.content[0].endswith(("s", "ed"))
        is_unit = self.element.kind == "property" and is_a_unit(self.content[-1])
        return self.content[0 if is_verb or is_unit else -1]

    @cached_property
    def senses(self) -> Senses:
        """None for a "deputy head", who is no head."""
        if (
            self.element.kind == "relation"
            and self.words[0 if self.content else -1] in ("in", "at")
            and self.words[-1] != "of"
        ):
            return frozenset(["located"])
        if not self.content or self.element.kind == "value" or any(is_one_of("qualifiers", w) for w in self.words[:-1]):
            return frozenset()
        following = self.words[self.words.index(self.head) + 1 :]
        return phrase_senses("relations" if self.element.kind == "relation" else "things", self.head, following)

    @property
    def is_passive(self) -> bool:
        """As "written by" is, and "Mitglied von" is not."""
        is_led = any(self.words[-1] in grammar(language).queries.by for language in LANGUAGES)
        return is_led and self.text[0].islower()


class OntologyWords:
    def __init__(self, ontology: Ontology) -> None:
        # Rules are read as whole units with their dates and bounds, by the rule closure alone.
        closed = set(desk.of_pack((*desk.RULE_CLASSES, *desk.RULE_RELATIONS, desk.MEASURES), ontology))
        self.has_pack = bool(ontology.extends)
        self.classes = {name: each for name, each in ontology.classes.items() if name not in closed}
        self.relations = {name: each for name, each in ontology.relations.items() if name not in closed}
        self.phrases: list[OntologyPhrase] = []
        for name, entity_class in self.classes.items():
            self._add(Element("class", name), name, entity_class)
        self.class_phrases = [each for each in self.phrases if each.element.kind == "class"]
        for name, relation in self.relations.items():
            self._add(Element("relation", name), name, relation)
        # The relations from a class to itself.
        self.loops = {
            Element("relation", n) for n, each in self.relations.items() if set(each.origins) & set(each.targets)
        }
        said = (each for each in self.phrases if each.element in self.loops)
        self.phrases += [OntologyPhrase(each.element, text) for each in said for text in implied_phrases(each.senses)]
        self._scales: dict[str, set[Element]] = {}
        self.words = {word for each in self.phrases for word in each.content}
        # The words that name a class on their own.
        self.nouns = {each.content[0] for each in self.class_phrases if len(each.content) == 1}

    @cached_property
    def languages(self) -> set[str]:
        definitions: list[EntityClass | RelationType] = [*self.classes.values(), *self.relations.values()]
        labelled = {language for each in definitions for language in each.labels}
        return labelled | {detect_language(" ".join(phrase.text for phrase in self.phrases))}

    @cached_property
    def senses(self) -> dict[OntologyPhrase, Senses]:
        found = {each: each.senses for each in self.phrases}
        found |= {
            each: own - senses_that_are("undirected") for each, own in found.items() if each.element in self.loops
        }
        return {phrase: own for phrase, own in found.items() if own}

    @cached_property
    def people(self) -> set[str]:
        """The classes that are called as people are, or whose entities lead, write or teach."""
        done_by = (each for each, own in self.senses.items() if own & senses_that_are("personal") and each.is_passive)
        return self.called_as("people").union(*(self.relations[each.element.name].targets for each in done_by))

    @cached_property
    def places(self) -> set[str]:
        located = (each for each, own in self.senses.items() if "located" in own and each.words[-1] in ("in", "at"))
        return self.called_as("places").union(*(self.relations[each.element.name].targets for each in located))

    def called_as(self, what: Nouns) -> set[str]:
        return {each.element.name for each in self.class_phrases if each.content and is_one_of(what, each.head)}

    @cached_property
    def typing(self) -> set[str]:
        """The relations such as "is of model". What is said of a model may be asked of a thing, and the reverse."""
        said = (each for each in self.phrases if each.element.kind == "relation" and each.element not in self.loops)
        return {each.element.name for each in said if each.content and all(is_one_of("types", w) for w in each.content)}

    def is_second_choice(self, relation: str, one: str, other: str) -> bool:
        """Whether a bare "of" between these classes rather means another relation: "member of" and not "head of"."""
        between = self._belonging.get(frozenset((one, other)), ())
        return bool(between) and relation not in between

    @cached_property
    def _belonging(self) -> dict[frozenset[str], list[str]]:
        names = {each.element.name for each, senses in self.senses.items() if senses & senses_that_are("belonging")}
        ends = ((name, product(self.relations[name].origins, self.relations[name].targets)) for name in names)
        return grouped((frozenset(pair), name) for name, pairs in ends for pair in pairs)

    def asked_by(self, kind: Asked) -> set[str]:
        """The classes that list this question word, in any language, among their phrases."""
        said = {fold(word) for language in LANGUAGES for word in getattr(grammar(language).queries, kind)}
        return {each.element.name for each in self.class_phrases if fold(each.text) in said}

    def words_of(self, element: Element) -> set[str]:
        return self._words.get(element, set())

    @cached_property
    def _words(self) -> dict[Element, set[str]]:
        said = grouped((each.element, word) for each in self.phrases for word in each.words)
        return {element: set(own) for element, own in said.items()}

    def is_leaf(self, entity_class: str) -> bool:
        """Whether its entities only say something of others, as colours and years do."""
        leads_on = any(entity_class in each.origins for each in self.relations.values())
        return not (leads_on or self.classes[entity_class].properties)

    def on_scale(self, scale: str) -> set[Element]:
        """Those that have one of its nouns or adjectives among their words, in any language."""
        if scale not in self._scales:
            lists = [each for each in map(PatternWords.load, LANGUAGES) if scale in each.scales]
            self._scales[scale] = {
                element
                for element, own in self._words.items()
                for word, each in product(own, lists)
                if word in each.scales[scale].nouns or (each.grade(word) or [""])[0] == scale
            }
        return self._scales[scale]

    def _add(self, element: Element, name: str, definition: EntityClass | RelationType | Property) -> None:
        spelled_out = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
        texts = dict.fromkeys((*definition.labels.values(), *definition.phrases, spelled_out))
        self.phrases += [OntologyPhrase(element, text) for text in texts if words(text)]
        if isinstance(definition, Property):
            self.phrases += [OntologyPhrase(Element("value", element.name, name, v), v) for v in definition.values]
        else:
            for own, each in definition.properties.items():
                self._add(Element("property", element.name, own), own, each)


def vocabulary(ontology: Ontology) -> OntologyWords:
    return _of(ontology.model_dump_json())


@lru_cache(maxsize=8)
def _of(definition: str) -> OntologyWords:
    return OntologyWords(Ontology.model_validate_json(definition))
