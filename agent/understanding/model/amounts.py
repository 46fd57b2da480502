"""The amounts and the day that a chat model has read, held against the asker's own words."""

import datetime
import math
from collections.abc import Sequence
from typing import Literal

from agent.domain.amounts import Interval
from agent.language.numbers import numbers
from agent.language.quantities import ROUGHLY, quantities
from agent.models.chat.client import Shape
from agent.understanding.amounts import interval_in, is_foreign
from graph_schema.service_desk import UNITS


class ReadAmount(Shape):
    key: str
    words: str
    relation: Literal["exactly", "about", "at_least", "more_than", "at_most", "less_than"]
    value: float | None
    currency: str | None


class ReadDay(Shape):
    words: str
    date: str

    @property
    def checked(self) -> datetime.date | None:
        try:
            return datetime.date.fromisoformat(self.date)
        except ValueError:
            return None


def in_another_currency(read: ReadAmount, unit: str, language: str) -> bool:
    said = quantities(read.words, language)
    is_named = unit not in UNITS and read.currency is not None and read.currency.upper() != unit
    return is_named or any(is_foreign(each, unit, read.words) for each in said)


def interval_of(read: Sequence[ReadAmount], unit: str, language: str) -> Interval | None:
    """What they say together of one quantity. None if they disagree, or if the words give another number."""
    ends: dict[str, float] = {}
    for each in read:
        if each.value is None or not math.isfinite(each.value) or not _is_written(each, each.value, unit, language):
            return None
        slack = abs(each.value) * ROUGHLY * (each.relation == "about")
        own = {"at_least": round(each.value - slack, 2), "at_most": round(each.value + slack, 2)}
        own = own if slack else dict.fromkeys(own if each.relation == "exactly" else [each.relation], each.value)
        if any(ends.setdefault(name, value) != value for name, value in own.items()):
            return None
    interval = Interval(**ends)
    return None if interval.is_empty or len(ends) > 2 else interval


def _is_written(read: ReadAmount, value: float, unit: str, language: str) -> bool:
    """The model may add up, convert a unit of time or count years. It may not misread a lone number."""
    said, written = quantities(read.words, language), numbers(read.words, language)
    if len(written) != 1 or not any(map(str.isdigit, read.words)):
        return True
    if not said:
        return value in written[0].values or unit in UNITS
    interval = interval_in(said[0], unit, read.words)
    return interval is None or value in interval or getattr(interval, read.relation, None) == value
