"""The ontology's classes and relations that a question speaks of."""

from dataclasses import dataclass

from agent.language.grammar import key_words
from agent.language.words import TYPO, fold, likeness
from agent.understanding.parsing import ParsedQuestion
from graph_schema.ontology import EntityClass, Ontology, RelationType
from graph_schema.service_desk import OWNS, TEAM


@dataclass(frozen=True)
class SchemaWords:
    # Word positions, by the name of the class or relation.
    mentioned: dict[str, set[int]]
    # The class of a "which ...?" or "who ...?" question's answers.
    wanted: str | None


def find_schema_words(question: ParsedQuestion, ontology: Ontology) -> SchemaWords:
    classes = {name: at for name, each in ontology.classes.items() if (at := _positions(question, name, each))}
    relations = {name: at for name, each in ontology.relations.items() if (at := _positions(question, "", each))}
    # "... is done in the module" does not make "module" a word of the relation.
    class_words = set[int]().union(*classes.values())
    mentioned = classes | {name: at for name, at in relations.items() if at - class_words}
    return SchemaWords(mentioned, _wanted(question, classes, OWNS in mentioned))


def _wanted(question: ParsedQuestion, classes: dict[str, set[int]], asks_for_owner: bool) -> str | None:
    for position in question.whole:
        if question.has([position], question.grammar.which):
            noun = question.content(range(position + 1, question.clause_of(position).stop))[:1]
            if found := [name for name, at in classes.items() if at.intersection(noun)]:
                return found[0]
        if asks_for_owner and question.has([position], question.grammar.who):
            return TEAM
    return None


def _positions(question: ParsedQuestion, name: str, definition: EntityClass | RelationType) -> set[int]:
    content = question.content(question.whole)
    positions: set[int] = set()
    for phrase in (name, *definition.labels.values(), *definition.phrases):
        places = [
            {i for i in content if likeness(question.words[i], fold(word), question.language) >= TYPO}
            for word in key_words(phrase)
        ]
        if all(places):
            positions = positions.union(*places)
    return positions
