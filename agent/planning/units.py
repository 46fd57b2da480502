"""Whether a text gives a value in the unit that a question uses."""

import re

from agent.language.graph_words import is_one_of
from agent.language.numbers import AmountWords, numbers
from agent.language.words import fold, is_spelling_of
from graph_schema.facts import Value

_BEFORE, _AFTER = re.compile(r"([^\W\d_]+|[€$£])\.? ?$"), re.compile(r"[ -]?([^\W\d_]+|[€$£])")
_REACH, _ABBREVIATION = 20, 2


def is_a_unit(word: str) -> bool:
    return len(word) <= _ABBREVIATION or is_one_of("units", word) or len(_names_of(word)) > 1


def _names_of(unit: str) -> set[str]:
    lists = AmountWords.load()
    groups = (*(each for name, each in lists.currencies.items() if name != "other"), *lists.units.values())
    return {unit}.union(*(own for sizes in groups for own in sizes.values() if unit in own))


def stands_with(value: Value, unit: str, text: str) -> bool:
    """`unit` is folded."""
    names = _names_of(unit)
    for number in (each for each in numbers(text, None) if value in each.values):
        beside = (_BEFORE.search(text[: number.start][-_REACH:]), _AFTER.match(text, number.end))
        if any(fold(each[1]) in names or is_spelling_of(unit, fold(each[1]), "en") for each in beside if each):
            return True
    return False
