"""Decides which fact records stand, and turns them into assertions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from agent.knowledge.assertions import Assertion, EntityAssertion, Flaw, RelationAssertion
from agent.knowledge.fact_files import FactRecord
from agent.knowledge.quotes import find_quote
from agent.knowledge.report import Report
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, Entity, Fact, Relation
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, read_entity, read_relation

_Identity = tuple[str, str | None]  # an entity's key and source


@dataclass(frozen=True)
class Sources:
    # The audience of each document, and under None that of shared vocabulary.
    audiences: Mapping[str | None, int]
    deleted: frozenset[str]
    # None for a document that could not be read.
    folded_text: Callable[[str], str | None]


class FactCheck:
    def __init__(self, ontology: Ontology, sources: Sources, previous: Iterable[Entity], report: Report) -> None:
        self._ontology, self._sources, self._report = ontology, sources, report
        self._previous = {(entity.key, entity.source): entity for entity in previous}
        self._types: dict[str, str] = {}
        self._entities: dict[str, dict[str | None, Entity]] = defaultdict(dict)
        self._relations: dict[tuple[str, str | None], Relation] = {}
        self._records: dict[tuple[str, str | None], FactRecord] = {}
        self._invalid: set[_Identity] = set()
        self._sourceless: set[_Identity] = set()
        self._outgoing: dict[_Identity, set[tuple[str, str]]] = defaultdict(set)

    def run(self, records: Sequence[FactRecord]) -> list[Assertion]:
        for record in records:
            if record.is_entity:
                self._take_entity(record)
        relations = [record for record in records if not record.is_entity]
        for record in relations:
            self._stand_in_for_lost_rule(record)
        for record in relations:
            self._take_relation(record)
        return [*self._entity_assertions(), *self._relation_assertions()]

    def _take_entity(self, record: FactRecord) -> None:
        key, source = record.text("key"), record.text("source") or None
        try:
            entity = self._read_entity(record.fields, record.fault)
        except InvalidFact as error:
            kept = None if source in self._entities.get(key, {}) else self._previous_version(key, source)
            self._report.error(record.file, f"{error}" + " (its previous version stays)" * bool(kept), record.title)
            if kept is None:
                self._invalid.add((key, source))
                return
            entity = kept
        self._types[key] = entity.type
        if self._has_source(record):
            self._entities[key][source] = entity
            self._records[key, source] = record
        else:
            self._sourceless.add((key, source))

    def _read_entity(self, fields: Mapping[str, object], fault: str | None = None) -> Entity:
        if fault:
            raise InvalidFact(fault)
        entity = read_entity(fields, self._ontology)
        if self._types.get(entity.key, entity.type) != entity.type:
            raise InvalidFact(f"this key is already of class {self._types[entity.key]}")
        if self._entities.get(entity.key, {}).get(entity.source, entity) != entity:
            raise InvalidFact(f"{self._records[entity.key, entity.source].file} gives it differently; keep one")
        return entity

    def _previous_version(self, key: str, source: str | None) -> Entity | None:
        previous = self._previous.get((key, source))
        try:
            return previous and self._read_entity(previous.model_dump(exclude={"properties"}) | previous.properties)
        except InvalidFact:
            return None

    def _stand_in_for_lost_rule(self, record: FactRecord) -> None:
        """A rejected rule leaves a marker where it would act, so that no verdict is computed without it."""
        key, source = record.text("from"), record.text("source")
        kind = {desk.GOVERNS: desk.RULE, desk.OVERRIDES: desk.EXCEPTION}.get(record.text("type"))
        if not (kind and desk.has_rules(self._ontology) and 0 < len(key) <= MAX_NAME_LENGTH):
            return
        is_lost = not self._entities.get(key) or (key, source) in self._invalid
        if is_lost and source in self._sources.audiences and self._types.setdefault(key, kind) == kind:
            self._entities[key].setdefault(source, Entity(key=key, type=kind, name=key, source=source))
            self._invalid.add((key, source))
            if (key, source) not in self._records:
                self._report.error(record.file, f"`from` names {key}, which is no valid {kind}", record.title)

    def _take_relation(self, record: FactRecord) -> None:
        origin, source = record.text("from"), record.text("source") or None
        try:
            if record.fault:
                raise InvalidFact(record.fault)
            relation = read_relation(record.fields, self._ontology, self._types)
            own_sources = self._entities.get(origin)
            if (
                self._is_rule(origin)
                and own_sources
                and source not in own_sources
                and not self._was_own(origin, source)
            ):
                raise InvalidFact(
                    f"its source must be that of {origin}; what another document adds to a rule is an Exception"
                )
        except InvalidFact as error:
            self._report.error(record.file, str(error), record.title)
            # A relation of no known type might be the one that names a role.
            kind = record.text("type") if record.text("type") in desk.RULE_RELATIONS else desk.APPLIES_TO
            for spoilt in self._spoil(origin, source):
                self._outgoing[spoilt].add((kind, record.place))
            return
        self._outgoing[origin, source].add((relation.type, relation.target))
        if not self._has_source(record):
            return
        if missing := [key for key in (origin, relation.target) if not self._entities.get(key)]:
            self._report.warn(record.file, f"left out, since the source of {missing[0]} is missing", record.title)
            return
        self._relations[relation.title, source] = relation
        self._records[relation.title, source] = record

    def _was_own(self, key: str, source: str | None) -> bool:
        """Whether the rule is also declared with this source, which is missing."""
        return (key, source) in self._sourceless

    def _has_source(self, record: FactRecord) -> bool:
        source = record.text("source") or None
        if source in self._sources.audiences:
            return True
        if source in self._sources.deleted:
            self._report.warn(record.file, f"left out, since its source {source} was deleted", record.title)
        else:
            self._report.error(record.file, f"its source {source} is not a document of this folder", record.title)
        return False

    def _is_rule(self, key: str) -> bool:
        return desk.has_rules(self._ontology) and self._types.get(key) in desk.RULE_CLASSES

    def _spoil(self, key: str, source: str | None) -> list[_Identity]:
        """A rule without one of its parts is not a smaller rule but an unknown one."""
        own_sources = self._entities.get(key, {})
        spoilt = [(key, source)] if source in own_sources else [(key, own) for own in own_sources]
        self._invalid.update(spoilt)
        return spoilt

    def _entity_assertions(self) -> Iterable[EntityAssertion]:
        for key, versions in self._entities.items():
            for source, entity in versions.items():
                flaw, expects = self._staleness(entity), Counter[str]()
                if self._is_rule(key):
                    expects.update(sorted(kind for kind, _ in self._outgoing[key, source]))
                    if (key, source) in self._invalid:
                        flaw = "invalid"
                    else:
                        self._warn_if_inert(entity, expects)
                audience = self._sources.audiences[source]
                yield EntityAssertion(fact=entity, audience=audience, flaw=flaw, expects=dict(expects))

    def _warn_if_inert(self, rule: Entity, expects: Mapping[str, int]) -> None:
        needed = (desk.GOVERNS, desk.APPLIES_TO) if rule.type == desk.RULE else (desk.OVERRIDES,)
        if missing := [kind for kind in needed if kind not in expects]:
            file = self._records[rule.key, rule.source].file
            self._report.warn(file, f"it has no {' and no '.join(missing)} relation, so it never applies", rule.key)

    def _relation_assertions(self) -> Iterable[RelationAssertion]:
        def audiences(key: str) -> tuple[int, ...]:
            return tuple(sorted({self._sources.audiences[source] for source in self._entities[key]}))

        for relation in self._relations.values():
            yield RelationAssertion(
                fact=relation,
                audience=self._sources.audiences[relation.source],
                flaw=self._staleness(relation),
                from_class=self._types[relation.origin],
                to_class=self._types[relation.target],
                from_audiences=audiences(relation.origin),
                to_audiences=audiences(relation.target),
            )

    def _staleness(self, fact: Fact) -> Flaw | None:
        record = self._records.get((fact.title, fact.source))
        if not fact.source or record is None:
            return None
        text = self._sources.folded_text(fact.source)
        if text is not None and (not fact.quote or find_quote(fact.quote, text)):
            return None
        cause = f"its source {fact.source} cannot be read" if text is None else f"its quote is not in {fact.source}"
        self._report.warn(record.file, f"stale, since {cause}; answers that depend on it are handed over", fact.title)
        return "stale"
