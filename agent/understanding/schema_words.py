"""The ontology's classes and relations that a question speaks of."""

from dataclasses import dataclass

from agent.language.grammar import telling_words
from agent.language.morphology import stem
from agent.language.words import TYPO, fold, likeness
from agent.understanding.parsing import ParsedQuestion
from graph_schema.ontology import EntityClass, Ontology, RelationType
from graph_schema.service_desk import ACTION, BLOCKS, INDICATES, OWNS, TEAM


@dataclass(frozen=True)
class SchemaWords:
    # Word positions, by the name of the class or relation.
    mentioned: dict[str, set[int]]
    # The class of a "which ...?" or "who ...?" question's answers.
    wanted: str | None


def find_schema_words(question: ParsedQuestion, ontology: Ontology, names_fault: bool = False) -> SchemaWords:
    classes = {name: at for name, each in ontology.classes.items() if (at := _positions(question, name, each))}
    relations = {name: at for name, each in ontology.relations.items() if (at := _positions(question, "", each))}
    # "... is done in the module" does not make "module" a word of the relation.
    class_words = set[int]().union(*classes.values())
    mentioned = classes | {name: at for name, at in relations.items() if at - class_words}
    wanted = _named_class(question, classes) or _class_of_compound(question, ontology)
    # Teams are all that own anything, and the only ones that a fault leads to.
    if wanted is None and _asks_for_someone(question, OWNS in mentioned, names_fault):
        wanted = TEAM
    if wanted is None and names_fault and INDICATES not in mentioned:
        wanted = ACTION if _asks_what_is_blocked(question, BLOCKS in mentioned) else None
    return SchemaWords(mentioned, wanted)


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


def _asks_for_someone(question: ParsedQuestion, speaks_of_owning: bool, names_fault: bool) -> bool:
    grammar = question.grammar
    openings = [i for clause in question.clauses for i in clause[:2] if i == 0 or question.is_asked(i)]
    if speaks_of_owning:
        unknown_unit = names_fault and question.has(openings, grammar.which)
        return unknown_unit or question.has(question.whole, grammar.who) or question.has(openings, grammar.queries.who)
    return names_fault and question.modal is None and question.has(openings, grammar.queries.who)


def _asks_what_is_blocked(question: ParsedQuestion, speaks_of_blocking: bool) -> bool:
    """As in "what does X block?" and "what does not work with X?"."""
    grammar, first = question.grammar, question.clauses[0]
    asks_what = question.has(first[:1], grammar.queries.which) and not question.says(question.whole, grammar.remedy)
    return asks_what and speaks_of_blocking != question.has(first, grammar.negations)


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
