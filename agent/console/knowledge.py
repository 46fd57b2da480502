"""The knowledge as one person may browse it: entities, their relations, and the verdicts on the actions."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from agent import clock
from agent.domain.assertions import Assertion, EntityAssertion, RelationAssertion, order
from agent.errors import NotFound
from agent.grouping import grouped
from agent.language.words import fold, words
from agent.retrieval.traversal import Traversal
from agent.stores.browsing import keys_matching
from agent.stores.graph import Graph
from agent.stores.snapshot import Snapshot
from agent.understanding.anchors import Anchor
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.subject import Subject
from agent.verdicts.decide import Decision
from agent.verdicts.hidden import HiddenProhibitions
from agent.verdicts.rules import RuleContext
from agent.verdicts.ruling import rule_on
from graph_schema import service_desk as desk
from graph_schema.facts import Entity
from graph_schema.plans import RuleClosure

FOUND_AT_MOST = 300

Visible = dict[str, list[EntityAssertion]]


class EntityRelations(NamedTuple):
    entities: Visible
    # The exceptions to the rules among them come first, so that no shortened list shows a rule without.
    relations: list[RelationAssertion]


def find_entities(snapshot: Snapshot, text: str, entity_class: str | None) -> tuple[list[Entity], bool]:
    """The entities by class and name, and whether there are more. The shortest names are the closest."""
    # Rules that are not whole drop out after the search, and must not take a visible entity's place.
    for limit in (FOUND_AT_MOST * 2**n for n in count(1)):
        keys = keys_matching(snapshot, text, entity_class, limit)
        shown = visible(snapshot, keys)
        if len(shown) > FOUND_AT_MOST or len(keys) < limit:
            break
    found = [shown[key][0].fact for key in keys if key in shown][:FOUND_AT_MOST]
    return sorted(found, key=lambda each: (each.type, fold(each.name))), len(shown) > FOUND_AT_MOST


def visible(snapshot: Snapshot, keys: Iterable[str]) -> Visible:
    """Each entity's assertions. A rule or exception is visible only with all of its outgoing relations."""
    assertions = [each for each in snapshot.entities(set(keys)) if _is_stated(each)]
    units = {each.fact.key for each in assertions if each.expects}
    parts = snapshot.relations_at(units, desk.RULE_RELATIONS, outgoing=True).values() if units else ()
    seen = Counter((part.fact.origin, part.fact.source, part.fact.type) for part in parts)
    return grouped(
        (each.fact.key, each)
        for each in assertions
        if all(seen[each.fact.key, each.fact.source, kind] >= number for kind, number in each.expects.items())
    )


def neighbourhood(snapshot: Snapshot, key: str) -> EntityRelations:
    if key not in visible(snapshot, [key]):
        raise NotFound("There is no such entity in the documents that you may read.")
    kinds = list(snapshot.ontology.relations)
    own = snapshot.relations_at([key], kinds, outgoing=True) | snapshot.relations_at([key], kinds, outgoing=False)
    entities, relations = _with_ends(snapshot, own.values())
    entities |= visible(snapshot, [key])
    exceptions: list[RelationAssertion] = []
    rules = {each for each in entities if entities[each][0].fact.type in desk.RULE_CLASSES}
    while rules and desk.has_rules(snapshot.ontology):
        above = snapshot.relations_at(rules, [desk.OVERRIDES], outgoing=False)
        ends, found = _with_ends(snapshot, (each for name, each in above.items() if name not in own))
        exceptions += found
        rules, entities = ends.keys() - entities.keys(), entities | ends
    return EntityRelations(entities, [*exceptions, *relations])


def _with_ends(snapshot: Snapshot, relations: Iterable[RelationAssertion]) -> tuple[Visible, list[RelationAssertion]]:
    stated = sorted(filter(_is_stated, relations), key=order)
    ends = visible(snapshot, (key for each in stated for key in (each.fact.origin, each.fact.target)))
    whole = [each for each in stated if each.fact.origin in ends and each.fact.target in ends]
    return {key: ends[key] for each in whole for key in (each.fact.origin, each.fact.target)}, whole


def _is_stated(assertion: Assertion) -> bool:
    """Not a marker, nor what is left of a rejected rule."""
    return assertion.flaw in (None, "stale")


class VerdictGrid:
    """The verdict for every role and action, with nothing stated, as for a question. Needs its snapshot open."""

    def __init__(self, snapshot: Snapshot, graph: Graph) -> None:
        self._lexicon, self._traversal = Lexicon(snapshot), Traversal(graph, snapshot)
        self._snapshot = snapshot
        self.roles = self.named(self._lexicon.keys(desk.ROLE))

    def actions(self, text: str = "") -> dict[str, str]:
        """Those whose names hold every word of the text."""
        lexicon, wanted = self._lexicon, words(text)
        names = {key: fold(" ".join(lexicon.names(key))) for key in lexicon.keys(desk.ACTION)}
        return self.named(key for key, known in names.items() if all(word in known for word in wanted))

    def named(self, keys: Iterable[str]) -> dict[str, str]:
        """By key, in the order of the names."""
        names = {key: self._lexicon.names(key)[0] for key in keys if self._lexicon.knows(key)}
        return dict(sorted(names.items(), key=lambda each: fold(each[1])))

    def row(self, action: str) -> dict[str, Decision]:
        """By role."""
        closure = self._traversal.run(RuleClosure(action, tuple(self.roles)))
        anchor, today = Anchor(action, desk.ACTION, "name", 1.0), clock.today()
        asked = {role: Permission(anchor, Subject((role,)), Stated(), frozenset(), True) for role in self.roles}
        rulings = {role: rule_on(permission, closure, self._lexicon, today) for role, permission in asked.items()}
        decisions = {role: ruling.decision for role, ruling in rulings.items() if ruling.decision}
        hidden = HiddenProhibitions(self._snapshot, action, self.roles, RuleContext.of(self._lexicon, today))
        permitted = (role for role, decision in decisions.items() if decision.verdict in ("yes", "conditional"))
        return decisions | {role: Decision("none") for role in permitted if hidden.take_back([[role]], Stated())}
