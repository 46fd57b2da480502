"""Entities and their relations, as one person may see them."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from agent.domain.assertions import Assertion, EntityAssertion, RelationAssertion, order
from agent.errors import NotFound
from agent.grouping import grouped
from agent.language.words import fold
from agent.stores.browsing import keys_matching
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

FOUND_AT_MOST = 300

Visible = dict[str, list[EntityAssertion]]


class EntityRelations(NamedTuple):
    entities: Visible
    # The exceptions to the rules among them come first, so that no shortened list shows a rule without.
    relations: list[RelationAssertion]


def search(snapshot: Snapshot, text: str, entity_class: str | None) -> tuple[list[Entity], bool]:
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
