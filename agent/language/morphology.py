"""What is left of a folded word without its endings, and so which words are forms of one another, or opposites."""

import re
import threading
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations, islice, product
from typing import Literal

import Stemmer
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

from agent.language.lists import WordLists, Words

_SHORTEST_ROOT, _LONGEST_ENDING = 4, 8
_MOST_ACCENTS, _MOST_SPELLINGS = 3, 200
# A title is inflected in a sentence, most of all in German.
_TITLE_ENDINGS, _SHORTEST_TITLE_STEM = ("ens", "ers", "es", "en", "em", "er", "e", "s"), 6
# A participle, or an infinitive with "zu" inside.
_GERMAN_VERB_FORM = re.compile(
    r"^(|ab|an|auf|aus|durch|ein|frei|mit|nach|vor|zu|zuruck|zusammen)(?:ge|zu)(\w{3,}?)(?:e?t|en)$"
)
_stemmer = cache(Stemmer.Stemmer)
_stemming, _loading = threading.Lock(), threading.Lock()


class Affixes(WordLists):
    section = "affixes"

    inflections: re.Pattern[str]  # the endings of any noun or adjective
    paradigms: dict[str, re.Pattern[str]]  # each gives those that one of them takes, for number, case and gender
    derivations: re.Pattern[str]  # the endings by which words of one root differ
    # The two sides of one dealing: who does it and to whom, or a thing and its contrary.
    counterparts: dict[str, dict[Literal["one", "other"], re.Pattern[str]]]
    negating_prefixes: Words
    variants: Mapping[str, str] = {}  # make British and American spelling alike
    accents: Mapping[str, str] = {}  # what folding may have taken away


@lru_cache(maxsize=100_000)
def stem(word: str, language: str) -> str:
    """Snowball's, under which the search index files a word."""
    with _stemming:
        return str(_stemmer(language).stemWord(word))


def infinitive(word: str) -> str:
    """Of a German participle. Any other word stays as it is."""
    return _GERMAN_VERB_FORM.sub(r"\1\2en", word)


@lru_cache(maxsize=100_000)
def title_stem(word: str) -> str:
    """In any language. It takes off less than `stem`, since titles must be told apart."""
    ending = next((e for e in _TITLE_ENDINGS if word.endswith(e) and len(word) - len(e) >= _SHORTEST_TITLE_STEM), "")
    return word.removesuffix(ending)


def title_forms(base: str) -> list[str]:
    return [base, *(base + ending for ending in _TITLE_ENDINGS if len(base) >= _SHORTEST_TITLE_STEM)]


def _stripped(word: str, endings: re.Pattern[str], shortest: int = _SHORTEST_ROOT) -> set[str]:
    """What is left without each of these endings that it may have."""
    cuts = range(max(shortest, len(word) - _LONGEST_ENDING), len(word) + 1)
    return {word[:cut] for cut in cuts if endings.fullmatch(word, cut)}


def is_inflection(one: str, other: str) -> bool:
    """Whether they differ by a noun's or adjective's ending at most, in whichever language."""
    if one == other or not (one.isalpha() and other.isalpha()):
        return one == other
    if one[:_SHORTEST_ROOT] != other[:_SHORTEST_ROOT]:
        return min(len(one), len(other)) == 3 and (one + "s" == other or other + "s" == one)
    endings = Affixes.load().inflections
    return not _stripped(one, endings).isdisjoint(_stripped(other, endings))


def share_paradigm(one: str, other: str, language: str) -> bool:
    """Whether they differ by number, case or gender at most."""
    return not _paradigms(one, language).isdisjoint(_paradigms(other, language))


@lru_cache(maxsize=50_000)
def _paradigms(word: str, language: str) -> frozenset[tuple[str, str]]:
    """Each that it may follow, with its root there."""
    affixes = Affixes.load(language)
    for variant, plain in affixes.variants.items():
        word = re.sub(variant, plain, word)
    return frozenset((name, root) for name, each in affixes.paradigms.items() for root in _stripped(word, each, 3))


@lru_cache(maxsize=100_000)
def roots(word: str) -> frozenset[str]:
    """Those by which "cancel", "cancelled" and "cancellation" belong together, in whichever language."""
    if not word.isalpha():
        return frozenset([word])
    found = {word, word.removesuffix("s") if len(word) > 3 else word}
    found.update(*(_stripped(form, Affixes.load().derivations) for form in (word, infinitive(word))))
    return frozenset(found | {root[:-1] for root in found if len(root) > _SHORTEST_ROOT and root[-1] == root[-2]})


@lru_cache(maxsize=100_000)
def members(word: str) -> frozenset[str]:
    """The roots that a compound may begin or end with. A short prefix, such as "un", makes another word."""
    cuts = range(_SHORTEST_ROOT, len(word) - _SHORTEST_ROOT + 1) if word.isalpha() else ()
    heads = {root for cut in cuts for root in roots(word[: cut + 1]) if len(root) > _SHORTEST_ROOT}
    return frozenset(heads.union(*(roots(word[cut:]) for cut in cuts))) - roots(word)


def are_counterparts(one: str, other: str, language: str) -> bool:
    """As employer and employee are, or internal and external."""
    return any((pair, root, not side) in _sides(other, language) for pair, root, side in _sides(one, language))


@lru_cache(maxsize=50_000)
def _sides(word: str, language: str) -> frozenset[tuple[str, str, bool]]:
    sides = ((pair, *side) for pair, each in Affixes.load(language).counterparts.items() for side in each.items())
    return frozenset((pair, found[1], side == "one") for pair, side, form in sides if (found := form.fullmatch(word)))


@lru_cache(maxsize=50_000)
def lemmas(word: str, language: str) -> frozenset[str]:
    """The word as it is spelt, and the forms that a dictionary lists it under. Empty if the language lacks it."""
    with _loading:
        listed = LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
    spellings = islice(_spellings(word, language), _MOST_SPELLINGS)
    forms = (form for spelling in spellings for form in (spelling, spelling.capitalize()))
    return frozenset(each.lower() for form in forms if (lemma := listed.get(form)) for each in (form, lemma))


@lru_cache(maxsize=50_000)
def is_no_german_noun(word: str) -> bool:
    """Whether the dictionary lists it, but never with a capital."""
    with _loading:
        listed = LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary("de")
    spellings = islice(_spellings(word, "de"), _MOST_SPELLINGS)
    return bool(lemmas(word, "de")) and not any(listed.get(each.capitalize()) for each in spellings)


def _spellings(word: str, language: str) -> Iterator[str]:
    """With the fewest accents first."""
    accents = Affixes.load(language).accents
    places = sorted((found.span(), accents[plain]) for plain in accents for found in re.finditer(plain, word))
    for chosen in (each for count in range(_MOST_ACCENTS + 1) for each in combinations(places, count)):
        for letters in product(*(letters for _, letters in chosen)):
            spelling = word
            for ((start, end), _), letter in reversed(list(zip(chosen, letters, strict=True))):
                spelling = spelling[:start] + letter + spelling[end:]
            yield spelling
