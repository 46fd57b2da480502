"""Facts: what one source says about an entity or a relation."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from graph_schema.properties import Value

MAX_NAME_LENGTH = 300
MAX_QUOTE_LENGTH = 1500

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
