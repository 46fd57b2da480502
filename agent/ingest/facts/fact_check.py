"""Checks fact records against the ontology and the documents, and turns them into assertions or markers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property

from agent.documents.quotes import find_quote
from agent.documents.report import IngestReport
from agent.domain.assertions import UNPLACED, Assertion, EntityAssertion, Flaw, RelationAssertion
from agent.domain.vocabulary_changes import SHARED, WIDER
from agent.domain.written_facts import FactRecord, entities_in, title_key
from agent.ingest.facts.markers import MEANWHILE, RestrictingFacts, is_typed, marked_effect, possible_meanings
from agent.ingest.facts.next_generation import NextGeneration, records_in_force
from agent.ingest.facts.typed_facts import Misfit, TypedFacts
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, Entity, Fact, Relation, keys_in
from graph_schema.validation import InvalidFact, read_entity, read_relation

_Identity = tuple[str, str | None]  # a fact's title and source
_PLACED_BY = {desk.RULE: desk.GOVERNS, desk.EXCEPTION: desk.OVERRIDES}
_ORIGIN_CLASS = {desk.GOVERNS: desk.RULE, desk.OVERRIDES: desk.EXCEPTION, desk.BLOCKS: desk.SYSTEM_STATE}
# By a field that only this class has.
_CLASS_WITH = {"effect": desk.EXCEPTION, "dimension": desk.SCOPE, "unit": desk.QUANTITY}
_CLASS_WITH |= dict.fromkeys(desk.BOUNDS, desk.CONDITION)
_OF_UNPLACED = ("effect", "valid_from", "valid_until")


class FactCheck:
    """Valid records become facts. A rejected one leaves markers wherever it might have acted."""

    def __init__(
        self, coming: NextGeneration, written: Sequence[FactRecord], stored: Collection[Assertion], report: IngestReport
    ) -> None:
        """`written` and `stored` are of the same titles, among them all unsettled ones and every relation's ends."""
        self.records, self._withdrawn = records_in_force(written, coming, report)
        # The keys that a rejected relation may mean. One that is not among the records has got no marker.
        self.guessed_ends: set[str] = set()
        self._coming, self._stored, self._ontology, self._report = coming, stored, coming.ontology, report
        self._restrictions = RestrictingFacts(self.records if coming.has_rules else ())
        self._derived = {(each.title, each.source, each.text("quote")) for each in self.records if each.is_derived}
        self._types: dict[str, str] = {}
        self._entities: dict[str, dict[str | None, Entity]] = defaultdict(dict)
        self._relations: dict[_Identity, Relation] = {}
        # The file of each accepted fact. A fact without one is a marker.
        self._files: dict[_Identity, str] = {}
        self._incomplete: set[_Identity] = set()
        self._outgoing: dict[_Identity, set[tuple[str, str]]] = defaultdict(set)
        # Of each rule: the types of its rejected relations for which no meaning was found.
        self._unknown: dict[_Identity, set[str]] = defaultdict(set)

    def run(self) -> list[Assertion]:
        stored = entities_in(each.fact for each in self._stored if each.flaw != "marker")
        previous = {(entity.key, entity.source): entity for entity in stored}
        entities = [record for record in self.records if record.is_entity]
        relations = [record for record in self.records if not record.is_entity]
        # Public ones first, so that a restricted entity can never take a public one's key.
        entities.sort(key=lambda record: self._coming.audience(record.source) != self._coming.audience(None))
        rejected = [record for record in entities if record.stands_in or not self._take_entity(record, previous)]
        for record in rejected:
            self._mark_entity(record, record.text("type"))
        withdrawn = {key: kind for key, kind in self._withdrawn.items() if key not in self._types}
        self._types |= withdrawn
        for record in relations:
            if self._coming.has_rules and not self._entities.get(record.text("from")):
                self._mark_entity(record, _ORIGIN_CLASS.get(record.text("type"), ""))
        for record in rejected:
            # Of a misspelt class, and no relation tells which it is.
            for field in _CLASS_WITH if self._coming.has_rules else ():
                if record.fields.get(field) not in (None, "") and record.text("key") not in self._types:
                    self._mark_entity(record, _CLASS_WITH[field])
        for record in relations:
            if record.stands_in or not self._take_relation(record, withdrawn):
                self._mark_relation(record)
        if self._coming.has_rules:
            for misfit in TypedFacts(self._entities, self._sure_relations(), self._ontology).misfits():
                self._mark_misfit(misfit)
        return [*self._entity_assertions(), *self._unplaced(), *self._relation_assertions()]

    def _take_entity(self, record: FactRecord, previous: Mapping[_Identity, Entity]) -> bool:
        """Returns whether it is valid, or its previous version is."""
        key, source, entity = record.text("key"), record.source, None
        try:
            entity = self._read_entity(record.fields, record.fault)
        except InvalidFact as error:
            old = None if (key, source) in self._files else previous.get((key, source))
            if old and not any(is_typed(each, old.type, self._ontology) for each in (record.fields, old.properties)):
                with suppress(InvalidFact):
                    entity = self._read_entity(old.model_dump(exclude={"properties"}) | old.properties)
            self._report.error(record.file, f"{error}" + " (its previous version stays)" * bool(entity), record.title)
        if entity is None:
            self._incomplete.add((key, source))
            return False
        self._types[key] = entity.type
        if not self._is_left_out(record):
            self._entities[key][source] = entity
            self._files[key, source] = record.file
        return True

    def _read_entity(self, fields: Mapping[str, object], fault: str | None = None) -> Entity:
        if fault:
            raise InvalidFact(fault)
        entity = read_entity(fields, self._ontology)
        self._check_source(entity.source)
        if self._types.get(entity.key, entity.type) != entity.type:
            raise InvalidFact(f"this key is already of class {self._types[entity.key]}")
        if self._entities.get(entity.key, {}).get(entity.source, entity) != entity:
            raise InvalidFact(f"{self._files[entity.key, entity.source]} gives it differently; keep one")
        return entity

    def _mark_entity(self, record: FactRecord, kind: str) -> None:
        """For an entity's record, or for the missing origin of a relation that tells its class."""
        unnamed = f"{record.file}: {record.place}"[-MAX_NAME_LENGTH:]
        key = ((record.text("key") or unnamed) if record.is_entity else record.text("from")).strip()
        is_valid = 0 < len(key) <= MAX_NAME_LENGTH and kind in self._ontology.classes
        if is_valid and not self._goes_unmarked(record) and self._types.setdefault(key, kind) == kind:
            properties = marked_effect(record) if self._is_rule(key) else {}
            marker = Entity(key=key, type=kind, name=key, source=record.source, properties=properties)
            self._entities[key].setdefault(record.source, marker)

    def _sure_relations(self) -> list[Relation]:
        """A marker is only a guess, and must not put a valid fact in the wrong. One for MEASURES may stand alone."""
        sure = {unit: each for unit, each in self._relations.items() if unit in self._files}
        measuring = {each.origin for each in sure.values() if each.type == desk.MEASURES}
        guessed = (each for each in self._relations.values() if each.type == desk.MEASURES)
        return [*sure.values(), *(each for each in guessed if each.origin not in measuring)]

    def _mark_misfit(self, misfit: Misfit) -> None:
        fact = misfit.fact
        if file := self._files.pop((fact.title, fact.source), None):
            self._report.error(file, f"{misfit.reason} ({MEANWHILE})", fact.title)
        if isinstance(fact, Entity):
            self._incomplete.add((fact.key, fact.source))
            marker = Entity(key=fact.key, type=fact.type, name=fact.key, source=fact.source)
            self._entities[fact.key][fact.source] = marker
        for meaning in misfit.meanings:
            self._relations.setdefault((meaning.title, meaning.source), meaning)

    def _take_relation(self, record: FactRecord, withdrawn: Collection[str]) -> bool:
        """Returns whether it is valid."""
        try:
            relation = self._read_relation(record)
        except InvalidFact as error:
            mend = f"; correct it, or take it out ({MEANWHILE})"
            is_restriction = self._coming.has_rules and self._restrictions.includes(record)
            self._report.error(record.file, f"{error}{mend * is_restriction}", record.title)
            return False
        unit = (relation.origin, relation.source)
        self._outgoing[unit].add((relation.type, relation.target))
        if self._is_left_out(record):
            return True
        if gone := [key for key in (relation.origin, relation.target) if not self._entities.get(key)]:
            what = gone[0] if gone[0] in withdrawn else f"the source of {gone[0]}"
            self._report.warn(record.file, f"left out, since {what} was deleted", record.title)
            return True
        self._relations[relation.title, relation.source] = relation
        self._files[relation.title, relation.source] = record.file
        if self._is_rule(relation.origin) and unit not in self._files and unit not in self._incomplete:
            reason = f"`from` names {relation.origin}, which no facts file declares"
            self._report.error(record.file, reason, record.title)
        return True

    def _read_relation(self, record: FactRecord) -> Relation:
        if record.fault:
            raise InvalidFact(record.fault)
        if (
            not record.source
            and record.text("type") in WIDER.values()
            and str(record.fields.get(SHARED)).lower() == "true"
        ):
            fields = {name: value for name, value in record.fields.items() if name != SHARED} | {"source": SHARED}
            return read_relation(fields, self._ontology, self._types).model_copy(update={"source": None})
        relation = read_relation(record.fields, self._ontology, self._types)
        self._check_source(relation.source)
        own = self._entities.get(relation.origin)
        is_foreign = own and relation.source not in own and relation.source not in self._coming.deleted
        if is_foreign and self._is_rule(relation.origin):
            raise InvalidFact(
                f"its source must be that of {relation.origin}; what another document adds to a rule is an Exception"
            )
        return relation

    def _mark_relation(self, record: FactRecord) -> None:
        if self._goes_unmarked(record):
            return
        meanings = list(possible_meanings(record, self._ontology, self._all_types))
        self.guessed_ends |= keys_in(meanings)
        kind, written = record.text("type"), record.text("from")
        origins = {written}
        if written not in self._types and kind in desk.RULE_RELATIONS:
            # Any rule of that document may be the one that lacks this part.
            origins = {key for key, own in self._entities.items() if record.source in own}
        for origin in filter(self._is_rule, origins | {meaning.origin for meaning in meanings}):
            for source in self._sources_of_rule(origin, record):
                self._incomplete.add((origin, source))
                # A relation of no known type might be the one that names a role.
                part = kind if kind in desk.RULE_RELATIONS else desk.APPLIES_TO
                self._outgoing[origin, source].add((part, f"{record.place} {record.title}"))
                if not meanings and origin == written:
                    self._unknown[origin, source].update([kind] if kind == part else desk.RULE_RELATIONS)
        for meaning in meanings:
            if self._entities.get(meaning.origin) and self._entities.get(meaning.target):
                is_rule = self._is_rule(meaning.origin)
                for source in self._sources_of_rule(meaning.origin, record) if is_rule else [record.source]:
                    self._relations.setdefault((meaning.title, source), meaning.model_copy(update={"source": source}))

    @cached_property
    def _all_types(self) -> dict[str, str]:
        """Also of the entities that are not being checked. Use once those that are have been taken."""
        checked = keys_in(each.fact for each in self._stored)
        return {key: kind for key, kind in self._coming.record.classes().items() if key not in checked} | self._types

    def _sources_of_rule(self, key: str, record: FactRecord) -> list[str | None]:
        own = self._entities.get(key, {})
        return [record.source] if record.source in own else list(own)

    def _check_source(self, source: str | None) -> None:
        if source and source not in self._coming.audiences and source not in self._coming.deleted:
            raise InvalidFact(f"its source {source} is not a document of this folder or of a synced source")

    def _goes_unmarked(self, record: FactRecord) -> bool:
        return record.source in self._coming.deleted and not record.stands_in

    def _is_left_out(self, record: FactRecord) -> bool:
        if is_deleted := record.source in self._coming.deleted:
            self._report.warn(record.file, f"left out, since its source {record.source} was deleted", record.title)
        return is_deleted

    def _is_rule(self, key: str) -> bool:
        return self._coming.has_rules and self._types.get(key) in desk.RULE_CLASSES

    def _entity_assertions(self) -> Iterable[EntityAssertion]:
        for key, versions in self._entities.items():
            for source, entity in versions.items():
                flaw, expects = self._flaw(entity), Counter[str]()
                if self._is_rule(key):
                    self._check_parts(entity)
                    expects.update(sorted(kind for kind, _ in self._outgoing[key, source]))
                    if flaw != "marker" and (key, source) in self._incomplete:
                        flaw = "incomplete"
                audience = self._coming.audience(source)
                yield EntityAssertion(fact=entity, audience=audience, flaw=flaw, expects=dict(expects))

    def _check_parts(self, rule: Entity) -> None:
        """A restriction that lacks a relation which it needs is taken to have lost it."""
        unit, needed = (rule.key, rule.source), [_PLACED_BY[rule.type], *[desk.APPLIES_TO] * (rule.type == desk.RULE)]
        missing = [kind for kind in needed if all(kind != own for own, _ in self._outgoing[unit])]
        reason = f"it has no {' and no '.join(missing)} relation"
        is_to_report = missing and unit in self._files and unit not in self._incomplete
        if missing and rule.key in self._restrictions.keys:
            self._incomplete.add(unit)
            self._unknown[unit].update(missing)
            self._outgoing[unit].update((kind, "") for kind in missing)
            if is_to_report:
                self._report.error(self._files[unit], f"{reason}; add that, or take it out ({MEANWHILE})", rule.key)
        elif is_to_report:
            self._report.warn(self._files[unit], f"{reason}, so it never applies", rule.key)

    def _unplaced(self) -> Iterable[EntityAssertion]:
        """Markers for the restrictions that may act on any action. Call after `_entity_assertions`."""
        roles: dict[_Identity, set[str]] = defaultdict(set)
        for relation in self._relations.values() if self._unknown else ():
            roles[relation.origin, relation.source].update([relation.target] * (relation.type == desk.APPLIES_TO))
        for (key, source), unknown in self._unknown.items():
            rule = self._entities[key][source]
            if _PLACED_BY[rule.type] in unknown and key in self._restrictions.keys:
                stated = {name: value for name, value in rule.properties.items() if name in _OF_UNPLACED}
                # One for each of its roles, or one for all.
                known = [] if desk.APPLIES_TO in unknown else sorted(roles[key, source])
                for own in [{"role": role} for role in known] or [{}]:
                    marker = Entity(key=UNPLACED, type=desk.EXCEPTION, name=UNPLACED, properties=stated | own)
                    yield EntityAssertion(fact=marker, audience=self._coming.audience(source), flaw="marker")

    def _relation_assertions(self) -> Iterable[RelationAssertion]:
        @cache  # An entity can have thousands of sources, and as many relations.
        def audiences(key: str) -> tuple[int, ...]:
            return tuple(sorted(set(map(self._coming.audience, self._entities[key]))))

        for relation in self._relations.values():
            yield RelationAssertion(
                fact=relation,
                audience=self._coming.audience(relation.source),
                flaw=self._flaw(relation),
                from_class=self._types[relation.origin],
                to_class=self._types[relation.target],
                from_audiences=audiences(relation.origin),
                to_audiences=audiences(relation.target),
            )

    def _flaw(self, fact: Fact) -> Flaw | None:
        if (file := self._files.get((fact.title, fact.source))) is None:
            return "marker"
        if fact.source is None or (title_key(fact), fact.source, fact.quote) in self._derived:
            return None
        text = self._coming.new_text(fact.source)
        if text is not None and (not fact.quote or find_quote(fact.quote, text)):
            return None
        cause = f"its source {fact.source} cannot be read" if text is None else f"its quote is not in {fact.source}"
        key = fact.key if isinstance(fact, Entity) else fact.origin
        is_lost = text is None and self._restrictions.covers(key, fact.type)
        cause += "; save it in a supported type, and make that the `source`" * is_lost
        tell = self._report.error if is_lost else self._report.warn
        tell(file, f"stale, since {cause}; answers that depend on it are handed over", fact.title)
        return "stale"
