"""What a new ontology would break among the facts that there are, after the migrations that it declares."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import product
from typing import Literal

from graph_schema.facts import Entity, Fact
from graph_schema.migrating import migrate_facts
from graph_schema.migrations import OntologyHistory
from graph_schema.ontology import EntityClass, Ontology, RelationType
from graph_schema.service_desk import bears_on_verdicts

_Change = Literal["gone", "narrower", "required"]
# The type, its property or nothing, and what has happened to that.
_Cause = tuple[str, str, _Change]


@dataclass(frozen=True)
class Breach:
    subject: str
    change: _Change
    # How many facts, by their state, their type and whether they are entities.
    counts: Counter[tuple[str, str, bool]]
    example: str
    # The steps that would declare it, of which one is needed. None can where verdicts would lose a fact.
    steps: tuple[str, ...]


def only_adds(old: Ontology, new: Ontology) -> bool:
    """Whether whatever fitted the old one surely fits the new, so that no fact needs a look."""
    pairs: list[tuple[EntityClass | RelationType, EntityClass | RelationType | None]] = [
        *((before, new.classes.get(name)) for name, before in old.classes.items()),
        *((before, new.relations.get(name)) for name, before in old.relations.items()),
    ]
    return all(
        now is not None and _demands(now) <= _demands(before) and _room(before) <= _room(now) for before, now in pairs
    )


def _demands(definition: EntityClass | RelationType) -> set[str]:
    demands = {name for name, each in definition.properties.items() if each.required}
    return (
        demands | {f"/{definition.identifier}"}
        if isinstance(definition, EntityClass) and definition.identifier
        else demands
    )


def _room(definition: EntityClass | RelationType) -> set[object]:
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
    return [
        Breach(
            subject=".".join(filter(None, cause[:2])),
            change=cause[2],
            counts=Counter((state, fact.type, isinstance(fact, Entity)) for state, fact in found),
            example=min(fact.title for _, fact in found),
            steps=tuple(_steps(cause, [fact for _, fact in found], old, new)),
        )
        for cause, found in sorted(broken.items())
    ]


def _causes(fact: Fact, ontology: Ontology, types: dict[str, str]) -> Iterator[_Cause]:
    definition = ontology.definition(fact.type, isinstance(fact, Entity))
    if definition is None:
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


def _steps(cause: _Cause, facts: Sequence[Fact], old: Ontology, new: Ontology) -> Iterator[str]:
    kind, member, change = cause
    subject = f"{kind}.{member}" if member else kind
    may_drop = not any(bears_on_verdicts(fact.type, new) for fact in facts)
    if change == "gone" and member:
        yield f"{{rename: {subject}, to: {_successor(member, _properties(new, kind), _properties(old, kind))}}}"
        yield f"{{remove: {subject}}}"
    elif change == "gone":
        names = (new.classes, old.classes) if kind in old.classes else (new.relations, old.relations)
        yield f"{{rename: {subject}, to: {_successor(kind, *names)}}}"
        yield from [f"{{remove: {subject}}}"] * may_drop
    elif change == "required":
        yield f"{{fill: {subject}, with: VALUE}}"
        yield from [f"{{narrow: {subject}}}"] * may_drop
    else:
        yield from [f"{{rename: {subject}, from: OLD, to: NEW}}"] * bool(member)
        yield from [f"{{narrow: {subject}}}"] * (may_drop or bool(member))


def _properties(ontology: Ontology, kind: str) -> Collection[str]:
    definition = ontology.classes.get(kind) or ontology.relations.get(kind)
    return definition.properties if definition else ()


def _successor(name: str, now: Iterable[str], before: Collection[str]) -> str:
    added = [each for each in now if each not in before]
    return next(iter(added if len(added) == 1 else get_close_matches(name, added, n=1)), "NEW")
