"""Links entities, their further names, and the relations between them that are no part of a rule."""

import re
from collections.abc import Sequence
from itertools import product, starmap

from agent.domain.candidates import stable_key
from agent.domain.findings import Connection, EntityMention, Finding, RelationCue, SectionReading, Thing
from agent.extraction.linking.proposer import LocatedFinding, Proposer
from agent.extraction.linking.roles import Roles
from agent.extraction.linking.vocabulary import EntityMatch, is_negated
from agent.extraction.reading.mentions import ALL_ROLES
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.language.cues import cues
from agent.language.grammar import telling_words
from graph_schema import service_desk as desk
from graph_schema.facts import Relation, Value

_SAME_MEANING = 0.85
# Beyond this many entities of a class, names are not compared by meaning.
_COMPARED = 2000

Values = dict[str, Value]


class EntityLinker:
    def __init__(self, proposer: Proposer, schema: OntologyLabels) -> None:
        self._proposer, self._vocabulary, self._schema = proposer, proposer.vocabulary, schema

    def link(self, readings: Sequence[SectionReading]) -> None:
        found: list[tuple[SectionReading, Finding]] = [(r, e) for r in readings for e in (*r.mentions, *r.connections)]
        # What is said of all roles holds for those of which nothing else is said.
        found += sorted(((r, cue) for r in readings for cue in r.remarks), key=lambda e: e[1].origins == ALL_ROLES)
        for place in starmap(LocatedFinding, found):
            with self._proposer.isolating(place):
                match place.finding:
                    case EntityMention(thing=thing):
                        self._mention(thing, place)
                    case Connection() as connection:
                        self._connection(connection, place)
                    case RelationCue() as cue if self._schema.has_rules and cue.type == desk.INHERITS:
                        self._inheritance(cue, place)
                    case RelationCue() as cue:
                        self._cue(cue, place)

    def _mention(self, thing: Thing, place: LocatedFinding) -> None:
        for kind in [thing.type] if thing.type else self._schema.classes:
            keys = {name: self._vocabulary.same(name, kind) for name in (thing.name, *thing.aliases)}
            if key := next(filter(None, keys.values()), None):
                for name in (name for name, known in keys.items() if not known):
                    self._proposer.key_of(EntityMatch(key, alias=name), place)
                return
        for match in self._matches(thing, thing.type, place) if thing.type else ():
            self._proposer.key_of(match, place)

    def _connection(self, connection: Connection, place: LocatedFinding) -> None:
        sides = (connection.origin, connection.target)
        options = [(connection.type, sides)]
        if not connection.type:
            # A column of actions beside a fault may as well say what to do about it.
            names = [name for name in self._schema.relations if not (self._schema.has_rules and name == desk.BLOCKS)]
            options = list(product(filter(self._is_told_by_classes, names), (sides, (sides[1], sides[0]))))
        for name, (first, second) in options:
            ends = self._schema.ontology.relations[name]
            if first.type not in ("", *ends.origins) or second.type not in ("", *ends.targets):
                continue
            for one in (each for kind in ends.origins for each in self._matches(first, kind, place)):
                for other in [each for kind in ends.targets for each in self._matches(second, kind, place)]:
                    self._relate(one, name, other, place, connection.properties)

    def _cue(self, cue: RelationCue, place: LocatedFinding) -> None:
        ends, sides = self._schema.ontology.relations[cue.type], [(cue.origins, cue.targets)]
        if self._is_told_by_classes(cue.type) and cue.type in self._schema.phrases:
            sides.append((cue.targets, cue.origins))
        for before, after in sides:
            origins = self._named(before, ends.origins)
            targets = self._named(after, ends.targets) if origins else []
            # Of several on both sides, the sentence does not show which belongs to which.
            for origin, target in product(origins, targets) if 1 in (len(origins), len(targets)) else ():
                self._relate(EntityMatch(origin), cue.type, EntityMatch(target), place, {})

    def _inheritance(self, cue: RelationCue, place: LocatedFinding) -> None:
        parents = self._named(cue.targets, [desk.ROLE], cue.is_bare)
        if len(parents) != 1:
            return
        if cue.origins == ALL_ROLES:
            children = list(self._vocabulary.names(desk.ROLE, but=self._vocabulary.parents()))
        else:
            children = self._named(cue.origins, [desk.ROLE], cue.is_bare)
        for child in (each for each in children if each not in Roles(self._proposer).lineage(parents)):
            self._relate(EntityMatch(child), desk.INHERITS, EntityMatch(parents[0]), place, {})

    def _relate(self, one: EntityMatch, kind: str, other: EntityMatch, place: LocatedFinding, values: Values) -> None:
        origin, target = self._proposer.key_of(one, place), self._proposer.key_of(other, place)
        if origin and target and origin != target:
            source, quote = place.document, place.finding.quote
            relation = Relation(origin=origin, type=kind, target=target, source=source, quote=quote, properties=values)
            if not self._vocabulary.states(relation):
                self._proposer.add(stable_key(source, relation.title), "relation", place, [relation], [one, other])

    def _is_told_by_classes(self, relation: str) -> bool:
        """Whether the classes of its ends show its direction."""
        ends = self._schema.ontology.relations[relation]
        return set(ends.origins).isdisjoint(ends.targets)

    def _named(self, text: str, kinds: Sequence[str], is_bare: bool = False) -> list[str]:
        paraphrased = (desk.ACTION, desk.SYSTEM_STATE)
        found = (hit for kind in kinds for hit in self._vocabulary.named(text, kind, kind not in paraphrased))
        hits = [hit for hit in found if len(hit.scores) > 1 or hit.is_literal]
        rest = set(telling_words(text)).difference(*(hit.used for hit in hits)) - cues().groups
        return [] if is_bare and len(rest) > len(hits) else [hit.key for hit in hits]

    def _matches(self, thing: Thing, kind: str, place: LocatedFinding) -> list[EntityMatch]:
        """The entities of this class that the thing names, else a new one if the text gives its class."""
        if thing.type not in ("", kind):
            return []
        if key := next(filter(None, (self._vocabulary.same(n, kind) for n in (thing.name, *thing.aliases))), None):
            return [EntityMatch(key)]
        if self._vocabulary.versions(thing.name):
            return [EntityMatch(thing.name)]
        if kind == desk.ACTION and (hits := self._vocabulary.named(thing.name, kind)):
            return [EntityMatch(hit.key) for hit in hits]
        return [self._by_meaning(thing, place) or EntityMatch(new=thing)] if thing.type else []

    def _by_meaning(self, thing: Thing, place: LocatedFinding) -> EntityMatch | None:
        """An identifier is never taken for its neighbour, nor a name for another of its own document."""
        if re.search(r"\d", thing.name) or self._schema.ontology.classes[thing.type].identifier:
            return None
        names = self._vocabulary.names(thing.type, but=self._vocabulary.keys_in[place.document])
        if len(names) > _COMPARED:
            return None
        names = {key: [n for n in each if is_negated(n) == is_negated(thing.name)] for key, each in names.items()}
        cosine, key = max(self._proposer.meanings.closeness_by_key(thing.name, names), default=(0.0, ""))
        if cosine < _SAME_MEANING:
            return None
        return self._proposer.with_alias(self._vocabulary.guess(thing.name, key, min(cosine, 0.8)), thing.name, place)
