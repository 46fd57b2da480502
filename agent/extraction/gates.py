"""What every finding must pass, whoever made it. A refusal names its cause."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from agent.documents.passages import Passage
from agent.documents.quotes import find_quote
from agent.domain.findings import Cause, Connection, EntityMention, Finding, RuleStatement, StatedCondition, Thing
from agent.language.grammar import share_in
from agent.language.numbers import numbers
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, MAX_QUOTE_LENGTH, Property, Value
from graph_schema.ontology import Ontology
from graph_schema.typed_properties import check_values, with_plain_values

# A name may be put in its base form, but most of its words must be the text's.
_NAMED = 0.5
# Texts imply these more often than they name them, as "you" does a role. The reviewer reads them in each rule.
PARAPHRASED = (desk.ROLE, desk.ACTION, desk.CONDITION, desk.QUANTITY, *desk.SCOPE_CLASSES)


class Gates:
    """For the findings in these passages. `context` is further text that their reader was shown."""

    def __init__(self, passages: Sequence[Passage], ontology: Ontology, context: Iterable[str] = ()) -> None:
        self._passages, self._ontology, self.rejected = passages, ontology, Counter[Cause]()
        own = (text for each in passages for text in (each.heading, *(piece.shown for piece in each.pieces)))
        self._text = "\n".join([*own, *context])

    def admit(self, finding: Finding) -> bool:
        """Counts it if not."""
        if cause := next(self._refusals(finding), None):
            self.rejected[cause] += 1
        return cause is None

    def _refusals(self, finding: Finding) -> Iterator[Cause]:
        is_quoted = any(find_quote(finding.quote, passage.folded) for passage in self._passages)
        if len(finding.quote) > MAX_QUOTE_LENGTH or not is_quoted:
            yield "quote"
        if isinstance(finding, EntityMention):
            yield from self._of_thing(finding.thing)
        elif isinstance(finding, Connection):
            yield from self._of_connection(finding)
        elif isinstance(finding, RuleStatement):
            if not desk.has_rules(self._ontology):
                yield "class"
            yield from self._of_rule(finding)

    def _of_connection(self, connection: Connection) -> Iterator[Cause]:
        relation, ends = self._ontology.relations.get(connection.type), (connection.origin, connection.target)
        # These come only with their rule or condition.
        apart = desk.of_pack((*desk.RULE_RELATIONS, desk.MEASURES, desk.APPROVED_BY), self._ontology)
        if connection.type and (relation is None or connection.type in apart):
            yield "relation type"
        for thing in ends:
            yield from self._of_thing(thing)
        if relation:
            if ends[0].type not in ("", *relation.origins) or ends[1].type not in ("", *relation.targets):
                yield "ends"
            yield from _property_faults(connection.properties, relation.properties)

    def _of_rule(self, rule: RuleStatement) -> Iterator[Cause]:
        governed = desk.QUANTITY if rule.effect == "set" else desk.ACTION
        yield from self._of_ends(rule.roles, desk.ROLE)
        yield from self._of_ends([rule.governs] if rule.governs else [], governed)
        yield from self._of_ends(rule.scopes, *desk.SCOPE_CLASSES)
        yield from self._of_ends(rule.refers_to, desk.TEAM)
        for condition in rule.conditions:
            yield from self._of_condition(condition)
        yield from self._of_values(rule.properties | {"effect": rule.effect}, desk.RULE)
        # No reader decides who is told of a restriction.
        if desk.CONCEALED in rule.properties:
            yield "property"
        days = (str(rule.properties[name]) for name in ("valid_from", "valid_until") if name in rule.properties)
        if any(day[:4] not in self._text for day in days):
            yield "number"

    def _of_condition(self, condition: StatedCondition) -> Iterator[Cause]:
        yield from self._of_ends([condition.thing], desk.CONDITION)
        yield from self._of_ends([condition.measures] if condition.measures else [], desk.QUANTITY)
        yield from self._of_ends(condition.approvers, desk.ROLE, desk.TEAM)
        is_bounded = not condition.thing.properties.keys().isdisjoint(desk.BOUNDS)
        if is_bounded != bool(condition.measures) or (is_bounded and condition.approvers):
            yield "incomplete"

    def _of_ends(self, things: Iterable[Thing], *kinds: str) -> Iterator[Cause]:
        for thing in things:
            if thing.type not in kinds:
                yield "ends"
            yield from self._of_thing(thing)

    def _of_thing(self, thing: Thing) -> Iterator[Cause]:
        definition = self._ontology.classes.get(thing.type)
        if thing.type and (definition is None or thing.type in desk.of_pack(desk.RULE_CLASSES, self._ontology)):
            yield "class"
        if not all(0 < len(name) <= MAX_NAME_LENGTH for name in (thing.name, *thing.aliases, *thing.labels.values())):
            yield "name"
        is_paraphrased = thing.type in desk.of_pack(PARAPHRASED, self._ontology)
        if not (is_paraphrased or all(map(self._is_named, (thing.name, *thing.aliases)))):
            yield "name"
        if definition:
            if definition.identifier and not re.fullmatch(definition.identifier, thing.name):
                yield "identifier"
            yield from self._of_values(thing.properties, thing.type)

    def _of_values(self, values: Mapping[str, Value], kind: str) -> Iterator[Cause]:
        declared, typed = self._ontology.classes[kind].properties, desk.typed_properties(kind, self._ontology)
        yield from _property_faults(values, declared)
        if any(declared[name].required and name not in values for name in typed):
            yield "property"
        try:
            plain = {
                name: declared[name].read(v) for name, v in with_plain_values(values, kind, self._ontology).items()
            }
            if desk.has_rules(self._ontology):
                check_values(plain, kind, self._ontology)
        except ValueError:
            yield "property"
            return
        # Which column of people.csv holds a number is for people to say.
        if "profile" in typed and "profile" in plain:
            yield "property"
        figures = (float(plain[name]) for name in desk.FIGURES if name in typed and name in plain)
        if not all(any(math.isclose(figure, each) for each in self._numbers) for figure in figures):
            yield "number"

    def _is_named(self, name: str) -> bool:
        return name in self._text or share_in(name, self._text) >= (1 if re.search(r"\d", name) else _NAMED)

    @cached_property
    def _numbers(self) -> set[float]:
        """With 0 and 1, which texts say as "none", "a day" or "the first"."""
        return {0, 1, *(value for line in self._text.split("\n") for n in numbers(line, None) for value in n.values)}


def _property_faults(values: Mapping[str, Value], declared: Mapping[str, Property]) -> Iterator[Cause]:
    for name, value in values.items():
        try:
            declared[name].read(value)
        except (KeyError, ValueError):
            yield "property"
