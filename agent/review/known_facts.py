"""The rules and their vocabulary, reviewed or proposed, as one reviewer may read them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from agent.domain.assertions import EntityAssertion, RelationAssertion, order
from agent.domain.candidates import Candidate, stable_key
from agent.domain.written_facts import entities_in, is_rule, relations_in, targets
from agent.grouping import grouped
from agent.review.sentences import rule_sentence
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation, keys_in

# In place of a name, as of a rejected entity that a proposal still points to.
UNKNOWN = "(no longer known)"

_VOCABULARY = (desk.ROLE, desk.ACTION, desk.CONDITION, desk.QUANTITY, *desk.SCOPE_CLASSES, desk.TEAM)
# Followed from a rule, they give all that its sentence spells out.
_EXPLAINING = (desk.OVERRIDES, desk.GOVERNS, desk.REQUIRES, desk.MEASURES)


@dataclass(frozen=True)
class WholeRule:
    """A rule or an exception, with its outgoing relations."""

    head: Entity
    relations: tuple[Relation, ...]
    # Of its item in the queue, while it is only proposed.
    proposal: str = ""
    is_stale: bool = False

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (self.head, *self.relations)

    @property
    def document(self) -> str:
        return self.head.source or ""

    @cached_property
    def id(self) -> str:
        """It changes with the content, so that nobody corrects what they have not seen."""
        return stable_key(*sorted(fact.model_dump_json() for fact in self.facts))

    def targets(self, kind: str) -> list[str]:
        return targets(self.relations, kind)


class KnownFacts:
    def __init__(self, snapshot: Snapshot, proposals: Mapping[str, Candidate]) -> None:
        """`proposals` are by the ids of their items."""
        self.ontology = ontology = snapshot.ontology
        of_rules = {name: each for name, each in ontology.relations.items() if {*each.origins} & {*desk.RULE_CLASSES}}
        classes = {*_VOCABULARY, *desk.RULE_CLASSES, *(kind for each in of_rules.values() for kind in each.targets)}
        entities = [each for each in snapshot.entities_of_class(classes) if each.flaw != "marker"]
        kinds = (*of_rules, *desk.TERM_RELATIONS, desk.INHERITS)
        relations = sorted(snapshot.relations_of_type(kinds).values(), key=order)
        # Shared vocabulary has the name that people know.
        entities.sort(key=lambda each: each.fact.source is not None)
        self.reviewed: dict[str, list[Entity]] = grouped((each.fact.key, each.fact) for each in entities)
        declaring = [each for each in proposals.values() if each.kind != "alias" and each.entity]
        declaring = [each for each in declaring if each.title not in self.reviewed]
        proposed = [fact for each in declaring for fact in each.facts]
        self.proposed: dict[str, list[Entity]] = grouped((each.key, each) for each in entities_in(proposed))
        sound = (each.fact for each in relations if each.flaw != "marker")
        self._outgoing = grouped((each.origin, each) for each in (*sound, *relations_in(proposed)))
        self.rules = _whole_rules(entities, relations) + [
            WholeRule(each.entity, each.relations, proposal=key)
            for key, each in proposals.items()
            if each.entity and is_rule(each.entity)
        ]

    def versions(self, key: str) -> list[Entity]:
        """One for each source. The proposed ones count only where none is reviewed."""
        return self.reviewed.get(key) or self.proposed.get(key, [])

    def keys(self, classes: Iterable[str]) -> list[str]:
        """The reviewed ones first."""
        wanted = set(classes)
        return [key for key, own in (self.reviewed | self.proposed).items() if own[0].type in wanted]

    def name(self, key: str) -> str:
        return next((each.name for each in self.versions(key)), UNKNOWN)

    def names(self, key: str) -> list[str]:
        return list(dict.fromkeys(name for each in self.versions(key) for name in each.names))

    def stated(self, key: str, name: str) -> str:
        """A property. A further name comes without it."""
        return next((str(each.properties[name]) for each in self.versions(key) if name in each.properties), "")

    def dimension(self, key: str) -> str:
        own = self.versions(key)
        return desk.dimension_of(max(own, key=lambda each: bool(each.properties))) if own else ""

    def relations(self, key: str, kind: str) -> list[Relation]:
        return [each for each in self._outgoing.get(key, ()) if each.type == kind]

    def targets(self, key: str, kind: str) -> list[str]:
        return list(dict.fromkeys(each.target for each in self.relations(key, kind)))

    def reach(self, keys: Iterable[str], kind: str) -> list[str]:
        """These, and all that such relations lead to from them."""
        found = list(dict.fromkeys(keys))
        for key in found:
            found += [each for each in self.targets(key, kind) if each not in found]
        return found

    def governed(self, rules: Iterable[str]) -> list[str]:
        """The actions or quantities of these rules, or of what they override."""
        chain = self.reach(rules, desk.OVERRIDES)
        return list(dict.fromkeys(each for key in chain for each in self.targets(key, desk.GOVERNS)))

    def sentence(self, facts: Sequence[Fact]) -> str:
        """Of the rule that comes first. The others may declare what it names."""
        own, told = {each.key for each in entities_in(facts)}, list(facts)
        pending = list(dict.fromkeys(each.target for each in relations_in(facts) if each.type in _EXPLAINING))
        for key in pending:
            if key not in own:
                outgoing = self._outgoing.get(key, [])
                told += (*self.versions(key), *outgoing)
                pending += {each.target for each in outgoing if each.type in _EXPLAINING}.difference(pending)
        new = {each.key: each for each in entities_in(facts) if each.key not in self.reviewed}
        names = {key: new[key].name if key in new else self.name(key) for key in keys_in(told)}
        scopes = targets(facts, desk.LIMITED_TO)
        dimensions = {key: desk.dimension_of(new[key]) if key in new else self.dimension(key) for key in scopes}
        return rule_sentence(told, names, dimensions, self.ontology)


def _whole_rules(entities: Iterable[EntityAssertion], relations: Iterable[RelationAssertion]) -> list[WholeRule]:
    """Without those of which a part is hidden or was rejected."""
    outgoing = grouped(((each.fact.origin, each.fact.source), each) for each in relations)
    found = []
    for rule in (each for each in entities if is_rule(each.fact)):
        parts = outgoing.get((rule.fact.key, rule.fact.source), [])
        flaws = {rule.flaw, *(each.flaw for each in parts)}
        if len(parts) >= sum(rule.expects.values()) and flaws.isdisjoint(("marker", "incomplete")):
            found.append(WholeRule(rule.fact, tuple(each.fact for each in parts), is_stale="stale" in flaws))
    return found
