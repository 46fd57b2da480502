"""What the entities of a class can be ordered by: a property, or a relation to entities that are numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent.language.graph_words import is_one_of
from agent.language.pattern_words import PatternWords
from agent.planning.vocabulary import Element, OntologyWords
from agent.understanding.anchors import figure_of
from agent.understanding.lexicon import Lexicon
from graph_schema.facts import Value
from graph_schema.plans import Branch, Filter, Operator, Step

_SAMPLE = 3


@dataclass(frozen=True)
class Measure:
    entity_class: str
    type: str
    # The parts of the ontology whose words speak of it.
    elements: tuple[Element, ...]
    is_year: bool = False
    property: str = ""
    via: Step | None = None

    def filter(self, operator: Operator, value: Value | None = None, than: Branch | None = None) -> Filter:
        return Filter(self.entity_class, self.property, operator, value, than, self.via)

    def is_time(self) -> bool:
        return self.type == "date" or self.is_year


def of_properties(known: OntologyWords) -> Iterator[Measure]:
    for name, entity_class in known.classes.items():
        for own, each in entity_class.properties.items():
            element = Element("property", name, own)
            # A "year" is a point in time, and "years" are an amount.
            is_dated = not known.words_of(element).isdisjoint(PatternWords.load().year) or is_one_of("years", own)
            is_year = each.type == "integer" and is_dated
            yield Measure(name, each.type, (element,), is_year, own)


def of_relations(known: OntologyWords) -> Iterator[Measure]:
    """Those that may be one: `has_figures` tells."""
    for name, relation in known.relations.items():
        for target in filter(known.is_leaf, relation.targets):
            elements = (Element("relation", name), Element("class", target))
            is_year = not known.words_of(elements[1]).isdisjoint(PatternWords.load().year)
            yield from (
                Measure(each, "number", elements, is_year, via=Step(name, True, target)) for each in relation.origins
            )


def has_figures(measure: Measure, lexicon: Lexicon) -> bool:
    if measure.via is None:
        return True
    sample = lexicon.first_members(measure.via.to_class, _SAMPLE)
    lexicon.entities.load(sample)
    return any(figure_of(lexicon.names(key)) is not None for key in sample)
