"""The candidates of one run. Each passes the ontology as it is added, and becomes vocabulary for the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from agent.domain.candidates import Candidate, Kind, Known, stable_key
from agent.domain.findings import Cause, Finding, SectionReading, Thing
from agent.extraction.gates import checked
from agent.extraction.linking.audiences import Audiences
from agent.extraction.linking.vocabulary import EntityNames, is_negated
from agent.faults import Faults
from agent.language.grammar import telling_words
from agent.language.morphology import roots
from agent.language.words import words
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Relation, Value
from graph_schema.ontology import Ontology

_SLUG_CHARACTERS = 40
_NAME_CHARACTERS = 200


@dataclass(frozen=True)
class LocatedFinding:
    reading: SectionReading
    finding: Finding

    @property
    def document(self) -> str:
        return self.reading.document


@dataclass(frozen=True)
class EntityMatch:
    """What some words are taken to mean: an entity that there is, or a new one."""

    key: str = ""
    new: Thing | None = None
    confidence: float = 1.0
    doubt: str = ""
    # Words to propose as a further name of the entity.
    alias: str = ""
    # For a new one: the known entities that the words are equally near to.
    rivals: tuple["EntityMatch", ...] = ()


@dataclass
class Collection:
    ontology: Ontology
    vocabulary: EntityNames
    refused: frozenset[str]
    faults: Faults
    candidates: dict[str, Candidate] = field(default_factory=dict)
    rejected: Counter[Cause] = field(default_factory=Counter)
    # By type, the reviewed and the proposed.
    relations: dict[str, list[Relation]] = field(default_factory=lambda: defaultdict(list))
    _stated: dict[str, list[str | None]] = field(default_factory=lambda: defaultdict(list))
    # The candidate that declares an entity, by key and source.
    _declared: dict[tuple[str, str | None], str] = field(default_factory=dict)
    _postponed: list[tuple[EntityMatch, LocatedFinding]] = field(default_factory=list)

    @classmethod
    def of(cls, known: Known, ontology: Ontology, faults: Faults) -> "Collection":
        entities = [fact for fact in known.facts if isinstance(fact, Entity)]
        collection = cls(ontology, EntityNames(entities, Audiences(known.readers)), known.refused, faults)
        for fact in known.facts:
            if isinstance(fact, Relation):
                collection._note(fact)
        return collection

    def containing(self, place: LocatedFinding) -> AbstractContextManager[None]:
        """A fault within costs only this finding."""
        return self.faults.at(place.document, place.reading.heading, place.finding.quote)

    def realise(self, match: EntityMatch, place: LocatedFinding) -> str | None:
        """The entity's key, proposing it if it is new. None if it was refused."""
        if match.new:
            return self.vocabulary.same(match.new.name, match.new.type, place.document) or self._entity(match, place)
        if match.alias:
            self.alias(match, place)
        return match.key

    def postpone(self, match: EntityMatch, place: LocatedFinding) -> None:
        """Proposes a new entity, to which nothing is linked until it is approved."""
        self._postponed.append((match, place))

    def finish(self) -> list[Candidate]:
        for match, place in self._postponed:
            with self.containing(place):
                self.realise(match, place)
        return list(self.candidates.values())

    def alias(self, match: EntityMatch, place: LocatedFinding) -> None:
        thing = Thing(type=self.vocabulary.types[match.key], name=match.alias)
        # One assertion for each source: a second name from the same document would collide with the first.
        if not any(each.source == place.document for each in self.vocabulary.versions(match.key, place.document)):
            required = self.vocabulary.versions(match.key, place.document)[0].properties
            declared = self.ontology.classes[thing.type].properties
            if not any(declared[name].required for name in required if name in declared):
                self.add(self.alias_key(match, place), "alias", place, _as_entity(match.key, thing, place), (), [match])

    def alias_key(self, match: EntityMatch, place: LocatedFinding) -> str:
        return stable_key(place.document, match.key, _normal(match.alias))

    def relate(
        self,
        ends: tuple[EntityMatch, EntityMatch],
        kind: str,
        place: LocatedFinding,
        properties: dict[str, Value] | None = None,
    ) -> None:
        origin, target = (self.realise(end, place) for end in ends)
        if not origin or not target or origin == target:
            return
        fields = {"from": origin, "type": kind, "to": target, "source": place.document, "quote": place.finding.quote}
        relation = Relation.model_validate(fields | {"properties": properties or {}})
        if not any(self.vocabulary.audiences.lends(source, place.document) for source in self._stated[relation.title]):
            self.add(stable_key(place.document, relation.title), "relation", place, None, [relation], ends)

    def add(
        self,
        key: str,
        kind: Kind,
        place: LocatedFinding,
        entity: Entity | None,
        relations: Sequence[Relation],
        matches: Iterable[EntityMatch],
    ) -> bool:
        if key in self.refused or key in self.candidates:
            return False
        used = [each for relation in relations for each in (relation.origin, relation.target)]
        types = {each: self.vocabulary.types.get(each, "") for each in used} | (
            {entity.key: entity.type} if entity else {}
        )
        facts = [checked(fact, self.ontology, types) for fact in ([entity] if entity else []) + list(relations)]
        if None in facts:
            self.rejected["incomplete"] += 1
            return False
        matches = list(matches)
        used += [entity.key] if entity and kind == "alias" else []
        candidate = self.candidates[key] = Candidate(
            key=key,
            kind=kind,
            source=place.document,
            quote=place.finding.quote,
            entity=next((fact for fact in facts if isinstance(fact, Entity)), None),
            relations=tuple(fact for fact in facts if isinstance(fact, Relation)),
            needs=tuple(dict.fromkeys(filter(None, (self._declaring(each, place.document) for each in used)))),
            doubts=tuple(dict.fromkeys(match.doubt for match in matches if match.doubt)),
            extractor=place.finding.extractor,
            version=place.reading.version,
            confidence=round(place.finding.confidence * min((match.confidence for match in matches), default=1), 2),
        )
        # A doubtful name must not become the ground for further matches before a person has seen it.
        if candidate.entity and not (kind == "alias" and candidate.doubts):
            self.vocabulary.add(candidate.entity)
            self._declared[candidate.entity.key, place.document] = key
        for relation in candidate.relations:
            self._note(relation)
        return True

    def _entity(self, match: EntityMatch, place: LocatedFinding) -> str | None:
        thing = match.new
        if thing is None:
            return None
        normal, identifier = _normal(thing.name), self.ontology.classes[thing.type].identifier
        slug = "-".join(words(thing.name))[:_SLUG_CHARACTERS].strip("-")
        is_identifier = identifier and re.fullmatch(identifier, thing.name)
        key = thing.name if is_identifier else f"{thing.type.lower()}.{slug}-{stable_key(normal)[:4]}"
        is_added = self.add(
            stable_key(place.document, thing.type, normal), "entity", place, _as_entity(key, thing, place), (), [match]
        )
        return key if is_added else None

    def _declaring(self, key: str, document: str) -> str | None:
        """The candidate without which the key would not exist."""
        declaring = [self._declared.get((key, each.source)) for each in self.vocabulary.versions(key, document)]
        return declaring[0] if declaring and all(declaring) else None

    def _note(self, relation: Relation) -> None:
        self.relations[relation.type].append(relation)
        self._stated[relation.title].append(relation.source)


def _as_entity(key: str, thing: Thing, place: LocatedFinding) -> Entity:
    name = thing.name[:_NAME_CHARACTERS]
    is_phrase = thing.type in (desk.ACTION, desk.CONDITION, desk.ROLE)
    return Entity(
        key=key,
        type=thing.type,
        name=name[0].upper() + name[1:] if is_phrase else name,
        aliases=thing.aliases,
        source=place.document,
        quote=place.finding.quote,
        properties=thing.properties,
    )


def _normal(name: str) -> str:
    """The same for most forms of a name."""
    shortest = " ".join(min(roots(word), key=lambda root: (len(root), root)) for word in telling_words(name))
    return f"{shortest} not" if is_negated(name) else shortest
