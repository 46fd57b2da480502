"""What a new ontology does to facts: it rewrites those that its migrations cover, and would break the others."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import product
from typing import Literal

from graph_schema.facts import Entity, Fact, Property
from graph_schema.migration_steps import OntologyHistory
from graph_schema.ontology import EntityClass, Ontology, RelationType
from graph_schema.service_desk import bears_on_verdicts
from graph_schema.validation import ENTITY_FIELDS, RELATION_FIELDS, Record, as_record

_Type = EntityClass | RelationType
# By key, an entity's class, old or new.
_Classes = Mapping[str, str]
_Change = Literal["gone", "narrower", "required"]
# The type, its property or nothing, and what has happened to that.
_Cause = tuple[str, str, _Change]


@dataclass
class Migrated:
    fields: dict[str, object]
    properties: dict[str, object]
    # What was done to it, each as a clause for the person who wrote the fact.
    changes: list[str] = field(default_factory=list)
    removal: str | None = None

    @property
    def record(self) -> dict[str, object]:
        return self.fields | self.properties


def migrate_records(records: Sequence[tuple[bool, Record]], ontology: Ontology, types: _Classes) -> list[Migrated]:
    """Each comes with whether it is an entity. `types` are those of the relations' ends that are not among them."""
    migrator = _Migrator(ontology, types)
    entities = {n: migrator.entity(record) for n, (is_entity, record) in enumerate(records) if is_entity}
    return [entities.get(n) or migrator.relation(record) for n, (_, record) in enumerate(records)]


def migrate_facts(facts: Sequence[Fact], ontology: Ontology, types: _Classes) -> list[Fact | None]:
    """In order. None for a fact that a migration removes, and the same object for one that none touches."""
    migrated = migrate_records([(isinstance(fact, Entity), as_record(fact)) for fact in facts], ontology, types)
    return [_rewritten(fact, each, ontology) for fact, each in zip(facts, migrated, strict=True)]


def _rewritten(fact: Fact, migrated: Migrated, ontology: Ontology) -> Fact | None:
    """A value that does not fit stays as it is, for validation to reject."""
    if migrated.removal or not migrated.changes:
        return None if migrated.removal else fact
    kind = _text(migrated.fields, "type")
    definition = (ontology.classes if isinstance(fact, Entity) else ontology.relations).get(kind)
    declared = definition.properties if definition else {}
    properties = {
        name: declared[name].read(str(value)) if name in declared and declared[name].accepts(value) else value
        for name, value in sorted(migrated.properties.items())
    }
    return fact.model_copy(update={"type": kind, "properties": properties})


class _Migrator:
    """All entities go first, since a relation shares the fate of its ends."""

    def __init__(self, ontology: Ontology, types: Mapping[str, str]) -> None:
        self._ontology, self._history, self._other_types = ontology, OntologyHistory.of(ontology.migrations), types
        self._classes: dict[str, str] = {}
        self._removed: dict[str, str] = {}

    def entity(self, record: Record) -> Migrated:
        migrated = self._rewrite(record, ENTITY_FIELDS, self._ontology.classes)
        key, kind = _text(record, "key"), _text(migrated.fields, "type")
        version, definition = self._history.narrowed.get((kind, "")), self._ontology.classes.get(kind)
        if version and definition and not definition.identifies(key, _text(record, "name")):
            self._remove(migrated, f"{kind} was narrowed in version {version}")
        if migrated.removal:
            self._removed[key] = migrated.removal
        else:
            self._classes[key] = kind
        return migrated

    def relation(self, record: Record) -> Migrated:
        migrated = self._rewrite(record, RELATION_FIELDS, self._ontology.relations)
        kind, classes = _text(migrated.fields, "type"), []
        for key in (_text(record, "from"), _text(record, "to")):
            written = self._classes.get(key) or self._other_types.get(key, "")
            classes.append(self._history.type(written))
            if key in self._removed and key not in self._classes:
                self._remove(migrated, self._removed[key])
            elif classes[-1] is None:
                self._remove(migrated, f"{written} was removed in version {self._history.types[written].version}")
        (origin, target), version = classes, self._history.narrowed.get((kind, ""))
        if version and origin and target and not self._ontology.allows(origin, kind, target):
            self._remove(migrated, f"{kind} was narrowed in version {version}")
        return migrated

    def _rewrite(self, record: Record, fixed: Sequence[str], definitions: Mapping[str, _Type]) -> Migrated:
        properties, kind = dict(record), _text(record, "type")
        migrated = Migrated({name: properties.pop(name) for name in fixed if name in record}, properties)
        if fate := self._history.types.get(kind):
            if fate.name is None:
                self._remove(migrated, f"{kind} was removed in version {fate.version}")
                return migrated
            migrated.changes.append(f"{kind} is {fate.name} since version {fate.version}")
            migrated.fields["type"] = kind = fate.name
        if kind in self._history.properties:
            self._rename_properties(migrated, kind)
        for name, declared in definitions[kind].properties.items() if kind in definitions else ():
            self._fit_value(migrated, (kind, name), declared)
        return migrated

    def _rename_properties(self, migrated: Migrated, kind: str) -> None:
        fields = migrated.properties
        for written, value in list(fields.items()):
            fate = self._history.properties[kind].get(written.casefold())
            if fate is None or value in (None, "") or (fate.name or "").casefold() == written.casefold():
                continue
            if fate.name is None:
                migrated.changes.append(f"{kind}.{written} was removed in version {fate.version}")
            elif fields.get(new := _spelling(fields, fate.name)) in (None, "", value):
                migrated.changes.append(f"{kind}.{written} is {fate.name} since version {fate.version}")
                fields[new] = value
            else:
                continue  # It has two values, so it is left to be rejected.
            del fields[written]

    def _fit_value(self, migrated: Migrated, place: tuple[str, str], declared: Property) -> None:
        history, fields = self._history, migrated.properties
        if not (place in history.values or place in history.narrowed or place in history.fills):
            return
        name, subject = _spelling(fields, place[1]), ".".join(place)
        old = None if fields.get(name) in (None, "") else str(fields[name])
        if old and (fate := history.values.get(place, {}).get(old.casefold())) and fate.name != old:
            migrated.changes.append(f"{old} in {subject} is {fate.name} since version {fate.version}")
            fields[name] = fate.name
        version = history.narrowed.get(place)
        if version and old and not declared.accepts(fields[name]):
            migrated.changes.append(f"{subject} was narrowed in version {version}, and their value is dropped")
            del fields[name]
        if fields.get(name) in (None, ""):
            if fill := history.fills.get(place):
                migrated.changes.append(f"{subject} is filled with {fill.name} since version {fill.version}")
                fields[name] = fill.name
            elif version and declared.required:
                self._remove(migrated, f"{subject} was narrowed in version {version}")

    def _remove(self, migrated: Migrated, reason: str) -> None:
        """Never a piece of a verdict, which could widen a permission. Left in, it is rejected and leaves a marker."""
        if not bears_on_verdicts(_text(migrated.fields, "type"), self._ontology):
            migrated.removal = migrated.removal or reason


def _text(record: Record, name: str) -> str:
    return value if isinstance(value := record.get(name), str) else ""


def _spelling(fields: Record, name: str) -> str:
    """A property may be written in any letter case."""
    return next((written for written in fields if written.casefold() == name.casefold()), name)


@dataclass(frozen=True)
class Breach:
    subject: str
    change: _Change
    # Each with its state.
    facts: Sequence[tuple[str, Fact]]
    # The steps that would declare it, of which one is needed. None can where verdicts would lose a fact.
    steps: tuple[str, ...]


def only_adds(old: Ontology, new: Ontology) -> bool:
    """Whether whatever fitted the old one surely fits the new, so that no fact needs a look."""
    pairs: list[tuple[_Type, _Type | None]] = [(before, new.classes.get(name)) for name, before in old.classes.items()]
    pairs += [(before, new.relations.get(name)) for name, before in old.relations.items()]
    return all(now and _demands(now) <= _demands(before) and _room(before) <= _room(now) for before, now in pairs)


def _demands(definition: _Type) -> set[str]:
    identifier = definition.identifier if isinstance(definition, EntityClass) else None
    demands = {name for name, each in definition.properties.items() if each.required}
    return demands | {f"/{identifier}"} if identifier else demands


def _room(definition: _Type) -> set[object]:
    room: set[object] = {(name, p.type, p.min, p.max, p.values) for name, p in definition.properties.items()}
    return room | set(product(definition.origins, definition.targets)) if isinstance(definition, RelationType) else room


def find_breaches(facts: Sequence[tuple[str, Fact]], old: Ontology, new: Ontology) -> list[Breach]:
    """Each fact comes with its state. A migration counts only if its version is after that of the old ontology."""
    due = new.model_copy(update={"migrations": {n: steps for n, steps in new.migrations.items() if n > old.version}})
    stated = [fact for _, fact in facts]
    migrated = migrate_facts(stated, due, {}) if due.migrations else stated
    history = OntologyHistory.of(due.migrations)
    types = {fact.key: history.type(fact.type) or fact.type for fact in stated if isinstance(fact, Entity)}
    broken: dict[_Cause, list[tuple[str, Fact]]] = defaultdict(list)
    for (state, _), fact in zip(facts, migrated, strict=True):
        if fact is not None:
            for cause in set(_causes(fact, new, types)):
                broken[cause].append((state, fact))
    return [_breach(cause, found, old, new) for cause, found in sorted(broken.items())]


def _causes(fact: Fact, ontology: Ontology, types: dict[str, str]) -> Iterator[_Cause]:
    if (definition := (ontology.classes if isinstance(fact, Entity) else ontology.relations).get(fact.type)) is None:
        yield fact.type, "", "gone"
        return
    ends = [] if isinstance(fact, Entity) else [types[key] for key in (fact.origin, fact.target) if key in types]
    if isinstance(fact, Entity):
        if not ontology.classes[fact.type].identifies(fact.key, fact.name):
            yield fact.type, "", "narrower"
    elif gone := set(ends) - ontology.classes.keys():
        yield from ((name, "", "gone") for name in gone)
    elif len(ends) == 2 and not ontology.allows(ends[0], fact.type, ends[1]):
        yield fact.type, "", "narrower"
    declared = {name.casefold(): name for name in definition.properties}
    for written, value in fact.properties.items():
        if (name := declared.pop(written.casefold(), None)) is None:
            yield fact.type, written, "gone"
        elif not definition.properties[name].accepts(value):
            yield fact.type, name, "narrower"
    yield from ((fact.type, name, "required") for name in declared.values() if definition.properties[name].required)


def _breach(cause: _Cause, facts: Sequence[tuple[str, Fact]], old: Ontology, new: Ontology) -> Breach:
    kind, member, change = cause
    subject = f"{kind}.{member}" if member else kind
    may_drop = not any(bears_on_verdicts(fact.type, new) for _, fact in facts)
    remove, narrow = f"{{remove: {subject}}}", f"{{narrow: {subject}}}"
    if change == "gone":
        types = (new.classes, old.classes) if kind in old.classes else (new.relations, old.relations)
        now, before = (_properties(new, kind), _properties(old, kind)) if member else types
        added = [each for each in now if each not in before]
        successor = next(iter(added if len(added) == 1 else get_close_matches(member or kind, added, n=1)), "NEW")
        steps = [f"{{rename: {subject}, to: {successor}}}", *[remove] * (may_drop or bool(member))]
    elif change == "required":
        steps = [f"{{fill: {subject}, with: VALUE}}", *[narrow] * may_drop]
    else:
        steps = [f"{{rename: {subject}, from: OLD, to: NEW}}", narrow] if member else [narrow] * may_drop
    return Breach(subject, change, facts, tuple(steps))


def _properties(ontology: Ontology, kind: str) -> Collection[str]:
    definition = ontology.classes.get(kind) or ontology.relations.get(kind)
    return definition.properties if definition else ()
