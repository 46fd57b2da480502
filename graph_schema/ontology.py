"""The ontology: the contract that every fact and every plan is checked against."""

import hashlib
import re
from functools import cache, cached_property
from importlib import resources
from typing import Annotated, Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator, model_validator

from graph_schema.properties import Property

DEFAULT_PACK = "service-desk"

# Relation names end up in Cypher text, so this pattern is also the injection guard.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]


class _Definition(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True, serialize_by_alias=True)

    phrases: tuple[str, ...] = ()
    labels: dict[str, str] = {}
    properties: dict[Name, Property] = {}

    @model_validator(mode="before")
    @classmethod
    def _blank_is_empty(cls, raw: Any) -> Any:
        return {} if raw is None else raw


class EntityClass(_Definition):
    identifier: str | None = None

    @field_validator("identifier")
    @classmethod
    def _compiles(cls, pattern: str | None) -> str | None:
        try:
            if pattern is not None and re.fullmatch(pattern, ""):
                raise ValueError("the pattern must not match empty text")
        except (re.error, OverflowError, RecursionError) as error:
            raise ValueError(f"not a regular expression: {error}") from None
        return pattern


class RelationType(_Definition):
    origins: tuple[Name, ...] = Field(default=(), alias="from")
    targets: tuple[Name, ...] = Field(default=(), alias="to")

    @field_validator("origins", "targets", mode="before")
    @classmethod
    def _one_is_a_list(cls, raw: Any) -> Any:
        return [raw] if isinstance(raw, str) else raw


class Ontology(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    version: int = 1
    extends: str | None = None
    classes: dict[Name, EntityClass] = {}
    relations: dict[Name, RelationType] = {}

    @classmethod
    def define(cls, raw: object) -> Self:
        """Read a definition and merge in the pack that it extends. Raises ValueError with the reason."""
        own = cls.model_validate(raw)
        base = load_pack(own.extends) if own.extends else cls()
        merged = cls(
            version=own.version,
            extends=own.extends,
            classes=_merge(base.classes, own.classes),
            relations=_merge(base.relations, own.relations),
        )
        for name, relation in merged.relations.items():
            if not relation.origins or not relation.targets:
                raise ValueError(f"relation {name} needs `from` and `to`")
            if unknown := {*relation.origins, *relation.targets} - merged.classes.keys():
                raise ValueError(f"relation {name} names the unknown class {min(unknown)}")
        return merged

    @cached_property
    def fingerprint(self) -> str:
        return f"{self.version}-{hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]}"

    def allows(self, origin: str, relation: str, target: str) -> bool:
        definition = self.relations.get(relation)
        return definition is not None and origin in definition.origins and target in definition.targets

    def label(self, name: str, language: str) -> str:
        """How a class or relation is said in an answer."""
        definition = self.classes.get(name) or self.relations[name]
        if name in self.classes:
            return definition.labels.get(language, name)
        return definition.labels.get(language) or next(iter(definition.phrases), name.replace("_", " ").lower())


@cache
def load_pack(name: str) -> Ontology:
    packs = {file.name.removesuffix(".yaml"): file for file in (resources.files("graph_schema") / "packs").iterdir()}
    if name not in packs:
        raise ValueError(f"there is no pack {name!r}; the packs are {', '.join(sorted(packs))}")
    return Ontology.define(yaml.safe_load(packs[name].read_text(encoding="utf-8")))


def _merge(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """An extension adds to a pack's definitions. It cannot redefine a property, since verdicts rely on them."""
    merged = base | own
    for name in base.keys() & own.keys():
        inherited, added = base[name].model_dump(), own[name].model_dump(exclude_defaults=True)
        if redefined := inherited["properties"].keys() & added.get("properties", {}).keys():
            raise ValueError(f"{name}.{min(redefined)} is defined by the pack and cannot be redefined")
        for field, value in added.items():
            if isinstance(value, tuple):
                inherited[field] = tuple(dict.fromkeys(inherited[field] + value))
            else:
                inherited[field] = inherited[field] | value if isinstance(value, dict) else value
        merged[name] = type(base[name]).model_validate(inherited)
    return merged
