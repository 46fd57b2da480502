"""Tries extraction on a knowledge folder whose facts are reviewed. It stores nothing."""

from collections import Counter
from dataclasses import dataclass

from agent.documents.document import Original, read_document
from agent.documents.listing import DOCUMENTS, ONTOLOGY_FILE, Listing
from agent.documents.passages import Passage
from agent.documents.report import BadFile, IngestReport
from agent.domain.candidates import Candidate, Known
from agent.domain.findings import Cause
from agent.domain.readers import Readers
from agent.errors import Refusal
from agent.extraction.pipeline import Extraction
from agent.extraction.scoring import ExtractionScore, score
from agent.faults import RAISED, Faults
from agent.ingest.control_files import ControlFiles
from agent.ingest.permissions.folder_access import FolderAccess
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, read_entity, read_relation


@dataclass(frozen=True)
class ReviewedFolder:
    ontology: Ontology
    passages: list[Passage]
    readers: dict[str, Readers]
    facts: list[Fact]

    @property
    def vocabulary(self) -> list[Fact]:
        apart = desk.RULE_CLASSES if desk.has_rules(self.ontology) else ()
        return [fact for fact in self.facts if isinstance(fact, Entity) and fact.type not in apart]


@dataclass(frozen=True)
class ExtractionTrial:
    scores: dict[str, ExtractionScore]
    candidates: list[Candidate]
    rejected: Counter[Cause]


def read_reviewed(listing: Listing, report: IngestReport) -> ReviewedFolder:
    """A bad document or fact is reported and left out."""
    control = ControlFiles(listing, {}, report)
    ontology = control.ontology()
    if ontology is None:
        raise Refusal(f"{ONTOLOGY_FILE} cannot be used: {report.errors[0].reason}")
    passages: list[Passage] = []
    for path in listing.under(DOCUMENTS):
        try:
            passages += read_document(Original(path, listing.files[path]())).passages
        except BadFile as error:
            report.bad_file(path, error, has_previous=False)
    facts: list[Fact] = []
    types: dict[str, str] = {}
    for record in sorted(control.facts(), key=lambda record: not record.is_entity):
        try:
            if record.fault:
                raise InvalidFact(record.fault)
            if record.is_entity:
                facts.append(entity := read_entity(record.fields, ontology))
                types[entity.key] = entity.type
            else:
                facts.append(read_relation(record.fields, ontology, types))
        except InvalidFact as error:
            report.error(record.file, str(error), record.title)
    readers = FolderAccess(listing, report).readers
    return ReviewedFolder(ontology, passages, {path: readers(path) for path in listing.under(DOCUMENTS)}, facts)


def try_extraction(
    folder: ReviewedFolder, extraction: Extraction, documents_only: bool = False, faults: Faults = RAISED
) -> ExtractionTrial:
    given = [] if documents_only else folder.vocabulary
    readings = [extraction.read(passage, faults) for passage in folder.passages]
    proposals = extraction.link(readings, Known(given, folder.readers), faults)
    return ExtractionTrial(score(proposals.candidates, folder.facts, given), proposals.candidates, proposals.rejected)
