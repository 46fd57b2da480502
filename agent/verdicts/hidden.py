"""Whether something that the asker cannot read takes a permission back.

Hidden facts enter here and go no further: all that leaves is a yes or a no, and keys that the asker can see.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import product

from agent.domain.assertions import Assertion, EntityAssertion, RelationAssertion
from agent.grouping import grouped
from agent.stores.hidden_rules import closure_for_all_readers, standings_for_all_readers
from agent.stores.snapshot import Snapshot
from agent.understanding.circumstances import Stated
from agent.understanding.terms import Terms
from agent.verdicts.decide import takes_back
from agent.verdicts.rules import Rule, RuleContext, assemble
from graph_schema import service_desk as desk
from graph_schema.service_desk import RuleKind


class HiddenProhibitions:
    """Those on one action, for the asker and for these roles. A hidden duty or value is simply absent."""

    def __init__(
        self, snapshot: Snapshot, action: str, roles: Iterable[str], context: RuleContext, kind: RuleKind = "may"
    ) -> None:
        everything = closure_for_all_readers(snapshot, action, {*roles, *snapshot.person.roles})
        entities, relations = _entities_and_relations(everything)
        visible_entities, visible = _entities_and_relations(list(filter(snapshot.shows, everything)))
        true_terms = Terms.of(entities, relations)
        # A hidden successor does not end a rule that the asker can read.
        standings = {**standings_for_all_readers(snapshot)}
        readable = snapshot.readable(standings)
        standings = {key: each for key, each in standings.items() if key not in readable} | {**context.standings}
        terms = _with_hidden_terms(context.terms, true_terms, visible_entities.keys())
        whole = assemble(action, kind, relations, replace(context, entities=entities, terms=terms, standings=standings))
        seen = assemble(action, kind, visible, replace(context, entities=visible_entities))
        seen = replace(seen, terms=whole.terms)

        lacking = {unit.identity: unit.missing for unit in whole.units}
        # The key and source of each unit that the asker can read, but for a part. It is hidden as a whole.
        self.partly_hidden = {u.identity for u in seen.units if u.missing != lacking[u.identity] and not u.flawed}
        self._seen = replace(seen, units=[unit for unit in seen.units if unit.identity not in self.partly_hidden])
        known = {unit.identity for unit in self._seen.units}
        weighed = (unit if unit.identity in known else _as_weighed(unit, entities) for unit in whole.units)
        self._whole = replace(whole, units=[_with_hidden_parts(u, terms, true_terms) for u in filter(None, weighed)])
        self._hidden_roles = [key for key in snapshot.person.roles if key in entities and key not in visible_entities]
        self._hidden_scopes = [key for key in snapshot.person.scopes if key in entities and key not in visible_entities]

    def take_back(self, subjects: Iterable[Sequence[str]], stated: Stated) -> bool:
        """A subject is the roles of one person. The asker may hold further roles and scopes that they cannot see."""
        further = [(), self._hidden_roles] if self._hidden_roles else [()]
        if self._whole.kind != "may" or (self._whole == self._seen and not self._hidden_roles):
            return False
        cases = [stated, *(replace(stated, scopes={**stated.scopes, key: True}) for key in self._hidden_scopes)]
        return any(takes_back(self._whole, self._seen, *each) for each in product(subjects, cases, further))


def _as_weighed(unit: Rule, entities: dict[str, list[EntityAssertion]]) -> Rule | None:
    """A hidden unit as it counts for those who cannot read it."""
    stated = next(each.fact.properties for each in entities[unit.key] if (each.fact.source or "") == unit.source)
    permits = stated.get("effect") == "permit"
    if stated.get(desk.CONCEALED) and (unit.is_rule or not permits):
        return None
    # Like one with a part missing, a stale or rejected unit may forbid, but lifts nothing.
    if unit.flawed:
        return replace(
            unit, effect="permit" if permits else "forbid", flawed=False, missing=unit.missing | {desk.REQUIRES}
        )
    return unit


def _with_hidden_terms(seen: Terms, whole: Terms, visible: Collection[str]) -> Terms:
    """What the asker can see keeps the meaning that it has for them, so that both sets of rules speak of one case."""
    hidden = {key: parents for key, parents in whole.parents.items() if key not in seen.dimensions}
    return replace(
        seen,
        dimensions={**whole.dimensions, **seen.dimensions},
        parents={**hidden, **seen.parents},
        bounds={key: bound for key, bound in whole.bounds.items() if key not in visible} | {**seen.bounds},
        units={**whole.units, **seen.units},
        in_doubt=seen.in_doubt | {key for key in whole.in_doubt if key not in visible and key not in whole.dimensions},
    )


def _with_hidden_parts(unit: Rule, seen: Terms, whole: Terms) -> Rule:
    """It also holds in the scopes of which only a hidden fact says that they are part of its own."""

    def widened(scopes: frozenset[str]) -> frozenset[str]:
        return scopes | (whole.within(scopes) - seen.within(scopes))

    return replace(unit, scopes=widened(unit.scopes), document_scopes=widened(unit.document_scopes))


def _entities_and_relations(
    assertions: Sequence[Assertion],
) -> tuple[dict[str, list[EntityAssertion]], list[RelationAssertion]]:
    entities = grouped((each.fact.key, each) for each in assertions if isinstance(each, EntityAssertion))
    return entities, [each for each in assertions if isinstance(each, RelationAssertion)]
