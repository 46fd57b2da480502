"""Looks folded words up in simplemma's word lists, to tell a correctly spelt word from a slip."""

import re
import threading
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice, product

from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

# What folding may have taken away.
_ACCENTED = {
    "de": {"ae": "ä", "oe": "ö", "ue": "ü", "a": "ä", "o": "ö", "u": "ü", "ss": "ß"},
    "fr": {"e": "éèê", "o": "ô", "i": "î", "a": "â", "c": "ç"},
    "it": {"a$": "à"},
    "en": {},
}
_MOST_ACCENTS, _MOST_SPELLINGS = 3, 200
_loading = threading.Lock()


@lru_cache(maxsize=50_000)
def lemmas(word: str, language: str) -> frozenset[str]:
    """The word as it is spelt, and the forms that it is listed under. Empty if the language has no such word."""
    with _loading:
        listed = LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
    spellings = islice(_spellings(word, language), _MOST_SPELLINGS)
    forms = (form for spelling in spellings for form in (spelling, spelling.capitalize()))
    return frozenset(each.lower() for form in forms if (lemma := listed.get(form)) for each in (form, lemma))


def _spellings(word: str, language: str) -> Iterator[str]:
    """With the fewest accents first."""
    places = sorted(
        (found.span(), letters) for plain, letters in _ACCENTED[language].items() for found in re.finditer(plain, word)
    )
    for chosen in (each for count in range(_MOST_ACCENTS + 1) for each in combinations(places, count)):
        for letters in product(*(letters for _, letters in chosen)):
            spelling = word
            for ((start, end), _), letter in reversed(list(zip(chosen, letters, strict=True))):
                spelling = spelling[:start] + letter + spelling[end:]
            yield spelling
