"""Precision and recall of extraction on a knowledge folder whose facts are reviewed.

It stores nothing, and no model takes part in the comparison.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from agent.documents.document import Original, read_document
from agent.documents.listing import DOCUMENTS, ONTOLOGY_FILE, Listing
from agent.documents.passages import Passage
from agent.documents.report import BadFile, IngestReport
from agent.domain.candidates import Known, Proposals
from agent.domain.readers import Readers
from agent.domain.written_facts import entities_in, is_rule, quotes_overlap, relations_in
from agent.errors import Refusal
from agent.extraction.linking.precedence import KnownRule, known_rules
from agent.extraction.pipeline import Extraction
from agent.faults import RAISED, Faults
from agent.ingest.control_files import ControlFiles
from agent.ingest.permissions.folder_access import FolderAccess
from agent.language.grammar import share_in
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, read_entity, read_relation

# A proposed name may say more than the reviewed one, up to as much again.
_OF_PROPOSED_NAME = 0.5

Item = tuple[str, ...]


class ReviewedFolder(NamedTuple):
    ontology: Ontology
    passages: list[Passage]
    readers: dict[str, Readers]
    facts: list[Fact]

    @property
    def vocabulary(self) -> list[Entity]:
        return [each for each in entities_in(self.facts) if not (desk.has_rules(self.ontology) and is_rule(each))]


class ExtractionScore:
    def __init__(self, proposed: Iterable[Item], reviewed: Iterable[Item]) -> None:
        ours, theirs = set(proposed), set(reviewed)
        self.right, self.wrong, self.missed = sorted(ours & theirs), sorted(ours - theirs), sorted(theirs - ours)

    @property
    def precision(self) -> float:
        """0 where nothing was proposed."""
        return len(self.right) / (len(self.right) + len(self.wrong) or 1)

    @property
    def recall(self) -> float:
        return len(self.right) / (len(self.right) + len(self.missed) or 1)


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
) -> tuple[Proposals, dict[str, ExtractionScore]]:
    """The vocabulary that extraction is given counts on neither side."""
    given = [] if documents_only else folder.vocabulary
    proposals = extraction.extract(folder.passages, Known(given, folder.readers), faults)
    facts = [fact for candidate in proposals.candidates if candidate.kind != "alias" for fact in candidate.facts]
    entities, given_keys = entities_in(facts), {each.key for each in given}
    wanted = [each for each in entities_in(folder.facts) if each.key not in given_keys]
    # The reviewed key for each proposed one.
    same = {each.key: key for each in entities if not is_rule(each) and (key := _by_name(each, wanted))}

    def renamed(*keys: str) -> Item:
        return tuple(same.get(key, key) for key in keys)

    ours, theirs = known_rules(facts), known_rules(folder.facts)
    for rule in ours:
        rule.actions, rule.roles = set(renamed(*rule.actions)), set(renamed(*rule.roles))
        if twins := [other for other in theirs if _is_same_statement(rule, other)]:
            same[rule.key] = max(twins, key=lambda t: (len(rule.actions & t.actions), len(rule.roles & t.roles))).key
    relations = [renamed(r.origin, r.type, r.target) for r in relations_in(facts)]
    return proposals, {
        "entities": ExtractionScore((renamed(each.key) for each in entities), ((each.key,) for each in wanted)),
        "relations": ExtractionScore(relations, ((r.origin, r.type, r.target) for r in relations_in(folder.facts))),
        "rules": ExtractionScore(_grants(ours), _grants(theirs)),
        "exceptions": _exceptions(ours, theirs, renamed),
    }


def _by_name(entity: Entity, wanted: Sequence[Entity]) -> str | None:
    names = [(name, other.key) for other in wanted if other.type == entity.type for name in other.names]
    fits = [(share_in(own, name), key) for name, key in names for own in entity.names if share_in(name, own) == 1]
    share, key = max(fits, default=(0.0, ""))
    return key if share >= _OF_PROPOSED_NAME else None


def _is_same_statement(rule: KnownRule, other: KnownRule) -> bool:
    if (rule.source, rule.permits, bool(rule.targets)) != (other.source, other.permits, bool(other.targets)):
        return False
    return quotes_overlap(rule.quote, other.quote) if other.quote else bool(rule.actions & other.actions)


def _grants(rules: Iterable[KnownRule]) -> Iterator[Item]:
    for rule in (each for each in rules if not each.targets):
        yield from product(rule.roles, rule.actions, ["permit" if rule.permits else "forbid"])


def _exceptions(ours: list[KnownRule], theirs: list[KnownRule], renamed: Callable[..., Item]) -> ExtractionScore:
    """One is right if it is read from the same sentence, with the same effect, and overrides a right target."""
    targets, proposed = {rule.key: {target.key for target in rule.targets} for rule in theirs}, []
    for rule in (each for each in ours if each.targets):
        key, *own = renamed(rule.key, *(target.key for target in rule.targets))
        proposed.append((key,) if targets.get(key, set()) & set(own) else (key, desk.OVERRIDES, *sorted(set(own))))
    return ExtractionScore(proposed, ((rule.key,) for rule in theirs if rule.targets))
