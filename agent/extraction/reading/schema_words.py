"""How the ontology's classes and relations are said, for finding them in headings and sentences."""

import re
from collections.abc import Iterable

from agent.language.cues import cues
from agent.language.grammar import share_in
from agent.language.lists import whole_words
from agent.language.spans import TokenSpan
from agent.language.words import LANGUAGES
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology


class SchemaHeadings:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology, self.has_rules = ontology, desk.has_rules(ontology)
        apart = (*desk.RULE_CLASSES, *desk.RULE_RELATIONS) if self.has_rules else ()
        self.classes = {
            name: [name, *each.labels.values(), *each.phrases]
            for name, each in ontology.classes.items()
            if name not in apart
        }
        self.relations = {
            name: [name.replace("_", " "), *each.labels.values(), *each.phrases]
            for name, each in ontology.relations.items()
            if name not in apart
        }
        self.phrases = {name: _any_of(phrases) for name, phrases in self.relations.items()}
        self.class_words = {name: _any_of(phrases) for name, phrases in self.classes.items()}
        self.identifiers = {
            name: re.compile(each.identifier) for name, each in ontology.classes.items() if each.identifier
        }

    def heading_class(self, heading: str) -> str:
        further = [cues(language).headings for language in LANGUAGES] if self.has_rules else []
        named = _best(heading, self.classes)
        return named or next(filter(None, (_best(heading, each) for each in further)), "")

    def heading_relation(self, heading: str) -> str:
        return _best(heading, self.relations)

    def heading_property(self, heading: str, kind: str) -> str:
        properties = self.ontology.classes[kind].properties
        return _best(heading, {name: [name, *p.labels.values(), *p.phrases] for name, p in properties.items()})


def _best(heading: str, names: dict[str, list[str]] | dict[str, frozenset[str]]) -> str:
    """The one with a phrase that stands in the heading and accounts for most of it."""
    fits = [
        (share_in(heading, p), name) for name, phrases in names.items() for p in phrases if share_in(p, heading) == 1
    ]
    return max(fits, key=lambda fit: fit[0], default=(0, ""))[1]


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    folded = {TokenSpan.of(phrase).folded for phrase in phrases} - {""}
    return whole_words([re.escape(each) for each in sorted(folded, key=lambda each: (-len(each), each))])
