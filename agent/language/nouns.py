"""The senses of everyday nouns, which tell a synonym or a translation from a neighbour where the models cannot."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import yaml

from agent.language.text import ParsedText
from agent.language.verbs import COLUMNS, Senses, senses_of
from agent.language.words import words

# The senses of a word, or of each member of a compound. They are empty for one that is not listed.
Members = tuple[Senses, ...]
# How surely a word means another of its sense: more than a compound does, and less than a slip.
SAME_SENSE = 0.8

_AT_WORK = frozenset({"work", "company"})
_UNLISTED, _ANY = frozenset[str](), ""
_MOST_WORDS, _SHORTEST_MEMBER = 4, 4
# Each ending of a singular, with those that may take its place.
_ENDINGS = {
    "en": {"$": "s", "(?<=[sxh])$": "es", "y$": "ies"},
    "de": {"(?<=...)$": "e en n s es er ern nen"},
    "fr": {"(?<=...)$": "s x"},
    "it": {"i?[oe]$": "i", "a$": "e", "(?<=[cg])o$": "hi"},
}


@cache
def _listed() -> dict[tuple[str, str], Senses]:
    """By language and form."""
    found = defaultdict[tuple[str, str], Senses](frozenset)
    for sense, columns in yaml.safe_load((Path(__file__).parent / "wordlists" / "nouns.yaml").read_bytes()).items():
        for language, column in zip(COLUMNS, columns, strict=True):
            endings = [(old, new) for old, each in _ENDINGS[language].items() for new in each.split()]
            for noun in column.split():
                for form in {noun, *(re.sub(old, new, noun, count=1) for old, new in endings)}:
                    found[language, form] |= {sense}
                    found[_ANY, form] |= {sense}
    return dict(found)


def nouns_in(text: ParsedText) -> dict[int, Members]:
    """By position, without the verbs that are spelt like one: "may I order"."""
    found, leads = _members(text.words, text.language), text.grammar.first_person | text.grammar.infinitive_marks
    verbs = (i for i in found if text.follows(i, leads) and senses_of(text.words[i], text.language))
    return {i: found[i] for i in found.keys() - set(verbs)}


@lru_cache(maxsize=10_000)
def nouns_by_word(text: str) -> dict[str, Members]:
    """Of a name or a quote, which does not say what language it is in."""
    folded = words(text)
    verbs = [word for word in folded[:-1][:1] if senses_of(word, "en")]
    return {folded[i]: each for i, each in _members(folded, _ANY).items() if folded[i] not in verbs}


def senses_in(texts: Iterable[str]) -> Senses:
    return _UNLISTED.union(*map(_senses_in, texts))


def of_like_sense(text: ParsedText, known: Iterable[str]) -> set[int]:
    """The positions of the nouns whose sense one of the known texts has."""
    senses = senses_in(known)
    return {i for i, members in nouns_in(text).items() if is_among(members, senses)}


def at_work(text: ParsedText) -> set[int]:
    """The positions of the nouns that go without saying: that of "at work", but not that of "contract of work"."""
    found = (i for i, members in nouns_in(text).items() if all(each and each <= _AT_WORK for each in members))
    of = text.grammar.queries.of & text.grammar.prepositions
    return {i for i in found if text.is_adjunct(i) and not text.follows(i, of, within=2)}


def is_among(members: Members, senses: Senses) -> bool:
    """Never of a compound, which is more than its members."""
    return len(members) == 1 and not senses.isdisjoint(members[0])


def share_among(members: Members, senses: Senses) -> float:
    return sum(not senses.isdisjoint(each) for each in members) / max(len(members), 1)


@lru_cache(maxsize=10_000)
def _senses_in(text: str) -> Senses:
    found = (*nouns_by_word(text).values(), *map(_compound, words(text)))
    return _UNLISTED.union(*(member for each in found for member in each))


def _members(folded: Sequence[str], language: str) -> dict[int, Members]:
    """The longest noun counts: a "bank holiday" is no holiday."""
    found = dict[int, Members]()
    for length in range(_MOST_WORDS, 0, -1):
        for span in (range(start, start + length) for start in range(len(folded) - length + 1)):
            senses = _listed().get((language, "_".join(folded[span.start : span.stop])))
            if senses and found.keys().isdisjoint(span):
                found |= dict.fromkeys(span, (senses,))
    rest = (i for i in range(len(folded)) if i not in found and language in ("de", _ANY))
    return found | {i: members for i in rest if (members := _compound(folded[i]))}


@lru_cache(maxsize=50_000)
def _compound(word: str) -> Members:
    """Of a German one, if a member is listed."""
    cuts = range(_SHORTEST_MEMBER, len(word) - _SHORTEST_MEMBER + 1)
    pairs = (tuple(_listed().get(("de", part), _UNLISTED) for part in (word[:cut], word[cut:])) for cut in cuts)
    return max(filter(any, pairs), key=all, default=())
