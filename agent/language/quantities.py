"""Amounts with a unit, such as "at most CHF 200" or "three days", as the range of values that they allow."""

import math
import re
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import yaml

from agent.language.words import fold, words

# A point or comma before three digits means another thing in each language, so such a number is not read.
_NUMBER = r"\d{1,3}(?:['’]\d{3})+|\d{1,12}(?:[.,]\d\d?)?"
_ROUGHLY = 0.15
_NEXT_TO = 1e-6


@dataclass(frozen=True)
class Quantity:
    dimension: str
    unit: int
    least: float
    most: float
    # The folded words that say it.
    words: frozenset[str]

    @property
    def is_bound(self) -> bool:
        return math.isinf(self.least) or math.isinf(self.most)

    def meets(self, bound: "Quantity") -> bool | None:
        """None if it may be on either side. A month has no fixed number of days, so units are not mixed closely."""
        slack = 0 if self.unit == bound.unit else _ROUGHLY
        least, most = self.least * (1 - slack), self.most * (1 + slack)
        if bound.least <= least and most <= bound.most:
            return True
        return False if most < bound.least or least > bound.most else None


def quantities(text: str) -> list[Quantity]:
    folded, table, found = fold(text), _table(), []
    for match in _pattern().finditer(folded):
        dimension, unit = _units()[match["unit"] or match["currency"]]
        written = match["number"] or match["amount"]
        value = unit * (_numbers().get(written) or float(re.sub("['’]", "", written).replace(",", ".")))
        sides = (("before", r"\b(?:{})$", folded[: match.start()]), ("after", r"^(?:{})\b", folded[match.end() :]))
        markers = [
            (kind, marker[0])
            for side, frame, rest in sides
            for kind, pattern in table[side].items()
            if (marker := re.search(frame.format(pattern), " ".join(words(rest))))
        ]
        kind, marker_words = markers[0] if markers else ("", "")
        least, most = {
            "<=": (-math.inf, value),
            "<": (-math.inf, value - _NEXT_TO),
            ">=": (value, math.inf),
            ">": (value + _NEXT_TO, math.inf),
            "about": (value * (1 - _ROUGHLY), value * (1 + _ROUGHLY)),
        }.get(kind, (value, value))
        found.append(Quantity(dimension, unit, least, most, frozenset(words(f"{marker_words} {match[0]}"))))
    return found


@cache
def _table() -> Any:
    return yaml.safe_load((resources.files("agent.language") / "quantities.yaml").read_text(encoding="utf-8"))


@cache
def _numbers() -> dict[str, int]:
    return {word: value for value, listed in _table()["numbers"].items() for word in listed.split()}


@cache
def _units() -> dict[str, tuple[str, int]]:
    sizes = ((dimension, *each) for dimension, units in _table()["units"].items() for each in units.items())
    return {word: (dimension, size) for dimension, size, listed in sizes for word in listed.split()}


@cache
def _pattern() -> re.Pattern[str]:
    units = "|".join(map(re.escape, _units()))
    number = "|".join([_NUMBER, *_numbers()])
    return re.compile(
        rf"(?<![\w.,'’−-])(?:(?P<currency>chf|eur|usd|gbp|[€$£]) ?(?P<amount>{_NUMBER})(?![.,'’ ]?\d|\w)"
        rf"|(?<!\d )(?<!minus )(?P<number>{number}) ?(?P<unit>{units})(?:(?<=°) ?c)?(?!\w))"
    )
