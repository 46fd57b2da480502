"""The migrations that an ontology declares, and what its old names stand for today."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

# A class or a relation, or after a dot one of its properties.
_Subject = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}(\.[A-Za-z][A-Za-z0-9_]{0,63})?$")]
_FORMS = ({"rename", "to"}, {"rename", "old_value", "to"}, {"remove"}, {"narrow"}, {"fill", "value"})
MAX_STEPS = 1000


class MigrationStep(BaseModel, extra="forbid", frozen=True, populate_by_name=True, serialize_by_alias=True):
    rename: _Subject | None = None
    remove: _Subject | None = None
    narrow: _Subject | None = None
    fill: _Subject | None = None
    old_value: str | None = Field(default=None, alias="from")
    to: str | None = None
    value: str | None = Field(default=None, alias="with")

    @model_validator(mode="before")
    @classmethod
    def _is_a_mapping(cls, raw: Any) -> Any:
        if not isinstance(raw, dict | cls):
            raise ValueError("a step is written in braces, such as {rename: OLD, to: NEW}")
        return raw

    @model_validator(mode="after")
    def _has_a_form(self) -> Self:
        if {name for name, value in self if value is not None} not in _FORMS:
            raise ValueError(
                "a step is one of {rename: OLD, to: NEW}, {rename: TYPE.PROPERTY, from: OLD, to: NEW}, "
                "{remove: NAME}, {narrow: NAME} and {fill: TYPE.PROPERTY, with: VALUE}"
            )
        if (self.fill or self.old_value is not None) and not self.member:
            raise ValueError(f"only a property has values; write {self.owner}.PROPERTY")
        return self

    @property
    def subject(self) -> str:
        return self.rename or self.remove or self.narrow or self.fill or ""

    @property
    def owner(self) -> str:
        return self.subject.partition(".")[0]

    @property
    def member(self) -> str:
        return self.subject.partition(".")[2]


@dataclass(frozen=True)
class Fate:
    """What a migration has made of a name or a value. None if it has removed it."""

    name: str | None
    version: int


@dataclass
class OntologyHistory:
    """Keyed by today's names of types and properties, so that a fact of any age is rewritten in one go.

    That is sound because a name that was given up is never defined again. Old properties and values are in lower case.
    """

    types: dict[str, Fate] = field(default_factory=dict)
    properties: dict[str, dict[str, Fate]] = field(default_factory=dict)
    values: dict[tuple[str, str], dict[str, Fate]] = field(default_factory=dict)
    fills: dict[tuple[str, str], Fate] = field(default_factory=dict)
    # The version that narrowed a property, or with an empty one the type itself.
    narrowed: dict[tuple[str, str], int] = field(default_factory=dict)

    @classmethod
    def of(cls, migrations: Mapping[int, Sequence[MigrationStep]]) -> Self:
        history, steps = cls(), [(version, step) for version in sorted(migrations) for step in migrations[version]]
        for version, step in steps:
            if not step.member and not step.narrow:
                _note(history.types, step.owner, Fate(step.to, version))
        for version, step in steps:
            owner = history.type(step.owner)
            if owner and step.member and (step.remove or (step.rename and step.old_value is None)):
                renamed = step.to and step.to.removeprefix(f"{step.owner}.")
                _note(history.properties.setdefault(owner, {}), step.member, Fate(renamed, version), any_case=True)
        for version, step in steps:
            owner = history.type(step.owner)
            if owner is None or (member := history.member(owner, step.member)) is None:
                continue
            if step.old_value is not None:
                _note(history.values.setdefault((owner, member), {}), step.old_value, Fate(step.to, version), True)
            elif step.fill:
                history.fills[owner, member] = Fate(step.value, version)
            elif step.narrow:
                history.narrowed[owner, member] = version
        for place, fill in history.fills.items():
            history.fills[place] = Fate(history.value(place, fill.name or ""), fill.version)
        return history

    def type(self, name: str) -> str | None:
        return self.types[name].name if name in self.types else name

    def member(self, owner: str, name: str) -> str | None:
        fate = self.properties.get(owner, {}).get(name.casefold())
        return fate.name if fate else name

    def value(self, place: tuple[str, str], value: str) -> str:
        fate = self.values.get(place, {}).get(value.casefold())
        return (fate and fate.name) or value


def _note(fates: dict[str, Fate], old: str, fate: Fate, any_case: bool = False) -> None:
    """The names that have led to the old one follow it."""
    spelled = str.casefold if any_case else str
    for name, earlier in fates.items():
        if earlier.name is not None and spelled(earlier.name) == spelled(old):
            fates[name] = fate
    fates.setdefault(spelled(old), fate)
    if not any_case and fate.name in fates and fates[fate.name].name == fate.name:
        del fates[fate.name]  # A rename was taken back.
