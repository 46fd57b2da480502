"""The comparatives and superlatives of a question: "longer than", "le moins cher", "the most"."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from agent.language.pattern_words import PatternWords
from agent.understanding.parsing import ParsedQuestion

# How many words may stand between "more" and its "than", and between an article and its "più".
_TO_THAN, _TO_ARTICLE = 4, 3


class Degree(NamedTuple):
    words: range
    is_up: bool
    # Empty for "more" or "most" on its own.
    scale: str
    # The position of its "than". In Italian, that word may as well be the "of" after a superlative.
    than: int | None
    is_extreme: bool


def find_degrees(question: ParsedQuestion, free: Collection[int]) -> list[Degree]:
    bounds = {i for span in bounds_before(question).values() for i in span}
    found: list[Degree] = []
    for degree in _degrees(question, free):
        is_new = not (found and degree.words.start in found[-1].words)
        is_extreme = degree.is_extreme and degree.words.start not in bounds
        if is_new and (is_extreme or degree.than is not None):
            found.append(degree._replace(is_extreme=is_extreme))
    return found


def bounds_before(question: ParsedQuestion) -> dict[int, range]:
    """By the position of each amount, words such as "at least" before it."""
    starts = {
        *(i for span in question.amounts for i in question.content(span)),
        *(i for i in question.whole if question.words[i][0].isdigit()),
    }
    patterns = question.grammar.queries.comparisons.values()
    return {i: said for i in starts for each in patterns if (said := question.matching(each, range(i)))}


def _degrees(question: ParsedQuestion, free: Collection[int]) -> Iterator[Degree]:
    words, grammar = PatternWords.load(question.language), question.grammar
    most, least = grammar.queries.most, grammar.queries.least | words.least
    for i in free:
        word, span = question.words[i], range(i, i + 1)
        if grade := words.grade(word):
            scale, is_up = grade
            is_extreme = re.search(f"(?:{words.superlative})$", word) is not None
            if not (is_extreme or re.search(f"(?:{words.comparative})$", word)):
                continue
        elif word in most or word in least or word in words.more or word in words.less:
            scale, is_up, is_extreme = "", word in most or word in words.more, word in most or word in least
            if i + 1 in free and (grade := words.grade(question.words[i + 1])):
                scale, is_up, span = grade.scale, is_up == grade.is_up, range(i, i + 2)
        else:
            continue
        after = [each for each in question.after(span)[:_TO_THAN] if each in free]
        than = None if is_extreme else next(iter(question.select(after, words.than)), None)
        if grammar.queries.adjective_follows:
            is_extreme |= than is None or question.follows(i, grammar.definite, _TO_ARTICLE)
        # "Which is longer, A or B?"
        yield Degree(
            span, is_up, scale, than, is_extreme or (than is None and question.has(free, grammar.alternatives))
        )
