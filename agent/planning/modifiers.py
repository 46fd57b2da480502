"""Which words of a question describe one of its nouns, and which say nothing."""

import re
from collections.abc import Iterable

from agent.language.words import is_inflection
from agent.planning.vocabulary import OntologyWords
from agent.understanding.parsing import ParsedQuestion


def harmless_words(question: ParsedQuestion) -> set[int]:
    """Greetings, "please", "currently" and their like."""
    grammar, talk = question.grammar, question.grammar.dialogue
    found = {i for i in question.whole if question.has([i], grammar.queries.vague)}
    for clause in question.clauses:
        # "Great" and "top" are courtesies only on their own.
        if not talk.without_courtesies(question.joined(clause)):
            found.update(clause)
        found.update(question.matching(talk.fillers, clause), question.matching(talk.greeting, clause[:3]))
    return found


def modifiers(question: ParsedQuestion, nouns: set[int], verbs: set[int], unknown: set[int]) -> set[int]:
    """The `unknown` words that stand right beside one of the `nouns` or `verbs`, and are no verb themselves."""
    grammar, found = question.grammar, set[int]()
    subjects = grammar.who | grammar.that - grammar.which | grammar.first_person | grammar.impersonal
    for noun in nouns:
        clause = question.clause_of(noun)
        start, stop = noun, noun + 1
        while start - 1 in clause and start - 1 in unknown:
            start -= 1
        while stop in clause and stop in unknown:
            stop += 1
        needs_verb = verbs.isdisjoint(clause)
        # In "which team runs Billing" and "who runs Billing", the verb comes first.
        lead = question.before(start)[-1:]
        found.update(range(start + (question.has(lead, subjects) or (needs_verb and not nouns.isdisjoint(lead))), noun))
        # So it does in "quelle équipe traite ...", where an adjective would stand as well.
        is_subject = needs_verb and question.has(question.before(noun)[-2:], grammar.question_words | grammar.which)
        for i in range(noun + 1, stop):
            is_verb = is_subject and i == noun + 1 and not question.words[i].endswith(("s", "x"))
            if (grammar.queries.adjective_follows and not is_verb) or not question.written(range(i, i + 1)).islower():
                found.add(i)
    # Beside the verb stands who does it, or how: "does Legal own", "owns jointly".
    return found | {i for i in unknown if {i - 1, i + 1} & verbs & set(question.clause_of(i))}


def narrower(question: ParsedQuestion, positions: Iterable[int], known: OntologyWords) -> set[int]:
    """The German compounds of a class's word and one that the ontology lacks: "Rechtsteam"."""

    def is_narrower(word: str) -> bool:
        compounds = (re.fullmatch(f"(.{{2,}}){re.escape(noun)}(e|en|n|s)?", word) for noun in known.nouns)
        firsts = [found[1] for found in compounds if found]
        return bool(firsts) and not any(is_inflection(each, own) for each in (word, *firsts) for own in known.words)

    return {i for i in positions if question.grammar.verb_comes_last and is_narrower(question.words[i])}


def unnamed(question: ParsedQuestion, nouns: Iterable[int], known: OntologyWords) -> set[int]:
    """The nouns that mean one thing of their class and do not say which: "my team", "the other team"."""

    def has_article(noun: int) -> bool:
        lead = question.before(noun)[-2:]
        is_asked_for = question.has(lead, question.grammar.which | question.grammar.queries.copulas)
        return question.has(lead, question.grammar.articles) and not is_asked_for

    return {i for i in nouns if question.words[i] in known.nouns and has_article(i)}
