"""Ties stated conditions to entities. Bounds and approvals go by what they mean, however they are worded."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from agent.domain.candidates import stable_key
from agent.domain.findings import StatedCondition
from agent.domain.written_facts import entities_in, relations_in
from agent.extraction.linking.proposer import LocatedFinding, Proposer
from agent.grouping import grouped
from graph_schema import service_desk as desk
from graph_schema.facts import Fact, Value


class ConditionLinker:
    def __init__(self, proposer: Proposer, reviewed: Sequence[Fact]) -> None:
        self._proposer = proposer
        # The reviewed conditions by meaning, each with the documents that give it that meaning.
        self._reviewed: dict[str, list[tuple[str, set[str | None]]]] = defaultdict(list)
        defining = grouped((r.origin, r) for r in relations_in(reviewed) if r.type in (desk.MEASURES, desk.APPROVED_BY))
        for entity in (each for each in entities_in(reviewed) if each.key in defining):
            for source, own in grouped((each.source, each) for each in defining[entity.key]).items():
                meaning = _meaning(entity.properties, ((each.type, each.target) for each in own))
                self._reviewed[meaning].append((entity.key, {entity.source, source}))

    def key_of(self, condition: StatedCondition, place: LocatedFinding) -> str:
        """Empty if it, or a part of it, was refused."""
        proposer, thing = self._proposer, condition.thing
        ends = [(desk.MEASURES, condition.measures)] if condition.measures else []
        ends += [(desk.APPROVED_BY, each) for each in condition.approvers]
        if not ends:
            return proposer.entity(thing, place)
        relations = list(dict.fromkeys((kind, proposer.entity(end, place)) for kind, end in ends))
        if not all(key for _, key in relations):
            return ""
        meaning = _meaning(thing.properties, relations)
        own = f"condition.{meaning}"
        written = [key for key, sources in self._reviewed[meaning] if all(map(proposer.vocabulary.sees, sources))]
        if written and own not in written:
            return written[0]
        return proposer.entity(thing.model_copy(update={"key": own}), place, relations)


def _meaning(properties: Mapping[str, Value], relations: Iterable[tuple[str, str]]) -> str:
    bounds = (f"{name} {float(properties[name])}" for name in desk.BOUNDS if name in properties)
    return stable_key(*bounds, *sorted(map(" ".join, set(relations))))
