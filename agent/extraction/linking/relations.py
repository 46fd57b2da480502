"""Entities, their further names, and the relations between them that are no part of a rule."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agent.domain.findings import Connection, EntityMention, RelationCue, SectionReading, Thing
from agent.extraction.linking.collection import Collection, EntityMatch, LocatedFinding
from agent.extraction.linking.meanings import Meanings
from agent.extraction.linking.roles import Roles
from agent.extraction.linking.vocabulary import is_negated
from agent.extraction.reading.remarks import ALL_ROLES
from agent.extraction.reading.schema_words import SchemaHeadings
from agent.language.cues import cues
from agent.language.grammar import telling_words
from graph_schema import service_desk as desk

_SAME_MEANING = 0.85
# Beyond this many entities of a class, names are not compared by meaning.
_COMPARED = 2000


class Relations:
    def __init__(self, collection: Collection, meanings: Meanings, roles: Roles, schema: SchemaHeadings) -> None:
        self._collection, self._vocabulary = collection, collection.vocabulary
        self._meanings, self._roles, self._schema = meanings, roles, schema

    def mention(self, mention: EntityMention, reading: SectionReading) -> None:
        place, thing = LocatedFinding(reading, mention), mention.thing
        for kind in [thing.type] if thing.type else self._schema.classes:
            keys = {name: self._vocabulary.same(name, kind, place.document) for name in (thing.name, *thing.aliases)}
            if key := next(filter(None, keys.values()), None):
                for name in (name for name, known in keys.items() if not known):
                    self._collection.alias(EntityMatch(key, alias=name), place)
                return
        for match in self._matches(thing, thing.type, place):
            self._collection.realise(match, place)

    def connection(self, connection: Connection, reading: SectionReading) -> None:
        place, ontology = LocatedFinding(reading, connection), self._schema.ontology
        origin, target = connection.origin, connection.target
        options = [(connection.type, origin, target)]
        if not connection.type:
            # A column of actions beside a fault may as well say what to do about it.
            names = [name for name in self._schema.relations if not (self._schema.has_rules and name == desk.BLOCKS)]
            options = [(name, *ends) for name in names for ends in ((origin, target), (target, origin))]
        for name, first, second in options:
            ends = ontology.relations[name]
            if first.type not in ("", *ends.origins) or second.type not in ("", *ends.targets):
                continue
            if not connection.type and set(ends.origins) & set(ends.targets):
                continue
            for one in (each for kind in ends.origins for each in self._matches(first, kind, place)):
                for other in [each for kind in ends.targets for each in self._matches(second, kind, place)]:
                    self._collection.relate((one, other), name, place, connection.properties)

    def remark(self, remark: RelationCue, reading: SectionReading) -> None:
        place, ends = LocatedFinding(reading, remark), self._schema.ontology.relations[remark.type]
        if self._schema.has_rules and remark.type == desk.INHERITS:
            self._inheritance(remark, place)
            return
        sides = [(remark.origins, remark.targets)]
        if not set(ends.origins) & set(ends.targets) and remark.type in self._schema.phrases:
            sides.append((remark.targets, remark.origins))
        for before, after in sides:
            origins = self._named(before, ends.origins, place)
            targets = self._named(after, ends.targets, place) if origins else []
            # Of several on both sides, the sentence does not show which belongs to which.
            for origin in origins if 1 in (len(origins), len(targets)) else ():
                for target in targets:
                    self._collection.relate((EntityMatch(origin), EntityMatch(target)), remark.type, place)

    def _inheritance(self, remark: RelationCue, place: LocatedFinding) -> None:
        document = place.document
        parents = self._named(remark.targets, (desk.ROLE,), place, remark.is_bare)
        if len(parents) != 1:
            return
        if remark.origins == ALL_ROLES:
            placed = self._roles.parents(document)
            children = [key for key in self._vocabulary.names(desk.ROLE, document) if key not in placed]
        else:
            children = self._named(remark.origins, (desk.ROLE,), place, remark.is_bare)
        for child in children:
            if child not in self._roles.lineage(parents, document):
                self._collection.relate((EntityMatch(child), EntityMatch(parents[0])), desk.INHERITS, place)

    def _named(self, text: str, kinds: tuple[str, ...], place: LocatedFinding, is_bare: bool = False) -> list[str]:
        literally = (desk.ACTION, desk.SYSTEM_STATE)
        hits = [
            hit
            for kind in kinds
            for hit in self._vocabulary.named(text, kind, place.document, kind not in literally)
            if len(hit.scores) > 1 or hit.is_literal
        ]
        rest = set(telling_words(text)).difference(*(hit.used for hit in hits)) - cues().groups
        return [] if is_bare and len(rest) > len(hits) else [hit.key for hit in hits]

    def _matches(self, thing: Thing, kind: str, place: LocatedFinding) -> Iterator[EntityMatch]:
        """The entities of this class that the thing names, else a new one if the text gives its class."""
        if not kind or thing.type not in ("", kind):
            return
        document = place.document
        if key := next(
            filter(None, (self._vocabulary.same(n, kind, document) for n in (thing.name, *thing.aliases))), None
        ):
            yield EntityMatch(key)
        elif thing.name in self._vocabulary.types and self._vocabulary.versions(thing.name, document):
            yield EntityMatch(thing.name)
        elif kind == desk.ACTION and (hits := self._vocabulary.named(thing.name, kind, document)):
            yield from (EntityMatch(hit.key) for hit in hits)
        elif thing.type:
            yield self._by_meaning(thing, place) or EntityMatch(new=thing)

    def _by_meaning(self, thing: Thing, place: LocatedFinding) -> EntityMatch | None:
        """An identifier is never taken for its neighbour, nor a name for another of its own document."""
        if re.search(r"\d", thing.name) or self._schema.ontology.classes[thing.type].identifier:
            return None
        names = self._vocabulary.names(thing.type, place.document, from_elsewhere=True)
        if len(names) > _COMPARED:
            return None
        names = {key: [n for n in each if is_negated(n) == is_negated(thing.name)] for key, each in names.items()}
        cosines = self._meanings.closeness(thing.name, list(names.values()))
        cosine, key = max(zip(cosines, names, strict=True), default=(0.0, ""))
        if cosine < _SAME_MEANING:
            return None
        doubt = f'"{thing.name}" is taken for "{self._vocabulary.name(key, place.document)}".'
        match = replace(EntityMatch(key, confidence=min(cosine, 0.8), doubt=doubt), alias=thing.name)
        return None if self._collection.alias_key(match, place) in self._collection.refused else match
