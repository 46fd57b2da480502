"""Ordinal numbers in words: the place that "the second one" picks, and which reminder "the third reminder" is."""

from collections.abc import Sequence
from itertools import pairwise

from agent.language.lists import Phrases, WordLists


class _OrdinalWords(WordLists):
    section = "ordinals"

    places: dict[int, Phrases]
    around: Phrases


def place_named(said: str, language: str) -> int | None:
    """Counted from 1, if the folded words say no more than that."""
    known = _OrdinalWords.load(language)
    bare = known.around.sub("", said).strip()
    return next((place for place, words in known.places.items() if words.fullmatch(bare)), None)


def numbered_things(said: Sequence[str], language: str) -> list[tuple[int, str]]:
    """Each ordinal among the folded words, with the word after it."""
    places = _OrdinalWords.load(language).places
    return [(place, thing) for word, thing in pairwise(said) for place, form in places.items() if form.fullmatch(word)]
