"""A sentence as clauses, each with its names, numbers, negation, and what it allows or forbids."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal

from agent.drafting.free_text.wordlists import Wordlists, wordlists
from agent.language.grammar import grammar
from agent.language.words import SAME, fold, likeness

Opener = Literal["unless", "without", "if_", "with_", "because", "or_", "joins", "break"]
Stance = Literal["permits", "forbids", "obliges", "waives"]

_IDENTIFIER = r"[^\W\d_]+[-_]?\d\w*(?:[-_.]\w+)*"
_TOKEN = re.compile(rf"{_IDENTIFIER}|\d+(?:[-.,:'’h/]\d+)*|[^\W\d_]+|[,;:()–—]|[\"“„«]")
_BREAKS, _QUOTES = frozenset(",;:()–—"), frozenset('"“„«')
_OPENERS: tuple[Opener, ...] = ("unless", "without", "if_", "with_", "because", "or_", "joins")


def tokens(text: str) -> list[str]:
    """Folded, with each number in one spelling: 7'400 as 7400, and 9,8 as 9.8."""

    def plain(token: str) -> str:
        if re.fullmatch(r"[1-9]\d{0,2}([.,'’]\d{3})+", token):
            return re.sub(r"\D", "", token)
        return re.sub("[,:h]", ".", token) if token[0].isdigit() else token

    return ['"' if token in _QUOTES else plain(token) for token in _TOKEN.findall(fold(text))]


class Names:
    """Replaces each name by one token, since a name may hold any words: "No parking", "Work without a permit"."""

    def __init__(self, names: Mapping[str, Sequence[str]], only_in_quotes: set[str]) -> None:
        self.keys = {f"@{number}": key for number, key in enumerate(names)}
        spelled = (
            (['"'] * (key in only_in_quotes) + own, token)
            for token, key in self.keys.items()
            for name in names[key]
            if (own := tokens(name))
        )
        self._spelled = sorted(spelled, key=lambda each: -len(each[0]))

    def mask(self, said: list[str], language: str) -> Iterator[str]:
        position = 0
        while position < len(said):
            rest = said[position:]
            found = ((length, token) for name, token in self._spelled if (length := _length(name, rest, language)))
            length, token = next(found, (1, rest[0]))
            position += length
            if token != '"':
                yield token


@cache
def _spelled_numbers(language: str) -> dict[str, str]:
    """Days and months count as numbers, which are the same in every language: Monday is "1:monday"."""
    lists = wordlists(language)
    numbers = {word: str(n) for n, each in enumerate(lists.numbers, start=2) for word in each}
    dates = enumerate(zip(lists.calendar, wordlists("en").calendar, strict=True), start=1)
    return numbers | {own + ending: f"{n}:{name}" for n, (own, name) in dates for ending in ("", "s")}


def _length(name: list[str], said: list[str], language: str) -> int:
    """Of the name at the start of what is said, or 0. It may be inflected, and have an article or "is" within it."""
    small, position = grammar(language).articles | grammar(language).queries.copulas, 0
    for word in name:
        if 0 < position < len(said) and said[position] != word and said[position] in small:
            position += 1
        if position == len(said) or likeness(said[position], word, language) < SAME:
            return 0
        position += 1
    return position


@dataclass(frozen=True)
class Clause:
    opener: Opener
    # Without the opener's own.
    tokens: tuple[str, ...]
    language: str

    @property
    def lists(self) -> Wordlists:
        return wordlists(self.language)

    def says(self, phrases: re.Pattern[str]) -> bool:
        return phrases.search(" ".join(self.tokens)) is not None

    @cached_property
    def names(self) -> list[str]:
        return [token for token in self.tokens if token.startswith("@")]

    @cached_property
    def numbers(self) -> list[str]:
        return [token for token in self.tokens if token[0].isdigit()]

    @cached_property
    def content(self) -> list[str]:
        """Words, names and identifiers that no other check looks after."""
        lists, said = self.lists, " ".join(self.tokens)
        checked = (
            lists.permits,
            lists.enables,
            lists.forbids,
            lists.obliges,
            lists.sweeping,
            *lists.contrasts.values(),
        )
        taken = {word for phrases in checked for found in phrases.finditer(said) for word in found[0].split()}
        free = grammar(self.language).function_words | lists.plain | lists.negations | lists.you | taken
        rest = (token for token in self.tokens if not token[0].isdigit())
        return [token for token in rest if token not in free and not lists.only.fullmatch(token)]

    @cached_property
    def is_negative(self) -> bool:
        return (sum(token in self.lists.negations for token in self.tokens) + self.says(self.lists.forbids)) % 2 == 1

    @property
    def is_inverted(self) -> bool:
        """Whether it is about what is absent or excepted."""
        return self.is_negative != (self.opener in ("unless", "without"))

    @cached_property
    def stance(self) -> Stance | None:
        lists = self.lists
        if any(map(self.says, (lists.permits, lists.enables, lists.forbids, lists.must_not))):
            return "forbids" if self.is_negative else "permits"
        if self.says(lists.obliges):
            return "waives" if self.is_negative else "obliges"
        return None


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    language: str
    masked_by: Names

    @cached_property
    def tokens(self) -> list[str]:
        numbers = _spelled_numbers(self.language)
        return [numbers.get(token, token) for token in self.masked_by.mask(tokens(self.text), self.language)]

    @property
    def lists(self) -> Wordlists:
        return wordlists(self.language)

    def says(self, phrases: re.Pattern[str]) -> bool:
        return phrases.search(" ".join(self.tokens)) is not None

    @cached_property
    def clauses(self) -> list[Clause]:
        said = " ".join(self.tokens)
        opened: dict[int, tuple[Opener, int]] = {n: ("break", n + 1) for n, t in enumerate(self.tokens) if t in _BREAKS}
        for opener in _OPENERS:
            for found in getattr(self.lists, opener).finditer(said):
                start = said[: found.start()].count(" ")
                if not any(other <= start < end for other, (_, end) in opened.items()):
                    opened[start] = opener, start + len(found[0].split())
        opened.setdefault(0, ("break", 0))
        found_clauses: list[Clause] = []
        carried: Opener | None = None
        for start, stop in pairwise([*sorted(opened), len(self.tokens)]):
            opener, first = opened[start]
            # Of "unless with" and "or without", the word that turns the clause round decides.
            opener = carried if carried and opener not in ("unless", "without") else opener
            carried = opener if first >= stop and opener in ("unless", "without", "or_") else None
            if first < stop:
                found_clauses.append(Clause(opener, tuple(self.tokens[first:stop]), self.language))
        return found_clauses

    @cached_property
    def content(self) -> set[str]:
        return {token for clause in self.clauses for token in clause.content}

    @cached_property
    def numbers(self) -> list[str]:
        return [number for clause in self.clauses for number in clause.numbers]

    @cached_property
    def keys(self) -> set[str]:
        return {self.masked_by.keys[name] for clause in self.clauses for name in clause.names}

    @cached_property
    def contrasts(self) -> set[str]:
        """Times, bounds and the like, by names that are the same in every language."""
        return {name for name, phrases in self.lists.contrasts.items() if self.says(phrases)}

    def opens(self, *openers: Opener) -> bool:
        return any(self.says(getattr(self.lists, opener)) for opener in openers)
