"""Whether a sum of money in a question is another than the one at stake: a part, a side cost or someone else's."""

from collections.abc import Collection, Iterator

from agent.language.asking import StatingWords
from agent.language.notions import ConditionWords
from agent.language.numbers import numbers
from agent.language.words import TYPO, closest
from agent.understanding.parsing import ParsedQuestion


def is_another_sum(question: ParsedQuestion, span: range, own_words: Collection[str]) -> bool:
    """`span` are the sum's words, and `own_words` those that name the action and its quantity."""
    stating, grammar, clause = StatingWords.load(question.language), question.grammar, question.clause_of(span.start)
    if stating.partly.search(_marked(question, span, "@")):
        return True
    if any(stating.ordering.search(_marked(question, each, "#")) for each in _counts(question, clause)):
        return True
    if span.start in question.request:
        return False
    asked = [*own_words, *(question.words[i] for i in question.content(question.request))]
    for side in question.matches(stating.side_sums, clause):
        is_asked = all(closest(question.words[i], asked, question.language) >= TYPO for i in side)
        if not (is_asked or question.has(clause, stating.including)):
            return True
    is_taken_up = question.says(question.request, ConditionWords.load(question.language).object_pronoun)
    is_mine = is_taken_up or question.has(clause, grammar.first_person | grammar.for_me)
    return not is_mine and question.says(range(clause.start, span.start)[:2], grammar.additions.another_person)


def _counts(question: ParsedQuestion, apart_from: range) -> Iterator[range]:
    for number in numbers(question.text, question.language):
        span = question.words_at(number.start, number.end)
        if span and span.start not in apart_from and min(number.values, default=0) > 1:
            yield span


def _marked(question: ParsedQuestion, span: range, mark: str) -> str:
    """Its clause, with the mark in its place."""
    return f"{question.joined(question.before(span.start))} {mark} {question.joined(question.after(span))}".strip()
