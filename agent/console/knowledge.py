"""The knowledge as one person may browse it: entities, their relations, and the verdicts on the actions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple, get_args

from agent import clock
from agent.console.rule_tables import Names, named
from agent.domain.assertions import Assertion, EntityAssertion, RelationAssertion, order
from agent.domain.standing import ALWAYS
from agent.errors import NotFound
from agent.grouping import grouped
from agent.language.words import fold, words
from agent.retrieval.restrictions.unsettled import UnsettledSentences, is_for_other_roles
from agent.retrieval.traversal import Traversal
from agent.review.pending import PendingProposals
from agent.stores.browsing import keys_matching
from agent.stores.graph import Graph
from agent.stores.snapshot import Snapshot
from agent.understanding.anchors import Anchor
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.subject import Subject
from agent.verdicts.decide import Decision, Result
from agent.verdicts.hidden import HiddenProhibitions
from agent.verdicts.rules import RuleContext, RuleSet, assemble
from agent.verdicts.ruling import Ruling, rule_on
from agent.verdicts.tiers import result_text
from graph_schema import service_desk as desk
from graph_schema.facts import Entity
from graph_schema.plans import RuleClosure
from graph_schema.service_desk import RuleKind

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


class Verdicts(NamedTuple):
    """Of one kind, on one action or quantity."""

    rules: RuleSet
    # By role, each with its result in words.
    decisions: dict[str, tuple[Decision, str]]


class SharedResult(NamedTuple):
    roles: Names
    result: Result
    text: str
    open_points: Names
    units: Names


class VerdictGrid:
    """The verdict or value for every role, with nothing stated, as for a question. Needs its snapshot open."""

    def __init__(self, snapshot: Snapshot, graph: Graph) -> None:
        self.lexicon, self._traversal = Lexicon(snapshot), Traversal(graph, snapshot)
        self._snapshot, self._unsettled = snapshot, UnsettledSentences(snapshot, self.lexicon, clock.today())
        self.roles = named(self.lexicon.keys(desk.ROLE), self.lexicon)

    def governed(self, text: str = "") -> Names:
        """The actions, and the quantities that rules set, whose names hold every word of the text."""
        lexicon, wanted = self.lexicon, words(text)
        keys = [*lexicon.keys(desk.ACTION), *filter(lexicon.rules_of, lexicon.keys(desk.QUANTITY))]
        names = {key: fold(" ".join(lexicon.names(key))) for key in keys}
        return named((key for key, known in names.items() if all(word in known for word in wanted)), lexicon)

    def rows(self, about: str) -> list[Verdicts]:
        """One for each kind that has a rule. An action without any has the row of its permissions."""
        closure, kinds = self._traversal.run(RuleClosure(about, tuple(self.roles))), self.lexicon.kinds_of(about)
        rows = (self._row(about, kind, closure) for kind in get_args(RuleKind) if kind in kinds)
        ruled = [row for row in rows if row.rules.units]
        return ruled if ruled or self.lexicon.type(about) != desk.ACTION else [self._row(about, "may", closure)]

    def by_result(self, row: Verdicts) -> list[SharedResult]:
        """Roles stand together where they get the same result by the same rules."""
        names = partial(named, lexicon=self.lexicon)
        alike = grouped(
            ((each.result, text, each.open_points, frozenset(unit.key for unit in each.units)), role)
            for role, (each, text) in row.decisions.items()
        )
        return [
            SharedResult(names(roles), result, text, names(points), names(units))
            for (result, text, points, units), roles in alike.items()
        ]

    def _row(self, about: str, kind: RuleKind, closure: Sequence[RelationAssertion]) -> Verdicts:
        anchor, today = Anchor(about, self.lexicon.type(about), "name", 1.0), clock.today()
        context = RuleContext.of(self.lexicon, today)
        hidden = HiddenProhibitions(self._snapshot, about, self.roles, context, kind)
        whole = [each for each in closure if (each.fact.origin, each.fact.source) not in hidden.partly_hidden]
        rules, decisions = assemble(about, kind, whole, context), {}
        for role in self.roles:
            permission = Permission(anchor, Subject((role,)), Stated(), frozenset(), True, asks=kind)
            decision = (ruling := rule_on(permission, whole, self.lexicon, today)).decision
            if not decision or (decision.verdict in ("yes", "conditional") and hidden.take_back([[role]], Stated())):
                decision = Decision("none")
            if decision.answers and self._is_held_back(permission, ruling, decision, context):
                decisions[role] = replace(decision, result="doubtful", open_points=()), "held back"
            else:
                decisions[role] = decision, result_text(decision, rules, about)
        return Verdicts(rules, decisions)

    def _is_held_back(self, permission: Permission, ruling: Ruling, decision: Decision, context: RuleContext) -> bool:
        """By a sentence or a proposal that nobody has reviewed."""
        standings, today = self._snapshot.standings(), clock.today()
        found = (each.sentence for each in self._unsettled.of(unit.key for unit in decision.all_units))
        in_force = (each for each in found if standings.get(each.passage.document, ALWAYS).holds_on(today))
        if any(not is_for_other_roles(each, permission.subject.roles, self.lexicon) for each in in_force):
            return True
        proposed = PendingProposals(self._snapshot, context).changing(permission, ruling)
        return any(standings.get(each.source, ALWAYS).holds_on(today) for each in proposed)
