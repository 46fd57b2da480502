"""Circles in a hierarchy such as INHERITS."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from agent.checking.findings import CheckFinding, finding
from agent.checking.stated_rules import REVIEWED
from agent.domain.assertions import order
from agent.stores.snapshot import Snapshot
from graph_schema.facts import Relation

# Each takes a pass over the relation's edges.
_MOST_CYCLES_OF_A_TYPE = 20


def cycle_finding(cycle: list[Relation]) -> CheckFinding:
    keys = " → ".join([cycle[0].origin, *(relation.target for relation in cycle)])
    message = f"{cycle[0].type} runs in a circle: {keys}."
    return finding("cycle", message, "Remove the relation that points the wrong way.", *cycle)


def find_cycles(snapshot: Snapshot) -> Iterator[list[Relation]]:
    """No two have a relation in common."""
    for kind in (name for name, relation in snapshot.ontology.relations.items() if relation.acyclic):
        leaving: dict[str, dict[str, Relation]] = defaultdict(dict)
        for relation in sorted(snapshot.relations_of_type([kind]).values(), key=order):
            if relation.flaw in REVIEWED:
                leaving[relation.fact.origin].setdefault(relation.fact.target, relation.fact)
        for _ in range(_MOST_CYCLES_OF_A_TYPE):
            try:
                TopologicalSorter(leaving).prepare()
                break
            except CycleError as error:
                yield [leaving[origin].pop(target) for origin, target in pairwise(reversed(error.args[1]))]
