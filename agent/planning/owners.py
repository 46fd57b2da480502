"""The teams that own what a question is about."""

from collections.abc import Sequence

from agent.planning.planner import specificity
from agent.stores.snapshot import Snapshot
from agent.understanding.anchors import Anchor
from agent.understanding.lexicon import Lexicon
from agent.verdicts.rules import is_reliable
from graph_schema import service_desk as desk
from graph_schema.plans import Route


def owning_teams(anchors: Sequence[Anchor], snapshot: Snapshot, lexicon: Lexicon) -> list[str]:
    """Of the most specific anchor that has any. Read from the record, so that it works with the graph down."""

    def ends(start: str, route: Route) -> set[str]:
        keys = {start}
        for step in route.steps:
            found = snapshot.relations_at(keys, [step.relation], outgoing=step.forward).values()
            facts = (relation.fact for relation in found if is_reliable(relation, lexicon.entities))
            keys = {fact.target if step.forward else fact.origin for fact in facts}
        return keys

    for anchor in sorted(anchors, key=specificity) if lexicon.has_rules else ():
        routes = (chain.between(anchor.type, desk.TEAM) for chain in (*desk.FAULT_CHAINS, *desk.ACTION_CHAINS))
        if teams := set[str]().union(*(ends(anchor.key, route) for route in set(routes) if route)):
            return sorted(teams)
    return []
