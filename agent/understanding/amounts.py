"""Holds an amount, as someone has written it, against the unit of a quantity."""

import math
from collections.abc import Iterator
from dataclasses import replace

from agent.domain.amounts import Interval
from agent.language.asking import StatingWords
from agent.language.numbers import AmountWords, numbers
from agent.language.quantities import MONEY, Quantity, quantities
from agent.language.text import ParsedText
from agent.language.words import WORD, fold
from graph_schema.service_desk import UNITS

# The reader of amounts puts an open end so near to its number.
_DIGITS_KEPT = 4
# By their minutes: minutes and hours, months and years.
_CONVERTIBLE = ({1, 60}, {43800, 525600})


def is_foreign(said: Quantity, unit: str, text: str) -> bool:
    """Whether it is money in another currency than the unit. `text` is what it stands in."""
    if unit in UNITS or said.dimension not in AmountWords.load().currencies:
        return False
    if said.dimension == "other":
        return fold(unit) not in fold(text[said.start : said.end])
    return said.dimension != _measure(unit)[0]


def interval_in(said: Quantity, unit: str, text: str) -> Interval | None:
    """All that it may mean. None if it is in another unit, or cannot be read."""
    dimension, size = _measure(unit)
    if unit not in UNITS:
        is_alike = said.dimension in (MONEY, *AmountWords.load().currencies) and not is_foreign(said, unit, text)
    elif unit == "days" and said.dimension == "working days":
        is_alike, size = True, 1
    else:
        # A week may have five days or seven, and a day eight hours.
        is_exact = said.unit == size or (dimension == "time" and {said.unit, size} in _CONVERTIBLE)
        is_alike = said.dimension == dimension and is_exact
    least, most = min(each[0] for each in said.readings) / size, max(each[1] for each in said.readings) / size
    ends = {}
    for end, closed, opened in ((least, "at_least", "more_than"), (most, "at_most", "less_than")):
        if math.isfinite(end):
            is_open = not math.isclose(end, round(end, _DIGITS_KEPT), rel_tol=1e-15, abs_tol=1e-11) and least < most
            ends[opened if is_open else closed] = round(end, _DIGITS_KEPT)
    return Interval(**ends) if is_alike and ends else None


def whole_amount(text: str, unit: str, language: str) -> Interval | Quantity | None:
    """For a reply that is one amount and no more. One in another currency comes back as it was read."""
    said, bare = quantities(text, language), numbers(text, language)
    found = said or bare
    if len(found) != 1 or WORD.search(text[: found[0].start] + text[found[0].end :]) or text.lstrip()[0] in "-−":
        return None
    if said:
        return said[0] if is_foreign(said[0], unit, text) else interval_in(said[0], unit, text)
    values = bare[0].values[:1] if bare[0].may_have_decimals and unit not in UNITS else bare[0].values
    return Interval(at_least=min(values), at_most=max(values)) if values else None


def worded_spans(text: ParsedText) -> Iterator[tuple[range, Quantity]]:
    """Spans of time with no number right before their unit: "for a week", "7 study days", "7 Studientage"."""
    taken = set[int]().union(*text.amounts)
    units = frozenset[str]().union(*AmountWords.load(text.language).units["time"].values()) - {"h"}

    def reworded(span: range, put: str, at: int) -> Quantity | None:
        """With the same length, so that bounds and rates are read where they stand."""
        start, end = text.spans[span[0]][0], text.spans[span[-1]][1]
        found = quantities(text.text[:start] + put.rjust(end - start) + text.text[end:], text.language)
        return next((each for each in found if each.start < text.spans[at][1] <= each.end), None)

    for span in text.matches(StatingWords.load(text.language).one_span):
        if taken.isdisjoint(span) and (amount := reworded(span[:1], "1", span[-1])):
            amount = replace(amount, start=min(amount.start, text.spans[span[0]][0]))
            yield text.words_at(amount.start, amount.end), amount
    for number in numbers(text.text, text.language):
        span = text.words_at(number.start, number.end)
        noun = text.after(span)[: 1 if text.grammar.verb_comes_last else 2]
        if not noun or taken.intersection(span) or text.gap_before(span.stop) != " " or text.content(noun) != [*noun]:
            continue
        last = text.words[noun[-1]]
        unit = max((each for each in units if last.endswith(each)), key=len, default="")
        is_unit = unit and (unit == last or text.grammar.verb_comes_last)
        put = unit.ljust(text.spans[noun[-1]][1] - text.spans[noun[0]][0])
        if is_unit and (amount := reworded(noun, put, span[-1])):
            # The noun stays in the question, since it may name the action.
            yield text.words_at(amount.start, number.end), replace(amount, end=number.end)


def _measure(unit: str) -> tuple[str, int]:
    """Its dimension and size, as the reader of amounts has them."""
    known = quantities(f"1 {unit}", "en")
    return (known[0].dimension, known[0].unit) if known else ("", 1)
