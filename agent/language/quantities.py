"""Amounts with a unit, such as "at most CHF 200" or "three days", as the ranges of values that they may mean."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from agent.language.numbers import AmountWords, Number, numbers
from agent.language.words import WORD, fold

# Of "80.-" and "12k", which name no currency.
MONEY = "money"

ROUGHLY = 0.15
_NEXT_TO = 1e-6
_NO_CENTS = re.compile(r"[.,] ?[-–—]{1,2}(?!\d)")
_MILLIONS = re.compile(r" ?m\b")
# How many characters before a number can say something about it.
_REACH = 40
# A larger number before a price is a year or the number of something.
_MOST_PIECES = 1000

Span = tuple[float, float]
_ANY: tuple[Span, ...] = ((-math.inf, math.inf),)


@dataclass(frozen=True)
class Quantity:
    # Empty for a bare number.
    dimension: str
    unit: int
    # The least and the most that it is, for each way to read it.
    readings: tuple[Span, ...]
    # Where it stands in the text, with words such as "at most".
    start: int
    end: int
    # The words that make it a part or a rate: "each", "per night".
    rate: str = ""
    # For pieces at a price: the readings that are of all the pieces.
    totals: tuple[Span, ...] = ()

    @property
    def is_bound(self) -> bool:
        return self.readings != _ANY and all(least < most for least, most in self.readings)

    def is_like(self, other: "Quantity") -> bool:
        dimensions = {self.dimension, other.dimension}
        if MONEY in dimensions:
            return dimensions <= {MONEY, *AmountWords.load().currencies}
        return len(dimensions) == 1 and self.dimension != "other"

    def outcomes(self, bound: "Quantity") -> set[bool | None]:
        """Whether it meets the bound, in each reading; None where it may be on either side."""
        # A month has no fixed number of days, so units of time are not mixed closely.
        slack = ROUGHLY if self.dimension == "time" and self.unit != bound.unit else 0
        found: set[bool | None] = set()
        for (least, most), (lowest, highest) in product(self.readings, bound.readings):
            least, most = least * (1 - slack), most * (1 + slack) if self.rate == bound.rate else math.inf
            if bound.rate and self.rate != bound.rate:
                least = -math.inf
            is_within = lowest <= least and most <= highest
            found.add(True if is_within else False if most < lowest or least > highest else None)
        return found

    def meets(self, bound: "Quantity") -> bool | None:
        """None unless all readings agree."""
        outcomes = self.outcomes(bound)
        return outcomes.pop() if len(outcomes) == 1 else None


@lru_cache(maxsize=10_000)
def quantities(text: str, language: str | None = None) -> tuple[Quantity, ...]:
    """Without a language, the text is a name. What cannot be read is there too, and may have any value."""
    plain = "".join(map(_plain, text))
    found: list[Quantity] = []
    for number in numbers(text, language):
        if quantity := _with_unit(number, text, plain):
            found[-1:] = _joined(found[-1], quantity, plain) if found else [quantity]
    merged: list[Quantity] = []
    for quantity in (_with_markers(each, plain) for each in found if each.dimension):
        merged[-1:] = _narrowed(merged[-1], quantity, plain) if merged else [quantity]
    return tuple(merged)


def names_approval(text: str) -> bool:
    return AmountWords.load().approvals.search(fold(text)) is not None


def _plain(character: str) -> str:
    """Folded, but every character keeps its place."""
    return " " if character.isspace() else fold(character)[:1] or character if character.isalpha() else character


def _with_unit(number: Number, text: str, plain: str) -> Quantity | None:
    start, end, values, known = number.start, number.end, number.values, AmountWords.load()
    is_scaled = plain[start].isdigit() and plain[end - 1].isalpha()
    before = known.currency_before.search(plain, max(0, start - _REACH), start)
    if (millions := _MILLIONS.match(plain, end)) and (before or known.unit_after.match(plain, millions.end())):
        end, values = millions.end(), tuple(value * 1e6 for value in values)
    no_cents = _NO_CENTS.match(plain, end)
    end = no_cents.end() if no_cents else end
    after = known.unit_after.match(plain, end)
    units = [known.unit(each["unit"]) for each in (before, after) if each]
    # In "CHF 50 an hour", the years of the French "an" are not meant.
    if before and after and units[1][0] not in known.currencies:
        after, units = None, units[:1]
    start, end = before.start() if before else start, after.end() if after else end
    is_glued = plain[start - 1 : start].isalnum() or plain[end : end + 1].isalnum()
    if is_glued and not units and "x" not in (plain[start - 1 : start], plain[end : end + 1]):
        return None
    is_money = no_cents or (is_scaled and not re.match(r"\.? \w", plain[end : end + 3]))
    dimension, unit = units[0] if units else (MONEY if is_money else "", 1)
    if number.may_have_decimals and dimension in (MONEY, *known.currencies):
        values = values[:1]
    # The point of "Fr." and "Mio." ends the sentence only before a capital.
    end -= plain[end - 1] == "."
    end += plain[end - 1].isalpha() and text[end : end + 2] == ". " and text[end + 2 : end + 3].islower()
    is_unread = (
        len(set(units)) > 1
        or re.fullmatch(r"[^\W x][^x]?|[½¼¾].?", plain[end : end + 2])
        or re.search(r"[^\W x]$|(^|[^\d.\s] |[^\W\d] ?)[-−]$", plain[max(0, start - 3) : start])
    )
    readings = _ANY if is_unread or not values else tuple((value * unit, value * unit) for value in values)
    return Quantity(dimension, unit, readings, start, end)


def _joined(left: Quantity, right: Quantity, plain: str) -> list[Quantity]:
    """Two numbers that make one amount, as a range, a sum or a product do."""
    joint, known = plain[left.end : right.start].strip(), AmountWords.load()
    kinds = {kind for kind, pattern in known.joints.items() if pattern.fullmatch(joint)}
    named = right if right.dimension not in ("", MONEY) or not left.dimension else left
    is_other = left.dimension and right.dimension and not left.is_like(right)
    is_run_on = not joint and plain[left.end - 1].isdigit() == plain[right.start].isdigit()
    # "Two hours thirty" may be one amount, but the "one" of "90 km one way" is no part of it.
    is_run_on = is_run_on and not (left.dimension and right.readings == ((1, 1),) and plain[right.start].isalpha())
    if right.start < left.end or ((is_run_on or joint in ("/", ":")) and not (left.dimension and right.dimension)):
        return [replace(named, readings=_ANY, start=left.start, end=right.end)]  # "CHF 12 00", "1/2 day"
    if is_other or not named.dimension:
        return [left, right]
    start = right.start if kinds == {"each"} else left.start
    between = re.compile(rf"\b({known.between}) $").search(plain, max(0, start - _REACH), start)
    if between and "sum" in kinds:
        kinds, start = {"range"}, between.start()
    count = left.readings[0][1]
    # "3 à 400" may be three pieces; "200 à 400" is a range.
    if left.dimension or not 1 < count < (right.readings[0][0] / 10 if "range" in kinds else _MOST_PIECES):
        kinds -= {"each"}
    # "Over CHF 500 to CHF 900" is two bounds.
    if "range" in kinds and left.dimension and _marker("before", plain, left.start)[0] in (">", ">="):
        return [left, right]
    readings = [reading for kind in sorted(kinds) for reading in _combined(kind, left, right, named.unit)]
    if readings and _ANY in (left.readings, right.readings):
        readings = list(_ANY)
    totals = tuple(readings[1::2]) if kinds <= {"product", "each"} else ()
    joined = replace(named, readings=tuple(readings), start=start, end=right.end, totals=totals)
    return [joined] if readings else [left, right]


def _combined(kind: str, left: Quantity, right: Quantity, unit: int) -> Iterator[Span]:
    for (low, high), (least, most) in product(left.readings[:2], right.readings[:2]):
        if kind in ("product", "each"):
            # The limit may be on the piece or on all of them.
            yield (low, high) if left.dimension else (least, most)
            yield low * least, high * most
            continue
        low, high = (low, high) if left.dimension else (low * unit, high * unit)
        least, most = (least, most) if right.dimension else (least * unit, most * unit)
        if kind == "sum":
            yield max(low, least), high + most
        elif left.dimension or low < most:  # not "order 4711 to CHF 300"
            yield min(low, least), max(high, most)


def _with_markers(quantity: Quantity, plain: str) -> Quantity:
    first, start, opening = _marker("before", plain, quantity.start)
    second, end, closing = _marker("after", plain, quantity.end)
    kinds = {first, second}

    def widened(least: float, most: float) -> Span:
        if "about" in kinds:
            least, most = least * (1 - ROUGHLY), most * (1 + ROUGHLY)
        least, most = least + _NEXT_TO * (">" in kinds), most - _NEXT_TO * ("<" in kinds)
        return -math.inf if kinds & {"<", "<="} else least, math.inf if kinds & {">", ">="} else most

    readings = _ANY if "vague" in kinds else tuple(widened(*each) for each in quantity.readings)
    rate = (closing if second == "part" else opening if first == "part" else "").rpartition(" ")[2]
    totals = () if "vague" in kinds else tuple(widened(*each) for each in quantity.totals)
    return replace(quantity, readings=readings, start=start, end=end, rate=rate, totals=totals)


def _marker(side: str, plain: str, edge: int) -> tuple[str, int, str]:
    """The kind of the longest marker on this side of an amount, how far it reaches, and its words."""
    is_before = side == "before"
    around = plain[max(0, edge - _REACH) : edge] if is_before else plain[edge : edge + _REACH]
    if sign := re.search(r"(<=|>=|[<>≤≥~]) ?$" if is_before else r"^ ?([+/]) ?(\w*)", around):
        kind = {"≤": "<=", "≥": ">=", "~": "about", "+": ">=", "/": "part"}.get(sign[1], sign[1])
        return kind, edge - len(sign[0]) if is_before else edge + len(sign[0].rstrip()), sign[0].strip(" /")
    clause = re.split(r"[,;!?]", around)[-1 if is_before else 0]
    places = list(WORD.finditer(clause))
    for count in range(min(4, len(places)), 0, -1):
        taken = places[-count:] if is_before else places[:count]
        said = " ".join(each[0] for each in taken)
        for kind, pattern in getattr(AmountWords.load(), side).items():
            if pattern.fullmatch(said) and kind == "particle":
                return "", edge, ""
            if pattern.fullmatch(said):
                return kind, edge - len(clause) + taken[0].start() if is_before else edge + taken[-1].end(), said
    return "", edge, ""


def _narrowed(left: Quantity, right: Quantity, plain: str) -> list[Quantity]:
    """ "More than CHF 500 and at most CHF 900" is one range."""
    is_next = plain[left.end : right.start].lstrip(" ,").rstrip(" ") in {"", *AmountWords.load().narrowing}
    pairs = list(product(left.readings, right.readings))
    if is_next and left.is_like(right) and all(low[1] == math.inf and -math.inf < low[0] < up[1] for low, up in pairs):
        readings = tuple((low[0], up[1]) for low, up in pairs)[:4]
        return [replace(right, readings=readings, start=left.start)]
    return [left, right]
