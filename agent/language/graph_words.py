"""The everyday words for what an ontology names: "runs" for "led by", "kit" for "equipment"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import yaml

from agent.language.lists import whole_words
from agent.language.morphology import lemmas
from agent.language.words import fold

Senses = frozenset[str]
Kind = Literal["relations", "things"]
Nouns = Literal["people", "organisations", "places", "years", "qualifiers", "units", "types"]

_COLUMNS = ("en", "de", "fr", "it")
_SHORTEST_MEMBER = 4


@dataclass(frozen=True)
class SmallWords:
    """patterns.yaml says what each is."""

    somebody: re.Pattern[str]
    idle: re.Pattern[str]
    firm: re.Pattern[str]
    affected: re.Pattern[str]
    failing: re.Pattern[str]
    together: re.Pattern[str]
    whence: re.Pattern[str]
    it: re.Pattern[str]
    he: re.Pattern[str]
    its: re.Pattern[str]
    there: re.Pattern[str]
    this: re.Pattern[str]
    then: re.Pattern[str]
    narrowing: re.Pattern[str]
    owned: str
    placed: str


@cache
def small_words(language: str) -> SmallWords:
    file, column = _file(), _COLUMNS.index(language)
    patterns = {name: whole_words([each[column]]) for name, each in file["small"].items()}
    return SmallWords(**patterns, owned=file["owned"][column], placed=file["placed"][column])


def senses_that_are(what: Literal["belonging", "undirected", "personal", "impersonal"]) -> Senses:
    return frozenset(_file()[what].split())


def said_senses(kind: Kind, word: str, language: str, particles: Sequence[str] = ()) -> dict[str, Senses]:
    """Of a question's word in any form, by the particle that it takes: none, or one of these."""
    found, wider = _entries(kind, word, language), _file()["wider"]
    own = {particle: found[particle] for particle in ("", *particles) if particle in found}
    return {particle: each.union(*(wider.get(one, "").split() for one in each)) for particle, each in own.items()}


def phrase_senses(kind: Kind, word: str, following: Sequence[str] = ()) -> Senses:
    """Of an ontology's word, whose language is not known. With its particle, it has only that sense."""
    for found in filter(None, (_entries(kind, word, language) for language in _COLUMNS)):
        return next((found[each] for each in (*following, "") if each in found), frozenset())
    return frozenset()


def last_members(word: str, first: Sequence[str]) -> Iterator[str]:
    """What is left of a German compound that begins with one of these words."""
    for each in (each for each in first if len(each) >= _SHORTEST_MEMBER and word.startswith(each)):
        rest = word.removeprefix(each)
        yield from (last for last in (rest, rest[1:]) if len(last) >= _SHORTEST_MEMBER)


def implied_phrases(senses: Senses) -> list[str]:
    return [phrase for sense, phrase in _file()["implied"].items() if sense in senses]


def is_one_of(what: Nouns, noun: str) -> bool:
    file = _file()
    is_derived = what == "people" and re.fullmatch(file["people_endings"], noun) is not None
    return is_derived or noun in " ".join(file[what]).split()


@lru_cache(maxsize=50_000)
def _entries(kind: Kind, word: str, language: str) -> dict[str, Senses]:
    found = defaultdict[str, Senses](frozenset)
    for form in {word, *map(fold, lemmas(word, language))}:
        for particle, sense in _index(kind, language).get(form, ()):
            found[particle] |= {sense}
    return dict(found)


@cache
def _index(kind: Kind, language: str) -> dict[str, list[tuple[str, str]]]:
    listed, found = _file()[kind], defaultdict(list)
    for sense, columns in listed.items() if kind == "relations" else enumerate(listed):
        for word, _, particle in (each.partition("_") for each in columns[_COLUMNS.index(language)].split()):
            found[word].append((particle, str(sense)))
    return found


@cache
def _file() -> Any:
    return yaml.safe_load((Path(__file__).parent / "wordlists" / "patterns.yaml").read_bytes())
