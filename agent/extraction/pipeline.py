"""The two steps of extraction: read each section once, then link all readings to what is known."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext

from agent.documents.passages import Passage
from agent.domain.candidates import Known, Proposals
from agent.domain.findings import Cause, Connection, EntityMention, Finding, RelationCue, RuleStatement, SectionReading
from agent.domain.written_facts import quotes_overlap
from agent.extraction.gates import refusals
from agent.extraction.linking.entities import EntityLinker
from agent.extraction.linking.meanings import Meanings, TextModels
from agent.extraction.linking.proposer import Proposer
from agent.extraction.linking.rules import RuleLinker
from agent.extraction.reading.chat import ChatReader
from agent.extraction.reading.languages import spoken_pieces
from agent.extraction.reading.mentions import MentionReader
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.extraction.reading.prose import read_prose
from agent.extraction.reading.tables import TICKS, RowReader
from agent.faults import RAISED, Faults
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from graph_schema.ontology import Ontology

# Raise this when a section would be read differently, so that stored readings are made again.
_VERSION = "4"


class Extraction:
    def __init__(self, ontology: Ontology, meanings: Meanings, chat_model: ChatModel | None = None) -> None:
        self._schema, self._meanings = OntologyLabels(ontology), meanings
        self._chat = ChatReader(chat_model, self._schema) if chat_model else None
        # Changes when the same section would be read differently.
        self.stamp = f"{_VERSION} {ontology.fingerprint} {self._chat.name if self._chat else ''}".strip()

    def digest(self, passage: Passage) -> str:
        """Of all that the passage's reading depends on. Its place in the document is not among that."""
        parts = (self.stamp, passage.document, passage.heading, *(f"{p.kind} {p.shown}" for p in passage.pieces))
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:24]

    def extract(self, passages: Iterable[Passage], known: Known, faults: Faults = RAISED) -> Proposals:
        return self.link([self.read(passage, faults) for passage in passages], known, faults)

    def read(self, passage: Passage, faults: Faults = RAISED) -> SectionReading:
        """Without what is added to `faults`. Raises ExtractionFailed if the chat model fails."""
        rejected = Counter[Cause]()

        def passes(finding: Finding) -> bool:
            with faults.at(passage.document, passage.heading, finding.quote):
                if (cause := next(refusals(finding, passage, self._schema.ontology), None)) is None:
                    return True
                rejected[cause] += 1
            return False

        with faults.at(passage.document, passage.heading):
            claimed = list(filter(passes, self._chat.read(passage))) if self._chat and passage.pieces else []
            own = filter(passes, read_section(passage, self._schema, faults))
            found = [*claimed, *(each for each in own if not _is_among(each, claimed))]
            return SectionReading(
                document=passage.document,
                heading=passage.heading if found else "",
                text=passage.text if any(isinstance(each, RuleStatement) for each in found) else "",
                version=_VERSION,
                mentions=tuple(each for each in found if isinstance(each, EntityMention)),
                connections=tuple(each for each in found if isinstance(each, Connection)),
                remarks=tuple(each for each in found if isinstance(each, RelationCue)),
                norms=tuple(each for each in found if isinstance(each, RuleStatement)),
                rejected=dict(rejected),
            )
        return SectionReading(document=passage.document)

    def link(self, readings: Iterable[SectionReading], known: Known, faults: Faults = RAISED) -> Proposals:
        """What the readings add to the known facts. Raises Unavailable if the embedder fails."""
        proposer, by_document = Proposer(known, self._schema.ontology, self._meanings, faults), defaultdict(list)
        entities = EntityLinker(proposer, self._schema)
        rules = RuleLinker(proposer, known.facts if self._schema.has_rules else [])
        for reading in readings:
            by_document[reading.document].append(reading)
            proposer.rejected.update(reading.rejected)
        # The most widely readable documents first, and within them names before rules.
        for documents in proposer.vocabulary.by_readers(by_document):
            # They have the same readers, so all may draw on what the first may.
            proposer.vocabulary.open_for(documents[0])
            group = [reading for document in documents for reading in by_document[document]]
            entities.link(group)
            rules.link(group)
            # Again, for the roles and actions that the rules have brought.
            entities.link(group)
        return proposer.finish()


@contextmanager
def open_extraction(ontology: Ontology, models: TextModels, with_chat_model: bool = True) -> Iterator[Extraction]:
    """With the chat model that the settings name, if any."""
    settings = ChatSettings.from_environment()
    with closing(ChatModel(settings)) if with_chat_model and settings.chat_model else nullcontext() as chat_model:
        yield Extraction(ontology, Meanings(models), chat_model)


def read_section(passage: Passage, schema: OntologyLabels, faults: Faults) -> Iterator[Finding]:
    """All that can be read without a model."""
    spoken, has_ticks = spoken_pieces(passage), not TICKS.isdisjoint(passage.text)
    for piece, (sentence, language) in zip(passage.pieces, spoken, strict=True):
        with faults.at(passage.document, passage.heading, piece.text):
            mentions = MentionReader(sentence, language, schema)
            yield from mentions.identifiers()
            yield from mentions.abbreviations()
            if piece.kind == "row":
                row = RowReader(piece, language, schema, has_ticks)
                yield from (schema.has_rules and list(row.rules())) or row.facts()
            else:
                yield from (cue for cue in mentions.relations() if cue.origins and cue.targets)
    if schema.has_rules and spoken:
        yield from read_prose(passage, spoken, faults)
        if passage.pieces[0].kind != "row":
            with faults.at(passage.document, passage.heading, passage.pieces[0].text):
                yield from MentionReader(*spoken[0], schema).remedy(passage)


def _is_among(finding: Finding, claimed: Iterable[Finding]) -> bool:
    """Where both read a rule from a sentence, the chat model's division of it counts."""
    if not isinstance(finding, RuleStatement) or finding.force == "tabled":
        return False
    same = (each for each in claimed if isinstance(each, RuleStatement) and each.effect == finding.effect)
    return any(quotes_overlap(each.quote, finding.quote) for each in same)
