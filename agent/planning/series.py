"""A word that a class's members are numbered under: "ferries", where the ships are Ferry 1, Ferry 2 and Tug 1."""

from collections.abc import Iterable, Iterator

from agent.language.morphology import lemmas
from agent.language.words import fold, words
from agent.planning.filters import FilterReading
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import Route, Tally

_SAMPLE, _MOST_MEMBERS = 2, 500


def find_series(
    question: ParsedQuestion, positions: Iterable[int], classes: Iterable[str], lexicon: Lexicon
) -> Iterator[FilterReading]:
    """Each as a filter that keeps the members of that name."""
    if not (nouns := [i for i in positions if _may_be_a_series(question, i)]):
        return
    samples = {name: lexicon.first_members(name, _SAMPLE) for name in classes}
    lexicon.entities.load(key for keys in samples.values() for key in keys)
    for name in (name for name, keys in samples.items() if all(_series_of(key, lexicon) for key in keys)):
        if len(keys := lexicon.first_members(name, _MOST_MEMBERS + 1)) > _MOST_MEMBERS:
            continue
        lexicon.entities.load(keys)
        series = {key: _series_of(key, lexicon) for key in keys}
        # A member with a name of its own may be a ferry too.
        for i in nouns if all(series.values()) else ():
            word = question.words[i]
            forms = {word, word.removesuffix("s"), *map(fold, lemmas(word, question.language))}
            if among := tuple(sorted(key for key, own in series.items() if own & forms)):
                yield FilterReading((Tally(Route(name, ()), among, ">=", 1),), i, frozenset([i]))


def is_series(reading: FilterReading) -> bool:
    test = reading.filters[0]
    return isinstance(test, Tally) and not (test.route.steps or test.is_negated)


def _may_be_a_series(question: ParsedQuestion, position: int) -> bool:
    """ "The ferry" and "Ferry 9" are one ship."""
    grammar, word = question.grammar, question.words[position]
    if any(each[0].isdigit() for each in question.words[position + 1 :][:1]):
        return False
    if question.follows(position, grammar.which) or position == question.matching(grammar.queries.count).stop > 0:
        return True
    return question.follows(position, grammar.definite) and bool(lemmas(word, question.language) - {word})


def _series_of(key: str, lexicon: Lexicon) -> set[str]:
    names = map(words, lexicon.names(key) if lexicon.knows(key) else ())
    return {own[0] for own in names if len(own) == 2 and own[0].isalpha() and any(map(str.isdigit, own[1]))}
