"""Numbers in digits or words, each with all the values that its writer may have meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from text_to_num import find_numbers

from agent.language.words import LANGUAGES, fold

_DIGITS = re.compile(r"(?:[1-9]\d{0,2}(?: \d{3}(?!\d))+|\d+|(?<= )\.\d+)(?:[.,'’‘`´ʼ]\d+)*")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?P<mark>\D)\d{3}(?:(?P=mark)\d{3})*|\d*)(?:(?!(?P=mark))[.,](\d+))?")
_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_LETTERS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\S")
_LONGEST = 24
# A German "Billion" is a thousand English ones. A lone "m" may be metres, and is left to the reader of amounts.
_SCALES = {
    "hundred|hundert": (1e2,),
    "k|tsd|thousands?|grand|tausend|mille|mila": (1e3,),
    "mio|mill?|mn|mln|mill?i?on(?:s|en|e|i)?": (1e6,),
    "mrd|mia|mld|bn|mill?iard(?:s|en?|o|i)?": (1e9,),
    "billion(?:s|en)?": (1e9, 1e12),
}
_SCALE = re.compile(rf" ?(?:{'|'.join(f'({words})' for words in _SCALES)})(?=\b|chf|eur|usd|fr\b)", re.IGNORECASE)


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
        while scale := _SCALE.match(text, number.end):
            factors = list(_SCALES.values())[(scale.lastindex or 0) - 1]
            # In "1.250 Mio." the point may well be a decimal one.
            number = Number(number.start, scale.end(), tuple(round(v * f, 6) for v in number.values for f in factors))
        yield number


def _values(written: str) -> tuple[float, ...]:
    parts = _GROUPED.fullmatch(re.sub("[’‘`´ʼ]", "'", written)) if len(written) <= _LONGEST else None
    return (float(re.sub(r"\D", "", parts[1]) + f".{parts[3] or 0}"),) if parts else ()


@dataclass(frozen=True)
class _Word:
    """A token as text2num wants it."""

    written: str

    def text(self) -> str:
        # It knows "fünf" and "zwölf" only with their umlauts.
        return re.sub("zwoe?lf", "zwölf", re.sub("fue?nf", "fünf", self.written.lower()))

    def nt_separated(self, previous: "_Word") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def _in_words(text: str, language: str | None) -> Iterator[Number]:
    places = list(_LETTERS.finditer(text))
    tokens = [_Word(each[0]) for each in places]
    for spoken in [language] if language else LANGUAGES:
        for each in find_numbers(tokens, spoken, 0):
            start, end = places[each.start].start(), places[each.end - 1].end()
            # As digits of a phone number, these are a zero.
            if not each.is_ordinal and fold(text[start:end]) not in ("o", "oh"):
                yield Number(start, end, (each.value,))
