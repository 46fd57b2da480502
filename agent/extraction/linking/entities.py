"""Links entities, their further names, and the relations between them that are no part of a rule."""

from collections.abc import Sequence
from itertools import product, starmap

from agent.domain.findings import Connection, EntityMention, Finding, RelationCue, SectionReading, Thing
from agent.extraction.linking.proposer import LocatedFinding, Proposer
from agent.extraction.reading.mentions import ALL_ROLES
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.language.cues import cues
from agent.language.grammar import telling_words
from graph_schema import service_desk as desk


class EntityLinker:
    def __init__(self, proposer: Proposer, schema: OntologyLabels) -> None:
        self._proposer, self._vocabulary, self._schema = proposer, proposer.vocabulary, schema

    def link(self, readings: Sequence[SectionReading]) -> None:
        found: list[tuple[SectionReading, Finding]] = [(r, e) for r in readings for e in (*r.mentions, *r.connections)]
        # What is said of all roles holds for those of which nothing else is said.
        found += sorted(((r, cue) for r in readings for cue in r.cues), key=lambda e: e[1].origins == ALL_ROLES)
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
        for typed in self._as_one_of(thing, [thing.type] if thing.type else list(self._schema.classes))[:1]:
            self._proposer.mention(typed, place)

    def _connection(self, connection: Connection, place: LocatedFinding) -> None:
        sides, proposer = (connection.origin, connection.target), self._proposer
        options = [(connection.type, sides)]
        if not connection.type:
            # A column of actions beside a fault may as well say what to do about it.
            names = [name for name in self._schema.relations if not (self._schema.has_rules and name == desk.BLOCKS)]
            options = list(product(filter(self._is_told_by_classes, names), (sides, (sides[1], sides[0]))))
        for name, (first, second) in options:
            ends = self._schema.ontology.relations[name]
            for one, other in product(self._as_one_of(first, ends.origins), self._as_one_of(second, ends.targets)):
                origin, target = proposer.entity(one, place), proposer.entity(other, place)
                proposer.relate(origin, name, target, place, connection.properties)

    def _cue(self, cue: RelationCue, place: LocatedFinding) -> None:
        ends, sides = self._schema.ontology.relations[cue.type], [(cue.origins, cue.targets)]
        if self._is_told_by_classes(cue.type) and cue.type in self._schema.phrases:
            sides.append((cue.targets, cue.origins))
        for before, after in sides:
            origins = self._named(before, ends.origins)
            targets = self._named(after, ends.targets) if origins else []
            # Of several on both sides, the sentence does not show which belongs to which.
            for origin, target in product(origins, targets) if 1 in (len(origins), len(targets)) else ():
                self._proposer.relate(origin, cue.type, target, place, {})

    def _inheritance(self, cue: RelationCue, place: LocatedFinding) -> None:
        parents = self._named(cue.targets, [desk.ROLE], cue.is_bare)
        if len(parents) != 1:
            return
        if cue.origins == ALL_ROLES:
            children = list(self._vocabulary.names(desk.ROLE, but=self._vocabulary.parents()))
        else:
            children = self._named(cue.origins, [desk.ROLE], is_bare=True)
        for child in (each for each in children if each != self._vocabulary.general):
            self._proposer.relate(child, desk.INHERITS, parents[0], place, {})

    def _as_one_of(self, thing: Thing, kinds: Sequence[str]) -> list[Thing]:
        """A thing whose class the text does not tell can only be a known entity."""
        if thing.type:
            return [thing] if thing.type in kinds else []
        typed = (thing.model_copy(update={"type": kind}) for kind in kinds)
        return [each for each in typed if self._vocabulary.key_for(each)]

    def _is_told_by_classes(self, relation: str) -> bool:
        """Whether the classes of its ends show its direction."""
        ends = self._schema.ontology.relations[relation]
        return set(ends.origins).isdisjoint(ends.targets)

    def _named(self, text: str, kinds: Sequence[str], is_bare: bool = False) -> list[str]:
        """`is_bare` asks that the text hold little but the names."""
        paraphrased = (desk.ACTION, desk.SYSTEM_STATE)
        found = (hit for kind in kinds for hit in self._vocabulary.named(text, kind, kind not in paraphrased))
        hits = [hit for hit in found if len(hit.scores) > 1 or hit.is_literal]
        rest = set(telling_words(text)).difference(*(hit.used for hit in hits)) - cues().groups
        return [] if is_bare and len(rest) > len(hits) else [hit.key for hit in hits]
