"""The candidates of one run. Each passes the ontology as it is added, and becomes vocabulary for the rest."""

from collections import ChainMap, Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from agent.domain.candidates import Candidate, Kind, Known, Proposals, stable_key
from agent.domain.findings import Cause, Finding, SectionReading, Thing
from agent.domain.written_facts import ends_of, entities_in, relations_in
from agent.extraction.gates import PARAPHRASED
from agent.extraction.keys import entity_key
from agent.extraction.linking.vocabulary import Vocabulary
from agent.faults import Faults
from agent.language.words import fold
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation, Value
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, as_record, read_entity, read_relation

# Of a finding's confidence, what is left where the reviewer is asked to check something.
_IN_DOUBT = 2 / 3


@dataclass(eq=False)
class LocatedFinding:
    reading: SectionReading
    finding: Finding

    @property
    def document(self) -> str:
        return self.reading.document


class Proposer:
    def __init__(self, known: Known, ontology: Ontology, faults: Faults) -> None:
        self.vocabulary, self.ontology, self.faults = Vocabulary(known), ontology, faults
        self.refused, self.rejected = known.refused, Counter[Cause]()
        self._candidates: dict[str, Candidate] = {}
        # The candidate that declares an entity, by key and source.
        self._declared: dict[tuple[str, str | None], str] = {}
        # Those that are proposed only along with what names them.
        self._incidental: set[str] = set()

    def isolating(self, place: LocatedFinding) -> AbstractContextManager[None]:
        """A fault within costs only this finding."""
        return self.faults.at(place.document, place.reading.heading, place.finding.quote)

    def finish(self) -> Proposals:
        wanted = set(self._candidates) - self._incidental
        for key in reversed(self._candidates):
            wanted.update(self._candidates[key].needs if key in wanted else ())
        return Proposals([each for key, each in self._candidates.items() if key in wanted], self.rejected)

    def mention(self, thing: Thing, place: LocatedFinding) -> str:
        """As `entity`, but it is proposed for its own sake if it is new or has a new name."""
        known = self.vocabulary.versions(self.vocabulary.key_for(thing) or "")
        key = self.entity(thing, place)
        if not known or _further_names(thing, known) or thing.properties.keys() - known[0].properties.keys():
            self._incidental.discard(self._declared.get((key, place.document), ""))
        return key

    def entity(self, thing: Thing, place: LocatedFinding, relations: Sequence[tuple[str, str]] = ()) -> str:
        """Its key, or nothing if it was refused. `relations` are the type and target of those that define it.

        Each document asserts the entities that it uses, so that its rules do not fall with another document.
        """
        vocabulary, source = self.vocabulary, place.document
        key = vocabulary.key_for(thing) or thing.key or entity_key(thing, self.ontology)
        known = vocabulary.versions(key)
        is_shared = any(each.source is None for each in known)
        if key in vocabulary.keys_in[source] or (is_shared and not _further_names(thing, known)):
            return key
        facts: list[Fact] = [self._assertion(key, thing, known, place)]
        facts += (Relation(origin=key, type=kind, target=target, source=source) for kind, target in relations)
        kind: Kind = "alias" if vocabulary.is_reviewed(key) else "entity"
        if self.add(candidate := stable_key(source, key), kind, place, facts):
            self._incidental.add(candidate)
            return key
        return key if kind == "alias" else ""

    def relate(self, origin: str, kind: str, target: str, place: LocatedFinding, values: dict[str, Value]) -> None:
        if origin and target and origin != target:
            source, quote = place.document, place.finding.quote
            relation = Relation(origin=origin, type=kind, target=target, source=source, quote=quote, properties=values)
            if not (self.vocabulary.states(relation) or self.vocabulary.closes_circle(relation)):
                self.add(stable_key(source, relation.title), "relation", place, [relation])

    def add(self, key: str, kind: Kind, place: LocatedFinding, facts: list[Fact], doubts: Sequence[str] = ()) -> bool:
        if key in self.refused or key in self._candidates:
            return False
        types = ChainMap({each.key: each.type for each in entities_in(facts)}, self.vocabulary.types)
        try:
            # As ingest would read them from a facts file.
            entities = [read_entity(as_record(each), self.ontology) for each in entities_in(facts)]
            relations = [read_relation(as_record(each), self.ontology, types) for each in relations_in(facts)]
        except InvalidFact:
            self.rejected["incomplete"] += 1
            return False
        needed = (self._declaring(end, place.document) for end in sorted(ends_of(relations) - set(types.maps[0])))
        candidate = self._candidates[key] = Candidate(
            key=key,
            kind=kind,
            source=place.document,
            quote=place.finding.quote,
            entity=entities[0] if entities else None,
            relations=tuple(relations),
            needs=tuple(filter(None, needed)),
            doubts=tuple(doubts),
            extractor=place.finding.extractor,
            version=place.reading.version,
            confidence=round(place.finding.confidence * (_IN_DOUBT if doubts else 1), 2),
        )
        self._declared |= {(each.key, place.document): key for each in entities}
        for fact in candidate.facts:
            self.vocabulary.add(fact)
        return True

    def _assertion(self, key: str, thing: Thing, known: Sequence[Entity], place: LocatedFinding) -> Entity:
        is_term = thing.type in desk.of_pack(PARAPHRASED, self.ontology)
        first = known[0] if known else thing
        name = first.name[0].upper() + first.name[1:] if is_term and not known else first.name
        aliases = (each for each in dict.fromkeys((thing.name, *thing.aliases)) if fold(each) != fold(name))
        # Its sources must agree on what verdicts compute with.
        typed = {n: v for n, v in first.properties.items() if n in desk.typed_properties(first.type, self.ontology)}
        return Entity(
            key=key,
            type=first.type,
            name=name,
            aliases=tuple(aliases),
            labels=first.labels or thing.labels,
            source=place.document,
            # A name needs no proof, and with a quote it would go stale with its section.
            quote=None if is_term and typed.keys().isdisjoint(desk.BOUNDS) else place.finding.quote,
            properties=typed if is_term else thing.properties,
        )

    def _declaring(self, key: str, document: str) -> str | None:
        """The document's own assertion of the key, or else the candidate without which it would not exist."""
        if own := self._declared.get((key, document)):
            return own
        declaring = [self._declared.get((key, each.source)) for each in self.vocabulary.versions(key)]
        return declaring[0] if declaring and all(declaring) else None


def _further_names(thing: Thing, known: Sequence[Entity]) -> bool:
    return not {fold(name) for each in known for name in each.names} >= set(map(fold, (thing.name, *thing.aliases)))
