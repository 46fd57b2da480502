"""Amounts: a range of values, and a value with its unit."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel


class Interval(BaseModel, frozen=True):
    """A condition's bounds, or what a case says of a quantity. Without any end, it holds every value."""

    at_least: float | None = None
    more_than: float | None = None
    at_most: float | None = None
    less_than: float | None = None

    @classmethod
    def exactly(cls, value: float) -> Self:
        return cls(at_least=value, at_most=value)

    @classmethod
    def among(cls, properties: Mapping[str, object]) -> Self:
        return cls.model_validate({name: properties.get(name) for name in cls.model_fields})

    @property
    def ends(self) -> list[float]:
        return [each for each in (self.at_least, self.more_than, self.at_most, self.less_than) if each is not None]

    @property
    def exact(self) -> float | None:
        return self.at_least if self.at_least == self.at_most else None

    @property
    def is_empty(self) -> bool:
        ends = self.ends
        return bool(ends) and not any(each in self for each in (min(ends) - 1, sum(ends) / len(ends), max(ends) + 1))

    def __contains__(self, value: float) -> bool:
        return (
            (self.at_least is None or value >= self.at_least)
            and (self.more_than is None or value > self.more_than)
            and (self.at_most is None or value <= self.at_most)
            and (self.less_than is None or value < self.less_than)
        )


class Amount(BaseModel, frozen=True):
    amount: int | float
    # A currency code, or one of the pack's units.
    unit: str

    @classmethod
    def of(cls, value: float, unit: str) -> Self:
        return cls(amount=int(value) if value.is_integer() else value, unit=unit)
