"""An item in one line, by names. A decision on one item leaves the words of all others as they are."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from agent.domain.candidates import Candidate
from agent.domain.written_facts import entities_in, is_rule, relations_in
from agent.review.known_facts import KnownFacts
from agent.review.sentences import listed
from agent.stores.decisions import ReviewDecision
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Entities
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation, keys_in
from graph_schema.figures import plain_figure


class Summaries:
    def __init__(
        self,
        snapshot: Snapshot,
        entities: Entities,
        proposals: Mapping[str, Candidate],
        decisions: Collection[ReviewDecision],
    ) -> None:
        self._snapshot, self._entities, self._ontology = snapshot, entities, snapshot.ontology
        # What was rejected still gives its name to the items that point to it.
        declined = {each.id: each.candidate for each in decisions if each.candidate and each.state != "approved"}
        self._candidates = dict(sorted((declined | dict(proposals)).items(), key=lambda pair: pair[1].source))
        declaring = (each.entity for each in self._candidates.values() if each.entity and each.kind != "alias")
        withdrawn = (entity for each in decisions for entity in entities_in(each.tombstones))
        self._unreviewed = {entity.key: entity.name for entity in reversed([*declaring, *withdrawn])}
        naming = (each for each in decisions if each.kind == "alias" or each.state == "merged")
        self._further_names = {(one.key, one.source, one.name) for each in naming for one in entities_in(each.facts)}

    def names(self, facts: Sequence[Fact], is_further_name: bool = False) -> dict[str, str]:
        """Of all entities that the facts name, by key."""
        own = {} if is_further_name else {entity.key: entity.name for entity in entities_in(facts)}
        return {
            key: self._reviewed_name(key) or own.get(key) or self._unreviewed.get(key, key)
            for key in sorted(keys_in(facts))
        }

    def line(self, facts: Sequence[Fact], names: Mapping[str, str]) -> str:
        head = facts[0]
        if desk.has_rules(self._ontology) and is_rule(head):
            return self._rules.sentence(facts)
        if isinstance(head, Relation):
            return ", ".join([f"“{names[head.origin]}” {self._link(head, names)}", *_properties(head)])
        others = ", ".join(f"“{name}”" for name in head.names if name != names[head.key])
        links = (self._link(each, names) for each in relations_in(facts) if each.origin == head.key)
        named = f"{class_in_words(head.type).capitalize()} “{names[head.key]}”"
        return ", ".join(filter(None, (named, others and f"also called {others}", *links, *_properties(head))))

    def lost(self, marker: Fact, markers: Sequence[Fact]) -> str:
        """A marker has no name and no quote, so it goes by what it restricts."""
        if isinstance(marker, Relation):
            return f"{self.line([marker], self.names([marker]))}, from a document that is gone"
        own = (each for each in relations_in(markers) if (each.origin, each.source) == (marker.key, marker.source))
        keys = [each.target for each in own if each.type in (desk.GOVERNS, desk.OVERRIDES)]
        about = listed(f"“{name}”" for key in self._rules.governed(keys) or keys if (name := self._reviewed_name(key)))
        kind = "An exception" if marker.type == desk.EXCEPTION else "A rule"
        return f"{kind}{about and ' on ' + about}, from a document that is gone"

    def _link(self, relation: Relation, names: Mapping[str, str]) -> str:
        is_known = relation.type in self._ontology.relations
        label = self._ontology.label(relation.type, "en") if is_known else relation.type
        return f"{label} “{names[relation.target]}”"

    def _reviewed_name(self, key: str) -> str:
        versions = [each.fact for each in self._entities.get(key, ()) if each.flaw != "marker"]
        return min(versions, key=self._precedence).name if versions else ""

    def _precedence(self, entity: Entity) -> tuple[bool, bool]:
        """Shared vocabulary has the name that people know, and a further name never takes the place of the first."""
        return (entity.key, entity.source, entity.name) in self._further_names, entity.source is not None

    @cached_property
    def _rules(self) -> KnownFacts:
        known = KnownFacts(self._snapshot, self._candidates)
        for versions in known.reviewed.values():
            versions.sort(key=self._precedence)
        return known


def class_in_words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def _properties(fact: Fact) -> list[str]:
    values = {name: plain_figure(each) if isinstance(each, float) else each for name, each in fact.properties.items()}
    return [f"{name.replace('_', ' ')} {value}" for name, value in values.items()]
