"""Facts: what one source says about an entity or a relation, and the typed properties that they can have."""

import math
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

MAX_NAME_LENGTH = 300
MAX_QUOTE_LENGTH = 1500

Value = str | int | float | bool
PropertyType = Literal["string", "integer", "number", "boolean", "date"]
_READERS: dict[str, tuple[TypeAdapter[Value], str]] = {
    "string": (TypeAdapter(str), "text"),
    "integer": (TypeAdapter(int), "a whole number"),
    "number": (TypeAdapter(float), "a number such as 7.5"),
    "boolean": (TypeAdapter(bool), "true or false"),
}
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)]


class _Statement(BaseModel, frozen=True, populate_by_name=True, serialize_by_alias=True):
    type: Text
    source: str | None = None
    quote: str | None = Field(default=None, max_length=MAX_QUOTE_LENGTH)
    properties: dict[str, Value] = {}


class Entity(_Statement):
    key: Text
    name: Text
    aliases: tuple[Text, ...] = ()
    # Sorted: a fact is the same fact in whichever order a file or a store lists them.
    labels: Annotated[dict[str, Text], AfterValidator(lambda labels: dict(sorted(labels.items())))] = {}

    @property
    def title(self) -> str:
        return self.key

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.name, *self.aliases, *self.labels.values())))

    def called(self, language: str) -> str:
        return self.labels.get(language, self.name)


class Relation(_Statement):
    origin: Text = Field(alias="from")
    target: Text = Field(alias="to")

    @property
    def title(self) -> str:
        return f"{self.origin} {self.type} {self.target}"


Fact = Entity | Relation


def keys_in(facts: Iterable[Fact]) -> set[str]:
    """Those of the entities, and both ends of each relation."""
    return {key for fact in facts for key in ([fact.key] if isinstance(fact, Entity) else [fact.origin, fact.target])}


class Property(BaseModel, extra="forbid", frozen=True):
    """A typed, bounded property of entities or relations."""

    type: PropertyType = "string"
    required: bool = False
    min: float | None = None
    max: float | None = None
    values: tuple[str, ...] = ()
    # As on a class: how answers say it, and how questions may.
    labels: dict[str, str] = {}
    phrases: tuple[str, ...] = ()

    def read(self, raw: object) -> Value:
        """The value in this property's type, dates as ISO text. Raises ValueError with the reason."""
        if isinstance(raw, list | dict):
            raise ValueError("must be a single value, not a list or a mapping")
        if self.type == "date":
            return _read_date(raw)
        reader, expected = _READERS[self.type]
        try:
            value = reader.validate_python(raw)
        except ValidationError:
            raise ValueError(f"must be {expected}, not {raw!r}") from None
        if self.values:
            if listed := [each for each in self.values if each.casefold() == str(value).casefold()]:
                return listed[0]
            raise ValueError(f"must be one of {', '.join(self.values)}, not {value!r}")
        if isinstance(value, float) and not math.isfinite(value):
            raise ValueError(f"must be a finite number, not {value}")
        if self.min is not None and not isinstance(value, str) and value < self.min:
            raise ValueError(f"must be at least {self.min:g}, not {value}")
        if self.max is not None and not isinstance(value, str) and value > self.max:
            raise ValueError(f"must be at most {self.max:g}, not {value}")
        return value

    def accepts(self, value: object) -> bool:
        """As the text that a file would hold, so also a value that was read as another type."""
        try:
            self.read(value if isinstance(value, list | dict) else str(value))
        except ValueError:
            return False
        return True


def _read_date(raw: object) -> str:
    # Only forms with one reading: 01/02/2030 has two.
    for form in ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y"):
        with suppress(ValueError):
            return datetime.strptime(str(raw), form).date().isoformat()
    raise ValueError(f"must be a date written as YYYY-MM-DD or DD.MM.YYYY, not {raw!r}")
