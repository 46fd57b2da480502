"""Tries extraction on a knowledge folder whose facts are reviewed. It stores nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from agent.documents.document import Original, read_document
from agent.documents.listing import DOCUMENTS, ONTOLOGY_FILE, Listing
from agent.documents.passages import Passage
from agent.documents.quotes import fold_markup
from agent.documents.report import BadFile, IngestReport
from agent.domain.candidates import Candidate, Known
from agent.domain.findings import Cause
from agent.domain.readers import Readers
from agent.errors import Refusal
from agent.extraction.linking.units import ProposedRule, reviewed_units
from agent.extraction.pipeline import Extraction
from agent.faults import RAISED, Faults
from agent.ingest.control_files import ControlFiles
from agent.ingest.permissions.folder_access import FolderAccess
from agent.language.grammar import share_in
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation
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
    scores: dict[str, "ExtractionScore"]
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


# A proposed name may say more than the reviewed one, up to as much again.
_OF_PROPOSED_NAME = 0.5
Item = tuple[str, ...]


@dataclass(frozen=True)
class ExtractionScore:
    right: list[Item]
    wrong: list[Item]
    missed: list[Item]

    @classmethod
    def of(cls, proposed: Collection[Item], reviewed: Collection[Item]) -> "ExtractionScore":
        ours, theirs = set(proposed), set(reviewed)
        return cls(sorted(ours & theirs), sorted(ours - theirs), sorted(theirs - ours))

    @property
    def precision(self) -> float:
        """0 where nothing was proposed."""
        return len(self.right) / (len(self.right) + len(self.wrong) or 1)

    @property
    def recall(self) -> float:
        return len(self.right) / (len(self.right) + len(self.missed) or 1)


def score(
    candidates: Sequence[Candidate], reviewed: Sequence[Fact], given: Sequence[Fact]
) -> dict[str, ExtractionScore]:
    """What was given counts on neither side."""
    facts = [fact for candidate in candidates if candidate.kind != "alias" for fact in candidate.facts]
    given_keys = {fact.key for fact in given if isinstance(fact, Entity)}
    entities = [fact for fact in facts if isinstance(fact, Entity)]
    wanted = [fact for fact in reviewed if isinstance(fact, Entity) and fact.key not in given_keys]
    same = {
        each.key: key for each in entities if each.type not in desk.RULE_CLASSES and (key := _by_name(each, wanted))
    }
    ours, theirs = reviewed_units(facts), reviewed_units(reviewed)
    for unit in ours:
        unit.actions, unit.roles = ({same.get(key, key) for key in keys} for keys in (unit.actions, unit.roles))
    for unit in ours:
        if twins := [other for other in theirs if _is_same_statement(unit, other)]:
            same[unit.key] = max(
                twins, key=lambda other: (len(unit.actions & other.actions), len(unit.roles & other.roles))
            ).key

    def renamed(keys: Item) -> Item:
        return tuple(same.get(key, key) for key in keys)

    return {
        "entities": ExtractionScore.of([renamed((each.key,)) for each in entities], [(each.key,) for each in wanted]),
        "relations": ExtractionScore.of([renamed(each) for each in _triples(facts)], _triples(reviewed)),
        "rules": ExtractionScore.of(_grants(ours), _grants(theirs)),
        "exceptions": _exceptions(ours, theirs, same),
    }


def _by_name(entity: Entity, wanted: Sequence[Entity]) -> str | None:
    fits = [
        (share_in(ours, theirs), other.key)
        for other in wanted
        if other.type == entity.type
        for theirs in other.names
        for ours in entity.names
        if share_in(theirs, ours) == 1
    ]
    share, key = max(fits, default=(0.0, ""))
    return key if share >= _OF_PROPOSED_NAME else None


def _is_same_statement(unit: ProposedRule, other: ProposedRule) -> bool:
    if (unit.source, unit.permits, bool(unit.targets)) != (other.source, other.permits, bool(other.targets)):
        return False
    ours, theirs = fold_markup(unit.quote), fold_markup(other.quote)
    return ours in theirs or theirs in ours if theirs else bool(unit.actions & other.actions)


def _triples(facts: Sequence[Fact]) -> list[Item]:
    return [(fact.origin, fact.type, fact.target) for fact in facts if isinstance(fact, Relation)]


def _grants(units: Sequence[ProposedRule]) -> list[Item]:
    return [
        (role, action, "permit" if unit.permits else "forbid")
        for unit in units
        if not unit.targets
        for role in unit.roles
        for action in unit.actions
    ]


def _exceptions(ours: Sequence[ProposedRule], theirs: Sequence[ProposedRule], same: dict[str, str]) -> ExtractionScore:
    """One is right if it is read from the same sentence, with the same effect, and overrides a right target."""
    targets = defaultdict(set, {unit.key: {target.key for target in unit.targets} for unit in theirs})
    proposed = []
    for unit in (each for each in ours if each.targets):
        key, own = same.get(unit.key, unit.key), {same.get(target.key, target.key) for target in unit.targets}
        proposed.append((key,) if own & targets[key] else (key, desk.OVERRIDES, *sorted(own)))
    return ExtractionScore.of(proposed, [(unit.key,) for unit in theirs if unit.targets])
