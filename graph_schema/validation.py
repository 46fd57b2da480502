"""Checks a raw record against the ontology and turns it into a fact."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from pydantic import ValidationError

from graph_schema.facts import Entity, Fact, Property, Relation, Value
from graph_schema.figures import written_figure
from graph_schema.ontology import Ontology
from graph_schema.service_desk import FIGURES, RULE_CLASSES, TYPED_PROPERTIES, has_rules
from graph_schema.typed_properties import check_values, with_plain_values

Record = Mapping[str, object]
_F = TypeVar("_F", Entity, Relation)

ENTITY_FIELDS = ("key", "type", "name", "aliases", "labels", "source", "quote")
RELATION_FIELDS = ("from", "type", "to", "source", "quote")


class InvalidFact(ValueError):
    """Its message is the reason, for the person who wrote the fact."""


def read_entity(record: Record, ontology: Ontology) -> Entity:
    entity = _read_fields(Entity, record, ENTITY_FIELDS)
    if (definition := ontology.classes.get(entity.type)) is None:
        raise InvalidFact(_unknown("class", entity.type, ontology.classes))
    if not definition.identifies(entity.key, entity.name):
        raise InvalidFact(f"neither key nor name matches {entity.type}'s identifier pattern {definition.identifier}")
    if entity.quote and not entity.source:
        raise InvalidFact("a quote needs a source")
    try:
        plain = with_plain_values(record, entity.type, ontology)
        properties = _read_properties(plain, ENTITY_FIELDS, definition.properties)
        if has_rules(ontology):
            check_values(properties, entity.type, ontology)
    except ValueError as error:
        raise InvalidFact(str(error)) from None
    if has_rules(ontology) and entity.type in RULE_CLASSES:
        if not entity.source:
            raise InvalidFact(f"every {entity.type} needs a source, so that answers can cite it")
        if str(properties.get("valid_from", "")) > str(properties.get("valid_until", "9999")):
            raise InvalidFact("valid_from is after valid_until")
    return entity.model_copy(update={"properties": properties})


def read_relation(record: Record, ontology: Ontology, types: Mapping[str, str]) -> Relation:
    """`types` gives the class of each declared key."""
    relation = _read_fields(Relation, record, RELATION_FIELDS)
    if (definition := ontology.relations.get(relation.type)) is None:
        raise InvalidFact(_unknown("relation type", relation.type, ontology.relations))
    ends = (("from", relation.origin, definition.origins), ("to", relation.target, definition.targets))
    for side, key, allowed in ends:
        if key not in types:
            raise InvalidFact(f"`{side}` names {key}, which is not a valid entity in any facts file")
        if types[key] not in allowed:
            raise InvalidFact(f"{relation.type} goes {side} {' or '.join(allowed)}, but {key} is of class {types[key]}")
    if not relation.source:
        raise InvalidFact("a relation needs a source, which decides who may see it")
    properties = _read_properties(record, RELATION_FIELDS, definition.properties)
    return relation.model_copy(update={"properties": properties})


def as_record(fact: Fact) -> dict[str, object]:
    """As a facts file would state it."""
    given = fact.model_dump(mode="json", exclude_defaults=True)
    fields = ENTITY_FIELDS if isinstance(fact, Entity) else RELATION_FIELDS
    properties = dict(sorted(fact.properties.items()))
    for name in TYPED_PROPERTIES.get(fact.type, ()):
        if name in FIGURES and isinstance(number := properties.get(name), float):
            properties[name] = written_figure(number)
    return {field: given[field] for field in fields if field in given} | properties


def explain(error: ValueError) -> str:
    """A validation error as one line that names each field."""
    if not isinstance(error, ValidationError):
        return str(error)
    return "; ".join(
        f"{'.'.join(map(str, item['loc']))}: {item['msg'].removeprefix('Value error, ')}".removeprefix(": ")
        for item in error.errors()[:3]
    )


def _read_fields(kind: type[_F], record: Record, fields: Iterable[str]) -> _F:
    given = {field: record[field] for field in fields if record.get(field) not in (None, "")}
    if isinstance(aliases := given.get("aliases"), str):
        given["aliases"] = [alias for alias in aliases.split("|") if alias.strip()]
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        raise InvalidFact(explain(error)) from None


def _read_properties(record: Record, fields: Iterable[str], declared: Mapping[str, Property]) -> dict[str, Value]:
    names = {name.casefold(): name for name in declared}
    values: dict[str, Value] = {}
    for field, raw in record.items():
        if field in fields or raw in (None, ""):
            continue
        if (name := names.get(str(field).casefold())) is None:
            raise InvalidFact(_unknown("property", str(field), [*declared, *fields]))
        try:
            values[name] = declared[name].read(raw)
        except ValueError as error:
            raise InvalidFact(f"{name} {error}") from None
    for name, definition in declared.items():
        if definition.required and name not in values:
            raise InvalidFact(f"{name} is required")
    return dict(sorted(values.items()))


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    spelled = {option.casefold(): option for option in known}
    close = get_close_matches(name.casefold(), spelled, n=1)
    return f"the ontology has no {what} {name!r}" + (f" (did you mean {spelled[close[0]]}?)" if close else "")
