"""The senses of everyday verbs, which tell a synonym from a neighbour where the models cannot."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

import yaml

from agent.language.morphology import infinitive, lemmas
from agent.language.text import ParsedText
from agent.language.words import fold

Senses = frozenset[str]
# The sense of a verb that leaves the meaning to its object: "make", "take". And that of one that fits any tool.
VAGUE, USE = "vague", "use"

COLUMNS = ("en", "de", "fr", "it")
_PARTICLE_WITHIN = 5
# A German umlaut that is spelt out, and the pronouns on an Italian infinitive: "darglielo".
_RESPELLINGS = {
    "de": (re.compile(r"([aou])e(?!r?n$)"), r"\1"),
    "it": (re.compile(r"(?<=[aeiu]r)(?:(?:[mtcsv]e|glie)?(?:l[aeio]|ne)|[mtcsv]i|gli)$"), "e"),
}


@dataclass(frozen=True)
class _Lists:
    # By language and infinitive, and then by particle, which is empty for the verb alone.
    senses: dict[tuple[str, str], dict[str, set[str]]]
    opposites: set[Senses]
    ways: dict[str, set[str]]


@cache
def _lists() -> _Lists:
    file = yaml.safe_load((Path(__file__).parent / "wordlists" / "verbs.yaml").read_bytes())
    senses: dict[tuple[str, str], dict[str, set[str]]] = {}
    for sense, columns in {VAGUE: file[VAGUE], **file["senses"]}.items():
        for language, column in zip(COLUMNS, columns, strict=True):
            for verb, _, particle in (each.partition("_") for each in column.split()):
                senses.setdefault((language, verb), defaultdict(set))[particle].add(sense)
    ways = {sense: set(each.split()) for sense, each in file["ways"].items()}
    return _Lists(senses, {frozenset(pair.split()) for pair in file["opposites"]}, ways)


def senses_of(word: str, language: str, following: Sequence[str] = ()) -> Senses:
    """Of a folded infinitive, and none if it is not listed. One of `following` may be its particle."""
    forms = [word, *(pattern.sub(put, word) for each, (pattern, put) in _RESPELLINGS.items() if each == language)]
    forms += [infinitive(word)] if language == "de" else []
    found = next(filter(None, (_lists().senses.get((language, form)) for form in forms)), {})
    return frozenset(next((found[particle] for particle in (*following, "") if particle in found), ()))


@lru_cache(maxsize=50_000)
def senses_of_any_form(word: str, language: str) -> Senses:
    """Also of "bought"."""
    return frozenset[str]().union(*(senses_of(form, language) for form in {word, *map(fold, lemmas(word, language))}))


def ways_to(senses: Senses) -> set[str]:
    """The senses that may be a way to do an action of just this one."""
    return _lists().ways.get(min(senses), set()) if len(senses) == 1 else set()


def are_opposite(one: Iterable[str], other: Collection[str]) -> bool:
    return any(frozenset(pair) in _lists().opposites for pair in product(one, other))


def listed_verbs(text: ParsedText, span: Iterable[int]) -> dict[int, Senses]:
    """The infinitives among these words, without the nouns that are spelt like one: "the order", "das Essen"."""
    grammar, found = text.grammar, dict[int, Senses]()
    for i in span:
        senses = senses_of(text.words[i], text.language, [text.words[at] for at in text.after(i)[:_PARTICLE_WITHIN]])
        if grammar.verb_comes_last:
            is_noun = i > 0 and text.as_written[i].istitle()
        elif text.language == "en":
            # Only "to", "and" or a verb such as "let" leads to a second verb.
            goes_on = text.follows(i, grammar.infinitive_marks | grammar.both | grammar.alternatives)
            is_object = not goes_on and any(each != {VAGUE} for each in found.values())
            # After "I", the verb comes before any article.
            speaker = max(text.select(text.before(i), grammar.first_person), default=i)
            is_first = max(found, default=speaker) <= speaker
            is_object |= is_first and not goes_on and text.has(range(speaker, i), grammar.articles)
            is_noun = is_object or text.follows(i, grammar.articles | grammar.prepositions - grammar.infinitive_marks)
        else:
            is_noun = False
        if senses and not is_noun:
            found[i] = senses
    return found
