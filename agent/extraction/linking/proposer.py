"""The candidates of one run. Each passes the ontology as it is added, and becomes vocabulary for the rest."""

import re
from collections import ChainMap, Counter
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from agent.domain.candidates import Candidate, Kind, Known, Proposals, stable_key
from agent.domain.findings import Cause, Finding, SectionReading, Thing
from agent.domain.written_facts import entities_in, relations_in
from agent.extraction.linking.meanings import Meanings
from agent.extraction.linking.vocabulary import EntityMatch, Vocabulary, is_negated
from agent.faults import Faults
from agent.language.grammar import telling_words
from agent.language.morphology import roots
from agent.language.words import words
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, as_record, read_entity, read_relation

_SLUG_CHARACTERS = 40
_NAME_CHARACTERS = 200


@dataclass(eq=False)
class LocatedFinding:
    reading: SectionReading
    finding: Finding

    @property
    def document(self) -> str:
        return self.reading.document


class Proposer:
    def __init__(self, known: Known, ontology: Ontology, meanings: Meanings, faults: Faults) -> None:
        self.vocabulary, self.meanings, self.faults = Vocabulary(known), meanings, faults
        self._ontology, self.refused, self.rejected = ontology, known.refused, Counter[Cause]()
        # New entities that are proposed last, so that nothing is linked to them until they are approved.
        self.postponed: list[tuple[EntityMatch, LocatedFinding]] = []
        self._candidates: dict[str, Candidate] = {}
        # The candidate that declares an entity, by key and source.
        self._declared: dict[tuple[str, str | None], str] = {}

    def isolating(self, place: LocatedFinding) -> AbstractContextManager[None]:
        """A fault within costs only this finding."""
        return self.faults.at(place.document, place.reading.heading, place.finding.quote)

    def finish(self) -> Proposals:
        for match, place in self.postponed:
            self.vocabulary.open_for(place.document)
            with self.isolating(place):
                self.key_of(match, place)
        return Proposals(list(self._candidates.values()), self.rejected)

    def key_of(self, match: EntityMatch, place: LocatedFinding) -> str:
        """Proposes the entity if it is new, or its further name. Empty if a new one was refused."""
        if not (thing := match.new):
            if match.alias:
                self._add_alias(match, place)
            return match.key
        if key := self.vocabulary.same(thing.name, thing.type):
            return key
        normal, identifier = _normal(thing.name), self._ontology.classes[thing.type].identifier
        slug = "-".join(words(thing.name))[:_SLUG_CHARACTERS].strip("-")
        is_identifier = identifier and re.fullmatch(identifier, thing.name)
        key = thing.name if is_identifier else f"{thing.type.lower()}.{slug}-{stable_key(normal)[:4]}"
        candidate_key = stable_key(place.document, thing.type, normal)
        return key if self.add(candidate_key, "entity", place, [_as_entity(key, thing, place)], [match]) else ""

    def with_alias(self, match: EntityMatch, alias: str, place: LocatedFinding) -> EntityMatch | None:
        """None if a reviewer has refused that name for the entity."""
        return None if _alias_key(match.key, alias, place) in self.refused else replace(match, alias=alias)

    def add(self, key: str, kind: Kind, place: LocatedFinding, facts: list[Fact], matches: list[EntityMatch]) -> bool:
        """`matches` are what the facts rest on."""
        if key in self.refused or key in self._candidates:
            return False
        types = ChainMap({each.key: each.type for each in entities_in(facts)}, self.vocabulary.types)
        try:
            # As ingest would read them from a facts file.
            entities = [read_entity(as_record(each), self._ontology) for each in entities_in(facts)]
            relations = [read_relation(as_record(each), self._ontology, types) for each in relations_in(facts)]
        except InvalidFact:
            self.rejected["incomplete"] += 1
            return False
        used = [entities[0].key] if kind == "alias" else [end for r in relations for end in (r.origin, r.target)]
        candidate = self._candidates[key] = Candidate(
            key=key,
            kind=kind,
            source=place.document,
            quote=place.finding.quote,
            entity=entities[0] if entities else None,
            relations=tuple(relations),
            needs=tuple(dict.fromkeys(filter(None, map(self._declaring, used)))),
            doubts=tuple(dict.fromkeys(match.doubt for match in matches if match.doubt)),
            extractor=place.finding.extractor,
            version=place.reading.version,
            confidence=round(place.finding.confidence * min((match.confidence for match in matches), default=1), 2),
        )
        # A doubtful name must not become the ground for further matches before a person has seen it.
        if not (kind == "alias" and candidate.doubts):
            self._declared |= {(each.key, place.document): key for each in entities}
            for fact in candidate.facts:
                self.vocabulary.add(fact)
        return True

    def _add_alias(self, match: EntityMatch, place: LocatedFinding) -> None:
        thing = Thing(type=self.vocabulary.types[match.key], name=match.alias)
        required = {name for name, each in self._ontology.classes[thing.type].properties.items() if each.required}
        # One assertion for each source: a second name from the same document would collide with the first.
        is_stated = match.key in self.vocabulary.keys_in[place.document]
        if not is_stated and required.isdisjoint(self.vocabulary.versions(match.key)[0].properties):
            entity = _as_entity(match.key, thing, place)
            self.add(_alias_key(match.key, match.alias, place), "alias", place, [entity], [match])

    def _declaring(self, key: str) -> str | None:
        """The candidate without which the key would not exist."""
        declaring = [self._declared.get((key, each.source)) for each in self.vocabulary.versions(key)]
        return declaring[0] if declaring and all(declaring) else None


def _alias_key(key: str, alias: str, place: LocatedFinding) -> str:
    return stable_key(place.document, key, _normal(alias))


def _as_entity(key: str, thing: Thing, place: LocatedFinding) -> Entity:
    name = thing.name[:_NAME_CHARACTERS]
    if thing.type in (desk.ACTION, desk.CONDITION, desk.ROLE):
        name = name[0].upper() + name[1:]
    return Entity(key=key, source=place.document, quote=place.finding.quote, **dict(thing, name=name))


def _normal(name: str) -> str:
    """The same for most forms of a name."""
    shortest = " ".join(min(roots(word), key=lambda root: (len(root), root)) for word in telling_words(name))
    return f"{shortest} not" if is_negated(name) else shortest
