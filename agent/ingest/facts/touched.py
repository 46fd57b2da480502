"""Works out which facts a publication can change, and checks those.

Facts are taken by title: all records and all assertions with one title, and the entities at their ends. A *settled*
title's assertions follow from its records, their documents, and the class and audiences of its ends, so it is checked
only when one of these changes. The others are checked each time: rules and the like, which bear on each other, what
reviewers have decided on, and whatever has a fault.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from agent.documents.report import IngestReport
from agent.domain.assertions import MATCHED_BY_MEANING, Assertion, Baselines, EntityAssertion
from agent.domain.sources import FactBatch
from agent.domain.vocabulary_changes import WIDER
from agent.domain.written_facts import FactRecord, entities_in, title_key
from agent.grouping import grouped
from agent.ingest.facts.batches import basis_of
from agent.ingest.facts.fact_check import FactCheck
from agent.ingest.facts.fact_files import with_new_names
from agent.ingest.facts.next_generation import NextGeneration
from agent.ingest.facts.staleness import Staleness
from agent.stores.fact_records import FactRecords, Filed, LastCheck
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, keys_in

# The holdings, the standings and the phrasings' vectors are worked out from all of these.
_JOINT_CLASSES = frozenset((desk.ROLE, *desk.SCOPE_CLASSES, *MATCHED_BY_MEANING))
_JOINT_RELATIONS = frozenset((*desk.RULE_RELATIONS, desk.INHERITS, desk.MEASURES))


@dataclass(frozen=True)
class CheckedFacts:
    # By id, the assertions with the touched titles. The others stay as they are.
    before: Mapping[str, Assertion]
    after: Mapping[str, Assertion]
    are_all: bool
    # Those that change.
    baselines: Mapping[str, Baselines]
    # The records of each batch that changes.
    replaced: Mapping[str, Sequence[FactRecord]]
    summary: LastCheck


class TouchedFacts:
    def __init__(self, coming: NextGeneration, batches: Sequence[FactBatch] | None) -> None:
        """Without `batches`, the stored records stay."""
        self._coming, self._store = coming, FactRecords(coming.record.connection)
        self._last, self._basis = self._store.last_check(), basis_of(coming.facts.ontology)
        self._are_all = self._basis != self._last.basis or not coming.facts.ontology
        self._replaced: dict[str, Sequence[FactRecord]] = {}
        if batches is not None:
            digests = self._store.digests()
            self._replaced = dict.fromkeys(digests.keys() - {each.name for each in batches}, ())
            self._replaced |= {
                each.name: each.read() for each in batches if each.summary.digest != digests.get(each.name)
            }
        filed = ((name, n, each) for name, own in self._replaced.items() for n, each in enumerate(own))
        self._arriving = grouped((title_key(each[2]), each) for each in filed)
        self._titles: set[str] = set()
        self._filed: list[Filed] = []
        self._stored: dict[str, Assertion] = {}

    def check(self, documents: Collection[str]) -> CheckedFacts:
        """`documents` have come or gone, or have another text or audience."""
        coming, baselines = self._coming, self._coming.record.baselines()
        if self._are_all:
            self._filed = [*self._store.read(but=self._replaced), *chain(*self._arriving.values())]
            self._stored = coming.record.assertions()
        if not coming.facts.ontology:
            return self._result([], dict.fromkeys(baselines, Baselines()), ())
        decided = set(self._decided())
        if not self._are_all:
            self._take(
                {*self._last.unsettled, *decided, *self._store.differing(self._replaced)}
                | coming.record.titles_from({*documents, *baselines})
                | {each.title for own in baselines.values() for each in own.units.values()}
            )
        while True:
            report = IngestReport()
            written = [each for *_, each in sorted(self._filed, key=_order)]
            records = with_new_names(written, coming.facts.ontology, report)
            checked = (check := FactCheck(coming, records, self._stored.values(), report)).run()
            unsettled = {*decided, *check.guessed_ends, *_rewritten(written, check.records)}
            unsettled.update(self._unsettled(written, checked))
            if self._are_all or not self._take(unsettled | coming.record.titles_at(self._changed_ends(checked))):
                break
        coming.report.errors += report.errors
        coming.report.warnings += report.warnings
        checked, changed = Staleness(coming, records, self._stored.values(), baselines).run(checked)
        unsettled.update(each.fact.title for each in checked if each.flaw)
        unsettled.update(each.key for each in (*report.errors, *report.warnings))
        return self._result(checked, changed, unsettled)

    def _take(self, titles: Iterable[str]) -> bool:
        """With the ends of their relations. Returns whether any is new."""
        known = len(self._titles)
        while new := {title[:MAX_NAME_LENGTH] for title in titles} - self._titles:
            self._titles |= new
            filed = [*self._store.read(new, but=self._replaced), *chain(*(self._arriving.get(t, ()) for t in new))]
            stored = self._coming.record.assertions(new)
            self._filed += filed
            self._stored |= stored
            titles = keys_in(each.fact for each in stored.values())
            titles.update(each.text(end) for *_, each in filed if not each.is_entity for end in ("from", "to"))
        return len(self._titles) > known

    def _decided(self) -> Iterator[str]:
        for decision in self._coming.decisions:
            yield from (fact.title for fact in decision.all_facts)
            yield from keys_in(decision.all_facts)
            yield from decision.change.keys if decision.change else ()

    def _unsettled(self, written: Sequence[FactRecord], checked: Sequence[Assertion]) -> Iterator[str]:
        """The titles whose records have not simply become assertions that stand by themselves."""
        stated = {(each.title, each.source) for each in written}
        sound = {(title_key(each.fact), each.fact.source) for each in checked if not each.flaw}
        yield from (title for title, _ in stated ^ sound)
        yield from (each.title for each in written if each.stands_in)
        yield from (each.fact.title for each in checked if each.flaw or self._is_joint(each))

    def _is_joint(self, assertion: Assertion) -> bool:
        kind = assertion.fact.type
        if isinstance(assertion, EntityAssertion):
            return kind in _JOINT_CLASSES
        is_of_rules = assertion.from_class in desk.RULE_CLASSES or kind in _JOINT_RELATIONS
        return (self._coming.has_rules and is_of_rules) or WIDER.get(assertion.from_class) == kind

    def _changed_ends(self, checked: Iterable[Assertion]) -> set[str]:
        """The keys of which a relation would note something else than it does."""
        before, after = (
            {(each.fact.key, each.fact.type, each.audience) for each in own if isinstance(each, EntityAssertion)}
            for own in (self._stored.values(), checked)
        )
        return {key for key, *_ in before ^ after} & {key for key, *_ in before}

    def _result(
        self, checked: Sequence[Assertion], baselines: Mapping[str, Baselines], unsettled: Iterable[str]
    ) -> CheckedFacts:
        after = {each.id: each for each in checked}
        entities, relations = _count(after.values())
        if not self._are_all:
            old_entities, old_relations = _count(self._stored.values())
            entities += self._last.entities - old_entities
            relations += self._last.relations - old_relations
        summary = LastCheck(basis=self._basis, unsettled=sorted(unsettled), entities=entities, relations=relations)
        return CheckedFacts(self._stored, after, self._are_all, baselines, self._replaced, summary)


def _order(filed: Filed) -> tuple[bool, bool, str, int]:
    """A pack's records, then the files' by path, then the stand-ins. Of two that disagree, the first counts."""
    batch, position, record = filed
    return record.stands_in, not record.is_derived, batch, position


def _rewritten(written: Sequence[FactRecord], in_force: Sequence[FactRecord]) -> Iterator[str]:
    """The titles, old and new, of the records that a migration or a decision has changed, added or left out."""
    same = set(map(id, written)).intersection(map(id, in_force))
    return (each.title for each in chain(written, in_force) if id(each) not in same)


def _count(assertions: Iterable[Assertion]) -> tuple[int, int]:
    """The entities and the relations."""
    facts = [each.fact for each in assertions if each.flaw != "marker"]
    entities = len(entities_in(facts))
    return entities, len(facts) - entities
