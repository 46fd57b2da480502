"""Keeps extraction from proposing again what a reviewer has decided on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from agent.domain.candidates import Candidate
from agent.domain.written_facts import is_rule, quotes_overlap, relations_in, targets
from agent.stores.decisions import ReviewDecision
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact


class Tombstones:
    """They bar a statement and not a meaning: a sentence that was rewritten is proposed again."""

    def __init__(self, decisions: Iterable[ReviewDecision]) -> None:
        self._decided: set[tuple[str, str]] = set()
        self._barred: dict[str | None, list[tuple[Fact, Sequence[Fact]]]] = defaultdict(list)
        self.rejected: list[Candidate] = []
        for decision in decisions:
            if candidate := decision.candidate:
                self._decided.add((candidate.key, candidate.quote))
                if decision.state != "approved":
                    self.rejected.append(candidate)
            for fact in decision.tombstones:
                parts = [each for each in relations_in(decision.tombstones) if each.origin == fact.title]
                self._barred[fact.source].append((fact, parts))

    def bars(self, candidate: Candidate) -> bool:
        barred = self._barred.get(candidate.source, ())
        is_decided = (candidate.key, candidate.quote) in self._decided
        return is_decided or any(_says_the_same(candidate, fact, parts) for fact, parts in barred)


def _says_the_same(candidate: Candidate, fact: Fact, parts: Sequence[Fact]) -> bool:
    head = candidate.facts[0]
    if fact.quote and not quotes_overlap(fact.quote, candidate.quote):
        return False
    if not (is_rule(head) and is_rule(fact)):
        is_named_alike = not isinstance(head, Entity) or (isinstance(fact, Entity) and head.name in fact.names)
        return head.title == fact.title and is_named_alike

    def meet(kind: str) -> bool:
        one, other = set(targets(candidate.facts, kind)), set(targets(parts, kind))
        return bool(one & other) or not (one and other)

    # One row of a matrix holds several rules, and a rule's key may be anything.
    is_same_effect = head.properties.get("effect") == fact.properties.get("effect")
    is_placed = bool(fact.quote) or head.type == fact.type
    return is_same_effect and is_placed and all(map(meet, (desk.GOVERNS, desk.APPLIES_TO, desk.OVERRIDES)))
