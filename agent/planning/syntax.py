"""What word order says about a route: which relation comes first, and which way one is read."""

import re

from agent.language.grammar import grammar as grammar_of
from agent.language.words import LANGUAGES
from agent.planning.mentions import PARTIAL, OntologyMention
from agent.understanding.parsing import ParsedQuestion

_FAR = 100
_DOER = re.compile(r"\w{3,}(er|or|eur|ore)")


def distance(question: ParsedQuestion, anchor: range, position: int, passable: set[int]) -> int:
    """The word that governs the anchor is nearest: "wrote" in both "books written by Ann" and "books Ann wrote"."""
    grammar = question.grammar
    if position >= anchor.stop:
        gap = position - anchor.stop
        return _FAR + gap if position in question.clause_of(anchor.start) else 2 * _FAR + gap
    between = [i for i in range(position + 1, anchor.start) if i not in passable]
    is_bound = not question.content(between) and not question.has(
        between, grammar.question_words | grammar.that | grammar.affirmations - grammar.prepositions
    )
    is_governed = question.has(between, grammar.prepositions | grammar.queries.of) or not any(
        question.content(question.after(anchor))
    )
    is_bound &= position in question.clause_of(anchor.start) and is_governed
    return anchor.start - position + (0 if is_bound else 2 * _FAR)


def reads_forward(
    question: ParsedQuestion, inner: range, position: int, mention: OntologyMention, opening: int
) -> bool | None:
    """Whether what stands at `inner` is the relation's `from`, or None if that cannot be told."""
    grammar, queries = question.grammar, question.grammar.queries
    phrase, asked = mention.phrase.words, question.words[position]
    particle = phrase[-1] if any(phrase[-1] in grammar_of(each).prepositions for each in LANGUAGES) else None
    lead = [i for i in question.before(inner.start) if not question.has([i], grammar.articles - queries.of)][-1:]
    is_after = inner.start > position
    is_owned = question.joined(question.after(inner)[:1]) == "s" and not is_after
    if particle and particle in question.joined([*lead, *range(position, inner.start)]).split():
        return False
    if particle and particle in question.words:
        return True
    # A word that is merely related may well mean the reverse.
    if mention.strength < PARTIAL:
        return None
    is_passive = any(particle in grammar_of(each).queries.by for each in LANGUAGES)
    # "Who supervises Ann", where the phrase is "supervised by" or "supervisor".
    if is_passive or (_DOER.fullmatch(phrase[-1]) and not asked.startswith(phrase[-1])):
        return is_after != question.has(lead, queries.by)
    if particle:
        if question.has(lead, grammar.prepositions):
            return question.has(lead, queries.by - queries.of)
        return True if question.has(question.before(opening)[-1:], grammar.prepositions) else None
    is_noun = question.has(question.before(position)[-1:], grammar.definite | queries.same)
    if is_owned or is_noun or (is_after and question.has(lead, queries.of)):
        return True  # "Ann's manager" and "the manager of Ann" name the far end.
    if question.has(lead, queries.by):
        return True
    if question.has([opening, *question.whole[position + 1 :][:1]], queries.by):
        return False  # "Ann is supervised by whom".
    if not grammar.verb_comes_last:
        return not is_after or question.has([opening], queries.oblique)
    return question.has([opening], queries.oblique) if question.has([opening], queries.who) else None
