"""Extraction: each section is read by its wording or by a chat model, and all readings are linked to what is known."""

from collections.abc import Iterable, Mapping, Sequence

from agent.documents.passages import Passage
from agent.domain.candidates import Known, Proposals
from agent.domain.findings import Connection, EntityMention, Finding, RelationCue, RuleStatement, SectionReading
from agent.domain.model_readings import PartReading
from agent.extraction.gates import Gates
from agent.extraction.keys import with_keys
from agent.extraction.linking.entities import EntityLinker
from agent.extraction.linking.proposer import Proposer
from agent.extraction.linking.rules import RuleLinker
from agent.extraction.model.glossary import Glossaries
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.extraction.reading.section import read_section
from agent.faults import RAISED, Faults
from agent.grouping import grouped
from graph_schema.ontology import Ontology

# Raise this when a section's wording would be read differently, so that stored readings are made again.
_VERSION = "6"


class Extraction:
    """It calls no model. What a chat model has read is handed to it."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology, self._schema = ontology, OntologyLabels(ontology)
        # Changes when the same section would be read differently.
        self.stamp = f"{_VERSION} {ontology.fingerprint}"

    def extract(
        self, passages: Iterable[Passage], known: Known, faults: Faults = RAISED, parts: Sequence[PartReading] = ()
    ) -> Proposals:
        return self.link({passage.digest: self.read(passage, faults) for passage in passages}, known, faults, parts)

    def read(self, passage: Passage, faults: Faults = RAISED) -> SectionReading:
        """By its wording, and without what is added to `faults`."""
        gates, found = Gates([passage], self._ontology), list[Finding]()
        with faults.at(passage.document, passage.heading):
            for finding in read_section(passage, self._schema, faults):
                with faults.at(passage.document, passage.heading, finding.quote):
                    found += [finding] if gates.admit(finding) else []
        return SectionReading(
            document=passage.document,
            heading=passage.heading if found else "",
            version=_VERSION,
            mentions=tuple(each for each in found if isinstance(each, EntityMention)),
            connections=tuple(each for each in found if isinstance(each, Connection)),
            cues=tuple(each for each in found if isinstance(each, RelationCue)),
            rules=tuple(with_keys((each, passage) for each in found if isinstance(each, RuleStatement))),
            rejected=dict(gates.rejected),
        )

    def link(
        self,
        sections: Mapping[str, SectionReading],
        known: Known,
        faults: Faults = RAISED,
        parts: Sequence[PartReading] = (),
    ) -> Proposals:
        """What the readings add to the known facts. `sections` go by their passages' digests, and yield to `parts`."""
        parts = [each for each in parts if each.ontology == self._ontology.fingerprint]
        glossaries, finished = Glossaries(parts, known), [each for each in parts if each.is_finished]
        covered = {digest for part in finished for digest in part.passages}
        readings = [glossaries.settled_reading(part) for part in finished]
        readings += (reading for digest, reading in sections.items() if digest not in covered)
        proposer = Proposer(known, self._ontology, faults)
        entities, rules = EntityLinker(proposer, self._schema), RuleLinker(proposer, known, readings)
        by_document = grouped((reading.document, reading) for reading in readings)
        for documents in proposer.vocabulary.readership.groups(by_document):
            # They have the same readers, so all may draw on what the first may.
            proposer.vocabulary.open_for(documents[0])
            group = [reading for document in documents for reading in by_document[document]]
            for reading in group:
                proposer.rejected.update(reading.rejected)
            # Rules first: the other relations are between the roles and actions that they bring.
            rules.link(group)
            entities.link(group)
        return proposer.finish()
