"""The ontology: the contract that every fact and every plan is checked against."""

import hashlib
import re
from functools import cache, cached_property
from importlib import resources
from typing import Annotated, Any, Self

import yaml
from pydantic import BaseModel, BeforeValidator, Field, PositiveInt, StringConstraints, field_validator, model_validator

from graph_schema.facts import Property
from graph_schema.migration_steps import MAX_STEPS, MigrationStep, OntologyHistory

DEFAULT_PACK = "service-desk"
_COMPUTED = {"pack_version", "own"}

# Relation names end up in Cypher text, so this pattern is also the injection guard.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]
ONE_OR_MORE = BeforeValidator(lambda raw: [raw] if isinstance(raw, str) else raw)


class _Definition(BaseModel, extra="forbid", frozen=True, populate_by_name=True, serialize_by_alias=True):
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

    def identifies(self, key: str, name: str) -> bool:
        return not self.identifier or any(re.fullmatch(self.identifier, text) for text in (key, name))


class RelationType(_Definition):
    origins: Annotated[tuple[Name, ...], ONE_OR_MORE] = Field(default=(), alias="from")
    targets: Annotated[tuple[Name, ...], ONE_OR_MORE] = Field(default=(), alias="to")
    # Whether a circle of such relations is a mistake, as in a hierarchy.
    acyclic: bool = False


class Ontology(BaseModel, extra="forbid", frozen=True):
    version: int = 1
    extends: str | None = None
    classes: dict[Name, EntityClass] = {}
    relations: dict[Name, RelationType] = {}
    # By the version that they lead to.
    migrations: dict[PositiveInt, tuple[MigrationStep, ...]] = {}
    # These two are worked out, and left out where they say nothing, so that a fingerprint stays the same.
    pack_version: int = Field(default=1, exclude_if=lambda version: version == 1)
    # Those of the pack's later names that this ontology defines itself, or has given up.
    own: tuple[str, ...] = Field(default=(), exclude_if=lambda names: not names)

    @field_validator("migrations", mode="before")
    @classmethod
    def _by_version(cls, raw: Any) -> Any:
        if not isinstance(raw, dict | None):
            raise ValueError("list the steps under the version that they lead to, as in `2: [{remove: NAME}]`")
        listed = (raw or {}).items()
        return {version: [steps] if isinstance(steps, dict) else steps or () for version, steps in listed}

    @classmethod
    def define(cls, raw: object) -> Self:
        """Read a definition and merge in the pack that it extends. Raises ValueError with the reason."""
        own = cls.model_validate(raw)
        if computed := own.model_fields_set & _COMPUTED:
            raise ValueError(f"{min(computed)}: Extra inputs are not permitted")
        taken = tuple(name for name in _later_names(own.extends) if own._defines(name) or own._has_given_up(name))
        base = _base(own, taken)
        merged = cls(
            pack_version=base.version,
            own=taken,
            version=own.version,
            extends=own.extends,
            classes=_merge(base.classes, own.classes),
            relations=_merge(base.relations, own.relations),
            migrations=dict(sorted(own.migrations.items())),
        )
        for name, relation in merged.relations.items():
            if not relation.origins or not relation.targets:
                raise ValueError(f"relation {name} needs `from` and `to`")
            if unknown := {*relation.origins, *relation.targets} - merged.classes.keys():
                raise ValueError(f"relation {name} names the unknown class {min(unknown)}")
        _check_migrations(merged, base)
        return merged

    def with_current_pack(self) -> "Ontology":
        """For a stored one, which holds its pack as that was at the time."""
        if not self.extends or self.pack_version == (pack := load_pack(self.extends)).version:
            return self
        written, later = self.model_dump(mode="json", exclude=_COMPUTED), _later_names(self.extends)
        for part in ("classes", "relations"):
            for name, definition in getattr(pack, part).items():
                for member in definition.properties:
                    if name not in later and f"{name}.{member}" not in later:
                        written[part].get(name, {}).get("properties", {}).pop(member, None)
        return Ontology.define(written)

    def _defines(self, name: str) -> bool:
        """A relation without its ends can only be an addition to the pack's."""
        owner, _, member = name.partition(".")
        if member:
            return owner in self.classes and member in map(str.casefold, self.classes[owner].properties)
        relation = self.relations.get(name)
        return name in self.classes or bool(relation and relation.origins and relation.targets)

    def _has_given_up(self, name: str) -> bool:
        history, (owner, _, member) = OntologyHistory.of(self.migrations), name.partition(".")
        return member in history.properties.get(owner, {}) if member else name in history.types

    def after(self, earlier: "Ontology") -> "Ontology":
        """With the earlier migrations that this one no longer lists, which keep old names from coming back."""
        return Ontology.define(self.as_written() | {"migrations": earlier.migrations | self.migrations})

    def as_written(self) -> dict[str, Any]:
        """What `define` makes this ontology of: without its pack's part, and without what goes without saying."""
        base = _base(self, self.own).model_dump(mode="json", exclude_defaults=True)
        whole = self.model_dump(mode="json", exclude_defaults=True, exclude=_COMPUTED)
        own = _without(whole, base | {"version": None})
        for part, kept in (("classes", ()), ("relations", ("from", "to"))):
            for name in (name for name in self.own if name in whole[part]):
                own.setdefault(part, {}).setdefault(name, {}).update({key: whole[part][name][key] for key in kept})
        if "migrations" in own:
            own["migrations"] = {int(version): steps for version, steps in own["migrations"].items()}
        return {"version": self.version, **own}

    @cached_property
    def fingerprint(self) -> str:
        return f"{self.version}-{hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]}"

    def allows(self, origin: str, relation: str, target: str) -> bool:
        definition = self.relations.get(relation)
        return definition is not None and origin in definition.origins and target in definition.targets

    def label(self, name: str, language: str) -> str:
        """How a class or relation is said in an answer."""
        if name in self.classes:
            return self.classes[name].labels.get(language, name)
        definition = self.relations[name]
        return definition.labels.get(language) or next(iter(definition.phrases), name.replace("_", " ").lower())


@cache
def load_pack(name: str) -> Ontology:
    return Ontology.define({part: content for part, content in _read_pack(name).items() if part != "later"})


def _later_names(pack: str | None) -> list[str]:
    return list(_read_pack(pack).get("later", ())) if pack else []


@cache
def _read_pack(name: str) -> dict[str, Any]:
    packs = {file.name.removesuffix(".yaml"): file for file in (resources.files("graph_schema") / "packs").iterdir()}
    if name not in packs:
        raise ValueError(f"there is no pack {name!r}; the packs are {', '.join(sorted(packs))}")
    return dict(yaml.safe_load(packs[name].read_text(encoding="utf-8")))


def _base(ontology: Ontology, taken: tuple[str, ...]) -> Ontology:
    """Its pack, which demands nothing under the names that it has taken, and does not say how they are worded."""
    pack = load_pack(ontology.extends) if ontology.extends else Ontology()
    if not taken:
        return pack
    gone = {name for name in taken if "." not in name and not ontology._defines(name)}
    written = pack.model_dump(mode="json", exclude_defaults=True)
    for name, definition in (*written["classes"].items(), *written["relations"].items()):
        stated = definition.get("properties", {}).items()
        definition["properties"] = {member: each for member, each in stated if f"{name}.{member}" not in taken}
        if name in taken:
            definition.update(labels={}, properties={member: {} for member in definition["properties"]})
            definition.pop("acyclic", None)
        for end in definition.keys() & {"from", "to"}:
            definition[end] = [each for each in definition[end] if each not in gone]
    classes = {name: each for name, each in written["classes"].items() if name not in gone}
    relations = {name: each for name, each in written["relations"].items() if name not in gone}
    relations = {name: each for name, each in relations.items() if each["from"] and each["to"]}
    return Ontology.model_validate(written | {"classes": classes, "relations": relations})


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


def _without(whole: dict[str, Any], base: dict[str, Any]) -> dict[str, Any]:
    own = {}
    for name, value in whole.items():
        if value != (inherited := base.get(name)):
            own[name] = _without(value, inherited) if isinstance(inherited, dict) else value
    return own


def _check_migrations(ontology: Ontology, pack: Ontology) -> None:
    if sum(map(len, ontology.migrations.values())) > MAX_STEPS:
        raise ValueError(f"migrations: there are more than {MAX_STEPS:,} steps")
    if (last := max(ontology.migrations, default=0)) and last > ontology.version:
        raise ValueError(f"there is a migration to version {last}, so `version` must be at least {last}")
    history = OntologyHistory.of(ontology.migrations)
    for version, steps in ontology.migrations.items():
        for step in steps:
            if fault := _fault(step, history, ontology, pack):
                raise ValueError(f"the migration of {step.subject} to version {version}: {fault}")


def _fault(step: MigrationStep, history: OntologyHistory, ontology: Ontology, pack: Ontology) -> str | None:
    types: dict[str, _Definition] = {**ontology.relations, **ontology.classes}
    inherited: dict[str, _Definition] = {**pack.relations, **pack.classes}
    if step.owner in types and step.owner in history.types:
        if step.owner in inherited and step.owner not in ontology.own:
            return f"{step.owner} belongs to the pack; give it `labels` or `phrases` to call it otherwise"
        return f"{step.owner} is defined, but a name that was given up cannot be used again"
    if (owner := history.type(step.owner)) is None:
        return None
    if owner not in types:
        return f"there is no class or relation {owner}"
    if not step.member:
        return None
    declared, member = types[owner].properties, history.member(owner, step.member)
    if any(name.casefold() == step.member.casefold() and name != member for name in declared):
        return f"{owner}.{step.member} is defined, but a name that was given up cannot be used again"
    if member is None:
        return None
    if member not in declared:
        return f"{owner} has no property {member}"
    if (step.narrow or step.fill) and owner in inherited and member in inherited[owner].properties:
        return f"{owner}.{member} belongs to the pack"
    if step.old_value is not None:
        place = owner, member
        new = history.value(place, step.old_value)
        for value in (new, *declared[member].values):
            if history.value(place, value).casefold() != value.casefold():
                return f"the value {value!r} was given up and cannot be used again"
        if not (declared[member].accepts(new) or place in history.narrowed):
            return f"{owner}.{member} cannot be {new!r}"
    if step.fill and not declared[member].accepts(filled := history.fills[owner, member].name):
        return f"{owner}.{member} cannot be {filled!r}"
    return None
