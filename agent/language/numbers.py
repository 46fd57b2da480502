"""Numbers in digits or words, each with all the values that its writer may have meant, and their units' words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from text_to_num import Token, find_numbers

from agent.language.lists import WordLists, Words
from agent.language.words import LANGUAGES, fold

_DIGITS = re.compile(r"(?:[1-9]\d{0,2}(?: \d{3}(?!\d))+|\d+|(?<= )\.\d+)(?:[.,'’‘`´ʼ]\d+)*")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?P<mark>\D)\d{3}(?:(?P=mark)\d{3})*|\d*)(?:(?!(?P=mark))[.,](\d+))?")
_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_LETTERS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\S")
_LONGEST = 24
# A German "Billion" is a thousand English ones. A lone "m" may be metres, and is left to the reader of amounts.
_FACTORS = {"hundred": (1e2,), "thousand": (1e3,), "million": (1e6,), "milliard": (1e9,), "billion": (1e9, 1e12)}


class AmountWords(WordLists):
    """Read in all languages at once. Each `str` is alternatives, from which a pattern is built."""

    section = "amounts"

    scales: dict[str, str]
    # For each dimension, the words of each unit by its size.
    currencies: dict[str, dict[int, Words]]
    units: dict[str, dict[int, Words]]
    phrases: dict[str, str]  # units of several words, which are tried first
    # By what they make of an amount: a bound, "about", "vague", or a "part" or rate of what is at stake.
    # A "particle" only looks like a bound: "carry over 5 days".
    before: dict[str, re.Pattern[str]]
    after: dict[str, re.Pattern[str]]
    joints: dict[str, re.Pattern[str]]  # stand between two numbers; "each" as in "3 chairs at CHF 400"
    between: str
    narrowing: Words  # stand between two bounds
    approvals: re.Pattern[str]

    @cached_property
    def scale(self) -> re.Pattern[str]:
        scales = "|".join(f"(?P<{name}>{words})" for name, words in self.scales.items())
        return re.compile(rf" ?(?:{scales})(?=\b|chf|eur|usd|fr\b)", re.IGNORECASE)

    @cached_property
    def currency_before(self) -> re.Pattern[str]:
        return re.compile(rf"(?:(?<![^\W\dx])|(?=\W))(?P<unit>{_any_unit(self.currencies)})[.:]? ?$")

    @cached_property
    def unit_after(self) -> re.Pattern[str]:
        units = "|".join([*self.phrases.values(), _any_unit(self.currencies | self.units)])
        link = r"(?:(?<=[a-z])(?:\.| de| di| d['’]))?[ -]?"
        return re.compile(rf"{link}(?P<unit>{units})(?!\w)(?!(?<=chf|eur|usd|gbp) \d)")

    def unit(self, written: str) -> tuple[str, int]:
        """Its dimension and its size."""
        sizes = ((name, *each) for name, units in (self.currencies | self.units).items() for each in units.items())
        found = [(dimension, size) for dimension, size, words in sizes if written in words]
        return (found or [(dimension, 1) for dimension, each in self.phrases.items() if re.fullmatch(each, written)])[0]


def _any_unit(dimensions: dict[str, dict[int, frozenset[str]]]) -> str:
    words = (word for units in dimensions.values() for each in units.values() for word in each)
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    # Empty if it is no number in any language: "1,23,4".
    values: tuple[float, ...]
    # Whether it is "1.500" or "1,500" with the mark that parts thousands in its language, and has that as first value.
    may_have_decimals: bool = False


def numbers(text: str, language: str | None) -> list[Number]:
    """In the order of the text. Without a language, it is a name, whose language is not known."""
    text = re.sub(r"\s", " ", text)
    found: list[Number] = []
    for number in sorted([*_in_digits(text, language), *_in_words(text, language)], key=lambda n: (n.start, -n.end)):
        if not found or number.start >= found[-1].end:
            found.append(number)
        elif number.end > found[-1].end:  # "2 thousand five hundred"
            found[-1] = Number(found[-1].start, number.end, ())
    return found


def _in_digits(text: str, language: str | None) -> Iterator[Number]:
    for match in _DIGITS.finditer(text):
        number = Number(*match.span(), _values(match[0]))
        if mark := _POINT_OR_THOUSANDS.fullmatch(match[0]):
            whole = number.values[0]
            # Nobody pads the decimals of a limit with zeros.
            if language is None and match[0].endswith("0"):
                number = replace(number, values=(whole,))
            elif (language, mark[1]) != ("en", ","):
                is_native = language not in ("en", None) and mark[1] == "."
                number = replace(number, values=(whole, whole / 1000), may_have_decimals=is_native)
        while scale := AmountWords.load().scale.match(text, number.end):
            factors = _FACTORS[str(scale.lastgroup)]
            # In "1.250 Mio." the point may well be a decimal one.
            number = Number(number.start, scale.end(), tuple(round(v * f, 6) for v in number.values for f in factors))
        yield number


def _values(written: str) -> tuple[float, ...]:
    parts = _GROUPED.fullmatch(re.sub("[’‘`´ʼ]", "'", written)) if len(written) <= _LONGEST else None
    return (float(re.sub(r"\D", "", parts[1]) + f".{parts[3] or 0}"),) if parts else ()


@dataclass(frozen=True)
class _Word(Token):  # type: ignore[misc]
    written: str

    def text(self) -> str:
        # It knows "fünf" and "zwölf" only with their umlauts.
        return re.sub("zwoe?lf", "zwölf", re.sub("fue?nf", "fünf", self.written.lower()))


def _in_words(text: str, language: str | None) -> Iterator[Number]:
    places = list(_LETTERS.finditer(text))
    tokens = [_Word(each[0]) for each in places]
    for spoken in [language] if language else LANGUAGES:
        for each in find_numbers(tokens, spoken, 0):
            start, end = places[each.start].start(), places[each.end - 1].end()
            # As digits of a phone number, these are a zero.
            if not each.is_ordinal and fold(text[start:end]) not in ("o", "oh"):
                yield Number(start, end, (each.value,))
