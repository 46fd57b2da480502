"""How the ontology's classes and relations are said, for finding them in headings and sentences."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Any

from agent.language.cues import cues
from agent.language.grammar import share_in
from agent.language.lists import whole_words
from agent.language.spans import TokenSpan
from agent.language.words import LANGUAGES
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology

# Rules and their relations are read as statements. Quantities, scopes and what relates to them are written by people.
_APART = (*desk.RULE_CLASSES, *desk.RULE_RELATIONS, desk.QUANTITY, desk.SCOPE, *desk.TERM_RELATIONS)


class OntologyLabels:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology, self.has_rules = ontology, desk.has_rules(ontology)
        apart = desk.of_pack(_APART, ontology)
        scopes = desk.of_pack(desk.SCOPE_WORDS, ontology)
        self.scope_words = {name: whole_words(list(desk.SCOPE_WORDS[name])) for name in scopes}
        self.classes, self.relations = _wordings(ontology.classes, apart), _wordings(ontology.relations, apart)
        self.phrases = {name: _any_of(phrases) for name, phrases in self.relations.items()}
        self.class_words = {name: _any_of(phrases) for name, phrases in self.classes.items()}
        self.identifiers = {name: re.compile(c.identifier) for name, c in ontology.classes.items() if c.identifier}

    def heading_class(self, heading: str) -> str:
        further = [cues(language).headings for language in LANGUAGES] if self.has_rules else []
        return _best(heading, self.classes) or next(filter(None, (_best(heading, each) for each in further)), "")

    def heading_relation(self, heading: str) -> str:
        return _best(heading, self.relations)

    def heading_property(self, heading: str, kind: str) -> str:
        typed = desk.typed_properties(kind, self.ontology)
        return _best(heading, _wordings(self.ontology.classes[kind].properties, typed))


def _wordings(declared: Mapping[str, Any], apart: Container[str] = ()) -> dict[str, list[str]]:
    return {name: [name, *each.labels.values(), *each.phrases] for name, each in declared.items() if name not in apart}


def _best(heading: str, names: Mapping[str, Iterable[str]]) -> str:
    """The one with a phrase that stands in the heading and accounts for most of it."""
    fits = [(share_in(heading, p), name) for name in names for p in names[name] if share_in(p, heading) == 1]
    return max(fits, key=lambda fit: fit[0], default=(0, ""))[1]


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    folded = {TokenSpan.of(phrase).folded for phrase in phrases} - {""}
    return whole_words([re.escape(each) for each in sorted(folded, key=lambda each: (-len(each), each))])
