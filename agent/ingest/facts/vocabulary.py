"""Lays reviewers' changes to the vocabulary over the records."""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from agent.domain.candidates import stable_key
from agent.domain.role_hierarchy import lineage
from agent.domain.vocabulary_changes import SHARED, WIDER, VocabularyChange, survivors
from agent.domain.written_facts import FactRecord, entities_in, is_rule
from agent.grouping import grouped
from agent.ingest.facts.all_staff import AllStaff
from agent.language.words import fold
from agent.stores.decisions import REVIEW, ReviewDecision
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, keys_in
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, as_record, read_entity


class VocabularyOverlay:
    def __init__(
        self,
        decisions: Sequence[ReviewDecision],
        ontology: Ontology,
        audience: Callable[[str | None], int],
        present: Container[str],
    ) -> None:
        """`present` are the documents that are there."""
        self._present = present
        self._decisions, self._ontology, self._audience = decisions, ontology, audience
        self.changes = [each.change for each in decisions if each.change]
        self.merged = survivors(self.changes)
        self.digest = stable_key(*(each.model_dump_json() for each in self.changes)) if self.changes else ""
        self._records: list[FactRecord] = []
        self.all_staff: set[str] = set()

    def over(self, records: list[FactRecord]) -> list[FactRecord]:
        if not self._decisions:
            return records
        self._records, merged = list(records), dict[str, str]()
        changed = {key for each in self.changes for key in each.keys}
        for number, decision in enumerate(self._decisions):
            if change := decision.change:
                # An undone merge can leave a later change with either key.
                key, into = (merged.get(each, each) for each in (change.key, change.into))
                self._rename(key, change, decision, self._decisions[number + 1 :])
                self._place(key, change, decision.id, merged)
                if into and into != key:
                    self._merge(key, into)
                    merged = survivors(each.change for each in self._decisions[: number + 1] if each.change)
            elif not changed.isdisjoint(keys_in(decision.tombstones)):
                self._bar(decision, self._decisions[number + 1 :])
        if desk.has_rules(self._ontology):
            staff = AllStaff(self._decisions, records, self._records, self._audience)
            self.all_staff = staff.keys
            for key, wider in staff.kinds():
                self._relate(key, desk.INHERITS, wider, "all staff")
        return self._records

    def _versions(self, key: str) -> dict[int, Entity]:
        """The valid ones, by their places among the records."""
        found = {}
        for place, record in enumerate(self._records):
            if record.is_entity and record.text("key") == key and not (record.fault or record.stands_in):
                with suppress(InvalidFact):  # The check of the facts reports it.
                    found[place] = read_entity(record.fields, self._ontology)
        return found

    def _write(self, place: int, entity: Entity) -> None:
        self._records[place] = replace(self._records[place], fields=as_record(entity))

    def _name_for(self, source: str | None, versions: Iterable[Entity]) -> str:
        """The name of the first of these that all readers of the source may know."""
        known = (self._audience(None), self._audience(source))
        readable = [each for each in versions if self._audience(each.source) in known]
        return min(readable, key=lambda each: each.source or "").name if readable else ""

    def _rename(
        self, key: str, change: VocabularyChange, decision: ReviewDecision, later: Sequence[ReviewDecision]
    ) -> None:
        if not (change.name or change.added or change.removed or change.labels):
            return
        again = (name for each in later for e in entities_in(each.facts) if e.key == key for name in e.names)
        removed, versions = set(map(fold, change.removed)) - set(map(fold, again)), self._versions(key)
        staying = [each for each in versions.values() if fold(each.name) not in removed]
        # A document that is gone counts as everyone's where its readers are no longer known.
        known = (e for e in decision.documents if e in self._present or self._audience(e) != self._audience(None))
        audiences = set(map(self._audience, known))
        for place, entity in versions.items():
            name, added, labels = entity.name, tuple[str, ...](), entity.labels
            # Words that were written for a restricted entity stay with its readers.
            if not decision.documents or self._audience(entity.source) in audiences:
                name, added, labels = change.name or name, change.added, labels | change.labels
            if fold(name) in removed:
                name = self._name_for(entity.source, staying) or name
            aliases = dict.fromkeys((entity.name, *entity.aliases, *added))
            kept = tuple(each for each in aliases if each != name and fold(each) not in removed)
            labels = {language: text for language, text in labels.items() if text}
            self._write(place, entity.model_copy(update={"name": name, "aliases": kept, "labels": labels}))

    def _place(self, key: str, change: VocabularyChange, decision_id: str, merged: dict[str, str]) -> None:
        if not (kind := WIDER.get(change.type)):
            return
        if former := {f"{key} {kind} {merged.get(each, each)}" for each in change.former_parents}:
            self._records = [each for each in self._records if each.is_entity or each.title not in former]
        for parent in (merged.get(each, each) for each in change.parents):
            ends = (self._versions(key), self._versions(parent))
            steps = (each for each in self._records if not each.is_entity and each.text("type") == kind)
            wider = {k: set(own) for k, own in grouped((each.text("from"), each.text("to")) for each in steps).items()}
            # A facts file may have come to say the opposite.
            if key not in lineage([parent], wider) and all(
                any(each.type == change.type for each in own.values()) for own in ends
            ):
                self._relate(key, kind, parent, decision_id)

    def _relate(self, origin: str, kind: str, target: str, place: str) -> None:
        self._records.append(
            FactRecord(REVIEW, place, False, {"from": origin, "type": kind, "to": target, SHARED: True})
        )

    def _merge(self, key: str, into: str) -> None:
        """Each name keeps its source, and so its readers."""
        moved, survivor = self._versions(key), self._versions(into)
        places, absorbed = grouped((each.source, place) for place, each in survivor.items()), set[int]()
        for place, entity in moved.items():
            if entity.source in places:
                # Several files may state it alike, and it must stay alike.
                for there in places[entity.source]:
                    host = survivor[there]
                    survivor[there] = _with_names_of(entity, host, host.name, host.labels)
                    self._write(there, survivor[there])
                absorbed.add(place)
            else:
                known = (self._audience(None), self._audience(entity.source))
                labels = {
                    k: v for e in survivor.values() if self._audience(e.source) in known for k, v in e.labels.items()
                }
                name = self._name_for(entity.source, survivor.values()) or entity.name
                self._write(place, _with_names_of(entity, entity, name, labels))
        kept = []
        for record in (each for place, each in enumerate(self._records) if place not in absorbed):
            fields = ("key",) if record.is_entity else ("from", "to")
            if record.is_entity or {record.text("from"), record.text("to")} != {key, into}:
                new = {field: into for field in fields if record.text(field) == key}
                kept.append(replace(record, fields=record.fields | new) if new else record)
        self._records = kept

    def _bar(self, decision: ReviewDecision, later: Sequence[ReviewDecision]) -> None:
        """What was taken out in the form that a change had given it. A rule goes by its key, which stays."""
        if decision.tombstones and not any(map(is_rule, decision.tombstones)):
            again = {(fact.title, fact.source) for each in (decision, *later) for fact in each.facts}
            barred = {
                (f.title, f.source, f.quote or "") for f in decision.tombstones if (f.title, f.source) not in again
            }
            self._records = [r for r in self._records if (r.title, r.source, r.text("quote")) not in barred]


def _with_names_of(other: Entity, entity: Entity, name: str, labels: dict[str, str]) -> Entity:
    labels = other.labels | entity.labels | labels
    names = dict.fromkeys((*entity.names, *other.names))
    aliases = tuple(each for each in names if each != name and each not in labels.values())
    properties = other.properties | entity.properties
    return entity.model_copy(update={"name": name, "aliases": aliases, "labels": labels, "properties": properties})
