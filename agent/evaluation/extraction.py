"""Precision and recall of extraction on a knowledge folder whose facts are reviewed.

It stores nothing, and no model takes part in the comparison.
"""

from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import NamedTuple

from agent.documents.document import Original, read_document
from agent.documents.listing import DOCUMENTS, ONTOLOGY_FILE, Listing
from agent.documents.passages import Passage
from agent.documents.report import BadFile, IngestReport
from agent.domain.candidates import Known, Proposals
from agent.domain.model_readings import PartReading
from agent.domain.readers import Readers
from agent.domain.sources import Progress
from agent.domain.written_facts import entities_in, is_rule, relations_in
from agent.errors import Refusal
from agent.evaluation.alignment import align
from agent.evaluation.rule_scores import ExtractionScore, RuleScores, RuleSide
from agent.extraction.model.calls import ExtractionFailed
from agent.extraction.model.meanings import Embedder, Meanings
from agent.extraction.model.passes import Passes
from agent.extraction.pipeline import Extraction
from agent.faults import RAISED, Faults
from agent.ingest.control_files import ControlFiles
from agent.ingest.permissions.folder_access import FolderAccess
from agent.ingest.permissions.patterns import PathPattern
from agent.models.chat.client import ChatModel
from agent.models.chat.settings import ChatSettings
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, read_entity, read_relation


class ReviewedFolder(NamedTuple):
    ontology: Ontology
    passages: list[Passage]
    readers: dict[str, Readers]
    facts: list[Fact]
    # For each document that documents.yaml speaks of, the scopes that it gives it.
    scopes: dict[str, tuple[str, ...]]

    @property
    def vocabulary(self) -> list[Entity]:
        return [each for each in entities_in(self.facts) if not (desk.has_rules(self.ontology) and is_rule(each))]

    def known(self, documents_only: bool) -> Known:
        given: list[Fact] = [] if documents_only else [*self.vocabulary]
        # They say what the conditions mean.
        kinds = () if documents_only else desk.of_pack((desk.MEASURES, desk.APPROVED_BY), self.ontology)
        given += (each for each in relations_in(self.facts) if each.type in kinds)
        return Known(given, self.readers, limited=frozenset(self.scopes))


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
    readers, paths = FolderAccess(listing, report).readers, listing.under(DOCUMENTS)
    entries = [(PathPattern(entry.match), entry.scopes or ()) for entry in control.documents().entries]
    scopes = {path: own for pattern, own in entries for path in paths if pattern.surely_covers(path)}
    return ReviewedFolder(ontology, passages, {path: readers(path) for path in paths}, facts, scopes)


def read_with_model(folder: ReviewedFolder, known: Known, embedder: Embedder, progress: Progress) -> list[PartReading]:
    """Nothing without a chat model. Raises ExtractionFailed if a call fails, since the figures would mislead."""
    settings = ChatSettings.from_environment()
    if not (name := settings.model_for("extraction")):
        return []
    passes, faults = Passes(name, folder.ontology, folder.passages, known), Faults()
    total = passes.calls_left

    def goes_on() -> bool:
        progress("Reading", max(total - passes.calls_left, 0), total + 1)
        return True

    with closing(ChatModel(settings)) as model:
        passes.run(model, Meanings(embedder), faults, goes_on=goes_on)
    if faults.found:
        raise ExtractionFailed(f"There are no figures: {faults.found[0]} (failures in all: {len(faults.found)}).")
    return passes.readings


def try_extraction(
    folder: ReviewedFolder, known: Known, parts: Sequence[PartReading] = (), faults: Faults = RAISED
) -> tuple[Proposals, dict[str, ExtractionScore]]:
    """What extraction is given counts on neither side."""
    proposals = Extraction(folder.ontology).extract(folder.passages, known, faults, parts)
    facts = [fact for candidate in proposals.candidates for fact in candidate.facts]
    ours, theirs = RuleSide([*known.facts, *facts]), RuleSide(folder.facts)
    if not desk.has_rules(folder.ontology):
        ours.rules = theirs.rules = []
    # These are judged as parts of their rules.
    apart = desk.of_pack(
        (*desk.RULE_CLASSES, desk.CONDITION, *desk.RULE_RELATIONS, desk.MEASURES, desk.APPROVED_BY), folder.ontology
    )
    proposed, reviewed = ([e for e in side.entities.values() if e.type not in apart] for side in (ours, theirs))
    same, given = align(proposed, reviewed, ours.rules, theirs.rules), {each.title for each in known.facts}

    def relations(own: Sequence[Fact]) -> Iterable[str]:
        kept = (each for each in relations_in(own) if each.type not in apart)
        return (f"{same.get(r.origin, r.origin)} {r.type} {same.get(r.target, r.target)}" for r in kept)

    new, wanted = ((same.get(e.key, e.key) for e in own if e.key not in given) for own in (proposed, reviewed))
    rules = RuleScores(ours, theirs, same, folder.scopes)
    return proposals, {
        "entities": _compared(new, wanted),
        "relations": _compared(relations(facts), relations(folder.facts)),
        "rules": rules.rules,
        "exceptions": rules.exceptions,
    }


def _compared(proposed: Iterable[str], reviewed: Iterable[str]) -> ExtractionScore:
    ours, theirs = set(proposed), set(reviewed)
    right = sorted(ours & theirs)
    return ExtractionScore(right=right, wrong=sorted(ours - theirs), found=right, missed=sorted(theirs - ours))
