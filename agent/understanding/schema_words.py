"""The ontology's classes and relations that a question speaks of."""

from dataclasses import dataclass

from agent.language.grammar import telling_words
from agent.language.morphology import stem
from agent.language.words import TYPO, fold, likeness
from agent.understanding.parsing import ParsedQuestion
from graph_schema.ontology import EntityClass, Ontology, RelationType
from graph_schema.service_desk import ACTION, BLOCKS, INDICATES, OWNS, TEAM, has_rules


@dataclass(frozen=True)
class SchemaWords:
    # Word positions, by the name of the class or relation.
    mentioned: dict[str, set[int]]
    # The class of a "which ...?" or "who ...?" question's answers.
    wanted: str | None


def find_schema_words(question: ParsedQuestion, ontology: Ontology, names_fault: bool = False) -> SchemaWords:
    classes = {name: at for name, each in ontology.classes.items() if (at := _positions(question, name, each))}
    relations = {name: at for name, each in ontology.relations.items() if (at := _positions(question, "", each))}
    # A relation's very word is no form of a class's: "zuständig" and "Zustand".
    verbs = {fold(phrase) for name in relations for phrase in ontology.relations[name].phrases}
    nouns = {fold(text) for name in classes for text in (name, *ontology.classes[name].phrases)}
    spelt = set(question.select(question.whole, frozenset(verbs - nouns))) if has_rules(ontology) else set()
    classes = {name: at - spelt for name, at in classes.items() if at - spelt}
    # "... is done in the module" does not make "module" a word of the relation.
    class_words = set[int]().union(*classes.values())
    mentioned = classes | {name: at for name, at in relations.items() if at - class_words}
    wanted = _named_class(question, classes) or _class_of_compound(question, ontology)
    return SchemaWords(mentioned, wanted or _implied_class(question, mentioned, names_fault))


def _named_class(question: ParsedQuestion, classes: dict[str, set[int]]) -> str | None:
    """The class after "which". Of two in a row, as in "fault codes", it is the head's."""
    for position in question.select(question.whole, question.grammar.which):
        after = question.content(question.after(position))[:2]
        is_compound = after and after[0] + 1 in after and set[int]().union(*classes.values()).issuperset(after)
        nouns = after[1:] if is_compound and question.grammar.queries.head_comes_last else after[:1]
        # "Which critical procedures" asks for procedures too, and the planner must see to the word between.
        described = after[1:] if after == [position + 1, position + 2] else []
        if found := [name for each in (nouns, described) for name, at in classes.items() if at.intersection(each)]:
            return found[0]
    return None


def _class_of_compound(question: ParsedQuestion, ontology: Ontology) -> str | None:
    """ "Welches Rechtsteam" asks for a team."""
    grammar = question.grammar
    asked = [question.words[i + 1] for i in question.select(question.whole[:-1], grammar.which)]
    for name, each in ontology.classes.items() if grammar.verb_comes_last else ():
        if any(stem(word, "de").endswith(stem(fold(each.labels.get("de", name)), "de")) for word in asked):
            return name
    return None


def _implied_class(question: ParsedQuestion, mentioned: dict[str, set[int]], names_fault: bool) -> str | None:
    grammar, first = question.grammar, question.clauses[0]
    openings = [i for clause in question.clauses for i in clause[:2] if i == 0 or question.is_asked(i)]
    asks_who = question.has(openings, grammar.queries.who)
    # Teams are all that own anything, and the only ones that a fault leads to.
    asks_owner = question.has(question.whole, grammar.who) or (names_fault and question.has(openings, grammar.which))
    if (OWNS in mentioned and (asks_who or asks_owner)) or (asks_who and names_fault and question.modal is None):
        return TEAM
    # As in "what does X block?" and "what does not work with X?".
    asks_what = question.has(first[:1], grammar.queries.which) and not question.says(question.whole, grammar.remedy)
    means_blocked = (BLOCKS in mentioned) != question.has(first, grammar.negations) and INDICATES not in mentioned
    return ACTION if names_fault and asks_what and means_blocked else None


def _positions(question: ParsedQuestion, name: str, definition: EntityClass | RelationType) -> set[int]:
    content = question.content(question.whole)
    positions: set[int] = set()
    for phrase in (name, *definition.labels.values(), *definition.phrases):
        places = [
            {i for i in content if likeness(question.words[i], word, question.language) >= TYPO}
            for word in telling_words(phrase)
        ]
        if all(places):
            positions = positions.union(*places)
    return positions
