"""Which verdicts a merge would change. They are computed in memory, from what the reviewer may read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import get_args

from agent import clock
from agent.domain.assertions import RelationAssertion
from agent.review.entries import entries
from agent.stores.snapshot import Snapshot
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.terms import Terms
from agent.verdicts.decide import Result, decide
from agent.verdicts.rules import RuleContext, assemble
from agent.verdicts.tiers import result_text
from graph_schema import service_desk as desk
from graph_schema.service_desk import RuleKind


@dataclass(frozen=True)
class MergedVerdict:
    """With nothing stated, under the names that role and action have before the merge."""

    role: str
    action: str
    kind: RuleKind
    before: Result
    after: Result
    before_text: str
    after_text: str
    # The open points afterwards.
    conditions: list[str]


def verdicts_changed(snapshot: Snapshot, key: str, into: str) -> Iterator[MergedVerdict]:
    if not (lexicon := Lexicon(snapshot)).has_rules:
        return

    def now(each: str) -> str:
        return into if each == key else each

    def moved(each: RelationAssertion) -> RelationAssertion:
        ends = {"origin": now(each.fact.origin), "target": now(each.fact.target)}
        return each.model_copy(update={"fact": each.fact.model_copy(update=ends)})

    def name(each: str) -> str:
        return named[each].name if each in named else each

    named = entries(snapshot, list(lexicon.entities))
    old = list(snapshot.relations_of_type([*desk.RULE_RELATIONS, *desk.TERM_RELATIONS, desk.INHERITS]).values())
    new = [each for each in map(moved, old) if each.fact.origin != each.fact.target]
    then = RuleContext.of(lexicon, clock.today())
    standings = {
        id: each.model_copy(update={"scopes": tuple(map(now, each.scopes))}) for id, each in then.standings.items()
    }
    later = replace(then, terms=Terms.of(lexicon.entities, new), standings=standings)
    for action in sorted((*lexicon.keys(desk.ACTION), *lexicon.keys(desk.QUANTITY)), key=name):
        kinds = [
            kind for kind in get_args(RuleKind) if any(kind in lexicon.kinds_of(e) for e in _alike(action, key, into))
        ]
        rules = {kind: (assemble(action, kind, old, then), assemble(now(action), kind, new, later)) for kind in kinds}
        for kind, role in product(kinds, sorted(lexicon.keys(desk.ROLE), key=name)):
            before, after = decide(rules[kind][0], [role], Stated()), decide(rules[kind][1], [now(role)], Stated())
            texts = result_text(before, rules[kind][0], action), result_text(after, rules[kind][1], now(action))
            if texts[0] != texts[1] or set(map(now, before.open_points)) != set(after.open_points):
                conditions = list(map(name, after.open_points))
                yield MergedVerdict(name(role), name(action), kind, before.result, after.result, *texts, conditions)


def _alike(action: str, *pair: str) -> tuple[str, ...]:
    return pair if action in pair else (action,)
