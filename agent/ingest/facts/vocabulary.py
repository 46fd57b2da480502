"""Lays reviewers' changes to the vocabulary over the records, and works out who holds which role."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from agent.domain.assertions import Assertion, EntityAssertion
from agent.domain.candidates import stable_key
from agent.domain.holdings import Holdable, Holdings
from agent.domain.role_hierarchy import lineage
from agent.domain.vocabulary_changes import ALL_PEOPLE, SHARED, WIDER, VocabularyChange, survivors
from agent.domain.written_facts import FactRecord, entities_in, is_rule, relations_in
from agent.grouping import grouped
from agent.language.grammar import any_language, telling_words
from agent.language.words import fold
from agent.stores.decisions import REVIEW, ReviewDecision
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, keys_in
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, as_record, read_entity


class VocabularyOverlay:
    def __init__(
        self, decisions: Sequence[ReviewDecision], ontology: Ontology, audience: Callable[[str | None], int]
    ) -> None:
        self._decisions, self._ontology, self._audience = decisions, ontology, audience
        self._changes = [each.change for each in decisions if each.change]
        self.merged = survivors(self._changes)
        self.digest = stable_key(*(each.model_dump_json() for each in self._changes)) if self._changes else ""
        self._records: list[FactRecord] = []
        self._all_staff: set[str] = set()

    def over(self, records: list[FactRecord]) -> list[FactRecord]:
        if not self._decisions:
            return records
        self._records, merged = list(records), dict[str, str]()
        changed = {key for each in self._changes for key in each.keys}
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
            self._put_staff_on_top(records)
        return self._records

    def holdings(self, assertions: Iterable[Assertion]) -> Holdings:
        """Call after `over`."""
        classes = (desk.ROLE, *desk.SCOPE_CLASSES) if desk.has_rules(self._ontology) else ()
        stated = (each for each in assertions if isinstance(each, EntityAssertion) and each.fact.type in classes)
        links, roles, scopes = self._links(), dict[str, Holdable](), dict[str, Holdable]()
        for key, own in sorted(grouped((each.fact.key, each) for each in stated).items()):
            sound = [each for each in own if each.flaw != "marker"]
            names = {each.audience: tuple[str, ...]() for each in own}
            for each in sound:
                names[each.audience] += each.fact.names
            is_role = own[0].fact.type == desk.ROLE
            (roles if is_role else scopes)[key] = Holdable(
                names=names,
                holders=tuple(sorted(holder for holder, holds in links.get(key, {}).items() if holds)),
                dimension="" if is_role or not sound else desk.dimension_of(sound[0].fact),
                is_all_staff=key in self._all_staff,
            )
        return Holdings(roles=roles, scopes=scopes, merged=self.merged, changes=self.digest)

    def _links(self) -> dict[str, dict[str, bool]]:
        """By key and holder, the reviewers' last word."""
        found: dict[str, dict[str, bool]] = {}
        for number, change in enumerate(self._changes):
            merged = survivors(self._changes[:number]) if change.linked or change.unlinked or change.into else {}
            key, into = (merged.get(each, each) for each in (change.key, change.into))
            own = found.get(key, {}) | dict.fromkeys(change.unlinked, False) | dict.fromkeys(change.linked, True)
            found[key] = own
            if into:
                found[into] = found.get(into, {}) | {holder: True for holder, holds in own.items() if holds}
        return found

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
        audiences = set(map(self._audience, decision.documents))
        for place, entity in versions.items():
            name, added, labels = entity.name, tuple[str, ...](), entity.labels
            # Words that were written for a restricted entity stay with its readers.
            if not audiences or self._audience(entity.source) in audiences:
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
        places, absorbed = {each.source: place for place, each in survivor.items()}, set[int]()
        for place, entity in moved.items():
            if (there := places.get(entity.source)) is not None:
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

    def _put_staff_on_top(self, stated: Sequence[FactRecord]) -> None:
        """A role from review that is named like all staff stands above each role of which nothing else is said."""
        roles = grouped((r.text("key"), r) for r in self._records if r.is_entity and r.text("type") == desk.ROLE)
        steps = grouped(
            (r.text("from"), r) for r in self._records if not r.is_entity and r.text("type") == desk.INHERITS
        )
        self._all_staff = (self._named_like_all_staff(stated) & roles.keys()) - steps.keys()
        now = self.merged.get
        apart = {(now(c.key, c.key), now(each, each)) for c in self._changes for each in c.former_parents}
        apart |= {(r.origin, r.target) for d in self._decisions for r in relations_in(d.tombstones) if not r.source}
        for key in sorted(roles.keys() - self._all_staff):
            if not self._has_parent(roles[key], steps.get(key, ())):
                for staff in (each for each in sorted(self._all_staff) if (key, each) not in apart):
                    self._relate(key, desk.INHERITS, staff, "all staff")

    def _named_like_all_staff(self, stated: Sequence[FactRecord]) -> set[str]:
        """As approved or renamed, and not by a further name. That outlasts another name, and follows a merge."""
        declaring = (each for each in self._decisions if each.kind != "alias" and each.state != "merged")
        approved = [entity for each in declaring for entity in entities_in(each.facts) if entity.type == desk.ROLE]
        units, links = {(each.key, each.source) for each in approved}, self._links()
        filed = {r.text("key") for r in stated if r.file != REVIEW and (r.text("key"), r.source) not in units}
        names = [(each.key, each.name) for each in approved] + [(each.key, each.name) for each in self._changes]
        named = {key for key, name in names if _names_all_staff(name)} - filed
        pairs = ((key, self.merged.get(key, key)) for key in named)
        return {pair[1] for pair in pairs if all(links.get(key, {}).get(ALL_PEOPLE, True) for key in pair)}

    def _has_parent(self, role: Collection[FactRecord], steps: Collection[FactRecord]) -> bool:
        """For all who know of it."""
        told = {self._audience(each.source) for each in steps}
        return self._audience(None) in told or {self._audience(each.source) for each in role} <= told


def _with_names_of(other: Entity, entity: Entity, name: str, labels: dict[str, str]) -> Entity:
    labels = other.labels | entity.labels | labels
    names = dict.fromkeys((*entity.names, *other.names))
    aliases = tuple(each for each in names if each != name and each not in labels.values())
    properties = other.properties | entity.properties
    return entity.model_copy(update={"name": name, "aliases": aliases, "labels": labels, "properties": properties})


def _names_all_staff(name: str) -> bool:
    own = set(telling_words(name)) - any_language().anyone - {"all"}
    return bool(own) and own <= any_language().staff
