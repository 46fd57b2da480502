"""Numbers and units as people type them into a form."""

from functools import cache

from agent.language.numbers import numbers
from agent.language.quantities import MONEY, Quantity, quantities
from graph_schema import service_desk as desk
from graph_schema.figures import AmbiguousFigure, read_figure
from graph_schema.typed_properties import read_unit

# Those that are also known by a word or a sign. Any other currency is typed as its code.
COMMON_UNITS = ("EUR", "CHF", "USD", "GBP", *desk.UNITS)
_LONGEST = 40


def typed_number(text: str, unit: str) -> float:
    """As "5'000", "7,5", "three" or "CHF 500". Raises ValueError with a sentence."""
    problem = f"“{text[:_LONGEST]}” is not a number. Write it as 5000 or 7.5."
    try:
        return read_figure(text)
    except AmbiguousFigure as error:
        problem = f"The number {error}."
    except ValueError:
        if len(text) > _LONGEST:
            raise ValueError(problem) from None
    for number in numbers(text, None):
        if (number.start, number.end) == (0, len(text)) and len(number.values) == 1:
            return number.values[0]
    for amount in quantities(text):
        (least, most), *others = amount.readings
        if amount.start == 0 and not text[amount.end :].strip(".") and least == most and not others:
            if unit and amount.dimension != MONEY and unit_of(amount) != unit:
                raise ValueError(f"“{text}” is not in {unit}. Give the number in {unit}.")
            return least / (1 if amount.dimension == MONEY else amount.unit)
    raise ValueError(problem)


def typed_unit(text: str) -> str | None:
    """As "eur", "€" or "Tage"."""
    return read_unit(text) or next(map(unit_of, quantities(f"2 {text[:_LONGEST]}")), None)


def unit_of(amount: Quantity) -> str | None:
    return _units().get((amount.dimension, amount.unit))


@cache
def _units() -> dict[tuple[str, int], str]:
    return {(each.dimension, each.unit): unit for unit in COMMON_UNITS for each in quantities(f"2 {unit}")}
