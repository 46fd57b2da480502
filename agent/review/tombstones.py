"""Keeps extraction from proposing again what a reviewer has decided on."""

from collections.abc import Iterable

from agent.domain.candidates import Candidate
from agent.domain.written_facts import entities_in, is_rule, quotes_overlap
from agent.grouping import grouped
from agent.stores.decisions import ReviewDecision
from graph_schema.facts import Entity, Fact


class Tombstones:
    """They bar a statement and not a meaning: a sentence that was rewritten is proposed again."""

    def __init__(self, decisions: Iterable[ReviewDecision]) -> None:
        decisions = list(decisions)
        barred = [fact for decision in decisions for fact in decision.tombstones]
        self._decided = {(each.candidate.key, each.candidate.quote) for each in decisions if each.candidate}
        self._barred = grouped(((fact.source, fact.title), fact) for fact in barred if not is_rule(fact))
        self.rejected = [each.candidate for each in decisions if each.candidate and each.state != "approved"]
        # Linking leaves these out itself, since it must not build on them.
        self.rules = list(filter(is_rule, entities_in(barred)))

    def bars(self, candidate: Candidate) -> bool:
        barred = self._barred.get((candidate.source, candidate.title), ())
        is_decided = (candidate.key, candidate.quote) in self._decided
        return is_decided or any(_says_the_same(candidate, fact) for fact in barred)


def _says_the_same(candidate: Candidate, fact: Fact) -> bool:
    head = candidate.facts[0]
    is_named_alike = not isinstance(head, Entity) or (isinstance(fact, Entity) and head.name in fact.names)
    return is_named_alike and (not fact.quote or quotes_overlap(fact.quote, candidate.quote))
