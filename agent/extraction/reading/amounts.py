"""Amounts and bounds as facts state them: a number in one of the ontology's units."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from agent.language.numbers import AmountWords, numbers
from agent.language.quantities import Quantity, quantities
from agent.language.words import words
from graph_schema.facts import Value

_UNITS = {
    ("franc", 1): "CHF",
    ("euro", 1): "EUR",
    ("dollar", 1): "USD",
    ("pound", 1): "GBP",
    ("time", 60): "hours",
    ("time", 1440): "days",
    ("time", 10080): "weeks",
    ("time", 43800): "months",
    ("time", 525600): "years",
    ("working days", 1): "days",
    ("distance", 1): "km",
    ("share", 1): "percent",
}
# A shorter word for a unit is too easily the end of another word.
_SHORTEST_ENDING = 4


class StatedAmount(NamedTuple):
    unit: str
    # Either `value`, or one or two bounds.
    figures: dict[str, Value]
    start: int
    end: int
    rate: str

    @property
    def is_bound(self) -> bool:
        return "value" not in self.figures


def amounts_in(text: str, language: str) -> Iterator[StatedAmount]:
    """Those that have one reading."""
    for each in quantities(text, language):
        written = {value for number in numbers(text[each.start : each.end], language) for value in number.values}
        figures = _figures(each) if len(each.readings) == 1 else {}
        if (unit := _UNITS.get((each.dimension, each.unit))) and figures and written >= set(figures.values()):
            yield StatedAmount(unit, figures, each.start, each.end, each.rate)


def cell_amount(text: str, heading: str, language: str) -> StatedAmount | None:
    """If the cell holds nothing else. Its unit may stand in the column's heading."""
    if not quantities(text, language) and (unit := _unit_in(heading)):
        text = re.sub(r"(\d)(?=\D*$)", rf"\1 {unit}", text)
    found = list(amounts_in(text, language))
    return found[0] if len(found) == 1 and not words(text[: found[0].start] + " " + text[found[0].end :]) else None


def _figures(quantity: Quantity) -> dict[str, Value]:
    least, most = quantity.readings[0]
    figures: dict[str, Value] = {}
    for edge, closed, strict in ((least, "at_least", "more_than"), (most, "at_most", "less_than")):
        if math.isfinite(edge):
            # A strict bound is given as the value next to it.
            name = "value" if least == most else closed if edge == round(edge, 4) else strict
            value = round(edge / quantity.unit, 4)
            figures[name] = int(value) if value.is_integer() else value
    return figures


def _unit_in(heading: str) -> str:
    known = AmountWords.load()
    units = [each for sizes in (known.currencies | known.units).values() for named in sizes.values() for each in named]
    for word in words(heading):
        fitting = (u for u in units if (u == word and len(u) > 2) or (len(u) >= _SHORTEST_ENDING and word.endswith(u)))
        if unit := max(fitting, key=len, default=""):
            return unit
    return ""
