"""The words that narrow what a question asks for, as "legal" does in "the legal team". No answer may drop them."""

import re
from collections.abc import Iterable, Iterator

from agent.language import signatures
from agent.language.words import closest, fold, words
from agent.planning.modifiers import harmless_words, modifiers, narrower, unnamed
from agent.planning.request import opening_words
from agent.planning.vocabulary import vocabulary
from agent.understanding.anchors import Anchor
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon

_NAMES_TRIED = 5


def unexplained_words(reading: Case, anchors: Iterable[Anchor], lexicon: Lexicon) -> set[int]:
    """Those that are neither the ontology's, nor the anchors', nor harmless."""
    question = reading.question
    named = (lexicon.words_of(anchor.key, question).union(anchor.span) for anchor in anchors)
    explained = harmless_words(question).union(opening_words(question), *reading.schema.mentioned.values(), *named)
    return set(question.content(question.whole)) - explained


def dropped_by_path(reading: Case, anchor: Anchor, unexplained: set[int], lexicon: Lexicon) -> set[int]:
    """A path along the pack's chains can do without an unknown verb, and without the story around the question."""
    question, grammar = reading.question, reading.question.grammar
    classes, verbs = _schema_words(reading, lexicon)
    clauses = {question.clause_of(i) for i in (*verbs, *reading.schema.mentioned.get(reading.schema.wanted or "", ()))}
    clauses |= {each for each in question.clauses if question.has(each[:1], grammar.since | grammar.question_words)}
    asked = {i for clause in clauses for i in clause if i in unexplained}
    known = vocabulary(lexicon.ontology)
    # "Blocked by the system" only spells the relation out.
    asked -= {i for i in asked if question.words[i] in known.words and question.is_adjunct(i)}
    # An action that was found by its meaning is described in other words than its own.
    opening = grammar.articles | grammar.queries.copulas if anchor.method != "semantic" else frozenset()
    phrases = {
        i
        for i in asked
        if question.is_adjunct(i) or question.words[i].isdigit() or question.has(question.before(i)[-1:], opening)
    }
    return phrases | narrower(question, asked, known) | modifiers(question, classes.union(anchor.span), verbs, asked)


def is_about_a_neighbour(text: str, reading: Case, left_out: Iterable[str], lexicon: Lexicon) -> bool:
    """Whether a text that is to answer in place of the graph is silent on what the graph could not check.

    `left_out` are the words that the best plan does not account for.
    """
    present, question = words(text), reading.question

    def is_there(said: str) -> bool:
        if " " in said:
            return f" {said} " in f" {' '.join(present)} "
        # "Team" does not speak of the "Rechtsteam".
        others = [word for word in present if word == said or not said.endswith(word)]
        return closest(said, others, question.language) > 0

    if not all(map(is_there, (*_other_numbers(reading, lexicon), *_restrictions(reading, lexicon)))):
        return True
    asked = [fold(word) for word in left_out] if _schema_words(reading, lexicon)[1] else []
    return bool(asked) and not any(map(is_there, asked))


def _restrictions(reading: Case, lexicon: Lexicon) -> Iterator[str]:
    question, known = reading.question, vocabulary(lexicon.ontology)
    classes, verbs = _schema_words(reading, lexicon)
    unexplained = unexplained_words(reading, reading.anchors, lexicon)
    compounds = narrower(question, unexplained, known)
    # Any text may hold a word such as "team". A question for the graph has two of its words, or asks for a list.
    kinds = len(reading.schema.mentioned) + len(compounds) + any(a.span for a in reading.anchors)
    if kinds + bool(opening_words(question)) < 2:
        return
    modifying = compounds | modifiers(question, classes, verbs, unexplained)
    yield from (question.words[i] for i in modifying)
    if verbs and not modifying and not reading.anchors:
        yield from (question.joined((i - 1, i)) for i in unnamed(question, classes, known))


def _other_numbers(reading: Case, lexicon: Lexicon) -> Iterator[str]:
    """ "Tier 3", where the graph has a Tier 1 and a Tier 2."""
    question, anchored = reading.question, {i for anchor in reading.anchors for i in anchor.span}
    for i in (i for i in question.whole[1:] if question.words[i].isdigit() and i not in anchored):
        word = question.words[i - 1]
        filed = lexicon.first_under([signatures.part(word)], _NAMES_TRIED) if question.content([i - 1]) else {}
        if any(re.search(rf"\b{word} \d", " ".join(name.words)) for names in filed.values() for name in names):
            yield question.joined((i - 1, i))


def _schema_words(reading: Case, lexicon: Lexicon) -> tuple[set[int], set[int]]:
    """The positions of the words for classes, and of those for relations."""
    mentioned = reading.schema.mentioned
    classes = {i for name in mentioned.keys() & lexicon.ontology.classes for i in mentioned[name]}
    return classes, set[int]().union(*mentioned.values()) - classes
