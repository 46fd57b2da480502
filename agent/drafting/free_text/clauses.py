"""A sentence as clauses, each with its names, numbers, negation, and what it allows or forbids."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator

from agent.language.clauses import choose_openers, split_clauses
from agent.language.grammar import grammar
from agent.language.lists import Phrases, WordLists, Words
from agent.language.spans import find_words
from agent.language.words import SAME, fold, likeness

Stance = Literal["permits", "forbids", "obliges", "waives"]

_IDENTIFIER = r"[^\W\d_]+[-_]?\d\w*(?:[-_.]\w+)*"
_TOKEN = re.compile(rf"{_IDENTIFIER}|\d+(?:[-.,:'’h/]\d+)*|[^\W\d_]+|[,;:()–—]|[\"“„«]")
_BREAKS, _QUOTES = frozenset(",;:()–—"), frozenset('"“„«')


class ClaimWords(WordLists):
    """The words that decide what a sentence says, beyond its nouns and verbs. A name is `@` and a number here."""

    section = "claims"

    says_yes: Words
    says_no: Words
    negations: Words
    permits: Phrases
    enables: Phrases  # "can": a permission, or only a way to do something
    forbids: Phrases
    obliges: Phrases
    must_not: Phrases  # a negated duty that forbids, where others waive
    openers: dict[str, Phrases]  # by their kind of clause; of two that overlap, the first counts
    only: Phrases
    you: Words
    as_a_rule: Phrases
    the_rule: Phrases
    sweeping: Phrases  # a claim may say these only where its source does
    contrasts: dict[str, Phrases]  # must stand in a claim if, and only if, they stand in its source
    numbers: dict[int, Words]
    calendar: Annotated[list[str], BeforeValidator(str.split)]  # from Monday and January on
    plain: Words  # of any answer: they need no source
    addresses_a_model: Phrases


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
    lists = ClaimWords.load(language)
    numbers = {word: str(n) for n, each in lists.numbers.items() for word in each}
    dates = enumerate(zip(lists.calendar, ClaimWords.load("en").calendar, strict=True), start=1)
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


class _Tokens:
    """What a sentence and its clauses have in common."""

    def __init__(self, said: Sequence[str], language: str, masked_by: Names) -> None:
        self.tokens, self.language, self.lists = said, language, ClaimWords.load(language)
        self.numbers = [token for token in said if token[0].isdigit()]
        # The keys of the entities that it names, by their places.
        self.named = {at: masked_by.keys[token] for at, token in enumerate(said) if token in masked_by.keys}
        self.keys = set(self.named.values())

    def says(self, *phrases: re.Pattern[str]) -> bool:
        return any(each.search(" ".join(self.tokens)) for each in phrases)


class Clause(_Tokens):
    def __init__(self, opener: str, said: Sequence[str], language: str, masked_by: Names) -> None:
        """`said` is without the opener's own words."""
        super().__init__(said, language, masked_by)
        negations = sum(token in self.lists.negations for token in said) + self.says(self.lists.forbids)
        self.opener, self.is_negative = opener, negations % 2 == 1
        # Whether it is about what is absent or excepted.
        self.is_inverted = self.is_negative != (opener in ("unless", "without"))

    @cached_property
    def content(self) -> list[str]:
        """Words, names and identifiers that no other check looks after."""
        lists, said = self.lists, " ".join(self.tokens)
        checked = lists.permits, lists.enables, lists.forbids, lists.obliges, lists.sweeping, *lists.contrasts.values()
        taken = {word for phrases in checked for found in phrases.finditer(said) for word in found[0].split()}
        free = grammar(self.language).function_words | lists.plain | lists.negations | lists.you | taken
        return [each for each in self.tokens if not (each in free or each[0].isdigit() or lists.only.fullmatch(each))]

    @cached_property
    def stance(self) -> Stance | None:
        if self.says(self.lists.permits, self.lists.enables, self.lists.forbids, self.lists.must_not):
            return "forbids" if self.is_negative else "permits"
        if self.says(self.lists.obliges):
            return "waives" if self.is_negative else "obliges"
        return None


class Sentence(_Tokens):
    def __init__(self, text: str, language: str, masked_by: Names) -> None:
        said = [_spelled_numbers(language).get(token, token) for token in masked_by.mask(tokens(text), language)]
        super().__init__(said, language, masked_by)
        self.text, self.clauses, carried = text, list[Clause](), ""
        found = [(kind, at) for kind, each in self.lists.openers.items() for at in find_words(each, " ".join(said))]
        marks = [("break", range(at, at + 1)) for at, token in enumerate(said) if token in _BREAKS]
        for kind, span in split_clauses(len(said), (), choose_openers(marks + found), "break"):
            # Of "unless with" and "or without", the word that turns the clause round decides.
            opener = carried if carried and kind not in ("unless", "without") else kind
            carried = opener if not span and opener in ("unless", "without", "or_") else ""
            if span:
                self.clauses.append(Clause(opener, said[span.start : span.stop], language, masked_by))
        self.content = {token for clause in self.clauses for token in clause.content}
        # Times, bounds and the like, by names that are the same in every language.
        self.contrasts = {name for name, phrases in self.lists.contrasts.items() if self.says(phrases)}

    def uses(self, *kinds: str) -> str:
        """Its first words of these kinds, each a kind of opener or the name of a list. Empty if it has none."""
        patterns = (self.lists.openers.get(kind) or getattr(self.lists, kind) for kind in kinds)
        return next((found[0] for each in patterns if (found := each.search(" ".join(self.tokens)))), "")
